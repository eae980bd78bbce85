"""Runs TypeFix: features in, log-probabilities of types out."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lenient_core.models.runtime import TrainedModel

NAME = "typefix"
_PROFILES_AT_ONCE = 32
# For a model that reads tokens. Up to so many windows are read, and counts alone rank the names beyond.
_WINDOW = 96
_MOST_WINDOWS = 48
# The model is surer than it should be that a library it has hardly seen is not meant.
_FLOOR = -7
Key = TypeVar("Key", bound=Hashable)
# The features of each token, or of each row of a profile.
Rows = Sequence[Sequence[str]]


class Distribution(Mapping[str, float]):
    """Log-probabilities by label. Iteration starts with the likeliest."""

    def __init__(self, places: Mapping[str, int], labels: Sequence[str], logits: NDArray[np.float32]) -> None:
        self._places, self._labels = places, labels
        self._scores = logits - np.logaddexp.reduce(logits)

    def __getitem__(self, label: str) -> float:
        return max(float(self._scores[self._places[label]]), _FLOOR)

    def __iter__(self) -> Iterator[str]:
        return (self._labels[place] for place in np.argsort(-self._scores, kind="stable"))

    def __len__(self) -> int:
        return len(self._labels)


class TypeFix:
    """The first type is "", the author's own. Any labels after the types only helped it learn."""

    def __init__(self, model: TrainedModel) -> None:
        self._model = model
        self._vocabulary = {feature: id_ for id_, feature in enumerate(model.metadata["features"], 2)}
        self._types = model.metadata["types"]
        self._type_places = {label: place for place, label in enumerate(self._types)}
        # A model that a user has stored may read windows of tokens instead.
        self.reads_profiles = model.metadata.get("reads") == "profiles"

    def read_profiles(self, profiles: Mapping[Key, Rows]) -> dict[Key, Distribution]:
        """For each key, the mean over its rows."""
        found, keys = {}, sorted(profiles, key=lambda key: len(profiles[key]))
        for first in range(0, len(keys), _PROFILES_AT_ONCE):
            batch = keys[first : first + _PROFILES_AT_ONCE]
            for key, logits in zip(batch, self._run([profiles[key] for key in batch]), strict=True):
                found[key] = self._distribution(logits[: len(profiles[key])])
        return found

    def read_windows(self, features: Rows, keys: Sequence[Key | None]) -> dict[Key, Distribution]:
        """For each key, the mean over its tokens."""
        count = -(-len(features) // _WINDOW)
        bounds = [len(features) * index // max(count, 1) for index in range(count + 1)]
        windows = [slice(start, stop) for start, stop in pairwise(bounds) if any(keys[start:stop])]
        rows: dict[Key, list[NDArray[np.float32]]] = {}
        for window in windows[:_MOST_WINDOWS]:
            # A few tokens on either side keep a cut from parting a name from its use.
            start = max(window.start - 8, 0)
            [logits] = self._run([features[start : window.stop + 8]])
            for at, key in enumerate(keys[window], window.start - start):
                if key:
                    rows.setdefault(key, []).append(logits[at].copy())
        return {key: self._distribution(np.array(found)) for key, found in rows.items()}

    def _run(self, batch: Sequence[Rows]) -> NDArray[np.float32]:
        """A row's first feature is always there, if only as id 1, since 0 in that place means padding."""
        width, number = max(len(row) for rows in batch for row in rows), self._vocabulary.get
        ids = np.zeros((len(batch), max(map(len, batch)), width), np.int32)
        for table, rows in zip(ids, batch, strict=True):
            for row, (first, *rest) in zip(table, rows, strict=False):
                row[: len(rest) + 1] = [number(first, 1), *[number(feature, 0) for feature in rest]]
        return self._model(ids)

    def _distribution(self, logits: NDArray[np.float32]) -> Distribution:
        return Distribution(self._type_places, self._types, logits[:, : len(self._types)].mean(0))


@lru_cache(maxsize=2)
def typefix(model: TrainedModel) -> TypeFix:
    return TypeFix(model)
