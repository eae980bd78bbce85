"""A model's file: a network's parameters, with the vocabulary and thresholds that go with them.

Format 2 is a numpy archive, `NAME.npz`. Its `metadata` is UTF-8 JSON, and each other array is a parameter
under torch's name for it. A matrix may be float16, or int8 with a factor for each row in `NAME:scale`.
Format 1 was `NAME.onnx`, and is still read.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

FORMAT = 2
SUFFIX = ".npz"
_FORMATS = {SUFFIX: FORMAT, ".onnx": 1}
_SCALE = ":scale"

Floats = NDArray[np.float32]
Precision = Literal["float32", "float16", "int8"]


class ModelError(ValueError):
    """A model's file is missing, damaged or of a later format."""


def find(folder: str | Path, name: str) -> Path:
    """The model's file in the newest format that `folder` has; with none, the file that is missing."""
    paths = [Path(folder, name + suffix) for suffix in _FORMATS]
    return next((path for path in paths if path.exists()), paths[0])


def read(path: Path) -> tuple[dict[str, Floats], dict[str, Any]]:
    """The parameters, as float32 however they are stored, and the metadata."""
    try:
        if path.suffix == ".onnx":
            from lenient_core.models.onnx_file import read_onnx

            stored, header = read_onnx(path.read_bytes())
        else:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
                stored = dict(archive)
            header = stored.pop("metadata").tobytes()
        metadata: dict[str, Any] = json.loads(header)
        if metadata["format"] == _FORMATS.get(path.suffix, FORMAT):
            return _widened(stored), metadata
    except OSError as error:
        raise ModelError(f"cannot read the model {path}: {error.strerror or error}") from error
    except Exception as error:  # Those of zipfile, zlib, numpy and json share no narrower base.
        raise ModelError(f"the model {path} is damaged") from error
    raise ModelError(f"the model {path} has format {metadata['format']}; this version reads 1 and {FORMAT}")


def _widened(stored: Mapping[str, NDArray[Any]]) -> dict[str, Floats]:
    parameters = {}
    for name, array in stored.items():
        if not name.endswith(_SCALE):
            parameters[name] = array.astype(np.float32, copy=False)
            if array.dtype == np.int8:
                parameters[name] *= stored[name + _SCALE]
    return parameters


def write(
    path: Path,
    parameters: Mapping[str, Floats],
    metadata: Mapping[str, Any],
    precision: Precision = "float32",
) -> None:
    """Replaces the file in one step, since a running server reloads a model that has changed."""
    if path.suffix != SUFFIX:
        raise ValueError(f"a model's name ends in {SUFFIX}, and {path} does not")
    header = json.dumps({**metadata, "format": FORMAT}, separators=(",", ":"))
    stored: dict[str, Any] = {"metadata": np.frombuffer(header.encode(), np.uint8)}
    for name, array in parameters.items():
        # Biases and gains are few, and an error in one of them reaches every element.
        if not name.endswith("weight") or array.ndim == 1:
            stored[name] = array
        elif precision == "int8":
            largest = np.abs(array).max(tuple(range(1, array.ndim)), keepdims=True)
            stored[name + _SCALE] = scale = np.where(largest, largest / 127, 1).astype(np.float32)
            stored[name] = np.rint(array / scale).astype(np.int8)
        else:
            stored[name] = array.astype(precision)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        # Deflating takes a tenth off small integers, and next to nothing off floats.
        (np.savez_compressed if precision == "int8" else np.savez)(file, **stored)
    draft.replace(path)
