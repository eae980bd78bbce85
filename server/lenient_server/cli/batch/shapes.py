"""Finds an Arrow type that holds all of a JSON column's values. Where none does, it holds their JSON.

pyarrow's own reader takes a column's type from its first rows, and gives up the file at one that differs.
"""

import json
from typing import Any, TypeAlias

import pyarrow as pa

# None until a value is seen. A list has its elements' shape, and an object its members'.
Shape: TypeAlias = "str | list[Shape] | dict[str, Shape] | None"
_MIXED = "mixed"
_SCALARS = {"bool": pa.bool_(), "int": pa.int64(), "long": pa.int64(), "float": pa.float64()}
# A `long` would lose digits as a float.
_WIDER = {frozenset(("int", "long")): "long", frozenset(("int", "float")): "float"}
# An object with more members is a map, whose keys may differ in each row.
_MOST_MEMBERS, _DEEPEST = 200, 12


def widened(shape: Shape, value: Any, depth: int = 0) -> Shape:
    """The shape of the earlier values and this one."""
    if value is None or shape == _MIXED:
        return shape
    if isinstance(value, list) and isinstance(shape, list | None) and depth < _DEEPEST:
        element = shape[0] if shape else None
        for each in value:
            element = widened(element, each, depth + 1)
        return [element]
    if isinstance(value, dict) and isinstance(shape, dict | None) and depth < _DEEPEST:
        members = shape or {}
        for name, each in value.items():
            members[name] = widened(members.get(name), each, depth + 1)
        return members if len(members) <= _MOST_MEMBERS else _MIXED
    if isinstance(value, list | dict) or isinstance(shape, list | dict):
        return _MIXED
    kind = type(value).__name__
    if kind == "int" and abs(value) > 2**53:
        kind = "long" if abs(value) < 2**63 else _MIXED
    return kind if shape in (None, kind) else _WIDER.get(frozenset((str(shape), kind)), _MIXED)


def _fits(shape: Shape) -> bool:
    """Parquet has no object without members."""
    if isinstance(shape, dict):
        return bool(shape) and all(map(_fits, shape.values()))
    return _fits(shape[0]) if isinstance(shape, list) else shape != _MIXED


def arrow_type(shape: Shape) -> pa.DataType:
    if not _fits(shape):
        return pa.string()
    if isinstance(shape, dict):
        return pa.struct({name: arrow_type(member) for name, member in shape.items()})
    if isinstance(shape, list):
        return pa.list_(arrow_type(shape[0]))
    return _SCALARS.get(shape, pa.string()) if shape else pa.null()


def array(values: list[Any], shape: Shape) -> pa.Array:
    if not _fits(shape):
        values = [
            one if isinstance(one, str | None) else json.dumps(one, ensure_ascii=False) for one in values
        ]
    return pa.array(values, arrow_type(shape))
