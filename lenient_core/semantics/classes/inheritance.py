"""Supertypes, overriding, and abstract methods that are left unimplemented (JLS 8.1, 8.4.8, 9.4.1)."""

from collections.abc import Iterator
from typing import Literal

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.exceptions import is_checked
from lenient_core.semantics.members import (
    Method,
    abstract_methods,
    declared_methods,
    is_inherited,
    overrides,
    seen_through,
)
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import UNKNOWN, ClassType, MethodSymbol, Primitive, erasure, is_known
from lenient_core.syntax import ast

OPENNESS = ("private", "package", "protected", "public")


def inheritance_problems(facts: Facts) -> Iterator[problems.Problem]:
    for symbol in declared_in(facts).values():
        yield from [*_bad_supertypes(symbol, facts)] or _unimplemented(symbol)
    for node in facts.bodies:
        if isinstance(node, ast.MethodDeclaration) and isinstance(
            method := facts.symbol(node.name), MethodSymbol
        ):
            yield from _overriding(node, method)


def _bad_supertypes(symbol: SourceClass, facts: Facts) -> Iterator[problems.Problem]:
    node = symbol.node
    if not isinstance(node, ast.ClassDeclaration):
        return
    for written in (*node.extends, *node.implements):
        parent = facts.types.get(written, UNKNOWN)
        if isinstance(parent, ClassType):
            needs_interface = symbol.is_interface or written in node.implements
            if parent.symbol.is_interface != needs_interface:
                yield problems.BadSupertype(
                    written, parent.symbol, "class" if needs_interface else "interface"
                )
            elif parent.symbol.is_final:
                yield problems.BadSupertype(written, parent.symbol, "final")


def _unimplemented(symbol: SourceClass) -> Iterator[problems.Problem]:
    node = symbol.node
    if symbol.is_abstract or not symbol.is_complete:
        return
    # An enum's constants may each implement them.
    constants = [one for one in node.members if isinstance(one, ast.EnumConstantDeclaration)]
    methods = tuple(one for one in abstract_methods(symbol.type) if not _may_be_implemented(one, symbol))
    if any(one.body for one in constants) or (
        constants and any(one.symbol.owner is symbol for one in methods)
    ):
        yield from (
            problems.ConstantLacksBody(one.name, symbol, methods)
            for one in constants
            if methods and not one.body
        )
    elif methods:
        yield problems.NotImplementedMethods(
            node.name if isinstance(node, ast.ClassDeclaration) else node, symbol, methods
        )


def _may_be_implemented(method: Method, symbol: SourceClass) -> bool:
    others = declared_methods(symbol.type, method.symbol.name)
    concrete = [one for one in others if not one.symbol.is_abstract]
    # Type arguments may give two methods of one class the same parameters.
    twins = [one.parameters for one in concrete if one.symbol.owner is method.symbol.owner]
    return method.parameters in twins or any(_may_match(method, one) for one in concrete)


def _may_match(one: Method, other: Method) -> bool:
    """Whether types that cannot be seen leave it open that the two have the same parameters."""
    if all(map(is_known, (*one.erased_parameters(), *other.erased_parameters()))):
        return False
    return len(one.parameters) == len(other.parameters) or one.symbol.is_varargs or other.symbol.is_varargs


def overridden_by(method: MethodSymbol) -> list[Method]:
    """The methods of supertypes that it overrides or hides, nearest first."""
    return [one for one in _inherited_namesakes(method) if overrides(method, one.symbol)]


def _inherited_namesakes(method: MethodSymbol) -> list[Method]:
    owner = method.owner
    return [
        one
        for one in (() if method.is_constructor else declared_methods(owner.type, method.name))
        if one.symbol.owner is not owner
        and is_inherited(one.symbol, one.symbol.owner, owner)
        and not (one.symbol.is_static and one.symbol.owner.is_interface)
        # An interface has only the public methods of `Object`.
        and (one.symbol.access == "public" or not owner.is_interface)
    ]


def _overriding(node: ast.MethodDeclaration, method: MethodSymbol) -> Iterator[problems.Problem]:
    overridden = overridden_by(method)
    for other in overridden:
        if not other.symbol.is_removed and (
            clash := clash_between(seen_through(method, method.owner.type), other)
        ):
            yield problems.BadOverride(node.name, method, other, clash)
            return
    mark = next((one for one in node.annotations if one.name.dotted == "Override"), None)
    if mark and overridden and method.is_static:
        yield problems.BrokenRule(mark, Rule.STATIC_OVERRIDE, (method,))
    elif mark and not overridden and not may_override(method):
        yield problems.OverridesNothing(mark, method)


def may_override(method: MethodSymbol) -> bool:
    """Whether it does, or is a record's accessor, or too little can be seen to tell."""
    owner = method.owner
    if not owner.is_complete or (
        not method.parameters and any(one.name == method.name for one in owner.components)
    ):
        return True
    own = seen_through(method, owner.type)
    return any(overrides(method, one.symbol) or _may_match(own, one) for one in _inherited_namesakes(method))


def clash_between(
    method: Method, other: Method
) -> Literal["access", "result", "throws", "static", "final"] | None:
    """Why a method cannot take the other's place, if it surely cannot."""
    if method.symbol.is_static != other.symbol.is_static:
        return "static"
    if other.symbol.is_final:
        return "final"
    if OPENNESS.index(method.symbol.access) < OPENNESS.index(other.symbol.access):
        return "access"
    if not _may_return(method, other):
        return "result"
    allowed = [other.erase(one) for one in other.throws]
    is_new = any(
        is_checked(one) and all(is_subtype(one, it) is NO for it in allowed) for one in method.throws
    )
    return "throws" if is_new else None


def _may_return(method: Method, other: Method) -> bool:
    result, wanted = erasure(method.result), other.erase(other.result)
    if isinstance(result, Primitive) and isinstance(wanted, Primitive):
        return result is wanted
    if method.parameters == other.parameters and not method.type_parameters and not other.type_parameters:
        return is_subtype(method.result, other.result) is not NO
    return is_subtype(method.result, wanted) is not NO or result == erasure(other.symbol.result)
