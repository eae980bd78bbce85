"""The lenient parse of a snippet: where the exact parser stops at something normal, fill it in and go on.

The repair search uses this in place of the exact parser, so it sees only the real mistakes.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lenient_core.repair.splice import ADDED
from lenient_core.snippets.parse.tolerances import Tolerance, tolerances_at
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, Memo, Parse, parse

MAX_TOLERANCES = 300
# Tokens read again for the sake of tolerances, in one repair search. Past this, the search gets none.
_SEARCH_WORK = 20_000_000


@dataclass(frozen=True, slots=True)
class LenientParse(Parse):
    """The parse of `tokens`, which are the given ones after the `tolerances`.

    `origins` has each token's index among the given ones; an added token has that of the next. The places in
    `tolerances`, and those that `enclosing` takes and gives, count the given tokens too.
    """

    tokens: Tokens
    origins: list[int]
    tolerances: list[Tolerance]

    def tokens_read(self, given: Tokens) -> Tokens:
        return self.tokens

    def enclosing(self, index: int) -> Iterator[tuple[str, int, int]]:
        origins = self.origins
        for kind, start, end in Parse.enclosing(self, max(0, bisect_left(origins, index + 1) - 1)):
            yield kind, origins[start], origins[end]


def parse_leniently(tokens: Tokens, memo: Memo, *, is_jshell: bool) -> LenientParse | Failure:
    return _parse(tokens, memo, MAX_TOLERANCES, is_jshell)[0]


class LenientParser:
    """`parse_leniently` for the repair search, with a bound on the work of its thousands of calls."""

    def __init__(self, *, is_jshell: bool) -> None:
        self.is_jshell = is_jshell
        self.work = 0

    def __call__(self, tokens: Tokens, memo: Memo) -> LenientParse | Failure:
        outcome, taken = _parse(
            tokens, memo, MAX_TOLERANCES if self.work < _SEARCH_WORK else 0, self.is_jshell
        )
        self.work += taken * (len(tokens) + 200)
        return outcome


def _parse(tokens: Tokens, memo: Memo, most: int, is_jshell: bool) -> tuple[LenientParse | Failure, int]:
    origins = list(range(len(tokens)))
    taken: list[Tolerance] = []
    reach, stalls = -1, 0
    while isinstance(outcome := parse(tokens, snippet=True, memo=memo), Failure):
        stalls = stalls + 1 if origins[outcome.at] <= reach else 0
        reach = max(reach, origins[outcome.at])
        # Only the end of the text can need many additions in one place.
        stuck = len(taken) >= most or (stalls > 4 and outcome.at < len(tokens) - 1)
        tolerances = [] if stuck else tolerances_at(tokens, outcome, is_jshell=is_jshell)
        if not tolerances:
            units = tuple((origins[start], context) for start, context in outcome.units)
            given = replace(outcome, at=origins[outcome.at], since=origins[outcome.since], units=units)
            return given, len(taken)
        for tolerance in reversed(tolerances):
            start, stop = tolerance.start, tolerance.stop
            first = origins[start]
            taken.append(tolerance._replace(start=first, stop=origins[stop]))
            size = len(tokens)
            tokens = _changed(tokens, tolerance)
            origins[start:stop] = [first] * (len(tokens) - size + stop - start)
    return LenientParse(outcome.kind, outcome.events, tokens, origins, taken), len(taken)


def _changed(tokens: Tokens, tolerance: Tolerance) -> Tokens:
    """Dropped tokens leave their first gap behind, since later tolerances look for the starts of lines."""
    start, stop, new = tolerance.start, tolerance.stop, lex(tolerance.text)
    gaps = tokens.gaps[:start] + [" "] * (len(new) - 1) + tokens.gaps[stop:]
    if stop > start:
        gaps[start] = tokens.gaps[start] + gaps[start]
    return Tokens(
        gaps,
        tokens.texts[:start] + new.texts[:-1] + tokens.texts[stop:],
        tokens.kinds[:start] + new.kinds[:-1] + tokens.kinds[stop:],
        tokens.ids[:start] + [ADDED] * (len(new) - 1) + tokens.ids[stop:],
    )
