"""Drops what nothing repairs, so that the rest still parses. These proposals are never offered as fixes.

Their action is `skip` where nothing repairs the code, and `cut` where the search has spent its budget.
"""

from collections.abc import Iterator
from itertools import islice

from lenient_core.repair import costs
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.repair.splice import ADDED, Splice
from lenient_core.syntax.kinds import CLOSER_OF
from lenient_core.syntax.segmenter import starts_line

_MOST_SKIPS = 25
_MOST_CUTS = 4


def _drop(site: Site, action: str, start: int, stop: int, text: str = "") -> Proposal:
    at = site.failure.at
    shown = min(at, len(site.tokens) - 2) if at else 0
    while shown and site.tokens.ids[shown] == ADDED:
        shown -= 1
    return Proposal(
        action,
        shown,
        shown if site.tokens.ids[shown] == ADDED else shown + 1,
        "",
        (Splice(start, stop, f"\n{text}\n"),),
        costs.SKIP,
    )


def skips(site: Site) -> Iterator[Proposal]:
    """Drops the failing statement or member up to one of the next few places where another could start."""
    failure = site.failure
    for start in [start for start, _ in failure.units[:-3:-1]] or [failure.at]:
        for stop in islice(_resumptions(site, start), _MOST_SKIPS):
            yield _drop(site, "skip", start, stop)


def _resumptions(site: Site, start: int) -> Iterator[int]:
    tokens, depth = site.tokens, 0
    for index in range(start + 1, len(tokens)):
        before = tokens.kinds[index - 1]
        depth += (before == "{") - (before == "}")
        if depth <= 0 and index >= site.failure.at and (before in (";", "}") or starts_line(tokens, index)):
            yield index


def cuts(site: Site, action: str) -> Iterator[Proposal]:
    """Drops all from an open statement or member on, and closes what is open. The last always parses."""
    tokens = site.tokens
    starts = [start for start, _ in site.failure.units]
    for start in [site.failure.at, *starts[: -_MOST_CUTS - 1 : -1], *starts[:1]]:
        closers: list[str] = []
        for kind in tokens.kinds[:start]:
            if kind in CLOSER_OF:
                closers.append(CLOSER_OF[kind])
            elif closers and kind == closers[-1]:
                closers.pop()
        yield _drop(site, action, start, len(tokens) - 1, "".join(reversed(closers)).replace(")}", ");}"))
    yield _drop(site, action, 0, len(tokens) - 1)
