"""FragFix: which token of the failing segment to change, and how."""

from collections.abc import Iterator

from lenient_core.models import features
from lenient_core.models.editors import best_actions
from lenient_core.models.runtime import TrainedModel
from lenient_core.repair import costs
from lenient_core.repair.actions import MOST_ACTIONS, carry_out
from lenient_core.repair.proposals import Proposal, Site


def proposals(model: TrainedModel, site: Site) -> Iterator[Proposal]:
    window = features.fragment_window(site.tokens, site.failure)
    for row, action, doubt in best_actions(model, window, MOST_ACTIONS):
        yield from carry_out(site, window.spans[row][0], action, costs.CHANGE + doubt)
