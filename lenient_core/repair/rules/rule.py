"""What the rules share."""

from lenient_core.repair.proposals import Proposal, Wording
from lenient_core.repair.splice import Splice

# The cost of a remedy that is beyond doubt. It wins over a model that is sure of something else.
SURE = -4.0


def proposal(wording: Wording, shown: int | range, splices: tuple[Splice, ...], cost: float) -> Proposal:
    """Neighbouring proposals with one code are told as one mistake."""
    start, stop = (shown, shown + 1) if isinstance(shown, int) else (shown.start, shown.stop)
    return Proposal(wording.code, start, stop, "", splices, cost, wording)
