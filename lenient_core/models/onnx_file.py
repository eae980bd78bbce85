"""Takes the parameters and metadata out of a model of format 1, with no ONNX package.

Such a file is a protocol buffer. Its graph is always the `Tagger`, so only the tensors are needed.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The numbers of the fields in ONNX's messages.
_MODEL_GRAPH, _MODEL_PROPERTY = 7, 14
_PROPERTY_KEY, _PROPERTY_VALUE = 1, 2
_GRAPH_NODE, _GRAPH_TENSOR = 1, 5
_NODE_INPUT, _NODE_OUTPUT, _NODE_OPERATION = 1, 2, 4
_TENSOR_DIMENSION, _TENSOR_NAME, _TENSOR_DATA = 1, 8, 9
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def read_onnx(data: bytes) -> tuple[dict[str, NDArray[Any]], bytes]:
    """The tensors by name, and the metadata's JSON. Any other file raises `LookupError` or `ValueError`."""
    model = _fields(memoryview(data))
    graph = _fields(model[_MODEL_GRAPH][0])
    tensors = {}
    for tensor in map(_fields, graph[_GRAPH_TENSOR]):
        values = np.frombuffer(tensor[_TENSOR_DATA][0], "<f4").reshape(tensor[_TENSOR_DIMENSION])
        tensors[_text(tensor, _TENSOR_NAME)] = values.copy()
    # The exporter stored equal parameters once, and named the copies in Identity nodes.
    for node in map(_fields, graph[_GRAPH_NODE]):
        if _text(node, _NODE_OPERATION) == "Identity" and _text(node, _NODE_INPUT) in tensors:
            tensors[_text(node, _NODE_OUTPUT)] = tensors[_text(node, _NODE_INPUT)]
    properties = {_text(entry, _PROPERTY_KEY): entry for entry in map(_fields, model[_MODEL_PROPERTY])}
    return tensors, bytes(properties["lenient-java"][_PROPERTY_VALUE][0])


def _text(message: dict[int, list[Any]], field: int) -> str:
    return str(message[field][0], "utf-8")


def _fields(message: memoryview) -> dict[int, list[Any]]:
    """Each field's values: numbers, or the bytes of strings and inner messages."""
    fields: dict[int, list[Any]] = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = _varint(message, at)
        field, wire_type = divmod(key, 8)
        if wire_type == _VARINT:
            number, at = _varint(message, at)
            fields[field].append(number)
            continue
        size, at = _varint(message, at) if wire_type == _SIZED else (_FIXED_SIZES[wire_type], at)
        fields[field].append(message[at : at + size])
        at += size
    return fields


def _varint(message: memoryview, at: int) -> tuple[int, int]:
    number = 0
    for shift in range(0, 70, 7):
        number |= (message[at] & 0x7F) << shift
        at += 1
        if message[at - 1] < 0x80:
            return number, at
    raise ValueError("a number of more than 64 bits")
