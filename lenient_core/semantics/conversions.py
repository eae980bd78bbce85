"""Which values may go where: boxing, promotion, assignment and casts (JLS 5)."""

from __future__ import annotations

from collections.abc import Iterable

from lenient_core.classpath.signatures import BOXES
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.subtyping import (
    NUMBERS,
    as_super,
    capture,
    classes_of,
    is_library_class,
    is_same,
    is_subtype,
)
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
    TypeVariable,
    UnknownType,
    Wildcard,
    components,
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
    """Some casts that javac refuses get a `YES`: those that turn on `sealed`, or on nested type variables."""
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
        return min(is_assignable(target, _unless_generic(one)) for one in classes_of(source))
    if source is NULL or target is NULL:
        return YES
    return min(_may_overlap(a, b) for a in classes_of(source) for b in classes_of(target))


def _may_overlap(one: Type, other: Type) -> Answer:
    if isinstance(one, ArrayType) and isinstance(other, ArrayType):
        if isinstance(one.element, Primitive) or isinstance(other.element, Primitive):
            return MAYBE if is_opaque(one.element) or is_opaque(other.element) else answer(one == other)
        return is_castable(one.element, other.element)
    if isinstance(one, ClassType) and isinstance(other, ClassType):
        a, b = one.symbol, other.symbol
        is_plain = one == erasure(one) and other == erasure(other) and (a in b.ancestors or b in a.ancestors)
        if not is_plain and _are_distinct(one, other):
            return NO
        if (a.is_interface and not b.is_final) or (b.is_interface and not a.is_final):
            return YES
    one, other = erasure(one), erasure(other)
    return max(is_subtype(one, other), is_subtype(other, one))


def _is_fixed(type_: Type) -> bool:
    return not any(isinstance(one, TypeVariable | UnknownType) for one in components(type_))


def _unless_generic(type_: Type) -> Type:
    return type_ if _is_fixed(type_) else erasure(type_)


def _are_distinct(one: ClassType, other: ClassType) -> bool:
    """Whether they give a supertype that they share arguments that no object could have both of (JLS 4.5)."""
    shared = (
        it for it in one.symbol.ancestors if it.type != erasure(it.type) and it in other.symbol.ancestors
    )
    for symbol in shared:
        a, b = as_super(capture(one), symbol), as_super(capture(other), symbol)
        while a and b:
            if any(map(_are_disjoint, a.arguments, b.arguments)):
                return True
            a, b = a.outer, b.outer
    return False


def _are_disjoint(one: Type, other: Type) -> bool:
    a, b = _range(one), _range(other)
    if a.lower and b.lower and a.upper and b.upper:
        return is_same(a.lower, b.lower) is NO
    if any(x.lower and y.upper and is_subtype(x.lower, y.upper) is NO for x, y in ((a, b), (b, a))):
        return True
    return bool(a.upper and b.upper and is_castable(erasure(a.upper), erasure(b.upper)) is NO)


def _range(argument: Type) -> Wildcard:
    """Bounds, without type variables, between which a type argument surely lies."""
    wildcard = argument.wildcard if isinstance(argument, TypeVariable) else argument
    if isinstance(wildcard, Wildcard):
        lower = wildcard.lower if wildcard.lower and _is_fixed(wildcard.lower) else None
        return Wildcard(wildcard.upper and _unless_generic(wildcard.upper), lower)
    return Wildcard(argument, argument) if _is_fixed(argument) else Wildcard(erasure(argument))
