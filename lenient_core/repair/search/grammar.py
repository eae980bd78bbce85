"""Proposals from the grammar alone, for what the models miss: every small change near the failure."""

from collections.abc import Iterator

from lenient_core.repair.actions import LONGEST_DROP, carry_out, deletion
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import MODIFIERS
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import TERMINATORS, line_start, line_stop, starts_line

# Above the cost of anything that a model believes in.
_BASE_COST = 6.0
# Minus the log of each action's rough share of real mistakes, relative to a lost `;`.
_COSTS = {
    "insert ;": 0.0,
    "respell": 0.3,
    "insert }": 0.7,
    "delete": 0.8,
    "insert )": 1.0,
    "rename": 1.5,
    "insert {": 2.0,
    "insert (": 2.2,
    "insert ()": 2.3,
    "insert ,": 2.4,
    "replace ;": 2.5,
    "type": 2.6,
    "insert +": 2.7,
    **dict.fromkeys(
        ["split", "swap", "join", "delete 2", "insert ]", "insert =", "insert .", "insert >"], 3.3
    ),
    **dict.fromkeys(
        ["insert :", "insert {}", "replace ,", "replace )", "replace }", "replace :", "name"], 3.8
    ),
}
_TOKENS_BACK = 3


def nearby_changes(site: Site) -> Iterator[Proposal]:
    tokens, failure = site.tokens, site.failure
    line = line_start(tokens, failure.at)
    places = {
        index: 0.6 * (failure.at - index)
        for index in range(max(0, failure.at - _TOKENS_BACK), failure.at + 1)
    }
    for index in (failure.since, line, *(start for start, _ in failure.units[-1:])):
        places.setdefault(index, 1.5)
    for index, distance in places.items():
        for action, cost in _COSTS.items():
            # A `;` in the middle of a line is rarely what was meant.
            inline = action == "insert ;" and not starts_line(tokens, index) and tokens.kinds[index] != "}"
            yield from carry_out(site, index, action, _BASE_COST + cost + distance + 3 * inline)
    for start, stop in _lines_to_drop(site):
        if 1 < stop - start <= LONGEST_DROP:
            yield deletion(tokens, start, stop, _BASE_COST + 3 + 0.5 * (stop - start))
    yield from _prose_outside_classes(site)


def _prose_outside_classes(site: Site) -> Iterator[Proposal]:
    """Notes or a program's output, pasted before or after the code, which were meant as a comment."""
    tokens, failure = site.tokens, site.failure
    if failure.expected != "declaration" or not starts_line(tokens, start := failure.since):
        return
    stop = start
    while stop < len(tokens) - 1 and not _resumes_code(tokens, stop):
        stop = line_stop(tokens, stop)
    text = tokens.source(start, stop)[len(tokens.gaps[start]) :]
    if (
        stop > line_stop(tokens, start)
        and not TERMINATORS.intersection(tokens.kinds[start:stop])
        and "*/" not in text
    ):
        splice = Splice(start, stop, f"{tokens.gaps[start]}/* {text} */{tokens.gaps[stop]}")
        yield Proposal("comment", start, line_stop(tokens, start), "/*", (splice,), _BASE_COST - 3)


def _resumes_code(tokens: Tokens, index: int) -> bool:
    return tokens.kinds[index] in MODIFIERS or tokens.kinds[index] in ("import", "package", "class", "@")


def _lines_to_drop(site: Site) -> set[tuple[int, int]]:
    """The failing line and the one before, and the failing statement up to the failure or to its end."""
    tokens, at = site.tokens, site.failure.at
    line = line_start(tokens, at)
    end = next(
        (index for index in range(at, len(tokens)) if tokens.kinds[index] in TERMINATORS), len(tokens) - 1
    )
    end += tokens.kinds[end] == ";"
    ranges = {(line, line_stop(tokens, at)), (line_start(tokens, max(0, line - 1)), line), (at, end)}
    for start, _ in site.failure.units[-1:]:
        ranges |= {(start, at), (start, line), (start, end)}
    return ranges
