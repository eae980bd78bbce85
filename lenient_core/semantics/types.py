"""Types (JLS 4) and symbols, which is what names lead to, whether a source file or a library declares them.

A type names its class and a class has supertypes, so neither can be defined before the other.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import get_ident
from typing import Any, Literal, NamedTuple, TypeGuard

from lenient_core.classpath.causes import Way
from lenient_core.classpath.index import Index
from lenient_core.classpath.project import Project
from lenient_core.classpath.signatures import CONSTRUCTOR, Visibility
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property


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
    """A type that cannot be seen. It has a `name` where the text gives one, which may name nothing."""

    name: str = ""
    arguments: tuple[Type, ...] = ()
    is_missing: bool = field(default=False, compare=False)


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

    __slots__ = ("_bound", "_read_bound", "_reader", "declaration", "name", "owner", "wildcard")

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
        # The thread that is reading the bound.
        self._reader: int | None = None

    def __repr__(self) -> str:
        return f"TypeVariable({self.name})"

    @property
    def bound(self) -> Type:
        if self._bound is None:
            # `T extends U, U extends T` must not make a loop.
            if self._reader == get_ident():
                return UNKNOWN
            self._reader = get_ident()
            try:
                bound = self._read_bound()
                is_circular = isinstance(bound, TypeVariable) and isinstance(upper_bound(bound), UnknownType)
            finally:
                self._reader = None
            self._bound = UNKNOWN if is_circular else bound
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


def table_of(type_: ClassType) -> Classes:
    """The shortest-lived of the tables that its parts are from, where to remember things about it."""
    for one in components(type_) if type_.arguments or type_.outer else ():
        owner = (
            one.symbol if isinstance(one, ClassType) else one.owner if isinstance(one, TypeVariable) else None
        )
        symbol = owner.owner if isinstance(owner, MethodSymbol) else owner
        if symbol and not symbol.table.is_shared:
            return symbol.table
    return type_.symbol.table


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
        return (
            replace(type_, arguments=tuple([substitute(one, bindings) for one in type_.arguments]))
            if type_.arguments
            else type_
        )
    return bindings.get(type_, type_)


def erasure(type_: Type) -> Type:
    type_ = upper_bound(type_)
    if isinstance(type_, ClassType):
        return ClassType(type_.symbol) if type_.arguments or type_.outer else type_
    if isinstance(type_, ArrayType):
        return ArrayType(erasure(type_.element))
    if isinstance(type_, Intersection):
        return erasure(type_.types[0])
    return UnknownType(type_.name, (), type_.is_missing) if isinstance(type_, UnknownType) else type_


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


ClassKind = Literal["class", "interface", "enum", "record", "annotation"]
VariableKind = Literal["field", "enum constant", "local", "parameter", "pattern"]


class Declaration(NamedTuple):
    """Where a symbol is declared. `path` is None in a text that is not saved."""

    path: Path | None
    node: ast.Ast
    name: ast.Name


class Origin(NamedTuple):
    """What a generated member is made from: a field, a parameter, a method or a class.

    `name_for` gives the member's name if that declaration had another, or "" where there would then be no
    such member. It is None where the name is fixed, as that of `builder()` is.
    """

    declaration: Declaration
    name_for: Callable[[str], str] | None = None


class Constant(NamedTuple):
    """The value of a constant expression. It is None where the expression may be one, but is not known."""

    type_name: str
    value: bool | int | float | str | None


UNKNOWN_CONSTANT = Constant("", None)


@dataclass(slots=True, eq=False)
class VariableSymbol:
    name: str
    type: Type
    kind: VariableKind
    declaration: Declaration | None = None
    owner: ClassSymbol | None = None
    access: Visibility = "public"
    is_static: bool = False
    is_final: bool = False
    # Absent where the variable is surely no constant.
    read_constant: Callable[[], Constant | None] | None = None
    origin: Origin | None = None

    def constant(self) -> Constant | None:
        read = self.read_constant
        if read is None or self.declaration is None:
            return read and read()
        # Constants that are defined by each other must not make a loop.
        self.read_constant = lambda: UNKNOWN_CONSTANT
        found = read()
        self.read_constant = lambda: found
        return found


@dataclass(slots=True, eq=False)
class MethodSymbol:
    """A method or a constructor. An implicit one, such as an enum's `values`, has no `declaration`."""

    name: str
    owner: ClassSymbol
    parameters: tuple[Type, ...] = ()
    result: Type = UNKNOWN
    parameter_names: tuple[str, ...] = ()
    type_parameters: tuple[TypeVariable, ...] = ()
    throws: tuple[Type, ...] = ()
    declaration: Declaration | None = None
    access: Visibility = "public"
    is_static: bool = False
    is_abstract: bool = False
    is_final: bool = False
    is_varargs: bool = False
    # Only an older JDK has it, so it may be called or overridden, but nothing may be demanded for its sake.
    is_removed: bool = False
    origin: Origin | None = None

    @property
    def is_constructor(self) -> bool:
        return self.name == CONSTRUCTOR

    def takes(self, count: int) -> bool:
        return count >= len(self.parameters) - 1 if self.is_varargs else count == len(self.parameters)


class ClassSymbol:  # No `ABC`, which makes each `isinstance` ten times as slow.
    """A class, whose parts are read on first need. `name` is qualified, unless it is local or anonymous."""

    name: str
    package: str
    kind: ClassKind
    table: Classes
    access: Visibility
    is_abstract: bool
    is_final: bool
    # Whether it is a member class whose instances have an enclosing instance.
    is_inner: bool
    # Whether it may have members that cannot be seen.
    is_open: bool
    declaration: Declaration | None = None
    origin: Origin | None = None
    # A Maven coordinate, `jdk/MODULE` or `android`. Empty for a class from source.
    library: str = ""
    _ancestors: tuple[dict[ClassSymbol, ClassType], bool] | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    @abstractmethod
    def outer(self) -> ClassSymbol | None:
        """The class around a member, local or anonymous class."""

    @property
    @abstractmethod
    def type_parameters(self) -> tuple[TypeVariable, ...]: ...

    @property
    @abstractmethod
    def supertypes(self) -> tuple[Type, ...]:
        """The direct ones. The superclass is first, and is `Object` for an interface."""

    @property
    @abstractmethod
    def components(self) -> Sequence[VariableSymbol]:
        """A record's."""

    @abstractmethod
    def member_names(self) -> Collection[str]:
        """Those of its own fields and methods."""

    @abstractmethod
    def member_class_names(self) -> Collection[str]: ...

    @abstractmethod
    def field(self, name: str) -> VariableSymbol | None: ...

    @abstractmethod
    def methods(self, name: str) -> Sequence[MethodSymbol]: ...

    @abstractmethod
    def member_class(self, name: str) -> ClassSymbol | None: ...

    def member_classes(self) -> list[ClassSymbol]:
        return [one for name in self.member_class_names() if (one := self.member_class(name))]

    @property
    def simple_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def short_name(self) -> str:
        """Without the package, such as `Map.Entry`."""
        return self.name.removeprefix(f"{self.package}.")

    @property
    def is_interface(self) -> bool:
        return self.kind in ("interface", "annotation")

    @property
    def outermost(self) -> ClassSymbol:
        return self.outer.outermost if self.outer else self

    @cached_property
    def type(self) -> ClassType:
        """The type of `this`."""
        outer = self.outer.type if self.is_inner and self.outer else None
        return ClassType(
            self, self.type_parameters, outer if outer and (outer.arguments or outer.outer) else None
        )

    @cached_property
    def abstract_names(self) -> list[str]:
        """Those of its own abstract methods."""
        return [name for name in self.member_names() if any(one.is_abstract for one in self.methods(name))]

    def enum_constants(self) -> list[VariableSymbol]:
        fields = filter(None, map(self.field, self.member_names()))
        return [field for field in fields if field.kind == "enum constant"]

    @property
    def ancestors(self) -> dict[ClassSymbol, ClassType]:
        """Itself and all its known supertypes, classes first, in terms of its own type parameters."""
        return (self._ancestors or self._read_ancestors())[0]

    @property
    def is_complete(self) -> bool:
        """Whether all its supertypes and members are known, so that one which is not found does not exist."""
        return (self._ancestors or self._read_ancestors())[1]

    def _read_ancestors(self) -> tuple[dict[ClassSymbol, ClassType], bool]:
        key = get_ident(), self
        # This is what a class that inherits from itself gets to see.
        if key in _ANCESTORS_SO_FAR:
            return _ANCESTORS_SO_FAR[key], False
        found = _ANCESTORS_SO_FAR[key] = {self: self.type}
        try:
            is_complete = self._add_ancestors(found)
        finally:
            del _ANCESTORS_SO_FAR[key]
        ordered = sorted(found.items(), key=lambda item: item[0].is_interface and item[0] is not self)
        result = dict(ordered), is_complete
        # While some class's supertypes are being read, what depends on them is not final.
        self._ancestors = None if self.table.reading_supertypes else result
        return result

    def _add_ancestors(self, found: dict[ClassSymbol, ClassType]) -> bool:
        is_complete = not self.is_open
        for parent in self.supertypes:
            if not isinstance(parent, ClassType):
                is_complete = False
                continue
            bindings = bindings_of(parent)
            for symbol, inherited in list(parent.symbol.ancestors.items()):
                if symbol not in found:
                    seen = erasure(inherited) if parent.is_raw else substitute(inherited, bindings)
                    assert isinstance(seen, ClassType)
                    found[symbol] = seen
            is_complete &= parent.symbol.is_complete
        return is_complete


# By thread, since threads share the symbols of libraries.
_ANCESTORS_SO_FAR: dict[tuple[int, ClassSymbol], dict[ClassSymbol, ClassType]] = {}


@dataclass(slots=True, unsafe_hash=True)
class PackageSymbol:
    name: str


Symbol = ClassSymbol | MethodSymbol | VariableSymbol | TypeVariable | PackageSymbol
# A class; an `UnknownType` for one that exists but cannot be seen; or None.
Located = ClassSymbol | UnknownType | None


class Classes(ABC):
    """How symbols and scopes find classes by name. `ClassTable` says what each method means."""

    index: Index
    project: Project | None
    exact: bool
    # Whether it holds only libraries, and serves many texts.
    is_shared = False
    # How many classes are in the middle of reading their supertypes.
    reading_supertypes: int
    # What has been worked out from the classes, by the function that did so and its arguments.
    memo: dict[tuple[Callable[..., object], object, object], Any]

    @abstractmethod
    def get(self, name: str) -> ClassSymbol | None: ...

    @abstractmethod
    def top_level(self, package: str, simple: str) -> Located: ...

    @abstractmethod
    def library_class(self, name: str) -> ClassSymbol | None: ...

    @abstractmethod
    def library_classes_in(self, container: str) -> list[str]: ...

    @abstractmethod
    def has_package(self, package: str) -> bool: ...

    @abstractmethod
    def is_whole(self, package: str) -> bool: ...

    @abstractmethod
    def lacks(self, package: str, simple: str, way: Way = "qualified") -> bool: ...

    def type(self, name: str, *arguments: Type) -> Type:
        symbol = self.get(name)
        return ClassType(symbol, arguments) if symbol else UnknownType(name, arguments)

    @cached_property
    def object(self) -> Type:
        return self.type("java.lang.Object")

    @cached_property
    def string(self) -> Type:
        return self.type("java.lang.String")
