"""Proposals from the grammar alone, for what the models miss: every small change near the failure."""

from collections.abc import Iterator

from lenient_core.repair import costs
from lenient_core.repair.actions import LONGEST_DROP, carry_out, deletion
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.repair.scan import occurrences
from lenient_core.syntax.segmenter import TERMINATORS, line_start, line_stop, starts_line

_TOKENS_BACK = 3


def expected_changes(site: Site) -> Iterator[Proposal]:
    """The few changes that go with what the parser expected. These are tried beside the models' own."""
    tokens, failure = site.tokens, site.failure
    for action, cost in costs.EXPECTED_ACTIONS.get(failure.expected, {}).items():
        yield from carry_out(site, failure.at, action, cost)
    if tokens.kinds.count("}") > tokens.kinds.count("{"):
        # The `}` of a lambda on one line closes its method, and the parser can run on far past it.
        for arrow in occurrences(tokens.kinds[: failure.at], "->"):
            rest = tokens.kinds[arrow : line_stop(tokens, arrow)]
            if rest.count("}") > rest.count("{"):
                yield from carry_out(site, arrow + 1, "insert {", costs.LIKELY)


def nearby_changes(site: Site) -> Iterator[Proposal]:
    tokens, failure = site.tokens, site.failure
    line = line_start(tokens, failure.at)
    places = {
        index: costs.PER_TOKEN_BACK * (failure.at - index)
        for index in range(max(0, failure.at - _TOKENS_BACK), failure.at + 1)
    }
    for index in (failure.since, line, *(start for start, _ in failure.units[-1:])):
        places.setdefault(index, costs.NEXT_CHOICE)
    for index, distance in places.items():
        for action, cost in costs.GRAMMAR_ACTIONS.items():
            if action == "insert ;" and not starts_line(tokens, index) and tokens.kinds[index] != "}":
                cost += costs.SEMICOLON_INSIDE_LINE
            yield from carry_out(site, index, action, costs.GRAMMAR + cost + distance)
    for start, stop in _lines_to_drop(site):
        if 1 < stop - start <= LONGEST_DROP:
            cost = costs.GRAMMAR + costs.DROPPED_LINE + costs.PER_DROPPED_TOKEN * (stop - start)
            yield deletion(tokens, start, stop, cost)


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
