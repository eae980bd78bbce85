"""Builds the tree from the parser's events, and marks in it what a repair added or dropped."""

from collections.abc import Callable, Sequence
from itertools import count

from lenient_core.syntax import kinds as k
from lenient_core.syntax.grammar.reader import Event, Unit
from lenient_core.syntax.lexer import Tokens, word_of
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.tree import Node, branch, leaf
from lenient_core.text.checkpoints import checkpoint

_LEAF_KINDS = (
    dict.fromkeys(k.KEYWORDS, "Keyword")
    | dict.fromkeys(k.OPERATORS | k.SEPARATORS | {k.JOINED_GREATER, k.DOTS}, "Punctuation")
    | dict.fromkeys(k.PRIMITIVES | {"void"}, "PrimitiveType")
    | {
        k.NAME: "SimpleName",
        "_": "SimpleName",
        k.NUMBER: "NumberLiteral",
        k.NEGATED_NUMBER: "NumberLiteral",
        k.STRING: "StringLiteral",
        k.CHARACTER: "CharacterLiteral",
        k.TEXT_BLOCK: "TextBlock",
        "true": "BooleanLiteral",
        "false": "BooleanLiteral",
        "null": "NullLiteral",
        k.END: "EndOfFile",
        k.DEBRIS: "Debris",
    }
)
_MISSING = {
    ";": "MissingSemicolon",
    ",": "MissingComma",
    "{": "MissingOpenCurly",
    "}": "MissingCloseCurly",
    "(": "MissingOpenParen",
    ")": "MissingCloseParen",
    "[": "MissingOpenBracket",
    "]": "MissingCloseBracket",
}
_VERBATIM = frozenset({k.STRING, k.CHARACTER, k.TEXT_BLOCK, k.DEBRIS})
# Events of these kinds rename a token instead of wrapping it.
_RENAMES = frozenset({"Hole", "Keyword", "Modifier"})


# Gives structure to a run of dropped leaves, which begins at this index of the written tokens.
Structure = Callable[[Tokens, int, list[Node]], list[Node]]


def build_tree(
    parsed: Parse, tokens: Tokens, written: Tokens | None = None, structure: Structure | None = None
) -> Node:
    """The tree of `tokens`, which `parsed` accepted.

    Where they are a repair of the tokens `written`, the tree holds the written text. A repaired token
    stands for the written one with the same id; ids are unique and keep their order.
    """
    builder = _Builder(tokens, written or tokens, structure)
    return branch(parsed.kind, builder.nodes(parsed.events, 0, 0, len(tokens)))


def _extras(
    places: Sequence[int | None], written: Tokens, structure: Structure | None
) -> dict[int, list[Node]]:
    """The dropped tokens that stand before each index."""
    extras: dict[int, list[Node]] = {}
    next_place = 0
    for index, place in enumerate(places):
        if place is None:
            continue
        if place > next_place:
            run = [
                leaf(f"Extra{_family(written.kinds[at])}", written.gaps[at], written.texts[at], "")
                for at in range(next_place, place)
            ]
            # Surplus parentheses belong to the statement that an added `;` ends.
            inside = index and places[index - 1] is None and set(written.kinds[next_place:place]) == {")"}
            before = index - 1 if inside else index
            extras[before] = structure(written, next_place, run) if structure else run
        next_place = place + 1
    return extras


def _family(kind: str) -> str:
    name = _LEAF_KINDS.get(kind, "Text")
    if name.endswith("Literal") or name == "TextBlock":
        return "Literal"
    return {"SimpleName": "Name", "PrimitiveType": "Keyword"}.get(name, name)


class _Builder:
    """`places` has each token's index among the written ones, or None where a repair added it."""

    def __init__(self, tokens: Tokens, written: Tokens, structure: Structure | None) -> None:
        self.tokens = tokens
        self.written = written
        self.places: Sequence[int | None] = range(len(tokens))
        self.extras: dict[int, list[Node]] = {}
        if tokens.ids != written.ids:
            self.places = list(map(dict(zip(written.ids, count())).get, tokens.ids))
            self.extras = _extras(self.places, written, structure)

    def leaf(self, index: int) -> Node:
        place, kind, value = self.places[index], self.tokens.kinds[index], self.tokens.texts[index]
        if place is None:
            return leaf(_MISSING.get(value) or f"Missing{_family(kind)}", "", "", value)
        if ("\\" in value or not value.isascii()) and kind not in _VERBATIM:
            value = word_of(value)
        return leaf(_LEAF_KINDS[kind], self.written.gaps[place], self.written.texts[place], value)

    def unit(self, unit: Unit, start: int, end: int) -> Node:
        """A unit that stands as it was written keeps its node, for the tree of the text's next version."""
        gaps = self.untouched_gaps(unit, start, end)
        if (built := unit.built) and built[0] == gaps:
            return built[1]
        checkpoint()
        node = self.nodes(unit.events, start - unit.base, start, end)[-1]
        if gaps:
            unit.built = gaps, node
        return node

    def untouched_gaps(self, unit: Unit, start: int, end: int) -> list[str] | None:
        tokens, written, place = self.tokens, self.written, self.places[start]
        if place is None:
            return None
        span = slice(place, place + end - start)
        same = written is tokens or (
            written.ids[span] == tokens.ids[start:end]
            and written.texts[span] == tokens.texts[start:end] == unit.texts[:-1]
        )
        return written.gaps[span] if same else None

    def nodes(self, events: Sequence[Event], shift: int, first: int, stop: int) -> list[Node]:
        """The outermost nodes and loose tokens of `first..stop`."""
        done: list[tuple[int, int, Node]] = []
        for kind, start, end in events:
            start, end = start + shift, end + shift
            if isinstance(kind, Unit):
                node = self.unit(kind, start, end)
            elif kind in _RENAMES and end == start + 1:
                node = self.leaf(start)
                node = node._replace(kind=kind) if node.text else node
            else:
                mark = len(done)
                while mark and done[mark - 1][0] >= start:
                    mark -= 1
                node = branch(kind, self.fill(done[mark:], start, end, outermost=False))
                del done[mark:]
            done.append((start, end, node))
        return self.fill(done, first, stop, outermost=True)

    def fill(
        self, inner: list[tuple[int, int, Node]], first: int, stop: int, *, outermost: bool
    ) -> list[Node]:
        """`inner` with the tokens between them. A dropped token goes in the lowest node that spans it."""
        children: list[Node] = []
        at, extras = first, self.extras
        spans: list[tuple[int, int, Node | None]] = [*inner, (stop, stop, None)]
        for start, end, node in spans:
            while at <= start and at < stop:
                if at in extras and (outermost or at > first):
                    children += extras[at]
                if node and at == start:
                    children.append(node)
                    at = end
                else:
                    children.append(self.leaf(at))
                    at += 1
        return children
