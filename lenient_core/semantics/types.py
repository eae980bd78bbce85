"""Types as tagged values (JLS 4), and the operations that need only their shape."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeGuard

if TYPE_CHECKING:
    from lenient_core.semantics.symbols import ClassSymbol, Declaration, MethodSymbol


class Type:
    __slots__ = ()


@dataclass(slots=True, eq=False)
class Primitive(Type):
    """There is one of each, so they compare by identity. `void` is among them."""

    name: str


class NullType(Type):
    __slots__ = ()


@dataclass(slots=True, unsafe_hash=True)
class UnknownType(Type):
    """A type that cannot be seen. It has a `name` where the text gives one."""

    name: str = ""
    arguments: tuple[Type, ...] = ()


@dataclass(slots=True, unsafe_hash=True)
class ClassType(Type):
    """`outer` is the enclosing instance's type, where that has type arguments and they are known."""

    symbol: ClassSymbol
    arguments: tuple[Type, ...] = ()
    outer: ClassType | None = None

    @property
    def is_raw(self) -> bool:
        return not self.arguments and bool(self.symbol.type_parameters)


@dataclass(slots=True, unsafe_hash=True)
class ArrayType(Type):
    element: Type


@dataclass(slots=True, unsafe_hash=True)
class Wildcard(Type):
    upper: Type | None = None
    lower: Type | None = None


@dataclass(slots=True, unsafe_hash=True)
class Intersection(Type):
    types: tuple[Type, ...]


class TypeVariable(Type):
    """A type parameter of its `owner`, or the capture of a `wildcard`. Its bound is read on first need."""

    __slots__ = ("_bound", "_read_bound", "declaration", "name", "owner", "wildcard")

    def __init__(
        self,
        name: str,
        owner: ClassSymbol | MethodSymbol,
        read_bound: Callable[[], Type],
        *,
        declaration: Declaration | None = None,
        wildcard: Wildcard | None = None,
    ) -> None:
        self.name = name
        self.owner = owner
        self.declaration = declaration
        self.wildcard = wildcard
        self._read_bound = read_bound
        self._bound: Type | None = None

    def __repr__(self) -> str:
        return f"TypeVariable({self.name})"

    @property
    def bound(self) -> Type:
        if self._bound is None:
            self._bound = UNKNOWN
            bound = self._read_bound()
            # `T extends U, U extends T` must not make a loop.
            if not isinstance(upper_bound(bound), UnknownType) or not isinstance(bound, TypeVariable):
                self._bound = bound
        return self._bound


UNKNOWN, NULL = UnknownType(), NullType()
PRIMITIVES = {name: Primitive(name) for name in "boolean byte short char int long float double void".split()}
BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VOID = PRIMITIVES.values()
Bindings = Mapping[Type, Type]


def is_class(type_: Type | None, name: str) -> TypeGuard[ClassType]:
    return isinstance(type_, ClassType) and type_.symbol.name == name


def is_string(type_: Type | None) -> bool:
    return is_class(type_, "java.lang.String")


def is_object(type_: Type | None) -> bool:
    return is_class(type_, "java.lang.Object")


def array_of(element: Type, dimensions: int = 1) -> Type:
    for _ in range(dimensions):
        element = ArrayType(element)
    return element


def upper_bound(type_: Type) -> Type:
    while isinstance(type_, TypeVariable):
        type_ = type_.bound
    return type_


def intersection(types: list[Type]) -> Type:
    flat = [one for type_ in types for one in (type_.types if isinstance(type_, Intersection) else [type_])]
    return flat[0] if len(set(flat)) == 1 else Intersection(tuple(dict.fromkeys(flat)))


def components(type_: Type) -> Iterator[Type]:
    """The type and all that it is built from. A variable's bound is not among them."""
    stack = [type_]
    while stack:
        one = stack.pop()
        yield one
        if isinstance(one, ClassType):
            stack += one.arguments
            if one.outer:
                stack.append(one.outer)
        elif isinstance(one, ArrayType):
            stack.append(one.element)
        elif isinstance(one, Wildcard):
            stack += filter(None, (one.upper, one.lower))
        elif isinstance(one, Intersection):
            stack += one.types
        elif isinstance(one, UnknownType):
            stack += one.arguments


def is_known(type_: Type) -> bool:
    return not any(isinstance(one, UnknownType) for one in components(type_))


def is_captured(type_: Type) -> TypeGuard[TypeVariable]:
    return isinstance(type_, TypeVariable) and type_.wildcard is not None


def substitute(type_: Type, bindings: Bindings) -> Type:
    if not bindings:
        return type_
    if isinstance(type_, ClassType):
        if not type_.arguments and not type_.outer:
            return type_
        outer = type_.outer and substitute(type_.outer, bindings)
        arguments = tuple([substitute(one, bindings) for one in type_.arguments])
        return ClassType(type_.symbol, arguments, outer if isinstance(outer, ClassType) else None)
    if isinstance(type_, ArrayType):
        return ArrayType(substitute(type_.element, bindings))
    if isinstance(type_, Wildcard):
        upper, lower = (bound and substitute(bound, bindings) for bound in (type_.upper, type_.lower))
        if isinstance(upper, Wildcard):
            return Wildcard(upper.upper)
        return Wildcard(None, lower.lower) if isinstance(lower, Wildcard) else Wildcard(upper, lower)
    if isinstance(type_, Intersection):
        return intersection([substitute(one, bindings) for one in type_.types])
    if isinstance(type_, UnknownType):
        return UnknownType(type_.name, tuple([substitute(one, bindings) for one in type_.arguments]))
    return bindings.get(type_, type_)


def erasure(type_: Type) -> Type:
    type_ = upper_bound(type_)
    if isinstance(type_, ClassType):
        return ClassType(type_.symbol) if type_.arguments or type_.outer else type_
    if isinstance(type_, ArrayType):
        return ArrayType(erasure(type_.element))
    if isinstance(type_, Intersection):
        return erasure(type_.types[0])
    return UnknownType(type_.name) if isinstance(type_, UnknownType) else type_


def bindings_of(type_: ClassType) -> dict[Type, Type]:
    """The arguments by their parameters, with those of the enclosing instances."""
    symbol = type_.symbol
    found: dict[Type, Type] = dict(zip(symbol.type_parameters, type_.arguments, strict=False))
    if type_.outer:
        return bindings_of(type_.outer) | found
    while symbol.is_inner and symbol.outer:
        symbol = symbol.outer
        found.update(dict.fromkeys(symbol.type_parameters, UNKNOWN))
    return found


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
