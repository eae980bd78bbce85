"""A pair of brackets of the wrong sort, which is one mistake and not two, and a snippet's lost `}`."""

from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.actions import carry_out
from lenient_core.repair.costs import EVEN, LIKELY, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rivals import left_open_at
from lenient_core.repair.scan import closer_of, imbalance, opener_of
from lenient_core.syntax import kinds as k


def wrong_brackets(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    kinds = tokens.kinds
    at = opener_of(tokens, at, ")") or at if kinds[at] == "," else at
    closer = closer_of(tokens, at) if kinds[at] in k.CLOSER_OF else None
    if not closer or closer == at + 1 or ";" in kinds[at:closer] or imbalance(tokens):
        return
    for opener, fits, fault, cost in (
        ("(", kinds[at - 1] != "]", Fault.WRONG_BRACKETS, UNLIKELY),
        ("[", kinds[at - 2] == "new" or kinds[at - 1] == "]", Fault.SIZE_IN_PARENTHESES, LIKELY),
        ("{", kinds[at - 1] in ("=", "]", "{", ","), Fault.FOREIGN_LIST, EVEN),
    ):
        if fits and opener != kinds[at]:
            first = layout.replace(tokens, at, at + 1, opener)
            yield remedy(
                fault, at, [first, layout.replace(tokens, closer, closer + 1, k.CLOSER_OF[opener])], cost
            )


def closer_by_indentation(site: Site) -> Iterator[Proposal]:
    """In a snippet a `}` parses anywhere, even at the very end, so the indentation must say where it was."""
    tokens, units = site.tokens, site.failure.units
    in_snippet = bool(units) and units[0][1].place == "snippet"
    if in_snippet and tokens.kinds.count("{") > tokens.kinds.count("}") and (at := left_open_at(tokens)):
        yield from carry_out(site, at, "insert }", LIKELY)
