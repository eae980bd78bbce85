"""BlockFix: where a brace is lost or surplus. The model reads a skeleton of the file's segments."""

from collections.abc import Iterator

from lenient_core.models import features
from lenient_core.models.editors import best_actions
from lenient_core.models.runtime import TrainedModel
from lenient_core.repair import costs
from lenient_core.repair.actions import MOST_ACTIONS, carry_out
from lenient_core.repair.proposals import Proposal, Site


def proposals(model: TrainedModel, site: Site) -> Iterator[Proposal]:
    window, kinds = features.block_window(site.tokens, site.failure), site.tokens.kinds
    for row, action, doubt in best_actions(model, window, MOST_ACTIONS):
        (start, stop), cost = window.spans[row], costs.CHANGE + doubt
        if action == "close row":
            for comma in [at for at in range(start, stop) if kinds[at] == ","][-1:]:
                yield from carry_out(site, comma, "insert }", cost)
        elif action != "delete":
            yield from carry_out(site, start, action, cost)
        elif kinds[stop - 1] in ("{", "}"):
            yield from carry_out(site, stop - 1, action, cost)
