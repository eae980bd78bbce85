"""The members that a class has without declaring them: by the language's rules, or from Lombok."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics.types import (
    BOOLEAN,
    INT,
    ArrayType,
    ClassSymbol,
    MethodSymbol,
    VariableSymbol,
)
from lenient_core.syntax import ast

Members = dict[str, list[MethodSymbol | VariableSymbol]]


def members_of(
    owner: ClassSymbol, node: ast.Body, generated: Sequence[MethodSymbol | VariableSymbol]
) -> Members:
    """With those that Lombok has `generated`. A written method with the same parameters takes one's place."""
    found: Members = {}
    for member in generated:
        found.setdefault(member.name, []).append(member)
    has_constructor = CONSTRUCTOR in found
    for member in _by_the_language(owner, node):
        if not (member.is_constructor and has_constructor):
            found.setdefault(member.name, []).append(member)
    return found


def _by_the_language(owner: ClassSymbol, node: ast.Body) -> Iterator[MethodSymbol]:
    table = owner.table
    if owner.kind == "record":
        components, nodes = owner.components, [one for one in node.parts if isinstance(one, ast.Parameter)]
        types, names = tuple(one.type for one in components), tuple(one.name for one in components)
        is_varargs = bool(nodes) and nodes[-1].is_varargs
        yield MethodSymbol(
            CONSTRUCTOR, owner, types, owner.type, names, access=owner.access, is_varargs=is_varargs
        )
        yield from (
            MethodSymbol(one.name, owner, (), one.type, declaration=one.declaration) for one in components
        )
        yield MethodSymbol("equals", owner, (table.object,), BOOLEAN, ("other",))
        yield MethodSymbol("hashCode", owner, (), INT)
        yield MethodSymbol("toString", owner, (), table.string)
    elif not owner.is_interface and not any(
        isinstance(one, ast.MethodDeclaration) and not one.method_name for one in node.members
    ):
        yield MethodSymbol(
            CONSTRUCTOR, owner, (), owner.type, access="private" if owner.kind == "enum" else owner.access
        )
    if owner.kind == "enum":
        yield MethodSymbol("values", owner, (), ArrayType(owner.type), is_static=True)
        yield MethodSymbol("valueOf", owner, (table.string,), owner.type, ("name",), is_static=True)
