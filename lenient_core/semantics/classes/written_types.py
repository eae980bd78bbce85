"""Written types that are ill-formed, or out of place (JLS 4.5, 8.1.2)."""

from collections.abc import Iterator

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.conversions import is_castable
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.problems import BrokenRule
from lenient_core.semantics.scopes import ClassScope, MemberScope, TypeParameterScope
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import (
    UNKNOWN,
    VOID,
    ClassType,
    Type,
    TypeVariable,
    Wildcard,
    bindings_of,
    erasure,
    is_object,
    substitute,
)
from lenient_core.syntax import ast

_OF_INTEREST = frozenset({ast.ParameterizedType, ast.QualifiedType})


def written_type_problems(facts: Facts) -> Iterator[BrokenRule]:
    for node, type_ in facts.types.items():
        if type(node) in _OF_INTEREST and isinstance(type_, ClassType):
            if isinstance(node, ast.ParameterizedType):
                yield from _outside_bounds(node, type_)
            if type_.symbol.outer:
                yield from _mixed(node, type_, facts)
        elif (
            type(type_) is TypeVariable
            and type(node) is ast.SimpleType
            and _is_out_of_reach(node, type_, facts)
        ):
            yield BrokenRule(node, Rule.STATIC_VARIABLE, (type_,))
        elif (
            type_ is VOID
            and type(node) is ast.PrimitiveType
            and isinstance(node.parent, ast.Variables | ast.Parameter)
        ):
            yield BrokenRule(node, Rule.VOID_VARIABLE)


def _outside_bounds(node: ast.ParameterizedType, type_: ClassType) -> Iterator[BrokenRule]:
    for at, variable in enumerate(type_.symbol.type_parameters[: len(type_.arguments)]):
        if is_object(variable.bound) or len(node.arguments) != len(type_.arguments):
            continue
        bindings = {
            key: UNKNOWN if isinstance(one, Wildcard) else one for key, one in bindings_of(type_).items()
        }
        argument, bound = type_.arguments[at], substitute(variable.bound, bindings)
        if _is_outside(argument, bound):
            yield BrokenRule(node.arguments[at], Rule.OUTSIDE_BOUND, (argument, variable, bound))


def _is_outside(argument: Type, bound: Type) -> bool:
    if not isinstance(argument, Wildcard):
        return is_subtype(argument, bound) is NO
    if isinstance(argument.lower, ClassType):
        return is_subtype(argument.lower, erasure(bound)) is NO
    return argument.upper is not None and is_castable(erasure(argument.upper), erasure(bound)) is NO


def _mixed(node: ast.Ast, type_: ClassType, facts: Facts) -> Iterator[BrokenRule]:
    """A member class and the class around it, of which only one may have, or has, type arguments."""
    symbol = type_.symbol
    if isinstance(node, ast.QualifiedType):
        outer = facts.types.get(node.qualifier)
        if isinstance(outer, ClassType) and isinstance(node.qualifier, ast.ParameterizedType):
            if not symbol.is_inner and not node.annotations:
                yield BrokenRule(node, Rule.STATIC_IN_GENERIC, (symbol,))
            elif (
                symbol.is_inner
                and symbol.type_parameters
                and not isinstance(node.parent, ast.ParameterizedType)
            ):
                yield BrokenRule(node, Rule.HALF_RAW, (symbol,))
    elif isinstance(node, ast.ParameterizedType) and isinstance(written := node.type, ast.SimpleType):
        reference = facts.references.get(written.name.names[-1])
        outer = reference.receiver if reference else None
        if symbol.is_inner and isinstance(outer, ClassType) and outer.is_raw and outer.symbol is symbol.outer:
            yield BrokenRule(node, Rule.HALF_RAW, (symbol,))


def _is_out_of_reach(node: ast.SimpleType, variable: TypeVariable, facts: Facts) -> bool:
    """Whether something static lies between a type variable's use and its declaration."""
    reference = facts.references.get(node.name.names[0])
    if reference is None or reference.symbol is not variable:
        return False
    header = next(
        one
        for one in node.ancestors()
        if not isinstance(one, ast.TypeNode | ast.TypeParameter) or not one.parent
    )
    owner = facts.classes.get(header)
    if isinstance(owner, SourceClass) and owner.scope.is_static and owner is not variable.owner:
        return True
    for scope in reference.scope.around():
        if type(scope) is TypeParameterScope and variable in scope.variables:
            break
        if type(scope) is MemberScope and scope.is_static:
            return True
        if type(scope) is ClassScope and scope.is_static and scope.symbol is not variable.owner:
            return True
    return False
