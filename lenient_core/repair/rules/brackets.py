"""Both brackets of a pair are lost, or are of the wrong sort. That is one mistake, and not two."""

from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.costs import EVEN, LIKELY, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.scan import closer_of, imbalance, opener_of, outer_tokens, token_after, token_before
from lenient_core.repair.splice import Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.segmenter import line_stop, starts_line

_STARTS_VALUE = k.LITERALS | {k.NAME, "new"}
_ENDS_CASE = k.words("case default }") | {k.END}


def bare_arguments(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    kinds = tokens.kinds
    if kinds[at] not in _STARTS_VALUE or starts_line(tokens, at):
        return
    stop = max(outer_tokens(tokens, at), default=at) + 1
    if (
        kinds[at - 1] == k.NAME
        and kinds[stop] == ";"
        and stop < line_stop(tokens, at)
        and kinds[at + 1] != "("
    ):
        splices = layout.insert(tokens, at, "("), layout.insert(tokens, stop, ")")
        yield remedy(Fault.BARE_ARGUMENTS, at, splices, EVEN if kinds[at - 2] == "." else UNLIKELY)


def bare_cast(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    if site.failure.expected == "type-as-value" and tokens.kinds[at - 1] in k.PRIMITIVES:
        cast = Splice(at - 1, at, f"{tokens.gaps[at - 1]}({tokens.texts[at - 1]}){tokens.gaps[at] or ' '}")
        yield remedy(Fault.BARE_CAST, at - 1, [cast], LIKELY if tokens.kinds[at] == "(" else UNLIKELY)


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


def several_statements(site: Site) -> Iterator[Proposal]:
    """The parser stops at the `else` after them, or at the second statement after a `case`'s arrow."""
    tokens, stop = site.tokens, site.failure.at
    kinds, word = tokens.kinds, {"else-without-if": "if", "case": "->"}.get(site.failure.expected)
    block = opener_of(tokens, stop, "}") if word and not imbalance(tokens) else None
    if block is None:
        return
    header = stop - 1
    while header > block and kinds[header] != word:
        header = token_before(tokens, header)
    start = token_after(tokens, header + 1) if word == "if" else header + 1
    while word == "->" and kinds[stop] not in _ENDS_CASE:
        stop = token_after(tokens, stop)
    if header > block and start < stop and kinds[start] not in ("{", ";"):
        splices = layout.insert(tokens, start, "{"), layout.close_block(tokens, stop, start - 1)
        yield remedy(Fault.SEVERAL_STATEMENTS, header, splices, LIKELY)
