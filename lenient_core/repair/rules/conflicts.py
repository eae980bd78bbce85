"""The markers that a merge or a diff leaves. Only the author knows what to keep, so no fix is safe."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.costs import CERTAIN, NEXT_CHOICE
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.syntax.segmenter import line_start, line_stop
from lenient_core.text.edits import Edit

_LINE = r"(?:[ \t][^\r\n]*)?(?:\r\n?|\n|\Z)"
_MARKER = re.compile(rf"(?<![^\r\n])[ \t]*(<{{7}}|\|{{7}}|={{7}}|>{{7}}){_LINE}")
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@")
# The runs of markers, with the text between them, that each choice removes.
_REMOVED = {
    Fault.KEEP_OURS: [(0, 0), (1, -1)],
    Fault.KEEP_THEIRS: [(0, -2), (-1, -1)],
    Fault.KEEP_BOTH: [(0, 0), (1, -2), (-1, -1)],
}


def hunk_header(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    start = line_start(tokens, site.failure.at)
    if tokens.kinds[start] == "@" and _HUNK.match(tokens.text, tokens.start(start)):
        stop = line_stop(tokens, start)
        yield remedy(Fault.HUNK_HEADER, range(start, stop), [layout.delete(tokens, start, stop)], CERTAIN)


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

    def keep(fault: Fault, cost: float, *removed: tuple[int, int]) -> Proposal:
        edits = [Edit(markers[first].start(), markers[last].end(), "") for first, last in removed]
        return remedy(fault, shown, passage.splices(edits), cost)

    if "".join(marker[1][0] for marker in markers) not in ("<=>", "<|=>"):
        if markers:
            yield keep(Fault.MERGE_MARKER, CERTAIN, (0, 0))
        return
    for rank, (fault, removed) in enumerate(_REMOVED.items()):
        yield keep(fault, CERTAIN + NEXT_CHOICE * rank, *removed)
