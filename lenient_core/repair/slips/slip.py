"""What the finders of slips are given, and what they give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple, TypeVar

from lenient_core.repair.search.focus import LONG
from lenient_core.syntax.grammar.reader import Event, Unit
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.syntax.tree import TYPE_DECLARATIONS

T = TypeVar("T")


class Remedy(NamedTuple):
    """Writes `text` in place of each of these tokens."""

    title: str
    indices: Sequence[int]
    text: str
    safe: bool = False


class Slip(NamedTuple):
    code: str
    message: str
    at: int
    remedies: list[Remedy]


@dataclass(frozen=True)
class Code:
    """Tokens that parse."""

    tokens: Tokens
    parsed: Parse
    snippet: bool
    file_stem: str

    def scan(self, finder: Callable[[list[str], list[str]], list[T]]) -> Iterator[tuple[int, T]]:
        """What `finder` sees in the kinds and texts of each piece of the code, with that piece's start.

        A piece comes with the token after it. The members of a long file are pieces that remember their
        findings, so that a keystroke scans only the one that it touched.
        """
        kinds, texts, at = self.tokens.kinds, self.tokens.texts, 0
        is_long = len(kinds) > LONG and not self.snippet
        for start, unit in _members(self.parsed.events, 0) if is_long else ():
            if at < start:
                yield from zip(repeat(at), finder(kinds[at : start + 1], texts[at : start + 1]))
            notes = unit.notes = unit.notes or {}
            if finder not in notes:
                notes[finder] = finder(unit.kinds, unit.texts)
            for found in notes[finder]:
                yield start, found
            at = start + len(unit.kinds) - 1
        yield from zip(repeat(at), finder(kinds[at:], texts[at:]))

    def innermost(self, index: int) -> str:
        return next(self.parsed.enclosing(index), ("",))[0]

    def parses_with(self, indices: Sequence[int], word: str) -> bool:
        """Whether the code still parses with one word in place of each of these tokens."""
        tokens, kind = self.tokens, lex(word).kinds[0]
        texts, kinds = tokens.texts.copy(), tokens.kinds.copy()
        for index in indices:
            texts[index], kinds[index] = word, kind
        changed = Tokens(tokens.gaps, texts, kinds, tokens.ids)
        return isinstance(parse(changed, snippet=self.snippet), Parse)


def _members(events: list[Event], shift: int) -> Iterator[tuple[int, Unit]]:
    """The units among these events, each with its start. A long class gives its own in its place."""
    for unit, start, end in events:
        if not isinstance(unit, Unit):
            continue
        if end - start > LONG and unit.kind in TYPE_DECLARATIONS:
            yield from _members(unit.events, start + shift - unit.base)
        else:
            yield start + shift, unit
