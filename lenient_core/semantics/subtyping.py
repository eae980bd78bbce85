"""Subtyping, capture and least upper bounds (JLS 4.10, 5.1.10)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TypeGuard

from lenient_core.classpath.signatures import package_of
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.types import (
    BYTE,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    SHORT,
    UNKNOWN,
    ArrayType,
    Classes,
    ClassSymbol,
    ClassType,
    Intersection,
    NullType,
    Primitive,
    Type,
    TypeVariable,
    UnknownType,
    Wildcard,
    bindings_of,
    intersection,
    is_captured,
    is_object,
    substitute,
    upper_bound,
)

NUMBERS: tuple[Type, ...] = (BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE)
ARRAY_SUPERTYPES = ("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable")
# Bounds that mention their own variable can make a question grow for ever.
_DEEPEST = 12
# Inference has a kind of type of its own, of which nothing is sure here.
_KINDS = (ClassType, ArrayType, TypeVariable, Wildcard, Primitive, NullType)


def classes_of(type_: Type) -> list[Type]:
    """The types whose members a value of this type has: itself, or the parts of its bound."""
    type_ = upper_bound(type_)
    if isinstance(type_, Intersection):
        return [one for part in type_.types for one in classes_of(part)]
    return [type_]


def is_complete(type_: Type) -> bool:
    """Whether all its supertypes and members are known."""
    return all(
        one.symbol.is_complete if isinstance(one, ClassType) else not isinstance(one, UnknownType)
        for one in classes_of(type_)
    )


def as_super(type_: Type, symbol: ClassSymbol) -> ClassType | None:
    """The supertype that is of this class, such as `Iterable<String>` for a `List<String>`."""
    if not isinstance(type_, ClassType):
        views = (as_super(capture(one), symbol) for one in classes_of(type_) if isinstance(one, ClassType))
        return next(filter(None, views), None)
    if type_.symbol is symbol:
        return type_
    ancestor = type_.symbol.ancestors.get(symbol)
    if ancestor is None or not (ancestor.arguments or ancestor.outer):
        return ancestor
    if type_.is_raw:
        return ClassType(symbol)
    seen = substitute(ancestor, bindings_of(type_))
    assert isinstance(seen, ClassType)
    return seen


def inherits(type_: Type, name: str) -> Answer:
    """Whether it is of the class with this qualified name, whatever the type arguments."""
    classes = [one.symbol for one in classes_of(type_) if isinstance(one, ClassType)]
    if any(ancestor.name == name for symbol in classes for ancestor in symbol.ancestors):
        return YES
    return NO if is_complete(type_) else MAYBE


def _is_unbounded(argument: Type) -> bool:
    if not isinstance(argument, Wildcard):
        return argument == UNKNOWN
    return not argument.lower and (not argument.upper or is_object(argument.upper))


def is_reifiable(type_: Type) -> bool:
    """Whether all of it may be known when the program runs (JLS 4.7)."""
    if isinstance(type_, ArrayType):
        return is_reifiable(type_.element)
    if isinstance(type_, ClassType) and type_.is_raw:
        return True
    if isinstance(type_, ClassType | UnknownType):
        is_open = all(map(_is_unbounded, type_.arguments))
        return is_open and not (
            isinstance(type_, ClassType) and type_.outer and not is_reifiable(type_.outer)
        )
    return not isinstance(type_, TypeVariable)


def capture(type_: Type) -> Type:
    if not isinstance(type_, ClassType) or Wildcard not in map(type, type_.arguments):
        return type_
    bindings: dict[Type, Type] = {}

    def bound(parameter: TypeVariable, wildcard: Wildcard) -> Type:
        declared = substitute(parameter.bound, bindings)
        return greatest_lower_bound([wildcard.upper, declared]) if wildcard.upper else declared

    def captured_as(parameter: TypeVariable, wildcard: Wildcard) -> Type:
        # Only one type is above a bound that is also the highest that the class allows.
        if wildcard.lower and wildcard.lower == parameter.bound:
            return wildcard.lower
        return TypeVariable("?", parameter.owner, partial(bound, parameter, wildcard), wildcard=wildcard)

    arguments = [
        captured_as(parameter, one) if isinstance(one, Wildcard) else one
        for parameter, one in zip(type_.symbol.type_parameters, type_.arguments, strict=True)
    ]
    captured = ClassType(type_.symbol, tuple(arguments), type_.outer)
    bindings.update(bindings_of(captured))
    return captured


def is_subtype(source: Type, target: Type, depth: int = 0) -> Answer:
    """A raw type counts as a subtype of its generic forms, as unchecked conversion lets it pass for one."""
    if isinstance(source, UnknownType) or isinstance(target, UnknownType):
        return _unknown_subtype(source, target)
    if source == target:
        return YES
    if isinstance(source, Primitive) or isinstance(target, Primitive):
        widens = source in NUMBERS and target in NUMBERS and NUMBERS.index(source) < NUMBERS.index(target)
        return answer(widens and target is not CHAR)
    if source is NULL or is_object(target):
        return YES
    if depth > _DEEPEST:
        return MAYBE
    if isinstance(target, Intersection):
        return min(is_subtype(source, one, depth + 1) for one in target.types)
    if is_captured(target) and target.wildcard and target.wildcard.lower:
        return YES if target in _bounds(source) else is_subtype(source, target.wildcard.lower, depth + 1)
    if isinstance(source, TypeVariable):
        return is_subtype(source.bound, target, depth + 1)
    if isinstance(source, Intersection):
        return max(is_subtype(one, target, depth + 1) for one in source.types)
    if isinstance(source, ArrayType):
        return _array_subtype(source, target, depth)
    if isinstance(source, ClassType) and isinstance(target, ClassType):
        return _class_subtype(source, target, depth)
    return NO if isinstance(source, ClassType) and isinstance(target, _KINDS) else MAYBE


def _bounds(type_: Type) -> list[Type]:
    """The type, and for a variable its bounds and theirs, nearest first."""
    found = [type_]
    for one in found:
        if isinstance(one, TypeVariable | Intersection):
            found += [
                it for it in (one.types if isinstance(one, Intersection) else [one.bound]) if it not in found
            ]
    return found


def _unknown_subtype(source: Type, target: Type) -> Answer:
    if source == UNKNOWN or target == UNKNOWN:
        return MAYBE
    if isinstance(source, Primitive) or isinstance(target, Primitive):
        return NO
    if source is NULL or source == target or is_object(target):
        return YES
    return NO if _is_unrelated(source, target) else MAYBE


def is_library_class(type_: Type) -> TypeGuard[UnknownType]:
    """Whether it is a top-level class that cannot be seen, and that is not the JDK's, so no box or `String`.

    A nested name may stand for a class that is inherited from the JDK, and a simple one may be a slip.
    """
    if not isinstance(type_, UnknownType) or type_.name.startswith("java."):
        return False
    package = type_.name.rpartition(".")[0]
    return bool(package) and package == package_of(type_.name)


def _is_unrelated(source: Type, target: Type) -> bool:
    """Whether `source` is no subtype of `target` in any version of the library that has one of them."""
    unseen, seen = (source, target) if isinstance(source, UnknownType) else (target, source)
    if not is_library_class(unseen):
        return False
    if not isinstance(seen, ClassType):
        return isinstance(seen, ArrayType)
    symbol, simple = seen.symbol, unseen.name.rpartition(".")[2]
    if not symbol.table.exact or not (symbol.is_complete if seen is source else symbol.is_final):
        return False
    # A wrong import is one mistake, and is reported there.
    is_namesake = any(one.simple_name == simple for one in symbol.ancestors)
    return not is_namesake and not unseen.is_missing


def _array_subtype(source: ArrayType, target: Type, depth: int) -> Answer:
    if not isinstance(target, ArrayType):
        return answer(isinstance(target, ClassType) and target.symbol.name in ARRAY_SUPERTYPES)
    if isinstance(source.element, Primitive) and isinstance(target.element, Primitive):
        return NO
    return is_subtype(source.element, target.element, depth)


def _class_subtype(source: ClassType, target: ClassType, depth: int) -> Answer:
    if target.symbol not in source.symbol.ancestors:
        return NO if source.symbol.is_complete else MAYBE
    seen = as_super(capture(source), target.symbol) if target.arguments or target.outer else None
    if seen and seen.outer and target.outer and is_subtype(seen.outer, target.outer, depth + 1) is NO:
        return NO
    pairs = zip(target.arguments, seen.arguments if seen else (), strict=False)
    return min((_contains(wanted, given, depth + 1) for wanted, given in pairs), default=YES)


def _contains(wanted: Type, given: Type, depth: int) -> Answer:
    if not isinstance(wanted, Wildcard):
        return is_same(given, wanted)
    if wanted.lower:
        return is_subtype(wanted.lower, given, depth)
    return is_subtype(given, wanted.upper, depth) if wanted.upper else YES


def is_same(one: Type, other: Type) -> Answer:
    if isinstance(one, UnknownType) or isinstance(other, UnknownType):
        return YES if one == other != UNKNOWN else MAYBE
    if one == other:
        return YES
    if not isinstance(one, _KINDS) or not isinstance(other, _KINDS):
        return MAYBE
    if isinstance(one, Wildcard) or isinstance(other, Wildcard):
        return _is_same_wildcard(one, other) if isinstance(one, Wildcard) else _is_same_wildcard(other, one)
    if isinstance(one, ClassType) and isinstance(other, ClassType):
        if one.symbol is not other.symbol or len(one.arguments) != len(other.arguments):
            return NO
        return min(map(is_same, one.arguments, other.arguments), default=YES)
    if isinstance(one, ArrayType) and isinstance(other, ArrayType):
        return is_same(one.element, other.element)
    return NO


def _is_same_wildcard(one: Type, other: Type) -> Answer:
    """javac lets a bound pass for none where the class has it anyway, and does not always capture."""
    assert isinstance(one, Wildcard)
    if not isinstance(other, Wildcard):
        return MAYBE if is_captured(other) or (one.lower and is_same(one.lower, other) is not NO) else NO
    if one.upper and other.upper and not is_object(one.upper) and not is_object(other.upper):
        return is_same(one.upper, other.upper)
    return is_same(one.lower, other.lower) if one.lower and other.lower else MAYBE


def greatest_lower_bound(types: Sequence[Type]) -> Type:
    distinct = [one for one in dict.fromkeys(types) if not is_object(one)] or [types[0]]
    kept: list[Type] = []
    for one in distinct:
        if not any(_is_subclass(other, one) for other in kept):
            kept = [other for other in kept if not _is_subclass(one, other)] + [one]
    return intersection(sorted(kept, key=lambda one: isinstance(one, ClassType) and one.symbol.is_interface))


def _is_subclass(one: Type, other: Type) -> bool:
    return isinstance(other, ClassType) and as_super(one, other.symbol) is not None


def least_upper_bound(types: Sequence[Type], table: Classes) -> Type:
    """Of reference types. Type arguments that differ become unknown, rather than an infinite type."""
    distinct = [one for one in dict.fromkeys(types) if one is not NULL]
    if len(distinct) < 2:
        return distinct[0] if distinct else NULL
    # A raw type would pass for a subtype of its generic forms, so it must be tried first.
    for one in sorted(distinct, key=lambda one: not (isinstance(one, ClassType) and one.is_raw)):
        if all(is_subtype(other, one) is YES for other in distinct):
            return one
    for one in _bounds(distinct[0]):
        if isinstance(one, TypeVariable) and all(is_subtype(other, one) is YES for other in distinct):
            return one
    if not all(map(is_complete, distinct)) or any(
        isinstance(upper_bound(one), ArrayType) for one in distinct
    ):
        return UNKNOWN
    first = [one.symbol for one in classes_of(distinct[0]) if isinstance(one, ClassType)]
    ancestors = dict.fromkeys(ancestor for symbol in first for ancestor in symbol.ancestors)
    shared = [symbol for symbol in ancestors if all(as_super(one, symbol) for one in distinct)]
    least = [
        one for one in shared if not any(other is not one and one in other.ancestors for other in shared)
    ]
    return intersection([_merged(distinct, symbol) for symbol in least]) if least else table.object


def _merged(types: list[Type], symbol: ClassSymbol) -> Type:
    rows = [seen.arguments for one in types if (seen := as_super(one, symbol))]
    columns = zip(*rows, strict=False)
    return ClassType(symbol, tuple([column[0] if len(set(column)) == 1 else UNKNOWN for column in columns]))
