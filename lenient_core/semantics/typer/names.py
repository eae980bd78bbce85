"""Variables, fields, `this`, `super`, and dotted names that begin with a class or package (JLS 6.5)."""

from typing import NamedTuple

from lenient_core.classpath import signatures
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible, is_protected_from
from lenient_core.semantics.facts import Reference, Status
from lenient_core.semantics.library import type_from
from lenient_core.semantics.lookup import find_type, find_variable, instance_of
from lenient_core.semantics.members import Field, find_field, find_member_class
from lenient_core.semantics.problems import Role
from lenient_core.semantics.scopes import ClassScope, MemberScope, Scope
from lenient_core.semantics.subtyping import as_super, is_complete
from lenient_core.semantics.type_names import (
    read_class_name,
    read_member_class,
    read_qualified_class,
    read_simple_class,
    read_type,
)
from lenient_core.semantics.typer.core import Typer, expression_rule
from lenient_core.semantics.types import (
    INT,
    UNKNOWN,
    ArrayType,
    ClassSymbol,
    ClassType,
    Type,
    VariableSymbol,
    upper_bound,
)
from lenient_core.syntax import ast


class Receiver(NamedTuple):
    """What stands before a `.`: a value, or the name of a type."""

    type: Type
    is_type_name: bool = False


def receiver_of(typer: Typer, node: ast.Access, scope: Scope) -> Receiver:
    first = node.receiver
    if node.is_super:
        return Receiver(_super(typer, node, scope))
    assert first
    if isinstance(first, ast.TypeNode):
        return Receiver(read_type(first, scope, typer.facts), is_type_name=True)
    if not isinstance(first, ast.Name | ast.QualifiedName):
        return Receiver(typer.expression(first, scope))
    found = _dotted(typer, first.names, scope, may_be_type=True)
    typer.facts.types[first] = found.type
    return found


@expression_rule(ast.Name)
def _name(typer: Typer, node: ast.Name, scope: Scope) -> Type:
    return _dotted(typer, [node], scope, may_be_type=False).type


@expression_rule(ast.QualifiedName)
def _qualified_name(typer: Typer, node: ast.QualifiedName, scope: Scope) -> Type:
    return _dotted(typer, node.names, scope, may_be_type=False).type


@expression_rule(ast.FieldAccess)
def _field_access(typer: Typer, node: ast.FieldAccess, scope: Scope) -> Type:
    receiver = receiver_of(typer, node, scope)
    found = _member(typer, receiver, node.name, scope, may_be_type=False).type
    reference, name = typer.facts.references.get(node.name), node.name.value
    assumed = scope.file.assumed.variables.get(name)
    # `this.count` is the same undeclared variable as `count`.
    if assumed and isinstance(node.receiver, ast.ThisExpression) and reference and not reference.symbol:
        found = _assumed(assumed, scope)
        typer.facts.references[node.name] = reference._replace(type=found)
    return found


def _dotted(typer: Typer, names: list[ast.Name], scope: Scope, *, may_be_type: bool) -> Receiver:
    found, used = _first(typer, names if may_be_type else names[:-1], names[0], scope)
    for at in range(used, len(names)):
        if at > 1 and (qualifier := names[at - 1].parent):
            typer.facts.types[qualifier] = found.type
        elif at == 1:
            typer.facts.types[names[0]] = found.type
        found = _member(typer, found, names[at], scope, may_be_type=may_be_type or at < len(names) - 1)
    return found


def _first(typer: Typer, qualifiers: list[ast.Name], name: ast.Name, scope: Scope) -> tuple[Receiver, int]:
    """What a dotted name begins with, and how many segments that takes. Only `qualifiers` can be classes."""
    if name.is_invented:
        return Receiver(UNKNOWN), 1
    status, field, has_instance = find_variable(name.value, scope)
    if (
        field
        and qualifiers[1:]
        and not is_accessible(field.symbol, scope)
        and typer.table.has_package(name.value)
    ):
        # A private field of a superclass hides no package.
        status, field = "missing", None
    if field:
        symbol, closure = field.symbol, typer.closure
        if symbol.owner and not symbol.is_static and not has_instance:
            typer.report(problems.StaticContext(name, symbol, scope))
        elif (
            closure
            and not symbol.owner
            and symbol.declaration
            and symbol.declaration.name.end <= closure.offset
        ):
            typer.facts.captures[name] = symbol
        return Receiver(_refer(typer, name, "found", field, scope)), 1
    if qualifiers:
        if find_type(name.value, scope).type or (
            status != "foreign" and _looks_like_class(name.value, scope)
        ):
            found = read_simple_class(name, scope, typer.facts, may_be_variable=status != "missing")
            return Receiver(found, is_type_name=True), 1
        capital = next((at for at, one in enumerate(qualifiers) if one.value[0].isupper()), 0)
        if len(qualifiers) > 1 and _is_package(typer, qualifiers, capital, status):
            found, used = read_qualified_class(qualifiers, scope, typer.facts)
            return Receiver(found, is_type_name=True), used
        if status == "missing" and (capital or (name.value[0].isupper() and _may_be_class(name, scope))):
            status = "open"
    if status == "missing":
        typer.report(problems.UnknownName(name, "variable", scope))
    return Receiver(_undeclared(typer, name, status, scope)), 1


def _looks_like_class(name: str, scope: Scope) -> bool:
    """`URL` and `R` are classes by convention, and `LOGGER` and `N` are variables."""
    if not name[0].isupper():
        return False
    return not name.isupper() or name == "R" or any(scope.file.table.index.counts("class", name))


def _may_be_class(name: ast.Name, scope: Scope) -> bool:
    return find_type(name.value, scope).status != "missing"


def _is_package(typer: Typer, names: list[ast.Name], capital: int, status: Status) -> bool:
    segments = [name.value for name in names]
    if not typer.table.has_package(segments[0]):
        return capital > 2 and status == "missing"
    if any(typer.table.top_level(".".join(segments[:at]), segments[at]) for at in range(1, len(names))):
        return True
    return capital > 1 or (capital == 1 and segments[0] == "android")


def _undeclared(typer: Typer, name: ast.Name, status: Status, scope: Scope) -> Type:
    assumed = scope.file.assumed
    container = assumed.statics.get(name.value)
    if container and (field := find_field(typer.table.type(container), name.value)):
        return _refer(typer, name, status, field, scope)
    found = _assumed(assumed.variables.get(name.value), scope)
    typer.facts.references[name] = Reference("variable", status, None, found, scope)
    return found


def _refer(
    typer: Typer, name: ast.Name, status: Status, field: Field, scope: Scope, receiver: Type | None = None
) -> Type:
    is_other = receiver and not (isinstance(name.parent, ast.FieldAccess) and name.parent.is_super)
    is_hidden = receiver and is_other and is_protected_from(field.symbol, receiver, scope)
    if field.symbol.owner and (is_hidden or not is_accessible(field.symbol, scope)):
        typer.report(problems.Inaccessible(name, field.symbol))
    elif field.symbol.is_static and field.symbol.owner and field.symbol.owner.kind == "enum":
        _check_enum_static(typer, name, field.symbol, scope)
    typer.facts.references[name] = Reference("variable", status, field.symbol, field.type, scope, receiver)
    return field.type


def _check_enum_static(typer: Typer, name: ast.Name, field: VariableSymbol, scope: Scope) -> None:
    """An enum's constants are made before its static fields have their values (JLS 8.9.2)."""
    member, owner = scope.member, scope.owner
    if not member or not owner or member.is_static or field.owner not in owner.ancestors:
        return
    is_initializer = member.method is None or member.method.is_constructor
    is_label = isinstance(name.parent, ast.SwitchCase)
    if is_initializer and not is_label and not name.enclosing(ast.Annotation) and field.constant() is None:
        typer.breaks(Rule.EARLY_ENUM_STATIC, name, field)


def _member(typer: Typer, receiver: Receiver, name: ast.Name, scope: Scope, *, may_be_type: bool) -> Receiver:
    type_ = receiver.type
    if name.value == "length" and isinstance(upper_bound(type_), ArrayType):
        length = Field(VariableSymbol("length", INT, "field", is_final=True), INT)
        return Receiver(_refer(typer, name, "found", length, scope, type_))
    field = None if name.is_invented else find_field(type_, name.value)
    may_be_type &= receiver.is_type_name
    is_class = may_be_type and isinstance(type_, ClassType) and find_member_class(type_.symbol, name.value)
    if field and (is_accessible(field.symbol, scope) or (is_complete(type_) and not is_class)):
        if receiver.is_type_name and not field.symbol.is_static:
            typer.report(problems.StaticContext(name, field.symbol, scope))
        return Receiver(_refer(typer, name, "found", field, scope, type_))
    if is_class or (may_be_type and name.value[0].isupper() and not name.value.isupper()):
        return Receiver(read_member_class(type_, name, scope, typer.facts), is_type_name=True)
    return Receiver(unknown_member(typer, name, "variable", type_, scope))


def unknown_member(typer: Typer, name: ast.Name, role: Role, receiver: Type, scope: Scope) -> Type:
    is_missing = is_complete(receiver) and not name.is_invented
    if is_missing:
        typer.report(problems.UnknownMember(name, role, receiver, scope))
    found = assumed_result(name, scope)
    typer.facts.references[name] = Reference(
        role, "missing" if is_missing else "open", None, found, scope, receiver
    )
    return found


def assumed_result(name: ast.Name, scope: Scope) -> Type:
    return _assumed(scope.file.assumed.results.get(name), scope)


def _assumed(signature: signatures.Signature | None, scope: Scope) -> Type:
    return (
        type_from(signature, scope.file.table, lambda one: find_type(one, scope).type)
        if signature
        else UNKNOWN
    )


@expression_rule(ast.ThisExpression)
def _this(typer: Typer, node: ast.ThisExpression, scope: Scope) -> Type:
    if node.qualifier:
        named = read_class_name(node.qualifier.names, scope, typer.facts)
        if isinstance(named, ClassType):
            _require_enclosing(typer, node, named.symbol, scope)
        return named.symbol.type if isinstance(named, ClassType) else named
    _require_instance(typer, node, scope)
    return scope.owner.type if scope.owner else UNKNOWN


def _require_enclosing(typer: Typer, node: ast.Ast, symbol: ClassSymbol, start: Scope) -> None:
    is_static = False
    for scope in start.around():
        if type(scope) is ClassScope and scope.symbol is symbol:
            if is_static:
                typer.breaks(Rule.NO_OBJECT_AROUND, node, symbol.type)
            return
        is_static |= isinstance(scope, MemberScope | ClassScope) and scope.is_static
    typer.breaks(Rule.NOT_ENCLOSING, node, symbol)


def _is_direct_interface(symbol: ClassSymbol, owner: ClassSymbol) -> bool:
    """Whether it may be one that the class names, and that none of its other supertypes has."""
    parents = [one.symbol for one in owner.supertypes if isinstance(one, ClassType)]
    if any(symbol in one.ancestors for one in parents if one is not symbol):
        return False
    return symbol in parents or not owner.is_complete


def _require_instance(typer: Typer, node: ast.Ast, scope: Scope) -> None:
    innermost = next((one for one in scope.around() if isinstance(one, MemberScope | ClassScope)), None)
    if isinstance(innermost, MemberScope) and innermost.is_static:
        typer.report(problems.StaticContext(node, None, scope))


def _super(typer: Typer, node: ast.Access, scope: Scope) -> Type:
    owner = scope.owner
    if isinstance(node.receiver, ast.Name | ast.QualifiedName):
        named = read_class_name(node.receiver.names, scope, typer.facts)
        if not isinstance(named, ClassType):
            return named
        if named.symbol.is_interface:
            if owner and not _is_direct_interface(named.symbol, owner):
                typer.breaks(Rule.INDIRECT_SUPER, node.receiver, named.symbol)
                return UNKNOWN
            this = instance_of(named.symbol, scope)
            return (this and as_super(this, named.symbol)) or UNKNOWN
        owner = named.symbol
        _require_enclosing(typer, node.receiver, owner, scope)
    else:
        _require_instance(typer, node.symbol("super") or node, scope)
    return owner.supertypes[0] if owner and owner is not scope.file.loose and owner.supertypes else UNKNOWN
