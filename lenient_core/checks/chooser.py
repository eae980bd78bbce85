"""The fix chooser: how likely each verified fix of a mistake is to be what the author meant.

A fix's score is a weighted sum of its features. "None of these" has the score 0.
See docs/contributing/models.md.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lenient_core.guess.ranking import CEILING, Features
from lenient_core.text.stored import read_stored

FORMAT = 1
WEIGHTS = Path(__file__).parent / "data" / "fixes.json"
# The weights that count for every way, and the way of a fix that names none.
SHARED, OTHER = "any", "other"


class Chooser(NamedTuple):
    """`weights` has a table for each way. From the confidence `likely`, a fix is applied by `--all`."""

    weights: Mapping[str, Mapping[str, float]]
    likely: float

    def score(self, way: str, features: Features) -> float:
        shared, own = self.weights[SHARED], self.weights.get(way or OTHER, {})
        return sum([value * (shared.get(name, 0) + own.get(name, 0)) for name, value in features.items()])


def confidences(scores: Sequence[float]) -> list[float]:
    """What they leave of 1 is the chance that none of the fixes is right."""
    best = max([0, *scores])
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds) + math.exp(-best)
    return [CEILING * one / total for one in odds]


@cache
def read_chooser(path: Path = WEIGHTS) -> Chooser:
    stored = read_stored(path, FORMAT)
    return Chooser(stored["weights"], stored["likely"])
