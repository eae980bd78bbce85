"""Whatever calls a constructor: `new`, `this(…)`, `super(…)` and enum constants (JLS 8.8.7, 15.9)."""

from dataclasses import replace

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.lookup import instance_of
from lenient_core.semantics.members import Method, find_methods
from lenient_core.semantics.scopes import MemberScope, Scope
from lenient_core.semantics.type_names import read_member_class, read_type
from lenient_core.semantics.typer.application import CallSite, apply
from lenient_core.semantics.typer.core import Operand, Typer, expression_rule, statement_rule
from lenient_core.semantics.typer.overloads import choose
from lenient_core.semantics.types import (
    NULL,
    UNKNOWN,
    Bindings,
    ClassType,
    Intersection,
    MethodSymbol,
    Primitive,
    Type,
    TypeVariable,
    Wildcard,
    components,
    is_captured,
    substitute,
)
from lenient_core.syntax import ast


def constructors_of(type_: Type, *, diamond: bool = False) -> list[Method]:
    """With a diamond, each is a generic method over the class's type variables."""
    if not isinstance(type_, ClassType):
        return []
    symbol = type_.symbol
    seen = ClassType(symbol, symbol.type_parameters, type_.outer) if diamond else type_
    if symbol.is_interface:
        found = [Method(MethodSymbol(CONSTRUCTOR, symbol, result=symbol.type), (), seen, (), (), {})]
    else:
        found = find_methods(seen, CONSTRUCTOR)
    variables = symbol.type_parameters if diamond else ()
    return [replace(one, result=seen, type_parameters=(*variables, *one.type_parameters)) for one in found]


def _has_all_constructors(type_: Type) -> bool:
    return isinstance(type_, ClassType) and not type_.symbol.is_open


@expression_rule(ast.ClassInstanceCreation)
def _creation(typer: Typer, node: ast.ClassInstanceCreation, scope: Scope) -> Operand:
    created, body = _created_type(typer, node, scope), node.body
    is_complete = _has_all_constructors(created)
    if isinstance(created, ClassType):
        symbol = created.symbol
        if symbol.kind == "enum" or (symbol.is_abstract and not body):
            typer.report(problems.NotInstantiable(node.type, symbol))
            is_complete = False
        elif symbol.is_inner and symbol.outer and not node.outer and not instance_of(symbol.outer, scope):
            typer.report(problems.StaticContext(node.type, symbol, scope))
        elif rule := _rule_broken_by(node, created):
            typer.breaks(rule, node.type, symbol)
    elif isinstance(created, TypeVariable):
        typer.breaks(Rule.NEW_VARIABLE, node.type, created)

    def finish(result: Type, _: Method | None) -> None:
        if not node.is_diamond or result == UNKNOWN:
            result = _with_unknown_arguments(created) if node.is_diamond else created
        if body:
            if node.is_diamond and any(
                is_captured(one) or type(one) is Intersection for one in components(result)
            ):
                typer.breaks(Rule.UNNAMEABLE_DIAMOND, node.type)
            anonymous = _anonymous_class(typer, body, result, scope)
            result = anonymous if isinstance(result, ClassType) else result
        typer.facts.types[node] = result

    constructors = constructors_of(created, diamond=node.is_diamond)
    return apply(typer, CallSite(node, scope, constructors, is_complete, finish, is_from_subclass=bool(body)))


def _rule_broken_by(node: ast.ClassInstanceCreation, created: ClassType) -> Rule | None:
    if Wildcard in map(type, created.arguments):
        return Rule.WILDCARD_NOT_ALLOWED
    if node.outer and not created.symbol.is_inner:
        return Rule.NEEDLESS_OUTER
    if node.type_arguments and node.is_diamond:
        return Rule.DIAMOND_WITH_ARGUMENTS
    return Rule.INTERFACE_CONSTRUCTOR if created.symbol.is_interface and node.type_arguments else None


def _with_unknown_arguments(type_: Type) -> Type:
    if not isinstance(type_, ClassType):
        return type_
    return replace(type_, arguments=(UNKNOWN,) * len(type_.symbol.type_parameters))


def _created_type(typer: Typer, node: ast.ClassInstanceCreation, scope: Scope) -> Type:
    written = node.type
    if not node.outer:
        return read_type(written, scope, typer.facts)
    outer = typer.expression(node.outer, scope)
    if outer is NULL or isinstance(outer, Primitive):
        typer.breaks(Rule.NOT_A_CLASS, node.outer, outer)
    arguments = written.arguments if isinstance(written, ast.ParameterizedType) else []
    plain = written.type if isinstance(written, ast.ParameterizedType) else written
    types = tuple([read_type(one, scope, typer.facts) for one in arguments])
    if not isinstance(plain, ast.SimpleType) or not isinstance(outer, ClassType):
        return UNKNOWN
    found = read_member_class(outer, plain.name.names[0], scope, typer.facts)
    fits = isinstance(found, ClassType) and len(types) == len(found.symbol.type_parameters)
    return replace(found, arguments=types) if fits and isinstance(found, ClassType) else found


def _anonymous_class(typer: Typer, body: ast.AnonymousClassDeclaration, base: Type, scope: Scope) -> Type:
    symbol = typer.facts.classes[body] = SourceClass(body, scope, "", base=base)
    typer.statement(body, scope)
    return symbol.type


@statement_rule(ast.ConstructorInvocation)
def _constructor_invocation(typer: Typer, node: ast.ConstructorInvocation, scope: Scope) -> Scope:
    if node.outer and (outer := typer.expression(node.outer, scope)) is NULL:
        typer.breaks(Rule.NOT_A_CLASS, node.outer, outer)
    owner = scope.owner
    target: Type = UNKNOWN
    if owner and owner is not scope.file.loose:
        target = next(iter(owner.supertypes), UNKNOWN) if node.is_super else owner.type
    if node.is_super and owner and owner.kind == "enum":
        typer.breaks(Rule.ENUM_CALLS_SUPER, node.keyword)
        target = UNKNOWN
    _apply_constructor(typer, node, target, scope, is_complete=_has_all_constructors(target))
    called = [one.symbol for one in typer.facts.calls[node].methods]
    caller = scope.member and scope.member.method
    if caller and len(called) == 1 and not caller.owner.is_open and _closes_cycle(caller, called[0]):
        typer.breaks(Rule.CYCLIC_CONSTRUCTOR, node.keyword)
    return scope


def _closes_cycle(caller: MethodSymbol, called: MethodSymbol) -> bool:
    """True for a cycle's first constructor. The others' calls are told by how many arguments they have."""
    constructors = list(caller.owner.methods(CONSTRUCTOR))
    later = constructors[constructors.index(caller) + 1 :] if caller in constructors else []
    while called in later:
        later.remove(called)
        declaration = called.declaration and called.declaration.node
        body = declaration.body if isinstance(declaration, ast.MethodDeclaration) else None
        calls = [
            one for one in (body.statements if body else ()) if isinstance(one, ast.ConstructorInvocation)
        ]
        if not calls or calls[0].is_super or calls[0].is_repaired:
            return False
        fitting = [one for one in constructors if one.takes(len(calls[0].arguments))]
        if len(fitting) != 1:
            return False
        called = fitting[0]
    return called is caller


def _apply_constructor(
    typer: Typer, node: ast.Call, target: Type, scope: Scope, *, is_complete: bool
) -> None:
    def finish(result: Type, _: Method | None) -> None:
        typer.facts.types[node] = result

    site = CallSite(node, scope, constructors_of(target), is_complete, finish, is_from_subclass=True)
    typer.deliver(node, apply(typer, site), None, None)


def unwritten_calls(typer: Typer, name: ast.Name, owner: SourceClass) -> None:
    """Those that the default constructor makes, or the code that Lombok generates."""
    if owner.has_default_constructor or owner.lombok.calls_plain_super:
        implicit_super(typer, name, owner)
    if call := owner.lombok.builder_call:
        annotation, arguments = call
        if not choose(constructors_of(owner.type), arguments):
            typer.report(problems.BuilderLacksConstructor(annotation, owner, arguments))


def implicit_super(typer: Typer, place: ast.Name, owner: SourceClass) -> None:
    """The `super()` of a constructor that calls no other. `place` is its name, or the class's."""
    parent = next(iter(owner.supertypes), UNKNOWN)
    if owner.kind != "class" or not isinstance(parent, ClassType) or parent.symbol.is_open:
        return
    outer = parent.symbol.outer if parent.symbol.is_inner else None
    if outer and (owner.scope.is_static or not instance_of(outer, owner.header_scope)):
        typer.breaks(Rule.NO_ENCLOSING_INSTANCE, place, parent.symbol, outer)
        return
    candidates = constructors_of(parent)
    usable = [
        one
        for one in candidates
        if one.symbol.access == "protected" or is_accessible(one.symbol, owner.scope)
    ]
    if overloads := choose(usable, []):
        bindings: Bindings = dict.fromkeys(overloads[0].method.type_parameters, UNKNOWN)
        typer.facts.throws[place] = tuple([substitute(one, bindings) for one in overloads[0].method.throws])
    elif candidates and not parent.symbol.is_final:
        typer.report(problems.NoSuperConstructor(place, tuple(usable or candidates)))


@statement_rule(ast.EnumConstantDeclaration)
def _enum_constant(typer: Typer, node: ast.EnumConstantDeclaration, scope: Scope) -> Scope:
    owner, inner = scope.owner, MemberScope(scope, is_static=True)
    assert isinstance(owner, SourceClass)
    typer.facts.references[node.name] = Reference(
        "variable", "declaration", owner.field_symbol(node), owner.type, scope
    )
    typer.annotations(node, inner)
    _apply_constructor(typer, node, owner.type, inner, is_complete=not owner.is_open)
    if node.body:
        _anonymous_class(typer, node.body, owner.type, inner)
    return scope
