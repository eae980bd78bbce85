"""The members that a class has without declaring them: by the language's rules, or from Lombok."""

from __future__ import annotations

from collections.abc import Iterator

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics.types import (
    BOOLEAN,
    INT,
    VOID,
    ArrayType,
    ClassSymbol,
    MethodSymbol,
    VariableSymbol,
)
from lenient_core.syntax import ast

Members = dict[str, list[MethodSymbol | VariableSymbol]]
_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
}


def members_of(owner: ClassSymbol, node: ast.Body) -> Members:
    """A written method with the same parameters takes the place of one of these."""
    found: Members = {}
    # Lombok is known by its annotations' simple names, which is not certain enough for an error.
    for member in (*_by_the_language(owner, node), *(() if owner.table.exact else _by_lombok(owner, node))):
        found.setdefault(member.name, []).append(member)
    return found


def _by_the_language(owner: ClassSymbol, node: ast.Body) -> Iterator[MethodSymbol]:
    table = owner.table
    if owner.kind == "record":
        components, nodes = owner.components, [one for one in node.parts if isinstance(one, ast.Parameter)]
        types, names = tuple(one.type for one in components), tuple(one.name for one in components)
        is_varargs = bool(nodes) and nodes[-1].is_varargs
        yield MethodSymbol(CONSTRUCTOR, owner, types, owner.type, names, is_varargs=is_varargs)
        yield from (
            MethodSymbol(one.name, owner, (), one.type, declaration=one.declaration) for one in components
        )
        yield MethodSymbol("equals", owner, (table.object,), BOOLEAN, ("other",))
        yield MethodSymbol("hashCode", owner, (), INT)
        yield MethodSymbol("toString", owner, (), table.string)
    elif not owner.is_interface and not any(
        isinstance(one, ast.MethodDeclaration) and not one.result for one in node.members
    ):
        yield MethodSymbol(
            CONSTRUCTOR, owner, (), owner.type, access="private" if owner.kind == "enum" else owner.access
        )
    if owner.kind == "enum":
        yield MethodSymbol("values", owner, (), ArrayType(owner.type), is_static=True)
        yield MethodSymbol("valueOf", owner, (table.string,), owner.type, ("name",), is_static=True)


def _annotations(node: ast.Ast | None) -> set[str]:
    return {one.simple_name for one in node.annotations} if isinstance(node, ast.Annotated) else set()


def _by_lombok(owner: ClassSymbol, node: ast.Body) -> Iterator[MethodSymbol | VariableSymbol]:
    on_class = _annotations(node)
    for name in sorted(on_class & _LOGGERS.keys()):
        yield VariableSymbol("log", owner.table.type(_LOGGERS[name]), "field", owner=owner, is_static=True)
    for member in node.members:
        if isinstance(member, ast.FieldDeclaration) and (marks := on_class | _annotations(member)):
            names = [] if "static" in member.modifiers else [one.name.value for one in member.declarators]
            for field in filter(None, map(owner.field, names)):
                stem = field.name[0].upper() + field.name[1:]
                if marks & {"Data", "Value", "Getter"}:
                    yield MethodSymbol(
                        f"is{stem}" if field.type is BOOLEAN else f"get{stem}", owner, (), field.type
                    )
                if marks & {"Data", "Setter"}:
                    yield MethodSymbol(f"set{stem}", owner, (field.type,), VOID, (field.name,))
