"""What all the conversions share, and those of types and annotations."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from javalang import tree as jl
from javalang.tokenizer import Position

from lenient_core.export.errors import UnsupportedSyntaxError
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT, read_escapes
from lenient_core.text.lines import Lines

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")


def word(node: ast.Ast) -> str:
    """The tokens as they were read, joined."""
    text = "".join(token.value for token in node.node.tokens())
    return read_escapes(text)[0] if "\\u" in text else text


def without_holes(nodes: Iterable[ast.Ast]) -> list[ast.Ast]:
    return [node for node in nodes if not isinstance(node, ast.Hole)]


def dimensions(node: ast.Dimensioned) -> list[None]:
    return [None] * len(node.dimensions)


def documentation(node: ast.Ast) -> str | None:
    trivia = next((token.trivia for token in node.node.tokens() if token.text), "")
    comments = [comment for comment in COMMENT.findall(trivia) if comment.startswith("/**")]
    return read_escapes(comments[-1])[0] if comments else None


class TypeExport:
    """An `ast.IfStatement` is converted by the method `if_statement`, and so on."""

    def __init__(self, text: str) -> None:
        self.lines = Lines(text)

    def convert(self, node: ast.Ast) -> Any:
        name = _WORD_BREAK.sub("_", type(node).__name__).lower()
        method: Callable[[ast.Ast], Any] | None = getattr(self, name, None)
        if method is None:
            self.refuse_kind(node)
        result = method(node)
        if isinstance(result, jl.Node) and result.position is None:
            prefix = [*node.modifier_tokens] if isinstance(node, ast.Modified) else []
            prefix += node.annotations if isinstance(node, ast.Annotated) else []
            self.place(result, next((part for part in node.parts if part not in prefix), node))
        return result

    def convert_all(self, nodes: Iterable[ast.Ast]) -> list[Any]:
        return [self.convert(node) for node in nodes]

    def convert_optional(self, node: ast.Ast | None) -> Any:
        return node and self.convert(node)

    def place(self, result: Any, at: ast.Ast) -> Any:
        line, column = self.lines.position(at.start)
        result._position = Position(line + 1, column + 1)
        return result

    def refuse(self, node: ast.Ast, what: str) -> NoReturn:
        line = self.lines.line_at(node.start) + 1
        raise UnsupportedSyntaxError(f"line {line}: javalang has no node for {what}")

    def refuse_kind(self, node: ast.Ast) -> NoReturn:
        article = "an" if node.kind[0] in "AEIO" else "a"
        self.refuse(node, f"{article} {_WORD_BREAK.sub(' ', node.kind).lower()}")

    def refuse_annotations(self, node: ast.Ast) -> None:
        for holder in [node, *(node.dimensions if isinstance(node, ast.Dimensioned) else ())]:
            for annotation in holder.annotations if isinstance(holder, ast.Annotated) else ():
                self.refuse(annotation, "an annotation on a type")

    def type(self, node: ast.Ast, more_dimensions: Iterable[None] = ()) -> Any:
        """javalang gives most types a list of dimensions, even an empty one."""
        result = jl.ReferenceType(name=word(node)) if isinstance(node, ast.Hole) else self.convert(node)
        result.dimensions = [*(result.dimensions or []), *more_dimensions]
        return result

    def primitive_type(self, node: ast.PrimitiveType) -> Any:
        self.refuse_annotations(node)
        return jl.BasicType(name=word(node))

    def simple_type(self, node: ast.SimpleType) -> Any:
        self.refuse_annotations(node)
        result = None
        for name in reversed(node.name.names):
            result = jl.ReferenceType(name=word(name), sub_type=result)
        return result

    def qualified_type(self, node: ast.QualifiedType) -> Any:
        self.refuse_annotations(node)
        result = self.convert(node.qualifier)
        _innermost(result).sub_type = jl.ReferenceType(name=word(node.name))
        return result

    def parameterized_type(self, node: ast.ParameterizedType) -> Any:
        result = self.convert(node.type)
        _innermost(result).arguments = self.type_arguments(node.arguments)
        return result

    def array_type_node(self, node: ast.ArrayTypeNode) -> Any:
        self.refuse_annotations(node)
        return self.type(node.type, dimensions(node))

    def type_arguments(self, arguments: list[ast.Ast]) -> list[Any]:
        return [
            self.convert(one) if isinstance(one, ast.WildcardType) else jl.TypeArgument(type=self.type(one))
            for one in arguments
        ]

    def wildcard_type(self, node: ast.WildcardType) -> Any:
        self.refuse_annotations(node)
        if bound := node.upper or node.lower:
            return jl.TypeArgument(type=self.type(bound), pattern_type="extends" if node.upper else "super")
        return jl.TypeArgument(pattern_type="?")

    def type_parameter(self, node: ast.TypeParameter) -> Any:
        self.refuse_annotations(node)
        return jl.TypeParameter(name=word(node.name), extends=self.convert_all(node.bounds) or None)

    def modified(self, node: ast.Annotated) -> dict[str, Any]:
        """The attributes that javalang's declarations have."""
        return {
            "modifiers": set(map(word, node.modifier_tokens)) if isinstance(node, ast.Modified) else None,
            "annotations": self.convert_all(node.annotations),
        }

    def annotation(self, node: ast.Annotation) -> Any:
        values = [self.element_value(argument) for argument in node.arguments]
        is_single = len(values) == 1 and not isinstance(values[0], jl.ElementValuePair)
        return jl.Annotation(name=word(node.name), element=values[0] if is_single else values or None)

    def member_value_pair(self, node: ast.MemberValuePair) -> Any:
        return jl.ElementValuePair(name=word(node.name), value=self.element_value(node.expression))

    def element_value(self, node: ast.Ast) -> Any:
        if not isinstance(node, ast.ArrayInitializer):
            return self.convert(node)
        values = [self.element_value(element) for element in node.elements]
        return jl.ElementArrayValue(values=values) if values else []


def _innermost(type_: Any) -> Any:
    while type_.sub_type:
        type_ = type_.sub_type
    return type_
