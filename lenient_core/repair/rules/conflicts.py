"""The markers that a merge leaves behind. Only the author knows which side is right, so no fix is safe."""

import re
from collections.abc import Iterator

from lenient_core.repair.passage import Passage
from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.rules.rule import SURE, proposal
from lenient_core.syntax.segmenter import line_start, line_stop
from lenient_core.text.edits import Edit

_LINE = r"(?:[ \t][^\r\n]*)?(?:\r\n?|\n|\Z)"
_MARKER = re.compile(rf"(?<![^\r\n])[ \t]*(<{{7}}|\|{{7}}|={{7}}|>{{7}}){_LINE}")
_CONFLICT = "a merge left two versions of this code; keep the right one"
_LEFT_OVER = Wording("merge-conflict", "a merge left this marker behind", "Remove the marker")


def merge_conflict(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    start = line_start(tokens, site.failure.at)
    if tokens.texts[start] not in ("<<", "==", ">", "||"):
        return
    if not _MARKER.match(Passage.line(tokens, start).text[len(tokens.gaps[start]) :]):
        return
    passage = Passage(tokens, start, len(tokens) - 1)
    markers = []
    for marker in _MARKER.finditer(passage.text):
        if marker.end() > passage.offset(start):
            markers.append(marker)
            if marker[1][0] == ">" or len(markers) == 4:
                break
    shown = range(start, line_stop(tokens, start))

    def keep(wording: Wording, cost: float, *removed: tuple[int, int]) -> Proposal:
        edits = [Edit(markers[first].start(), markers[last].end(), "") for first, last in removed]
        return proposal(wording, shown, passage.splices(edits), cost)

    if "".join(marker[1][0] for marker in markers) not in ("<=>", "<|=>"):
        if markers:
            yield keep(_LEFT_OVER, SURE, (0, 0))
        return
    for rank, (side, removed) in enumerate(
        {
            "our version": [(0, 0), (1, -1)],
            "their version": [(0, -2), (-1, -1)],
            "both versions": [(0, 0), (1, -2), (-1, -1)],
        }.items()
    ):
        yield keep(Wording("merge-conflict", _CONFLICT, f"Keep {side}"), SURE + rank, *removed)
