"""Types as a program could write them, and as a person reads them."""

from lenient_core.semantics.types import (
    ArrayType,
    ClassType,
    Intersection,
    Primitive,
    Type,
    TypeVariable,
    UnknownType,
    Wildcard,
    components,
    intersection,
    is_captured,
    is_object,
)


def without_captures(type_: Type, depth: int = 0) -> Type:
    """The nearest supertype that a program could write (JLS 4.10.5)."""
    if is_captured(type_):
        return without_captures(type_.bound, depth + 1)
    if isinstance(type_, ArrayType):
        return ArrayType(without_captures(type_.element, depth))
    if isinstance(type_, Intersection):
        return intersection([without_captures(one, depth) for one in type_.types])
    if isinstance(type_, ClassType) and any(map(is_captured, components(type_))):
        return ClassType(
            type_.symbol, tuple([_argument_without_captures(one, depth) for one in type_.arguments])
        )
    return type_


def _argument_without_captures(argument: Type, depth: int) -> Type:
    if not any(map(is_captured, components(argument))):
        return argument
    # A bound may mention its own variable.
    if depth > 2:
        return Wildcard()
    wildcard = argument.wildcard if isinstance(argument, TypeVariable) else argument
    if not isinstance(wildcard, Wildcard):
        return Wildcard(without_captures(argument, depth + 1))
    if wildcard.lower and not any(map(is_captured, components(wildcard.lower))):
        return wildcard
    upper = wildcard.upper and without_captures(wildcard.upper, depth + 1)
    return Wildcard(None if is_object(upper) else upper)


def display(type_: Type) -> str:
    """The type for a person to read, with short names."""
    type_ = without_captures(type_)
    if isinstance(type_, ClassType | UnknownType):
        name = (
            type_.symbol.short_name if isinstance(type_, ClassType) else type_.name.rpartition(".")[2] or "?"
        )
        return f"{name}<{', '.join(map(display, type_.arguments))}>" if type_.arguments else name
    if isinstance(type_, ArrayType):
        return f"{display(type_.element)}[]"
    if isinstance(type_, Wildcard):
        if type_.lower:
            return f"? super {display(type_.lower)}"
        return f"? extends {display(type_.upper)}" if type_.upper else "?"
    if isinstance(type_, Intersection):
        return " & ".join(map(display, type_.types))
    return type_.name if isinstance(type_, Primitive | TypeVariable) else "null"
