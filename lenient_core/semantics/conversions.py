"""Which values may go where: boxing, promotion, assignment and casts (JLS 5)."""

from __future__ import annotations

from collections.abc import Iterable

from lenient_core.classpath.signatures import BOXES
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.subtyping import NUMBERS, classes_of, is_library_class, is_subtype
from lenient_core.semantics.types import (
    BYTE,
    CHAR,
    INT,
    LONG,
    NULL,
    PRIMITIVES,
    SHORT,
    VOID,
    ArrayType,
    Classes,
    ClassType,
    Constant,
    Primitive,
    Type,
    UnknownType,
    erasure,
)

INTEGERS: tuple[Type, ...] = (BYTE, SHORT, CHAR, INT, LONG)
_UNBOXED = {box: PRIMITIVES[name] for name, box in BOXES.items()}
_RANGES: dict[Type, range] = {BYTE: range(-128, 128), SHORT: range(-32768, 32768), CHAR: range(65536)}


def boxed(type_: Type, table: Classes) -> Type:
    return table.type(BOXES.get(type_.name, "java.lang.Void")) if isinstance(type_, Primitive) else type_


def unboxed(type_: Type) -> Type:
    """The primitive type of a box. Any other type stays as it is."""
    if isinstance(type_, Primitive):
        return type_
    first = classes_of(type_)[0]
    return _UNBOXED.get(first.symbol.name, type_) if isinstance(first, ClassType) else type_


def is_opaque(type_: Type) -> bool:
    """Whether nothing at all can be said of its values, not even that they are no numbers."""
    return any(isinstance(one, UnknownType) for one in classes_of(type_))


def promoted(types: Iterable[Type]) -> Type | None:
    """The type in which these operands are computed. None where one is no number."""
    widest: Type = INT
    for type_ in map(unboxed, types):
        if type_ not in NUMBERS:
            return None
        widest = max(widest, type_, key=NUMBERS.index)
    return widest


def is_assignable(source: Type, target: Type) -> Answer:
    """By subtyping, boxing or unboxing, as for an argument."""
    if source is VOID or target is VOID:
        return NO
    if isinstance(source, Primitive) == isinstance(target, Primitive):
        return is_subtype(source, target)
    if is_opaque(source) or is_opaque(target):
        return _unseen_conversion(source, target)
    if isinstance(target, Primitive):
        return is_subtype(unboxed(source), target)
    first = classes_of(target)[0]
    return is_subtype(boxed(source, first.symbol.table), target) if isinstance(first, ClassType) else NO


def _unseen_conversion(one: Type, other: Type) -> Answer:
    """The boxes and their supertypes are all in the JDK."""
    has_primitive = isinstance(one, Primitive) or isinstance(other, Primitive)
    return NO if has_primitive and (is_library_class(one) or is_library_class(other)) else MAYBE


def may_narrow(source: Type, target: Type) -> bool:
    """Whether a small enough constant of type `source` could be assigned."""
    return source in (BYTE, SHORT, CHAR, INT) and unboxed(target) in _RANGES


def constant_fits(constant: Constant | None, target: Type) -> Answer:
    """Where `may_narrow` holds."""
    if constant is None:
        return NO
    return answer(constant.value in _RANGES[unboxed(target)]) if isinstance(constant.value, int) else MAYBE


def is_castable(source: Type, target: Type) -> Answer:
    """Type arguments are not compared, so some casts that javac refuses get a `YES`."""
    if source is VOID or target is VOID:
        return NO
    if is_opaque(source) or is_opaque(target):
        return _unseen_conversion(source, target)
    if isinstance(source, Primitive):
        if isinstance(target, Primitive):
            return answer(source is target or (source in NUMBERS and target in NUMBERS))
        return min(is_assignable(source, erasure(one)) for one in classes_of(target))
    if isinstance(target, Primitive):
        if isinstance(unboxed(source), Primitive):
            return is_subtype(unboxed(source), target)
        return min(is_assignable(target, erasure(one)) for one in classes_of(source))
    if source is NULL or target is NULL:
        return YES
    return min(_may_overlap(erasure(a), erasure(b)) for a in classes_of(source) for b in classes_of(target))


def _may_overlap(one: Type, other: Type) -> Answer:
    if isinstance(one, ArrayType) and isinstance(other, ArrayType):
        if isinstance(one.element, Primitive) or isinstance(other.element, Primitive):
            return MAYBE if is_opaque(one.element) or is_opaque(other.element) else answer(one == other)
        return is_castable(one.element, other.element)
    if isinstance(one, ClassType) and isinstance(other, ClassType):
        a, b = one.symbol, other.symbol
        if (a.is_interface and not b.is_final) or (b.is_interface and not a.is_final):
            return YES
    return max(is_subtype(one, other), is_subtype(other, one))
