"""The fields, methods and classes that a type has or inherits (JLS 8.2, 9.8)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.subtyping import as_super, capture, classes_of, greatest_lower_bound, is_subtype
from lenient_core.semantics.types import (
    UNKNOWN,
    Bindings,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Type,
    TypeVariable,
    VariableSymbol,
    Wildcard,
    bindings_of,
    components,
    erasure,
    is_captured,
    is_known,
    is_object,
    substitute,
    table_of,
)

Member = ClassSymbol | MethodSymbol | VariableSymbol


class Field(NamedTuple):
    """A field as seen through some type."""

    symbol: VariableSymbol
    type: Type


@dataclass(slots=True, eq=False)
class Method:
    """A method as seen through some type. `bindings` give its class's type variables."""

    symbol: MethodSymbol
    parameters: tuple[Type, ...]
    result: Type
    throws: tuple[Type, ...]
    type_parameters: tuple[TypeVariable, ...]
    bindings: Bindings

    def erased_parameters(self) -> list[Type]:
        return [self.erase(parameter) for parameter in self.parameters]

    def erase(self, type_: Type) -> Type:
        """The erasure, where the bound of one of its own variables may be a variable of its class."""
        bounds: Bindings = {one: substitute(one.bound, self.bindings) for one in self.type_parameters}
        return erasure(substitute(type_, bounds))


def seen_through(symbol: MethodSymbol, owner: ClassType) -> Method:
    if owner.is_raw and not symbol.is_static:
        parameters, throws = tuple(map(erasure, symbol.parameters)), tuple(map(erasure, symbol.throws))
        return Method(symbol, parameters, erasure(symbol.result), throws, (), {})
    bindings = {} if symbol.is_static else bindings_of(owner)
    if not bindings:
        return Method(
            symbol, symbol.parameters, symbol.result, symbol.throws, symbol.type_parameters, bindings
        )
    parameters = tuple([substitute(one, bindings) for one in symbol.parameters])
    throws = tuple([substitute(one, bindings) for one in symbol.throws])
    return Method(
        symbol, parameters, substitute(symbol.result, bindings), throws, symbol.type_parameters, bindings
    )


def _receivers(type_: Type) -> list[ClassType]:
    return [one for one in map(capture, classes_of(type_)) if isinstance(one, ClassType)]


def is_inherited(member: Member, owner: ClassSymbol, heir: ClassSymbol) -> bool:
    if owner is heir or member.access in ("public", "protected"):
        return True
    return member.access == "package" and owner.package == heir.package


def find_field(type_: Type, name: str) -> Field | None:
    """One that is not inherited, such as a superclass's private one, is given only as a last resort."""
    hidden = None
    for receiver in _receivers(type_):
        for ancestor in receiver.symbol.ancestors:
            if (symbol := ancestor.field(name)) and (owner := as_super(receiver, ancestor)):
                is_erased = owner.is_raw and not symbol.is_static
                seen = erasure(symbol.type) if is_erased else substitute(symbol.type, bindings_of(owner))
                if is_inherited(symbol, ancestor, receiver.symbol):
                    return Field(symbol, seen)
                hidden = hidden or Field(symbol, seen)
    return hidden


def find_methods(type_: Type, name: str) -> list[Method]:
    """The overloads, without those that are overridden."""
    first = classes_of(type_)[0]
    # Each expression has its own capture of a wildcard.
    if (
        not isinstance(type_, ClassType)
        or not isinstance(first, ClassType)
        or (first.arguments and _has_wildcard(first))
    ):
        return _find_methods(type_, name)
    memo, key = table_of(first).memo, (find_methods, type_, name)
    if key not in memo:
        memo[key] = _find_methods(type_, name)
    found: list[Method] = memo[key]
    return found


def _has_wildcard(type_: Type) -> bool:
    return any(type(one) is Wildcard or is_captured(one) for one in components(type_))


def _find_methods(type_: Type, name: str) -> list[Method]:
    found: list[Method] = []
    for receiver in _receivers(type_):
        for method in declared_methods(receiver, name):
            owner = method.symbol.owner
            if method.symbol.is_static and owner.is_interface and owner is not receiver.symbol:
                continue
            at = next((at for at, old in enumerate(found) if _is_one(old, method, receiver)), None)
            if at is None:
                found.append(method)
            else:
                found[at] = _prevailing(found[at], method)
    return found


def _is_one(one: Method, other: Method, receiver: ClassType) -> bool:
    """Erasure may turn what a method overrides into an overload of it."""
    if receiver.is_raw and one.erased_parameters() != other.erased_parameters():
        return False
    return has_same_parameters(one, other)


def declared_methods(receiver: ClassType, name: str) -> Iterator[Method]:
    """Those of the class and of each ancestor, overridden or not."""
    for ancestor in [receiver.symbol] if name == CONSTRUCTOR else receiver.symbol.ancestors:
        if (symbols := ancestor.methods(name)) and (owner := as_super(receiver, ancestor)):
            yield from (seen_through(symbol, owner) for symbol in symbols)


def has_same_parameters(one: Method, other: Method) -> bool:
    """Whether two methods of different classes are one method to a caller."""
    if len(one.parameters) != len(other.parameters) or one.symbol.owner is other.symbol.owner:
        return False
    return one.erased_parameters() == other.erased_parameters() or overrides(one.symbol, other.symbol)


def overrides(method: MethodSymbol, other: MethodSymbol) -> bool:
    """Whether a method overrides or hides one of a supertype that has its name, access aside."""
    owner = as_super(method.owner.type, other.owner)
    if owner is None or len(method.parameters) != len(other.parameters):
        return False
    own = [erasure(one) for one in method.parameters]
    seen = seen_through(other, owner)
    if own in (seen.erased_parameters(), [erasure(one) for one in other.parameters]):
        return True
    # Bounds in another order have another erasure.
    count = len(method.type_parameters)
    if not count or count != len(seen.type_parameters):
        return False
    renaming: Bindings = dict(zip(seen.type_parameters, method.type_parameters, strict=True))
    if method.parameters != tuple([substitute(one, renaming) for one in seen.parameters]):
        return False
    bounds = [substitute(one.bound, {**seen.bindings, **renaming}) for one in seen.type_parameters]
    return [{*classes_of(one)} for one in bounds] == [{*classes_of(one)} for one in method.type_parameters]


def _prevailing(old: Method, new: Method) -> Method:
    """Of two methods with the same parameters, where `old` is from the nearer class."""
    older, newer = old.symbol, new.symbol
    if older.owner in newer.owner.ancestors and (newer.owner.is_interface or not older.owner.is_interface):
        # An interface may redeclare `equals`, but for a class it is still `Object` that implements it.
        return (
            new
            if older.owner.is_interface or older.access != "public" or not newer.owner.is_interface
            else old
        )
    if newer.owner in older.owner.ancestors or not older.is_abstract:
        return old
    is_narrower = old.result != new.result and is_subtype(erasure(new.result), erasure(old.result)) is YES
    best = new if is_narrower and erasure(old.result) != erasure(new.result) else old
    throws = best.throws if set(old.throws) == set(new.throws) else (UNKNOWN,)
    # Which of a raw and a generic result javac takes depends on more than is compared here.
    is_raw = any(isinstance(one.result, ClassType) and one.result.is_raw for one in (old, new))
    result = UNKNOWN if old.result != new.result and (is_raw or old.result == UNKNOWN) else best.result
    if erasure(old.result) == erasure(new.result) and result != UNKNOWN and not best.type_parameters:
        result = new.result if is_subtype(old.result, new.result) is NO else result
    return Method(best.symbol, best.parameters, result, throws, best.type_parameters, best.bindings)


def find_member_class(symbol: ClassSymbol, name: str) -> ClassSymbol | None:
    """One that is not inherited still hides those of its name above it."""
    hiders: set[ClassSymbol] = set()
    for ancestor in symbol.ancestors:
        if found := ancestor.member_class(name):
            if is_inherited(found, ancestor, symbol) and (not hiders or _reaches(symbol, ancestor, hiders)):
                return found
            hiders.add(ancestor)
    return None


def _reaches(heir: ClassSymbol, ancestor: ClassSymbol, avoided: set[ClassSymbol]) -> bool:
    """Whether a line of supertypes leads up to the ancestor through none of `avoided`."""
    reached = [heir]
    for symbol in reached:
        parents = (one.symbol for one in symbol.supertypes if isinstance(one, ClassType))
        reached += [one for one in parents if one not in avoided and one not in reached]
    return ancestor in reached


def member_names(type_: Type) -> list[str]:
    """The names of all its fields and methods, nearest class first."""
    ancestors = [ancestor for receiver in _receivers(type_) for ancestor in receiver.symbol.ancestors]
    names = dict.fromkeys(name for ancestor in ancestors for name in ancestor.member_names())
    return [name for name in names if name != CONSTRUCTOR]


def abstract_methods(type_: ClassType) -> list[Method]:
    """Those that nothing implements, in the class or above it."""
    ancestors = [
        one for one in type_.symbol.ancestors if one.is_abstract or one.kind == "enum" or one is type_.symbol
    ]
    names = dict.fromkeys(name for ancestor in ancestors for name in ancestor.abstract_names)
    found = [method for name in names for method in find_methods(type_, name)]
    return [method for method in found if method.symbol.is_abstract and not method.symbol.is_removed]


def function_of(type_: Type) -> Method | None:
    """The one abstract method of a functional interface, with wildcards replaced by their bounds."""
    for one in classes_of(type_):
        found = (
            functional_methods(one.symbol) if isinstance(one, ClassType) and one.symbol.is_interface else []
        )
        if isinstance(one, ClassType) and len(found) == 1:
            owner = as_super(_without_wildcards(one), found[0].owner)
            return seen_through(found[0], owner) if owner else None
    return None


def functional_methods(interface: ClassSymbol) -> list[MethodSymbol]:
    """The abstract methods that a lambda would have to implement."""
    memo, key = interface.table.memo, (functional_methods, interface, None)
    if key not in memo:
        memo[key] = [one.symbol for one in abstract_methods(interface.type) if not is_of_object(one.symbol)]
    found: list[MethodSymbol] = memo[key]
    return found


def is_of_object(method: MethodSymbol) -> bool:
    """Whether it has the signature of a public method of `Object` that may be overridden."""
    if method.name == "equals":
        return len(method.parameters) == 1 and is_object(method.parameters[0])
    return method.name in ("hashCode", "toString") and not method.parameters


def is_functional(interface: ClassSymbol) -> Answer:
    """Methods of one name from several interfaces may be one function."""
    if not interface.is_complete:
        return MAYBE if interface.is_interface else NO
    found = functional_methods(interface) if interface.kind == "interface" else []
    if len(found) < 2:
        return answer(bool(found))
    shapes = [[erasure(parameter) for parameter in one.parameters] for one in found]
    is_seen = all(is_known(one) for shape in shapes for one in shape)
    names = {(one.name, len(one.parameters)) for one in found}
    are_own = all(one.owner is interface for one in found) and not interface.type_parameters
    return NO if len(names) > 1 or (is_seen and are_own) else MAYBE


def _without_wildcards(type_: ClassType) -> ClassType:
    def plain(parameter: TypeVariable, argument: Type) -> Type:
        if not isinstance(argument, Wildcard):
            return argument
        is_simple = not any(isinstance(one, TypeVariable) for one in components(parameter.bound))
        if isinstance(argument.upper, ClassType) and is_simple:
            return greatest_lower_bound([argument.upper, parameter.bound])
        return argument.lower or argument.upper or (parameter.bound if is_simple else UNKNOWN)

    return ClassType(
        type_.symbol, tuple(map(plain, type_.symbol.type_parameters, type_.arguments)), type_.outer
    )


def with_member_classes(classes: Iterable[ClassSymbol]) -> Iterator[ClassSymbol]:
    """At any depth, and with those that Lombok makes."""
    for symbol in classes:
        yield symbol
        yield from with_member_classes(symbol.member_classes())
