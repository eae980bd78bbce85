"""The types that a text writes (JLS 4, 6.5.5)."""

from __future__ import annotations

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.conversions import boxed
from lenient_core.semantics.facts import Facts, Reference, Status
from lenient_core.semantics.lombok.statements import inferring_word
from lenient_core.semantics.lookup import find_type, member_class_type
from lenient_core.semantics.members import find_member_class
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import is_complete, least_upper_bound
from lenient_core.semantics.types import (
    PRIMITIVES,
    UNKNOWN,
    Classes,
    ClassSymbol,
    ClassType,
    PackageSymbol,
    Primitive,
    Type,
    TypeVariable,
    UnknownType,
    Wildcard,
    array_of,
    intersection,
)
from lenient_core.syntax import ast


def is_inferred(node: ast.Ast, scope: Scope) -> bool:
    """Whether a written type is `var`, or Lombok's `val`."""
    is_var = isinstance(node, ast.SimpleType) and node.name.value == "var"
    return is_var or bool(inferring_word(node, scope.file))


def variable_type(declaration: ast.Typed, declarator: ast.Dimensioned, scope: Scope, facts: Facts) -> Type:
    """The declaration's type, with the brackets or dots that belong to one of its variables."""
    written = facts.types.get(declaration.type) or read_type(declaration.type, scope, facts)
    is_varargs = isinstance(declarator, ast.Parameter) and declarator.is_varargs
    dimensions = declarator.dimensions
    for dimension in dimensions:
        facts.type_annotations.update(dict.fromkeys(dimension.annotations, scope))
    return array_of(array_of(written) if is_varargs else written, len(dimensions))


def read_type(node: ast.Ast, scope: Scope, facts: Facts) -> Type:
    found = facts.types[node] = _read_type(node, scope, facts)
    if isinstance(node, ast.TypeNode) and len(node.node.children) > 1:
        for part in (node, *(node.dimensions if isinstance(node, ast.ArrayTypeNode) else ())):
            for annotation in part.annotations:
                facts.type_annotations[annotation] = scope
    return found


def _read_type(node: ast.Ast, scope: Scope, facts: Facts) -> Type:
    match node:
        case ast.SimpleType():
            return read_class_name(node.name.names, scope, facts)
        case ast.PrimitiveType():
            return PRIMITIVES[node.keyword] if node.source else UNKNOWN
        case ast.ParameterizedType():
            return _parameterized(node, scope, facts)
        case ast.ArrayTypeNode():
            return array_of(read_type(node.type, scope, facts), len(node.dimensions))
        case ast.WildcardType():
            upper, lower = (
                read_type(bound, scope, facts) if bound else None for bound in (node.upper, node.lower)
            )
            return Wildcard(upper, lower)
        case ast.QualifiedType(qualifier=ast.SimpleType() as qualifier):
            # In `java.util.@Nullable List`, what stands before the annotation is a package.
            facts.type_annotations.update(dict.fromkeys(qualifier.annotations, scope))
            return read_class_name([*qualifier.name.names, node.name], scope, facts)
        case ast.QualifiedType():
            return read_member_class(read_type(node.qualifier, scope, facts), node.name, scope, facts)
        case ast.IntersectionType():
            return intersection([read_type(one, scope, facts) for one in node.types])
        case ast.UnionType():
            return least_upper_bound([read_type(one, scope, facts) for one in node.types], scope.file.table)
    return UNKNOWN


def _parameterized(node: ast.ParameterizedType, scope: Scope, facts: Facts) -> Type:
    base = read_type(node.type, scope, facts)
    written = [read_type(one, scope, facts) for one in node.arguments]
    arguments = tuple([boxed(one, scope.file.table) for one in written])
    if isinstance(base, TypeVariable):
        facts.problems.append(problems.BrokenRule(node, Rule.VARIABLE_WITH_ARGUMENTS, (base,)))
    if not isinstance(base, ClassType):
        return (
            UnknownType(base.name, arguments, base.is_missing) if isinstance(base, UnknownType) else UNKNOWN
        )
    count = len(base.symbol.type_parameters)
    fits = len(arguments) == count or bool(count and not arguments)
    if not count and not arguments and not base.symbol.is_open:
        facts.problems.append(problems.BrokenRule(node, Rule.NEEDLESS_DIAMOND, (base.symbol,)))
    elif not base.symbol.is_open and (not fits or any(isinstance(one, Primitive) for one in written)):
        facts.problems.append(problems.WrongTypeArguments(node, base.symbol))
    return ClassType(base.symbol, arguments if fits else (UNKNOWN,) * count, base.outer)


def read_class_name(names: list[ast.Name], scope: Scope, facts: Facts) -> Type:
    """The class or type variable that a dotted name stands for."""
    first = names[0]
    if len(names) == 1 or first.value[0].isupper() or find_type(first.value, scope).type:
        found, used = read_simple_class(first, scope, facts), 1
    else:
        found, used = read_qualified_class(names, scope, facts)
    for name in names[used:]:
        found = read_member_class(found, name, scope, facts)
    return found


def read_simple_class(name: ast.Name, scope: Scope, facts: Facts, *, may_be_variable: bool = False) -> Type:
    """`may_be_variable` says that the name could also be that of a variable which cannot be seen."""
    if name.is_invented:
        return UNKNOWN
    status, found, rivals = find_type(name.value, scope)
    if status == "missing" and may_be_variable:
        status = "open"
    if rivals:
        facts.problems.append(problems.AmbiguousClass(name, rivals))
    elif status == "missing":
        facts.problems.append(problems.UnknownName(name, "type", scope))
    if found is None:
        assumed = scope.file.assumed.classes.get(name.value)
        found = scope.file.table.type(assumed) if assumed else UnknownType(name.value)
    return _refer(name, status, found, scope, facts)


def read_qualified_class(names: list[ast.Name], scope: Scope, facts: Facts) -> tuple[Type, int]:
    """The top-level class that a name with a package begins with, and how many segments that took."""
    table, segments = scope.file.table, [name.value for name in names]
    at, found = next(
        (
            (at, one)
            for at in range(1, len(names))
            if (one := table.top_level(".".join(segments[:at]), segments[at]))
        ),
        (_likely_class(segments, table), None),
    )
    read_package(names[:at], scope, facts)
    package, name = ".".join(segments[:at]), names[at]
    if isinstance(found, ClassSymbol):
        if not is_accessible(found, scope):
            facts.problems.append(problems.Inaccessible(name, found))
        return _refer(name, "found", ClassType(found), scope, facts), at + 1
    is_missing = (
        found is None and table.lacks(package, name.value) and not any(one.is_repaired for one in names)
    )
    if is_missing:
        facts.problems.append(problems.UnknownInPackage(name.parent or name, package, name.value))
    unseen = UnknownType(f"{package}.{name.value}", (), is_missing)
    return _refer(name, "missing" if is_missing else "foreign", unseen, scope, facts), at + 1


def _likely_class(segments: list[str], table: Classes) -> int:
    """The first segment with a capital that is not a package, or else the last."""
    capitals = (at for at, one in enumerate(segments) if at and one[0].isupper())
    return next(
        (at for at in capitals if not table.has_package(".".join(segments[: at + 1]))), len(segments) - 1
    )


def read_package(names: list[ast.Name], scope: Scope, facts: Facts) -> None:
    for count, name in enumerate(names, 1):
        package = PackageSymbol(".".join([one.value for one in names[:count]]))
        facts.references[name] = Reference("package", "found", package, UNKNOWN, scope)


def read_member_class(outer: Type, name: ast.Name, scope: Scope, facts: Facts) -> Type:
    if isinstance(outer, ClassType):
        if member := find_member_class(outer.symbol, name.value) or _not_inherited(outer.symbol, name.value):
            if not is_accessible(member, scope):
                facts.problems.append(problems.Inaccessible(name, member))
            return _refer(name, "found", member_class_type(member, outer), scope, facts, outer)
        prefix = outer.symbol.name
    else:
        prefix = outer.name if isinstance(outer, UnknownType) else ""
    written = name.enclosing(ast.TypeNode) if isinstance(outer, TypeVariable) else None
    # javac lets it pass after `extends`.
    if written and not isinstance(written.parent, ast.ClassDeclaration):
        facts.problems.append(problems.BrokenRule(name, Rule.MEMBER_OF_VARIABLE, (outer,)))
    is_missing = isinstance(outer, ClassType) and is_complete(outer) and not name.is_invented
    if is_missing:
        facts.problems.append(problems.UnknownMember(name, "type", outer, scope))
    unseen = UnknownType(f"{prefix}.{name.value}") if prefix else UNKNOWN
    return _refer(name, "missing" if is_missing else "open", unseen, scope, facts, outer)


def _not_inherited(symbol: ClassSymbol, name: str) -> ClassSymbol | None:
    return next(filter(None, (ancestor.member_class(name) for ancestor in symbol.ancestors)), None)


def _refer(
    name: ast.Name, status: Status, type_: Type, scope: Scope, facts: Facts, outer: Type | None = None
) -> Type:
    symbol = (
        type_.symbol if isinstance(type_, ClassType) else type_ if isinstance(type_, TypeVariable) else None
    )
    facts.references[name] = Reference("type", status, symbol, type_, scope, outer)
    return type_
