"""The exact parser: says whether tokens are Java, and if not, where they stop being Java."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from lenient_core.syntax.grammar.reader import MAX_NESTING, Event, Failure, Memo, Stuck, Unit
from lenient_core.syntax.grammar.snippets import SnippetRules
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.checkpoints import checkpoint

__all__ = ["MAX_NESTING", "Failure", "Memo", "Parse", "parse"]

# A level of nesting takes at most ten frames, and the caller keeps Python's usual thousand.
_FRAMES = 10 * MAX_NESTING + 1000


@dataclass(frozen=True, slots=True)
class Parse:
    """The nodes of valid tokens, as events. `build_tree` turns them into a tree."""

    kind: str
    events: list[Event]

    def tokens_read(self, given: Tokens) -> Tokens:
        """Those that the events count, where the parser was `given` these."""
        return given

    def enclosing(self, index: int) -> Iterator[tuple[str, int, int]]:
        """The kind and token range of each node that holds token `index`, innermost first."""
        return _enclosing(self.events, 0, index)


def _enclosing(events: list[Event], shift: int, index: int) -> Iterator[tuple[str, int, int]]:
    for node, start, end in events:
        if start <= index - shift < end:
            if isinstance(node, Unit):
                yield from _enclosing(node.events, start + shift - node.base, index)
            else:
                yield node, start + shift, end + shift


def parse(tokens: Tokens, *, snippet: bool = False, memo: Memo | None = None) -> Parse | Failure:
    """Parses a file or a snippet. Raises `LimitError` past `MAX_NESTING`.

    A `memo` that is passed again, with tokens spliced from the same ones and the same `snippet`, saves
    reading the statements and members that did not change.
    """
    checkpoint()
    if sys.getrecursionlimit() < _FRAMES:
        sys.setrecursionlimit(_FRAMES)
    rules = SnippetRules(tokens, {} if memo is None else memo, snippet=snippet)
    try:
        return Parse(rules.snippet_unit() if snippet else rules.compilation_unit(), rules.events)
    except Stuck as stuck:
        return stuck.failure
