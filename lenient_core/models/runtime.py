"""Finds, loads and runs a model. Importing this module costs numpy."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from lenient_core.models import cpu, dispatch, storage
from lenient_core.models.storage import ModelError as ModelError

SHIPPED = Path(__file__).with_name("weights")
# Of the shapes `[batch, length, fields]` and `[batch, length, labels]`.
Ids = NDArray[np.integer]
Logits = NDArray[np.float32]
# What each model's metadata must have. So a file under another model's name fails now, and not in a repair.
_NEEDS = {
    "annotator": ("features", "labels"),
    "blockfix": ("vocabulary", "actions", "elsewhere"),
    "fragfix": ("vocabulary", "actions", "elsewhere"),
    "typefix": ("features", "types", "packages"),
}
_loading: dict[str, Lock] = {}


class TrainedModel:
    """A `Tagger` from a file, whose `metadata` has the vocabulary and thresholds that go with it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        parameters, self.metadata = storage.read(path)
        for key in _NEEDS.get(path.stem, ()):
            if key not in self.metadata:
                raise ModelError(f"the model {path} has no {key!r} in its metadata")
        try:
            with np.errstate(all="ignore"):
                self._network = cpu.Network(parameters, self.metadata["shape"])
                trial = self._network(np.full((1, 2, 1), self.metadata["shape"]["features"] - 1))
        except (LookupError, TypeError, ValueError) as error:
            raise ModelError(f"the model {path} is damaged") from error
        if not np.isfinite(trial).all():
            raise ModelError(f"the model {path} is damaged: its results are not numbers")

    def __call__(self, ids: Ids) -> Logits:
        elsewhere: Callable[[TrainedModel, Ids], Logits] | None = dispatch.runner.get()
        return elsewhere(self, ids) if elsewhere else self.on_cpu(ids)

    def on_cpu(self, ids: Ids) -> Logits:
        dispatch.elements_run += ids.shape[0] * ids.shape[1]
        return self._network(ids)


def load(name: str, folder: str | Path | None = None) -> TrainedModel:
    """The model `name` from the user's `folder` where that has it, else the shipped one."""
    if folder and not Path(folder).is_dir():
        raise ModelError(f"the models folder {folder} does not exist")
    if not folder or not (path := storage.find(folder, name)).exists():
        path = storage.find(SHIPPED, name)
    # Threads that want the same model at once would each read it.
    with _loading.setdefault(name, Lock()):
        loaded = _load(path, path.stat().st_mtime_ns if path.exists() else 0)
    if isinstance(loaded, str):
        raise ModelError(loaded)
    return loaded


@lru_cache(maxsize=16)
def _load(path: Path, _modified: int) -> TrainedModel | str:
    """Failures are remembered too, so that a damaged file is not read on every keystroke."""
    try:
        return TrainedModel(path)
    except ModelError as error:
        return str(error)
