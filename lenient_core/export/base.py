"""What all the conversions share, and those of types and annotations."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any, NoReturn

from javalang import tree as jl
from javalang.tokenizer import Position

from lenient_core.export.errors import UnsupportedSyntaxError
from lenient_core.syntax.kinds import MODIFIERS, PRIMITIVES
from lenient_core.syntax.lexer import read_escapes
from lenient_core.syntax.tree import Cursor

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_SIGNS = ("Keyword", "Punctuation", "Modifier", "EndOfFile")
_BASIC_TYPES = PRIMITIVES | {"void"}
_MISSING_OPERANDS = ("MissingName", "MissingLiteral")


def word(cursor: Cursor) -> str:
    """The tokens as they were read, joined."""
    text = "".join(token.value for token in cursor.node.tokens())
    return read_escapes(text)[0] if "\\u" in text else text


def is_sign(cursor: Cursor) -> bool:
    """Whether this is a keyword or punctuation, for which javalang has no node."""
    missing = cursor.kind.startswith("Missing") and cursor.kind not in _MISSING_OPERANDS
    return cursor.kind in _SIGNS or (missing and not is_type(cursor))


def is_type(cursor: Cursor) -> bool:
    added = cursor.kind == "MissingKeyword" and cursor.node.value in _BASIC_TYPES
    return added or cursor.kind.endswith("Type")


def is_name(cursor: Cursor) -> bool:
    return cursor.kind in ("SimpleName", "QualifiedName", "MissingName")


def operands(parts: Iterable[Cursor]) -> list[Cursor]:
    return [part for part in parts if not is_sign(part)]


def of_kind(node: Cursor, *endings: str) -> list[Cursor]:
    return [part for part in node.parts if part.kind.endswith(endings)]


def has(node: Cursor, sign: str) -> bool:
    return any(part.node.value == sign for part in node.parts)


def between(node: Cursor, opener: str, *closers: str) -> list[Cursor]:
    """The operands after the node's first own `opener`, up to one of `closers`."""
    parts = iter(node.parts)
    found = []
    if any(part.node.value == opener for part in parts):
        for part in parts:
            if part.node.value in closers:
                break
            found.append(part)
    return operands(found)


def dimensions(node: Cursor) -> list[None]:
    return [None] * len(of_kind(node, "Dimension"))


def documentation(node: Cursor) -> str | None:
    trivia = next((token.trivia for token in node.node.tokens() if token.text), "")
    comments = [comment for comment in _COMMENT.findall(trivia) if comment.startswith("/**")]
    return read_escapes(comments[-1])[0] if comments else None


class TypeExport:
    """A node of the kind `IfStatement` is converted by the method `if_statement`, and so on."""

    def __init__(self, text: str) -> None:
        self.line_starts = [0, *(found.end() for found in re.finditer(r"\n|\r(?!\n)", text))]

    def convert(self, node: Cursor) -> Any:
        kind = "PrimitiveType" if node.kind == "MissingKeyword" else node.kind
        method: Callable[[Cursor], Any] | None = getattr(self, _WORD_BREAK.sub("_", kind).lower(), None)
        if method is None:
            self.refuse(node, ("an " if kind[0] in "AEIO" else "a ") + _WORD_BREAK.sub(" ", kind).lower())
        result = method(node)
        if isinstance(result, jl.Node) and result.position is None:
            self.place(result, next((part for part in node.parts if not _is_modifier(part)), node))
        return result

    def convert_all(self, nodes: Iterable[Cursor]) -> list[Any]:
        return [self.convert(node) for node in nodes]

    def convert_any(self, nodes: list[Cursor]) -> Any:
        return self.convert(nodes[0]) if nodes else None

    def place(self, result: Any, at: Cursor) -> Any:
        start = at.start
        line = bisect_right(self.line_starts, start)
        result._position = Position(line, start - self.line_starts[line - 1] + 1)
        return result

    def refuse(self, node: Cursor, what: str) -> NoReturn:
        line = bisect_right(self.line_starts, node.start)
        raise UnsupportedSyntaxError(f"line {line}: javalang has no node for {what}")

    def refuse_annotations(self, node: Cursor) -> None:
        for holder in [node, *of_kind(node, "Dimension")]:
            for annotation in of_kind(holder, "Annotation"):
                self.refuse(annotation, "an annotation on a type")

    def type(self, node: Cursor, more_dimensions: Iterable[None] = ()) -> Any:
        """javalang gives most types a list of dimensions, even an empty one."""
        result = jl.ReferenceType(name=word(node)) if node.kind == "Hole" else self.convert(node)
        result.dimensions = [*(result.dimensions or []), *more_dimensions]
        return result

    def primitive_type(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        return jl.BasicType(name=word(node))

    def simple_type(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        result = None
        for name in reversed(word(node).split(".")):
            result = jl.ReferenceType(name=name, sub_type=result)
        return result

    def qualified_type(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        result = self.convert(node.parts[0])
        _innermost(result).sub_type = jl.ReferenceType(name=word(node.parts[-1]))
        return result

    def parameterized_type(self, node: Cursor) -> Any:
        result = self.convert(node.parts[0])
        _innermost(result).arguments = self.type_arguments(node)
        return result

    def array_type(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        return self.type(node.parts[0], dimensions(node))

    def type_arguments(self, node: Cursor) -> list[Any] | None:
        if not has(node, "<"):
            return None
        return [
            self.convert(part) if part.kind == "WildcardType" else jl.TypeArgument(type=self.type(part))
            for part in between(node, "<", ">")
        ]

    def wildcard_type(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        if len(node.parts) == 1:
            return jl.TypeArgument(pattern_type="?")
        return jl.TypeArgument(type=self.type(node.parts[2]), pattern_type=word(node.parts[1]))

    def type_parameter(self, node: Cursor) -> Any:
        self.refuse_annotations(node)
        return jl.TypeParameter(
            name=word(node.parts[0]), extends=self.convert_all(between(node, "extends")) or None
        )

    def modified(self, node: Cursor) -> dict[str, Any]:
        """The attributes that all of javalang's declarations have."""
        found = [part for part in takewhile(lambda part: not is_name(part), node.parts) if _is_modifier(part)]
        return {
            "modifiers": {word(part) for part in found if is_sign(part)},
            "annotations": self.convert_all(operands(found)),
        }

    def marker_annotation(self, node: Cursor) -> Any:
        values = [self.element_value(part) for part in between(node, "(")]
        element = values if len(values) > 1 or node.kind == "NormalAnnotation" else values and values[0]
        return jl.Annotation(name=word(node.parts[1]), element=element if values else None)

    normal_annotation = single_member_annotation = marker_annotation

    def member_value_pair(self, node: Cursor) -> Any:
        return jl.ElementValuePair(name=word(node.parts[0]), value=self.element_value(node.parts[-1]))

    def element_value(self, node: Cursor) -> Any:
        if node.kind != "ArrayInitializer":
            return self.convert(node)
        values = [self.element_value(part) for part in operands(node.parts)]
        return jl.ElementArrayValue(values=values) if values else []


def _is_modifier(cursor: Cursor) -> bool:
    added = cursor.kind == "MissingKeyword" and cursor.node.value in MODIFIERS
    return added or cursor.kind.endswith(("Modifier", "Annotation"))


def _innermost(type_: Any) -> Any:
    while type_.sub_type:
        type_ = type_.sub_type
    return type_
