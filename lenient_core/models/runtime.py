"""Finds, loads and runs a model. Importing this module costs numpy; loading a model costs ONNX Runtime."""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lenient_core.models import devices

FORMAT = 1
METADATA_KEY = "lenient-java"
SHIPPED = Path(__file__).with_name("weights")
# Of the shapes `[batch, length, fields]` and `[batch, length, labels]`.
Ids = NDArray[np.integer]
Logits = NDArray[np.float32]


class ModelError(Exception):
    """A model's file is missing, damaged or of a later format."""


class Model:
    """A `Tagger` in an ONNX file, whose `metadata` has the vocabulary and thresholds that go with it."""

    def __init__(self, path: Path) -> None:
        import onnxruntime

        self.path = path
        options = onnxruntime.SessionOptions()
        # The inputs are too small for threads to pay, and a pool would spin while the server idles.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
            stored = self._session.get_modelmeta().custom_metadata_map
            self.metadata: dict[str, Any] = json.loads(stored[METADATA_KEY])
        except OSError as error:
            raise ModelError(f"cannot read the model {path}: {error.strerror}") from error
        except Exception as error:  # ONNX Runtime's own errors share no narrower base.
            raise ModelError(f"the model {path} is damaged") from error
        if self.metadata.get("format") != FORMAT:
            raise ModelError(
                f"the model {path} has format {self.metadata.get('format')}; this version reads {FORMAT}"
            )

    def __call__(self, ids: Ids) -> Logits:
        if elsewhere := devices.runner.get():
            return elsewhere(self, ids)
        devices.elements_run += ids.shape[0] * ids.shape[1]
        logits: Logits = self._session.run(None, {"ids": ids.astype(np.int64)})[0]
        return logits


Runner = Callable[[Model, Ids], Logits]


def load(name: str, folder: str | Path | None = None) -> Model:
    """The model `name` from the user's `folder` where that has it, else the shipped one."""
    path = SHIPPED / f"{name}.onnx"
    if folder:
        if not Path(folder).is_dir():
            raise ModelError(f"the models folder {folder} does not exist")
        if (own := Path(folder, path.name)).exists():
            path = own
    loaded = _load(path, path.stat().st_mtime_ns if path.exists() else 0)
    if isinstance(loaded, str):
        raise ModelError(loaded)
    return loaded


@lru_cache(maxsize=16)
def _load(path: Path, _modified: int) -> Model | str:
    """Failures are remembered too, so that a damaged file is not read on every keystroke."""
    try:
        return Model(path)
    except ModelError as error:
        return str(error)
