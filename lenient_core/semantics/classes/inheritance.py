"""Supertypes, overriding, and abstract methods that are left unimplemented (JLS 8.1, 8.4.8, 9.4.1)."""

from collections.abc import Iterator
from typing import Literal

from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.exceptions import is_checked
from lenient_core.semantics.members import Method, abstract_methods, declared_methods, is_inherited, overrides
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import UNKNOWN, ClassType, MethodSymbol, Primitive, erasure, is_known
from lenient_core.syntax import ast

_OPENNESS = ("private", "package", "protected", "public")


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
    if any(isinstance(one, ast.EnumConstantDeclaration) and one.body for one in node.members):
        return
    if methods := tuple(one for one in abstract_methods(symbol.type) if not _may_be_implemented(one, symbol)):
        yield problems.NotImplementedMethods(
            node.name if isinstance(node, ast.ClassDeclaration) else node, symbol, methods
        )


def _may_be_implemented(method: Method, symbol: SourceClass) -> bool:
    others = declared_methods(symbol.type, method.symbol.name)
    return any(not other.symbol.is_abstract and _may_match(method, other) for other in others)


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
        if not other.symbol.is_removed and (clash := _clash(method, other)):
            yield problems.BadOverride(node.name, method, other, clash)
            return
    mark = next((one for one in node.annotations if one.name.dotted == "Override"), None)
    if not mark or overridden or not method.owner.is_complete:
        return
    own = Method(method, method.parameters, method.result, method.throws, method.type_parameters, {})
    is_accessor = not method.parameters and any(one.name == method.name for one in method.owner.components)
    if not is_accessor and not any(_may_match(own, other) for other in _inherited_namesakes(method)):
        yield problems.OverridesNothing(mark, method)


def _clash(
    method: MethodSymbol, other: Method
) -> Literal["access", "result", "throws", "static", "final"] | None:
    if method.is_static != other.symbol.is_static:
        return "static"
    if other.symbol.is_final:
        return "final"
    if _OPENNESS.index(method.access) < _OPENNESS.index(other.symbol.access):
        return "access"
    result, wanted = erasure(method.result), other.erase(other.result)
    if isinstance(result, Primitive) and isinstance(wanted, Primitive):
        if result is not wanted:
            return "result"
    elif is_subtype(method.result, wanted) is NO and result != erasure(other.symbol.result):
        return "result"
    allowed = [other.erase(one) for one in other.throws]
    is_new = any(
        is_checked(one) and all(is_subtype(one, it) is NO for it in allowed) for one in method.throws
    )
    return "throws" if is_new else None
