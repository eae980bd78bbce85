"""Turns the search's share for a fix into the chance that it is the author's."""

import math
from dataclasses import dataclass

_NEAR_ZERO = 1e-6


def log_odds(share: float) -> float:
    return math.log(max(share, _NEAR_ZERO) / max(1 - share, _NEAR_ZERO))


@dataclass(frozen=True)
class Calibration:
    """Platt scaling, stored with FragFix's weights. A fix may be safe from the confidence `safe` up."""

    slope: float = 1.0
    bias: float = 0.0
    safe: float = 0.95

    def confidences(self, shares: list[float]) -> list[float]:
        """The first share is rescaled. The others keep their part of what it leaves, and never pass it."""
        if not shares:
            return []
        first = 1 / (1 + math.exp(-self.slope * log_odds(shares[0]) - self.bias))
        return [first, *(min(first, share * (1 - first) / (1 - shares[0])) for share in shares[1:])]
