"""The view of any node, of tokens and names, and of what several kinds of node have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import TypeVar, cast

from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import word_of
from lenient_core.syntax.tree import Node, Placed, leaf

A = TypeVar("A", bound="Ast")
_CLASSES: dict[str, type[Ast]] = {}
_MODIFIERS = k.MODIFIERS | {"sealed"}
_ANNOTATIONS = "MarkerAnnotation NormalAnnotation SingleMemberAnnotation"
_ANNOTATION_KINDS, _KIND = k.words(_ANNOTATIONS), attrgetter("kind")
_new = object.__new__


class Ast(Placed["Ast"]):
    """`value` is what the parser read, for a token."""

    __slots__ = ("_parts", "value")
    _parts: list[Ast]

    def __init__(self, node: Node, offset: int = 0, parent: Ast | None = None) -> None:
        self.node = node
        self.kind = node.kind
        self.value = node.value
        self.offset = offset
        self.parent = parent
        self._children = None

    def __init_subclass__(cls, kinds: str = "") -> None:
        """A class stands for the node kind of its own name, or for `kinds`."""
        _CLASSES.update(dict.fromkeys(kinds.split() or [cls.__name__], cls))

    @property
    def children(self) -> list[Ast]:
        return self._read_children() if self._children is None else self._children

    @property
    def parts(self) -> list[Ast]:
        """The children that the grammar saw: all but the `Skipped` ones."""
        if self._children is None:
            self._read_children()
        return self._parts

    def _read_children(self) -> list[Ast]:
        children, at, has_skipped = [], self.offset, False
        for node in self.node.children:
            view_class = _CLASSES.get(node.kind)
            if view_class is None:
                view_class = _repaired_class(node)
                has_skipped |= view_class is Skipped
            # As `__init__` does. Calling that would take half as long again, and no loop runs more often.
            child = _new(view_class)
            child.node, child.kind, child.value = node, node.kind, node.value
            child.offset, child.parent, child._children = at, self, None
            children.append(child)
            at += node.width
        parts = [one for one in children if type(one) is not Skipped] if has_skipped else children
        # Threads share the outlines of other files, and must all get the same views.
        if self._children is None:
            self._parts, self._children = parts, children
        return self._children

    def __reduce__(self) -> tuple[Callable[..., Ast], tuple[object, ...]]:
        """A view pickles as its place under its parent, and so keeps its identity within its tree."""
        if self.parent and self in self.parent.children:
            return _child, (self.parent, self.parent.children.index(self))
        return type(self), (self.node, self.offset, self.parent)

    @property
    def source(self) -> str:
        """The text as it was written, without the trivia before it."""
        return self.node.source()[self.start - self.offset :]

    @property
    def is_repaired(self) -> bool:
        """Whether repair added, dropped or respelled a token in here."""
        return any(one.text != one.value and word_of(one.text) != one.value for one in self.node.tokens())

    @property
    def skipped(self) -> list[Skipped]:
        return [] if self.children is self.parts else [one for one in self.children if type(one) is Skipped]

    @property
    def first_part(self) -> Ast:
        """Such as a statement's keyword, or an opening bracket."""
        return self.parts[0]

    @property
    def last_part(self) -> Ast:
        """Such as a closing bracket, a body or a `;`."""
        return self.parts[-1]

    def parts_after(self, part: Ast) -> list[Ast]:
        return self.parts[self.parts.index(part) + 1 :]

    @property
    def previous_part(self) -> Ast | None:
        at = self.parent.parts.index(self) if self.parent else 0
        return self.parent.parts[at - 1] if self.parent and at else None

    @property
    def next_part(self) -> Ast | None:
        siblings = self.parent.parts if self.parent else [self]
        at = siblings.index(self) + 1
        return siblings[at] if at < len(siblings) else None

    # These read parsed code and the annotator's guesses at skipped code alike, for showing structure.

    def is_like(self, *view_classes: type[Ast]) -> bool:
        """Whether this is of one of the classes, or is guessed to be."""
        if type(self) is not Skipped:
            return isinstance(self, view_classes)
        guess = Name if self.kind == "ExtraName" else _CLASSES.get(self.kind.removeprefix("Extra"), Ast)
        return issubclass(guess, view_classes)

    @property
    def shown_parts(self) -> list[Ast]:
        """The children without the stray tokens. In a guessed node they cannot be told apart."""
        return self.children if type(self) is Skipped else self.parts

    @property
    def word(self) -> str:
        """What a token means, even a skipped one."""
        return self.value or self.node.text

    @property
    def written_name(self) -> Ast | None:
        """The name that a declaration declares, if the author wrote it."""
        names = [part for part in self.shown_parts if part.is_like(Name)]
        if self.kind == "ExtraRecordDeclaration":
            # In guessed code the word `record` is still a name, as the lexer gave it.
            names = names[1:]
        return names[0] if names and names[0].node.text else None

    def tokens(self) -> list[Ast]:
        """The tokens that the grammar saw, in order."""
        return [one for one in self.descendants(Ast) if one.value]

    def descendants(self, view_class: type[A]) -> Iterator[A]:
        """This node and the parts below it that are of a class, parents first."""
        stack = [self]
        while stack:
            one = stack.pop()
            if isinstance(one, view_class):
                yield one
            if one.node.children:
                stack += reversed(one.parts)

    def ancestors(self) -> Iterator[Ast]:
        """The nodes around this one, innermost first."""
        one = self.parent
        while one:
            yield one
            one = one.parent

    def enclosing(self, view_class: type[A]) -> A | None:
        return next((one for one in self.ancestors() if isinstance(one, view_class)), None)

    def symbol(self, value: str) -> Ast | None:
        """This node's own first keyword or punctuation that reads `value`."""
        at = self._index(value)
        return self.parts[at] if at >= 0 else None

    def _index(self, value: str) -> int:
        at = 0
        for part in self.parts:
            if part.value == value and type(part) is Mark:
                return at
            at += 1  # noqa: SIM113 (`enumerate` is slower, and nothing is called more often)
        return -1

    def _after(self, value: str) -> Ast | None:
        at = self._index(value)
        return self.parts[at + 1] if at >= 0 else None

    def _separated(self, opener: str) -> list[Ast]:
        """The list of one or more parts, with commas between them, that follows `opener`."""
        parts, at = self.parts, self._index(opener)
        if at < 0:
            return []
        found = [parts[at + 1]]
        while at + 2 < len(parts) and parts[at + 2].value == ",":
            at += 2
            found.append(parts[at + 1])
        return found

    def _between(self, opener: str, closer: str) -> list[Ast]:
        """What two brackets hold, without separators."""
        at = self._index(opener)
        if at < 0:
            return []
        return [part for part in self.parts[at + 1 : self._index(closer)] if part.value not in (",", ";")]

    def _find(self, view_class: type[A]) -> A | None:
        for part in self.parts:
            if isinstance(part, view_class):
                return part
        return None

    def _only(self, view_class: type[A]) -> A:
        """The part of this class that the grammar requires."""
        return cast(A, self._find(view_class))

    def _all(self, view_class: type[A]) -> list[A]:
        return [part for part in self.parts if isinstance(part, view_class)]


def _child(parent: Ast, at: int) -> Ast:
    return parent.children[at]


def view_class_of(node: Node) -> type[Ast]:
    return _CLASSES.get(node.kind) or _repaired_class(node)


def _repaired_class(node: Node) -> type[Ast]:
    if node.kind.startswith("Extra"):
        return Skipped
    if node.kind == "MissingName":
        return Name
    if node.kind == "MissingLiteral" or node.value in ("true", "false", "null"):
        return Literal
    if node.value in k.PRIMITIVES or node.value == "void":
        return PrimitiveType
    return Ast if node.children else Mark


# Tokens, and what stands for missing or dropped code


class Mark(Ast, kinds="Punctuation Keyword Modifier EndOfFile"):
    __slots__ = ()


class Hole(Ast):
    __slots__ = ()


class Skipped(Ast):
    """A token or a run of code that repair dropped."""

    __slots__ = ()

    @property
    def is_debris(self) -> bool:
        return self.kind == "ExtraDebris"

    @property
    def is_prose(self) -> bool:
        """Whether it is a remark or output among a snippet's code. A malformed literal is not."""
        return self.kind == "ExtraText" and not self.node.text.startswith(('"', "'"))

    def without_text(self) -> Skipped:
        """The same place, with only the trivia."""
        return Skipped(leaf(self.kind, self.node.trivia, "", ""), self.offset, self.parent)


class Expression(Ast):
    __slots__ = ()


class Literal(
    Expression, kinds="NumberLiteral StringLiteral CharacterLiteral TextBlock BooleanLiteral NullLiteral"
):
    __slots__ = ()


class Name(Expression, kinds="SimpleName"):
    __slots__ = ()

    @property
    def start(self) -> int:
        return self.offset + len(self.node.trivia)

    @property
    def is_invented(self) -> bool:
        return not self.node.text

    @property
    def names(self) -> list[Name]:
        return [self]

    @property
    def dotted(self) -> str:
        return self.value


class QualifiedName(Expression):
    __slots__ = ()

    @property
    def qualifier(self) -> Name | QualifiedName:
        return cast("Name | QualifiedName", self.parts[0])

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[-1])

    @property
    def names(self) -> list[Name]:
        found: list[Name] = []
        rest: Name | QualifiedName = self
        while isinstance(rest, QualifiedName):
            found.append(rest.name)
            rest = rest.qualifier
        return [rest, *reversed(found)]

    @property
    def dotted(self) -> str:
        return ".".join([name.value for name in self.names])


AnyName = Name | QualifiedName


# What several kinds of node have


class Annotated(Ast):
    __slots__ = ()

    @property
    def annotations(self) -> list[Annotation]:
        # Most have none, and then no views are made of their parts.
        return [] if _ANNOTATION_KINDS.isdisjoint(map(_KIND, self.node.children)) else self._all(Annotation)


class Modified(Annotated):
    __slots__ = ()

    @property
    def modifier_tokens(self) -> list[Ast]:
        found = []
        for part in self.parts:
            if part.kind == "Modifier" or (type(part) is Mark and part.value in _MODIFIERS):
                found.append(part)
            elif not isinstance(part, Annotation):
                break
        return found

    @property
    def modifiers(self) -> list[str]:
        # `non-sealed` is three tokens, and has no value of its own.
        return [token.value or "non-sealed" for token in self.modifier_tokens]


class Named(Ast):
    __slots__ = ()

    @property
    def name(self) -> Name:
        return self._only(Name)


class Typed(Ast):
    __slots__ = ()

    @property
    def type(self) -> Ast:
        for part in self.parts:
            if isinstance(part, (TypeNode, Hole)) or part.value in k.ELLIPSES:
                return part
        raise AssertionError("the grammar requires a type")


class Dimensioned(Ast):
    __slots__ = ()

    @property
    def dimensions(self) -> list[Dimension]:
        return self._all(Dimension)


class Generic(Ast):
    __slots__ = ()

    @property
    def type_parameters(self) -> list[TypeParameter]:
        return self._all(TypeParameter)


class Call(Ast):
    """Whatever passes arguments to a method or a constructor."""

    __slots__ = ()

    @property
    def arguments(self) -> list[Ast]:
        return self._between("(", ")")

    @property
    def type_arguments(self) -> list[Ast]:
        return self._between("<", ">")


class Body(Ast):
    """Whatever holds members."""

    __slots__ = ()

    @property
    def members(self) -> list[Ast]:
        """Fields, methods, initializers, classes, enum constants and holes."""
        return [part for part in self.parts[self._index("{") + 1 :] if type(part) is not Mark]


class TypeNode(Annotated):
    __slots__ = ()


class PrimitiveType(TypeNode):
    __slots__ = ()

    @property
    def keyword(self) -> str:
        return self.value or self.parts[-1].value


class Dimension(Annotated):
    __slots__ = ()

    @property
    def size(self) -> Ast | None:
        return next(iter(self._between("[", "]")), None)


class TypeParameter(Annotated, Named):
    __slots__ = ()

    @property
    def bounds(self) -> list[Ast]:
        at = self._index("extends")
        return self.parts[at + 1 :: 2] if at >= 0 else []


class Annotation(Ast, kinds=_ANNOTATIONS):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self.parts[1])

    @property
    def simple_name(self) -> str:
        return self.name.names[-1].value

    @property
    def arguments(self) -> list[Ast]:
        """Values, or `MemberValuePair`s."""
        return self._between("(", ")")


class Statement(Ast):
    __slots__ = ()


class Block(Statement):
    __slots__ = ()

    @property
    def statements(self) -> list[Ast]:
        return self.parts[1:-1]

    @property
    def closer(self) -> Ast:
        return self.parts[-1]
