"""Proposals from the transformers: BlockFix for nesting, and FragFix for the failing segment."""

from collections.abc import Iterator
from pathlib import Path

from lenient_core.models import features, runtime
from lenient_core.models.editors import best_actions
from lenient_core.repair.actions import carry_out
from lenient_core.repair.calibration import Calibration
from lenient_core.repair.proposals import Proposal, Site

_MOST_ACTIONS = 16


class Learned:
    """A model that cannot be loaded leaves a line in `notices` and proposes nothing."""

    def __init__(self, folder: str | Path | None) -> None:
        self.notices: list[str] = []
        self._folder = folder
        self._fragfix = self.load("fragfix")
        self._blockfix = self.load("blockfix")
        self.calibration = Calibration(
            **self._fragfix.metadata.get("calibration", {}) if self._fragfix else {}
        )

    def load(self, name: str) -> runtime.Model | None:
        try:
            return runtime.load(name, self._folder)
        except runtime.ModelError as error:
            self.notices.append(f"{error}; fixes come from the grammar alone")
            return None

    def __call__(self, site: Site) -> Iterator[Proposal]:
        if self._blockfix:
            window = features.block_window(site.tokens, site.failure)
            for row, action, cost in best_actions(self._blockfix, window, _MOST_ACTIONS):
                start, stop = window.spans[row]
                if action == "close row":
                    for comma in [at for at in range(start, stop) if site.tokens.kinds[at] == ","][-1:]:
                        yield from carry_out(site, comma, "insert }", cost)
                elif action != "delete":
                    yield from carry_out(site, start, action, cost)
                elif site.tokens.kinds[stop - 1] in ("{", "}"):
                    yield from carry_out(site, stop - 1, action, cost)
        if self._fragfix:
            window = features.fragment_window(site.tokens, site.failure)
            for row, action, cost in best_actions(self._fragfix, window, _MOST_ACTIONS):
                yield from carry_out(site, window.spans[row][0], action, cost)
