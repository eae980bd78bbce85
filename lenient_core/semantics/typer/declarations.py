"""Imports, classes and their members. Their symbols come from the binder; this types what they write."""

from itertools import takewhile

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.members import find_field, find_member_class, find_methods
from lenient_core.semantics.scopes import LocalClassScope, MemberScope, Scope, VariableScope
from lenient_core.semantics.subtyping import is_complete
from lenient_core.semantics.type_names import (
    read_member_class,
    read_package,
    read_qualified_class,
    read_type,
    variable_type,
)
from lenient_core.semantics.typer.annotations import element_value
from lenient_core.semantics.typer.core import Results, Typer, statement_rule
from lenient_core.semantics.typer.creations import implicit_super, unwritten_calls
from lenient_core.semantics.typer.modules import check_readable
from lenient_core.semantics.typer.names import unknown_member
from lenient_core.semantics.typer.statements import sequence
from lenient_core.semantics.types import UNKNOWN, VOID, ClassType, Type, TypeVariable, VariableSymbol, erasure
from lenient_core.syntax import ast


@statement_rule(ast.PackageDeclaration)
def _package(typer: Typer, node: ast.PackageDeclaration, scope: Scope) -> Scope:
    typer.annotations(node, scope)
    read_package(node.name.names, scope, typer.facts)
    if node.annotations and scope.file.path and scope.file.path.stem != "package-info":
        typer.breaks(Rule.PACKAGE_ANNOTATION, node.annotations[0])
    return scope


@statement_rule(ast.ImportDeclaration)
def _import(typer: Typer, node: ast.ImportDeclaration, scope: Scope) -> Scope:
    if node.name is None or node.is_module:
        return scope
    names, table = node.name.names, typer.table
    member = names.pop() if node.is_static and not node.is_on_demand else None
    segments = [name.value for name in names]
    has_class = any(table.top_level(".".join(segments[:at]), segments[at]) for at in range(1, len(names)))
    if len(names) < 2 or (node.is_on_demand and not node.is_static and not has_class):
        read_package(names, scope, typer.facts)
        package = node.name.dotted
        if node.is_on_demand and not table.has_package(package) and table.is_whole(package):
            typer.report(problems.UnknownInPackage(node.name, package, ""))
        check_readable(typer, node.name, package, scope)
        return scope
    found, used = read_qualified_class(names, scope, typer.facts)
    if isinstance(found, ClassType):
        check_readable(typer, node.name, found.symbol.package, scope)
    for name in names[used:]:
        outer, found = found, read_member_class(found, name, scope, typer.facts)
        is_inherited = isinstance(found, ClassType) and ClassType(
            found.symbol.outer or found.symbol
        ) != erasure(outer)
        if is_inherited and isinstance(found, ClassType) and not node.is_static:
            typer.breaks(Rule.NOT_CANONICAL, node.name, f"`{found.symbol.name}`")
    if member:
        _static_member(typer, found, member, scope)
    return scope


def _static_member(typer: Typer, owner: Type, name: ast.Name, scope: Scope) -> None:
    if isinstance(owner, ClassType) and find_member_class(owner.symbol, name.value):
        read_member_class(owner, name, scope, typer.facts)
    elif methods := find_methods(owner, name.value):
        only = methods[0] if len(methods) == 1 else None
        result = only.result if only else UNKNOWN
        typer.facts.references[name] = Reference(
            "method", "found", only.symbol if only else None, result, scope, owner
        )
    elif field := find_field(owner, name.value):
        typer.facts.references[name] = Reference("variable", "found", field.symbol, field.type, scope, owner)
        if is_complete(owner) and field.symbol.access == "package" and not is_accessible(field.symbol, scope):
            typer.report(problems.Inaccessible(name, field.symbol))
    else:
        unknown_member(typer, name, "variable" if name.value.isupper() else "method", owner, scope)


def type_header(typer: Typer, symbol: SourceClass) -> None:
    """All of a class but its members."""
    node, scope = symbol.node, symbol.header_scope
    typer.facts.classes[node] = symbol
    typer.facts.scopes[node] = symbol.scope
    if not isinstance(node, ast.ClassDeclaration):
        return
    typer.facts.references[node.name] = Reference("type", "declaration", symbol, ClassType(symbol), scope)
    # A class's own members are not in scope in its annotations.
    typer.annotations(node, MemberScope(scope, is_static=False))
    _type_parameters(typer, node, symbol.type_parameters, scope)
    for written in (*node.extends, *node.implements, *node.permits):
        read_type(written, scope, typer.facts)
    for component in symbol.component_nodes:
        typer.annotations(component, symbol.scope)
        read_type(component.type, symbol.scope, typer.facts)
        _declare_field(typer, component, symbol.field_symbol(component), symbol.scope)
    if not symbol.is_open:
        unwritten_calls(typer, node.name, symbol)
    typer.type_annotations()


def _type_parameters(
    typer: Typer, node: ast.Generic, variables: tuple[TypeVariable, ...], scope: Scope
) -> None:
    for parameter, variable in zip(node.type_parameters, variables, strict=True):
        typer.facts.references[parameter.name] = Reference("type", "declaration", variable, variable, scope)
        typer.annotations(parameter, scope)
        for bound in parameter.bounds:
            read_type(bound, scope, typer.facts)


def _declare_field(typer: Typer, node: ast.Named, symbol: VariableSymbol, scope: Scope) -> None:
    typer.facts.references[node.name] = Reference("variable", "declaration", symbol, symbol.type, scope)


def _whole_class(typer: Typer, symbol: SourceClass) -> None:
    type_header(typer, symbol)
    with typer.body(Results(UNKNOWN), symbol.node):
        for member in symbol.node.members:
            typer.statement(member, symbol.scope)
    typer.facts.scopes[symbol.node] = symbol.scope


@statement_rule(ast.ClassDeclaration)
def _member_class(typer: Typer, node: ast.ClassDeclaration, scope: Scope) -> Scope:
    assert isinstance(scope.owner, SourceClass)
    _whole_class(typer, scope.owner.nested[node])
    return scope


@statement_rule(ast.AnonymousClassDeclaration)
def _anonymous_class(typer: Typer, node: ast.AnonymousClassDeclaration, scope: Scope) -> Scope:
    _whole_class(typer, declared_in(typer.facts)[node])
    return scope


@statement_rule(ast.TypeDeclarationStatement)
def _local_class(typer: Typer, node: ast.TypeDeclarationStatement, outer: Scope) -> Scope:
    declaration = node.declaration
    if isinstance(node.parent, ast.Root):
        return _member_class(typer, declaration, outer)
    for around in takewhile(lambda one: type(one) is not MemberScope, outer.chain()):
        first = around.symbol.declaration if type(around) is LocalClassScope else None
        if first and first.name.value == declaration.name.value:
            typer.report(problems.DeclaredTwice(declaration.name, first.name))
    scope = LocalClassScope(outer.file, outer)
    scope.symbol = symbol = SourceClass(declaration, scope, declaration.name.value)
    _whole_class(typer, symbol)
    return scope


@statement_rule(ast.Root)
def _snippet(typer: Typer, node: ast.Root, scope: Scope) -> Scope:
    """Its statements run in order, and its members belong to a class that is not shown."""
    assert isinstance(scope.file.loose, SourceClass)
    for header in (*filter(None, [node.package]), *node.imports):
        typer.statement(header, scope)
    inside = MemberScope(scope.file.loose.scope, is_static=False)
    typer.facts.scopes[node.last_part] = sequence(typer, node, node.members, inside)
    return scope


@statement_rule(ast.FieldDeclaration)
def _field(typer: Typer, node: ast.FieldDeclaration, outer: Scope) -> Scope:
    owner = outer.owner
    assert isinstance(owner, SourceClass)
    symbols = [owner.field_symbol(one) for one in node.declarators]
    scope = MemberScope(outer, is_static=symbols[0].is_static)
    typer.annotations(node, scope)
    read_type(node.type, scope, typer.facts)
    for declarator, symbol in zip(node.declarators, symbols, strict=True):
        _declare_field(typer, declarator, symbol, scope)
        if declarator.initializer:
            typer.facts.scopes[declarator] = scope
            typer.expression(declarator.initializer, scope, symbol.type)
    return outer


@statement_rule(ast.Initializer)
def _initializer(typer: Typer, node: ast.Initializer, outer: Scope) -> Scope:
    scope = typer.facts.bodies[node] = MemberScope(outer, is_static="static" in node.modifiers)
    with typer.body(Results(UNKNOWN)):
        typer.statement(node.body, scope)
    return outer


@statement_rule(ast.MethodDeclaration)
def _method(typer: Typer, node: ast.MethodDeclaration, outer: Scope) -> Scope:
    owner, facts = outer.owner, typer.facts
    assert isinstance(owner, SourceClass)
    method, scope = owner.signature(node)
    facts.references[node.name] = Reference("method", "declaration", method, method.result, scope)
    typer.annotations(node, scope)
    _type_parameters(typer, node, method.type_parameters, scope)
    for written in (*filter(None, [node.result]), *node.throws):
        read_type(written, scope, facts)
    if isinstance(receiver := node.receiver, ast.Parameter):
        typer.annotations(receiver, scope)
        read_type(receiver.type, scope, facts)
    for parameter in node.parameters:
        if isinstance(parameter, ast.Parameter):
            typer.annotations(parameter, scope)
            type_ = variable_type(parameter, parameter, scope, facts)
            scope = VariableScope(scope, typer.declare(parameter, type_, "parameter", scope))
    for component in owner.components if node.is_compact else ():
        scope = VariableScope(
            scope, VariableSymbol(component.name, component.type, "parameter", component.declaration)
        )
    if node.default:
        element_value(typer, node.default, method.result, scope)
    facts.bodies[node] = scope
    if body := node.body:
        calls_another = any(isinstance(one, ast.ConstructorInvocation) for one in body.statements)
        if method.is_constructor and not calls_another and not body.skipped:
            implicit_super(typer, node.name, owner)
        with typer.body(Results(VOID if method.is_constructor else method.result)):
            typer.statement(body, scope)
    return outer
