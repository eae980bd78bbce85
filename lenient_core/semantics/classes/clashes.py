"""Methods of one name that a class cannot have together (JLS 8.4.8.3, 8.4.8.4, 9.4.1.3)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer
from lenient_core.semantics.classes.inheritance import clash_between
from lenient_core.semantics.members import Method, declared_methods, is_inherited, overrides
from lenient_core.semantics.problems import BrokenRule
from lenient_core.semantics.subtyping import classes_of, is_same, is_subtype
from lenient_core.semantics.types import (
    Bindings,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Primitive,
    erasure,
    is_known,
    substitute,
)
from lenient_core.syntax import ast


def is_subsignature(one: Method, other: Method) -> Answer:
    """Whether it has the other's parameters, or their erasure (JLS 8.4.2)."""
    if len(one.parameters) != len(other.parameters):
        return NO
    if not all(map(is_known, (*one.parameters, *other.parameters))):
        return MAYBE
    if not one.type_parameters and list(one.parameters) == other.erased_parameters():
        return YES
    if len(one.type_parameters) != len(other.type_parameters):
        return NO
    renaming: Bindings = dict(zip(other.type_parameters, one.type_parameters, strict=True))
    pairs = [(a, substitute(b, renaming)) for a, b in zip(one.parameters, other.parameters, strict=True)]
    for own, theirs in zip(one.type_parameters, other.type_parameters, strict=True):
        bounds = substitute(own.bound, one.bindings), substitute(theirs.bound, {**other.bindings, **renaming})
        pairs += [bounds] if all(len(classes_of(it)) == 1 for it in bounds) else []
    return min((is_same(a, b) for a, b in pairs), default=YES)


def _members(parents: Sequence[ClassType], name: str, heir: ClassSymbol | None) -> list[Method]:
    """The methods of a name in these types and above them, overridden or not, that the heir can see."""
    found = {one.symbol: one for parent in reversed(parents) for one in declared_methods(parent, name)}
    return [
        one
        for symbol, one in found.items()
        if (is_inherited(symbol, symbol.owner, heir) if heir else symbol.access == "public")
        and not (symbol.is_static and symbol.owner.is_interface and symbol.owner is not heir)
        and not symbol.is_removed
    ]


def _erased(method: Method) -> list[object]:
    return [erasure(one) for one in method.symbol.parameters]


def _shares_erasure(one: Method, other: Method, namesakes: Sequence[Method]) -> bool:
    """Whether the two would be one method when the program runs, though no method stands for both."""
    if _erased(one) != _erased(other) or one.symbol.owner is other.symbol.owner:
        return False
    return all(NO in (is_subsignature(it, one), is_subsignature(it, other)) for it in namesakes)


def own_clashes(name: ast.Name, method: MethodSymbol) -> Iterator[BrokenRule]:
    """Those that a method brings by being declared."""
    owner = method.owner
    namesakes = [] if method.is_constructor else _members([owner.type], method.name, owner)
    own = next((one for one in namesakes if one.symbol is method), None)
    if own is None or len(namesakes) < 2 or not owner.is_complete:
        return
    inherited = [one for one in namesakes if one.symbol.owner is not owner]
    for other in inherited:
        if _erased(own) == _erased(other) and is_subsignature(own, other) is NO:
            yield BrokenRule(name, Rule.SAME_ERASURE, (method, owner, other.symbol.owner))
            return
    # The compiler adds a method with the erasure of each one that this overrides.
    for bridged in (one for one in inherited if is_subsignature(own, one) is YES and not method.is_static):
        for other in inherited:
            if _shares_erasure(bridged, other, namesakes):
                yield BrokenRule(name, Rule.SAME_ERASURE, (method, bridged.symbol.owner, other.symbol.owner))
                return


def inherited_clashes(
    name: ast.Name, parents: Sequence[ClassType], heir: ClassSymbol | None
) -> Iterator[BrokenRule]:
    """Those among the methods that meet for the first time in a class, or in a type variable's bounds."""
    if len(parents) < 2 or not all(one.symbol.is_complete for one in parents) or (heir and heir.is_open):
        return
    for first, second in combinations([one.symbol.ancestors.keys() for one in parents], 2):
        sides = first - second, second - first
        names = [{one for symbol in side for one in symbol.member_names()} for side in sides if all(sides)]
        for shared in sorted(set.intersection(*names)) if names else ():
            namesakes = _members([heir.type] if heir else parents, shared, heir)
            live = [one for one in namesakes if not any(_replaces(it, one) for it in namesakes)]
            for one in (it for it in live if it.symbol.owner in sides[0]):
                for other in (it for it in live if it.symbol.owner in sides[1]):
                    if rule := _broken_by(one, other, namesakes, is_class=heir is not None):
                        yield BrokenRule(name, rule, (one.symbol, one.symbol.owner, other.symbol.owner))
                        return


def _replaces(one: Method, other: Method) -> bool:
    owner, above = one.symbol.owner, other.symbol.owner
    if owner is above or above not in owner.ancestors:
        return False
    return overrides(one.symbol, other.symbol) or is_subsignature(one, other) is not NO


def _broken_by(one: Method, other: Method, namesakes: Sequence[Method], *, is_class: bool) -> Rule | None:
    """`one` is from the earlier supertype, so from the superclass if either is."""
    matches = max(is_subsignature(one, other), is_subsignature(other, one))
    if matches is NO:
        return Rule.SAME_ERASURE if _shares_erasure(one, other, namesakes) else None
    first, second = one.symbol, other.symbol
    if matches is MAYBE or not second.owner.is_interface:
        return None
    if not first.owner.is_interface and not first.is_abstract:
        return Rule.BAD_IMPLEMENTATION if is_class and clash_between(one, other) else None
    peers = [
        it for it in namesakes if it is not one and it is not other and is_subsignature(it, one) is not NO
    ]
    if any(not it.symbol.owner.is_interface for it in peers):
        return None
    if not any(_gives_result_of(it, one) and _gives_result_of(it, other) for it in (one, other, *peers)):
        return Rule.TWO_RESULTS
    has_default = first.owner.is_interface and not (first.is_abstract and second.is_abstract)
    return Rule.TWO_DEFAULTS if has_default and is_class else None


def _gives_result_of(one: Method, other: Method) -> bool:
    if isinstance(one.result, Primitive) and isinstance(other.result, Primitive):
        return one.result is other.result
    is_alike = one.parameters == other.parameters and not one.type_parameters and not other.type_parameters
    return is_subtype(one.result, other.result if is_alike else other.erase(other.result)) is not NO
