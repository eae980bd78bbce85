"""What a syntactic lint is given, and the warnings that it gives.

These lints run on every valid file, for which no tree is built otherwise. So each has a cheap filter that
picks its suspects among the tokens, and asks for the nodes of those alone.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import Any, TypeVar

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.engine import Repair
from lenient_core.repair.search.focus import LONG
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.grammar.reader import Event, Unit
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.text.edits import Edit
from lenient_core.text.lazy import cached_property

T = TypeVar("T")
# Reads the kinds and texts of a piece of the code, and of the one token after it.
Filter = Callable[[list[str], list[str]], Iterable[T]]
_CONFIDENCE = 0.9
_RIVAL_CONFIDENCE = 0.1


@dataclass(frozen=True)
class RepairedText:
    """A text as it was repaired. Indices count its repaired `tokens`."""

    repair: Repair
    file_stem: str

    @property
    def tokens(self) -> Tokens:
        return self.repair.repaired

    @property
    def is_snippet(self) -> bool:
        return self.repair.parsed.kind == "Snippet"

    @cached_property
    def root(self) -> ast.Root:
        return ast.view(build_tree(self.repair.parsed, self.tokens, self.repair.written))

    def token(self, index: int) -> ast.Ast | None:
        """None for one that repair has put there or changed."""
        written = self.repair.written
        place = index if written is self.tokens else self._places.get(self.tokens.ids[index])
        if place is None or written.texts[place] != self.tokens.texts[index]:
            return None
        return self.root.at(written.start(place))

    def suspects(self, filter_: Filter[int]) -> list[int]:
        """The indices of the tokens that a filter picks."""
        return sorted({start + at for start, at in self.scan(filter_)})

    def scan(self, filter_: Filter[T]) -> Iterator[tuple[int, T]]:
        """What a filter finds in each piece of the code, with that piece's start.

        The members of a long file are pieces that remember their findings, so that a keystroke scans only
        the one that it touched.
        """
        for start, kinds, texts, notes in self._pieces:
            if filter_ not in notes:
                notes[filter_] = list(filter_(kinds, texts))
            for found in notes[filter_]:
                yield start, found

    def parses_with(self, indices: Sequence[int], word: str) -> bool:
        """Whether the code still parses with one word in place of each of these tokens."""
        tokens, kind = self.tokens, lex(word).kinds[0]
        texts, kinds = tokens.texts.copy(), tokens.kinds.copy()
        for index in indices:
            texts[index], kinds[index] = word, kind
        changed = Tokens(tokens.gaps, texts, kinds, tokens.ids)
        return isinstance(parse(changed, snippet=self.is_snippet), Parse)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self.repair.written.ids, count()))

    @cached_property
    def _pieces(self) -> list[tuple[int, list[str], list[str], dict[object, Any]]]:
        kinds, texts, at = self.tokens.kinds, self.tokens.texts, 0
        pieces: list[tuple[int, list[str], list[str], dict[object, Any]]] = []
        is_long = len(kinds) > LONG and not self.is_snippet
        for start, unit in _members(self.repair.parsed.events, 0) if is_long else ():
            if at < start:
                pieces.append((at, kinds[at : start + 1], texts[at : start + 1], {}))
            if unit.notes is None:
                unit.notes = {}
            pieces.append((start, unit.kinds, unit.texts, unit.notes))
            at = start + len(unit.kinds) - 1
        return [*pieces, (at, kinds[at:], texts[at:], {})]


def _members(events: list[Event], shift: int) -> Iterator[tuple[int, Unit]]:
    """The units among these events, each with its start. A long class gives its own in its place."""
    for unit, start, end in events:
        if not isinstance(unit, Unit):
            continue
        if end - start > LONG and unit.kind in TYPE_DECLARATIONS:
            yield from _members(unit.events, start + shift - unit.base)
        else:
            yield start + shift, unit


def indices_of(wanted: Collection[str], kinds: list[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, kinds))


def header_end(kinds: list[str], keyword: int) -> int:
    """The index of the `)` that ends the header of an `if` or a loop."""
    at, depth = keyword + 1, 1
    while depth:
        closer = kinds.index(")", at + 1)
        depth += kinds[at + 1 : closer].count("(") - 1
        at = closer
    return at


def fix(title: str, edits: Iterable[Edit], *, has_no_rival: bool = False) -> Fix:
    """One that `has_no_rival` is safe, unless `repair.safety` objects to its edits."""
    return Fix(title, tuple(edits), _CONFIDENCE, has_no_rival)


def change(token: ast.Ast, word: str, *, has_no_rival: bool = False) -> Fix:
    edit = Edit(token.start, token.end, word)
    return fix(f"Change `{token.value}` to `{word}`", [edit], has_no_rival=has_no_rival)


def warning(code: Code, message: str, node: ast.Ast, *best_first: Fix) -> Diagnostic:
    fixes = *best_first[:1], *(replace(other, confidence=_RIVAL_CONFIDENCE) for other in best_first[1:])
    return Diagnostic(code, "warning", message, node.start, node.end, fixes)
