"""Ranks candidates by a weighted sum of their features. `training.typefix.weigh` fits the weights."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.index import Frequencies
from lenient_core.text.stored import read_stored

FORMAT = 1
WEIGHTS = Path(__file__).parent / "data" / "weights.json"
Features = dict[str, float]
Weights = Mapping[str, float]
# No guess is ever certain: a confidence of 1 is what marks a fact.
CEILING = 0.99


class RankedType(NamedTuple):
    """A class or type by name.

    The empty name stands for all that are not listed, such as the author's own.
    """

    name: str
    features: Features
    confidence: float = 0.0


@cache
def shipped_weights() -> dict[str, Weights]:
    stored = read_stored(WEIGHTS, FORMAT)
    return dict(stored["weights"])


def rank(candidates: Sequence[RankedType], weights: Weights) -> list[RankedType]:
    scores = [sum([weights.get(name, 0) * value for name, value in c.features.items()]) for c in candidates]
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    scale = CEILING / sum(odds)
    ranked = [c._replace(confidence=share * scale) for c, share in zip(candidates, odds, strict=True)]
    return sorted(ranked, key=lambda candidate: -candidate.confidence)


def support(counts: Frequencies, value: str) -> float:
    """How much a table's row speaks for a value: 0 if it lacks it, and more the larger its share."""
    weight = counts.get(value)
    return math.log1p(50 * weight / (sum(counts.values()) + 2)) if weight else 0.0
