"""The state that all grammar rules share, and the memo that lets a second parse skip what it has seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from lenient_core.syntax.kinds import ELLIPSES, NAME
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.tree import Node
from lenient_core.text.checkpoints import checkpoint
from lenient_core.text.limits import LimitError

MAX_NESTING = 500


class Context(NamedTuple):
    """Where a unit stands: in a `block`, at the top of a `file` or `snippet`, or in the body of a type."""

    place: str
    type_name: str = ""


@dataclass(slots=True, eq=False)
class Unit:
    """A parsed statement or member.

    `kinds` and `texts` hold its tokens and the one after, which is as far as a rule looks. So the unit is
    valid wherever those tokens stand in the same context, and the memo needs no invalidation. `events` count
    tokens as they stood when it was parsed, with the first at `base`.
    """

    kind: str
    context: Context
    kinds: list[str]
    texts: list[str]
    base: int
    events: list[Event]
    # Its node in the last tree, with the gaps that it had there.
    built: tuple[list[str], Node] | None = None
    # What later stages have worked out from its tokens alone, by the function that did so.
    notes: dict[object, Any] | None = None


# A node's kind, or a whole unit, with its range of tokens. Children come before their parent.
Event = tuple[str | Unit, int, int]
Memo = dict[int, Unit]


@dataclass(frozen=True, slots=True)
class Failure:
    """Where the parser stopped.

    `expected` is a token, a construct such as `expression`, or the name of the rule that was broken.
    The offending construct began at `since`. `units` has the start of each open unit, outermost first.
    """

    at: int
    expected: str
    since: int
    units: tuple[tuple[int, Context], ...]


class Stuck(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Reader:
    def __init__(self, tokens: Tokens, memo: Memo, *, snippet: bool) -> None:
        self.kinds = tokens.kinds
        self.texts = tokens.texts
        self.gaps = tokens.gaps
        self.ids = tokens.ids
        self.memo = memo
        self.snippet = snippet
        self.at = 0
        self.depth = 0
        self.events: list[Event] = []
        self.units: list[tuple[int, Context]] = []

    def fail(self, expected: str, since: int | None = None) -> NoReturn:
        raise Stuck(Failure(self.at, expected, self.at if since is None else since, tuple(self.units)))

    def expect(self, kind: str) -> None:
        if self.kinds[self.at] != kind:
            self.fail(kind)
        self.at += 1

    def accept(self, kind: str) -> bool:
        if self.kinds[self.at] != kind:
            return False
        self.at += 1
        return True

    def accept_word(self, word: str, kind: str = "Keyword") -> bool:
        """Takes a contextual keyword, which the lexer gave as a name."""
        if self.texts[self.at] != word:
            return False
        self.take(kind)
        return True

    def accept_hole(self) -> bool:
        """Takes an ellipsis, which stands for anything in a snippet."""
        if not self.snippet or self.kinds[self.at] not in ELLIPSES:
            return False
        self.take("Hole")
        return True

    def take(self, kind: str) -> str:
        self.at += 1
        return self.close(kind, self.at - 1)

    def close(self, kind: str, start: int) -> str:
        self.events.append((kind, start, self.at))
        return kind

    def separated(self, rule: Callable[[], object], separator: str = ",") -> None:
        rule()
        while self.accept(separator):
            rule()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"the code is nested more than {MAX_NESTING} levels deep")

    def qualified_name(self) -> None:
        start = self.at
        self.expect(NAME)
        while self.accept("."):
            self.expect(NAME)
            self.close("QualifiedName", start)

    def skip_parentheses(self, at: int) -> int:
        """The index after the `)` that matches the `(` at `at`; the last index where there is none."""
        kinds, depth = self.kinds, 0
        for index in range(at, len(kinds) - 1):
            if kinds[index] == "(":
                depth += 1
            elif kinds[index] == ")":
                depth -= 1
            if not depth:
                return index + 1
        return len(kinds) - 1

    def unit(self, rule: Callable[[Context], str], context: Context) -> str:
        start = self.at
        unit = self.memo.get(self.ids[start])
        if (
            unit is not None
            and unit.context == context
            and (stop := start + len(unit.kinds)) <= len(self.kinds)
            and self.kinds[start:stop] == unit.kinds
            and self.texts[start:stop] == unit.texts
        ):
            self.at = stop - 1
        else:
            checkpoint()
            outer, self.events = self.events, []
            self.descend()
            self.units.append((start, context))
            kind = rule(context)
            self.units.pop()
            self.depth -= 1
            stop = self.at + 1
            unit = Unit(kind, context, self.kinds[start:stop], self.texts[start:stop], start, self.events)
            self.memo[self.ids[start]] = unit
            self.events = outer
        self.events.append((unit, start, self.at))
        return unit.kind
