"""What names lead to: classes, methods and variables, whether a source file or a library declares them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from lenient_core.classpath.signatures import CONSTRUCTOR, Access
from lenient_core.semantics.types import (
    UNKNOWN,
    ClassType,
    Type,
    TypeVariable,
    bindings_of,
    erasure,
    substitute,
)
from lenient_core.syntax import ast

if TYPE_CHECKING:
    from lenient_core.semantics.table import ClassTable

ClassKind = Literal["class", "interface", "enum", "record", "annotation"]
VariableKind = Literal["field", "enum constant", "local", "parameter", "pattern"]


class Declaration(NamedTuple):
    """Where a symbol is declared. `path` is None in a text that is not saved."""

    path: Path | None
    node: ast.Ast
    name: ast.Name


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
    access: Access = "public"
    is_static: bool = False
    is_final: bool = False
    # Absent where the variable is surely no constant.
    read_constant: Callable[[], Constant | None] | None = None

    def constant(self) -> Constant | None:
        read = self.read_constant
        if read is None:
            return None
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
    access: Access = "public"
    is_static: bool = False
    is_abstract: bool = False
    is_final: bool = False
    is_varargs: bool = False
    # Only an older JDK has it, so it may be called or overridden, but nothing may be demanded for its sake.
    is_removed: bool = False

    @property
    def is_constructor(self) -> bool:
        return self.name == CONSTRUCTOR

    def takes(self, count: int) -> bool:
        return count >= len(self.parameters) - 1 if self.is_varargs else count == len(self.parameters)


class ClassSymbol(ABC):
    """A class, whose parts are read on first need. `name` is qualified, unless it is local or anonymous."""

    name: str
    package: str
    kind: ClassKind
    table: ClassTable
    access: Access
    is_abstract: bool
    is_final: bool
    # Whether it is a member class whose instances have an enclosing instance.
    is_inner: bool
    # Whether it may have members that cannot be seen.
    is_open: bool
    declaration: Declaration | None = None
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
        found: dict[ClassSymbol, ClassType] = {self: self.type}
        # This is what a class that inherits from itself gets to see.
        self._ancestors = found, False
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
        ordered = sorted(found.items(), key=lambda item: item[0].is_interface and item[0] is not self)
        result = dict(ordered), is_complete
        # While some class's supertypes are being read, what depends on them is not final.
        self._ancestors = None if self.table.reading_supertypes else result
        return result


@dataclass(slots=True, unsafe_hash=True)
class PackageSymbol:
    name: str


Symbol = ClassSymbol | MethodSymbol | VariableSymbol | TypeVariable | PackageSymbol
