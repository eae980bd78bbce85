"""Written types."""

from __future__ import annotations

from typing import cast

from lenient_core.syntax.ast.base import (
    AnyName,
    Ast,
    Dimensioned,
    Named,
    Typed,
    TypeNode,
)


class SimpleType(TypeNode):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self.parts[-1])


class QualifiedType(TypeNode, Named):
    __slots__ = ()

    @property
    def qualifier(self) -> Ast:
        return self.parts[0]


class ParameterizedType(TypeNode, Typed):
    __slots__ = ()

    @property
    def arguments(self) -> list[Ast]:
        """Empty for a diamond."""
        return self._between("<", ">")


class ArrayTypeNode(TypeNode, Typed, Dimensioned, kinds="ArrayType"):
    """`type` is that of the innermost elements."""

    __slots__ = ()


class WildcardType(TypeNode):
    __slots__ = ()

    @property
    def upper(self) -> Ast | None:
        return self._after("extends")

    @property
    def lower(self) -> Ast | None:
        return self._after("super")


class UnionType(TypeNode):
    __slots__ = ()

    @property
    def types(self) -> list[Ast]:
        return self.parts[::2]


class IntersectionType(TypeNode):
    __slots__ = ()

    @property
    def types(self) -> list[Ast]:
        return self.parts[::2]


class MemberValuePair(Named):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[-1]
