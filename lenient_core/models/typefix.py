"""Runs TypeFix: features of tokens in, log-probabilities of types out."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lenient_core.models.runtime import TrainedModel

NAME = "typefix"
WINDOW = 96
FIELDS = 11
# A text is read up to so many windows, which bounds the time. Counts alone rank the names beyond.
_MOST_WINDOWS = 48
# The model is surer than it should be that a library it has hardly seen is not meant.
_FLOOR = -7
Key = TypeVar("Key", bound=Hashable)


def encode(features: Sequence[Sequence[str]], vocabulary: Mapping[str, int]) -> NDArray[np.int32]:
    """A token's first feature is always there, if only as id 1, since 0 in that place means padding."""
    ids = np.zeros((len(features), FIELDS), np.int32)
    for row, (first, *rest) in zip(ids, features, strict=True):
        row[: len(rest) + 1] = [vocabulary.get(first, 1), *[vocabulary.get(feature, 0) for feature in rest]]
    return ids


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
    """The first type is "", the author's own. The labels after the types, packages, only help it learn."""

    def __init__(self, model: TrainedModel) -> None:
        self._model = model
        self._vocabulary = {feature: id_ for id_, feature in enumerate(model.metadata["features"], 2)}
        self._types = model.metadata["types"]
        self._type_places = {label: place for place, label in enumerate(self._types)}

    def logits(
        self, features: Sequence[Sequence[str]], keys: Sequence[Key | None]
    ) -> dict[Key, NDArray[np.float32]]:
        """For each key, the mean over its tokens."""
        count = -(-len(features) // WINDOW)
        bounds = [len(features) * index // max(count, 1) for index in range(count + 1)]
        windows = [slice(start, stop) for start, stop in pairwise(bounds) if any(keys[start:stop])]
        rows: dict[Key, list[NDArray[np.float32]]] = {}
        for window in windows[:_MOST_WINDOWS]:
            # A few tokens on either side keep a cut from parting a name from its use.
            start = max(window.start - 8, 0)
            logits = self._model(encode(features[start : window.stop + 8], self._vocabulary)[None])[0]
            for at, key in enumerate(keys[window], window.start - start):
                if key:
                    rows.setdefault(key, []).append(logits[at].copy())
        return {key: np.mean(found, axis=0) for key, found in rows.items()}

    def types(self, logits: NDArray[np.float32]) -> Distribution:
        return Distribution(self._type_places, self._types, logits[: len(self._types)])


@lru_cache(maxsize=2)
def typefix(model: TrainedModel) -> TypeFix:
    return TypeFix(model)
