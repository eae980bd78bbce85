"""The lossless syntax tree.

A `Node` is immutable and knows only its width, so an edit elsewhere in the text leaves it valid. A `Cursor`
adds a position and a parent on the way down.
"""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import Any, Generic, NamedTuple, TypeVar, cast

from lenient_core.syntax.kinds import words

TYPE_DECLARATIONS = words("TypeDeclaration EnumDeclaration RecordDeclaration AnnotationTypeDeclaration")


class Node(NamedTuple):
    """An inner node, named as in Eclipse JDT, or a token.

    A token has no children. `trivia` is the space and comments before it, `text` is what the author wrote
    and `value` is what the parser read. They differ where the text was repaired: a `Missing…` token has no
    `text`, an `Extra…` token has no `value`, and a respelled word has both.
    """

    kind: str
    width: int
    children: tuple[Node, ...] = ()
    trivia: str = ""
    text: str = ""
    value: str = ""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r}>" if not self.children else f"<{self.kind} of width {self.width}>"

    def tokens(self) -> Iterator[Node]:
        stack = [self]
        while stack:
            node = stack.pop()
            if node.children:
                stack += reversed(node.children)
            else:
                yield node

    def source(self) -> str:
        """The text that this node was read from, with its leading trivia."""
        return "".join(token.trivia + token.text for token in self.tokens())


# A named tuple's own constructor takes three times as long.
_new = tuple.__new__
_WIDTH, _END = itemgetter(1), attrgetter("end")


def leaf(kind: str, trivia: str, text: str, value: str) -> Node:
    return _new(Node, (kind, len(trivia) + len(text), (), trivia, text, value))


def branch(kind: str, children: list[Node]) -> Node:
    return _new(Node, (kind, sum(map(_WIDTH, children)), tuple(children), "", "", ""))


P = TypeVar("P", bound="Placed[Any]")


class Placed(Generic[P]):
    """A node at its place in the text. `start` and `end` leave out the leading trivia."""

    __slots__ = ("_children", "kind", "node", "offset", "parent")

    def __init__(self, node: Node, offset: int = 0, parent: P | None = None) -> None:
        self.node = node
        self.kind = node.kind
        self.offset = offset
        self.parent = parent
        self._children: list[P] | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.start}..{self.end}>"

    @property
    @abstractmethod
    def children(self) -> list[P]: ...

    @property
    def start(self) -> int:
        at = self.offset
        first = self.node
        while first.children:
            first = first.children[0]
        if first.text:
            return at + len(first.trivia)
        for token in self.node.tokens():
            at += len(token.trivia)
            if token.text:
                break
        return at

    @property
    def end(self) -> int:
        return self.offset + self.node.width

    def walk(self) -> Iterator[P]:
        """This node and all below it, parents first."""
        stack = [cast(P, self)]
        while stack:
            placed = stack.pop()
            yield placed
            stack += reversed(placed.children)

    def at(self, offset: int) -> P:
        """The token that holds `offset`, or that follows the trivia which holds it."""
        placed = cast(P, self)
        while children := placed.children:
            placed = children[min(bisect_right(children, offset, key=_END), len(children) - 1)]
        return placed


class Cursor(Placed["Cursor"]):
    """The untyped view, for callers of the library. The core itself reads the tree through `ast`."""

    __slots__ = ()

    @property
    def children(self) -> list[Cursor]:
        if self._children is None:
            self._children, at = [], self.offset
            for child in self.node.children:
                self._children.append(Cursor(child, at, self))
                at += child.width
        return self._children

    @property
    def parts(self) -> list[Cursor]:
        """The children that the grammar saw: all but the `Extra…` ones."""
        return [child for child in self.children if not child.kind.startswith("Extra")]
