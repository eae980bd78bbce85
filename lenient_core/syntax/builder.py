"""Builds the tree from the parser's events, and marks in it what a repair added or dropped."""

from collections.abc import Callable, Sequence

from lenient_core.syntax import kinds as k
from lenient_core.syntax.grammar.reader import Event, Unit
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.tree import Node, branch, leaf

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
    leaves, extras = _leaves(tokens, written or tokens, structure)
    return branch(parsed.kind, _Builder(leaves, extras).nodes(parsed.events, 0, 0, len(leaves)))


def _leaves(
    tokens: Tokens, written: Tokens, structure: Structure | None
) -> tuple[list[Node], dict[int, list[Node]]]:
    """A leaf for each token, and the dropped tokens that stand before each index."""
    places = {id_: place for place, id_ in enumerate(written.ids)}
    leaves: list[Node] = []
    extras: dict[int, list[Node]] = {}
    next_place = 0
    for index, (id_, kind, value) in enumerate(zip(tokens.ids, tokens.kinds, tokens.texts, strict=True)):
        place = places.get(id_)
        if place is None:
            leaves.append(leaf(_MISSING.get(value) or f"Missing{_family(kind)}", "", "", value))
            continue
        if place > next_place:
            run = [
                leaf(f"Extra{_family(written.kinds[at])}", written.gaps[at], written.texts[at], "")
                for at in range(next_place, place)
            ]
            extras[index] = structure(written, next_place, run) if structure else run
        leaves.append(leaf(_LEAF_KINDS[kind], written.gaps[place], written.texts[place], value))
        next_place = place + 1
    return leaves, extras


def _family(kind: str) -> str:
    name = _LEAF_KINDS.get(kind, "Text")
    if name.endswith("Literal") or name == "TextBlock":
        return "Literal"
    return {"SimpleName": "Name", "PrimitiveType": "Keyword"}.get(name, name)


class _Builder:
    def __init__(self, leaves: list[Node], extras: dict[int, list[Node]]) -> None:
        self.leaves = leaves
        self.extras = extras

    def nodes(self, events: Sequence[Event], shift: int, first: int, stop: int) -> list[Node]:
        """The outermost nodes and loose tokens of `first..stop`."""
        done: list[tuple[int, int, Node]] = []
        for kind, start, end in events:
            start, end = start + shift, end + shift
            if isinstance(kind, Unit):
                node = self.nodes(kind.events, start - kind.base, start, end)[-1]
            elif kind in _RENAMES and end == start + 1:
                node = self.leaves[start]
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
        nodes = {start: (end, node) for start, end, node in inner}
        children: list[Node] = []
        at = first
        while at < stop:
            if at in self.extras and (outermost or at > first):
                children += self.extras[at]
            at, node = nodes.get(at) or (at + 1, self.leaves[at])
            children.append(node)
        return children
