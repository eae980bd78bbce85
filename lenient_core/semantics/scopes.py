"""Scopes, as immutable chains from a place in the text outwards (JLS 6.3). `lookup` searches them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lenient_core.classpath import signatures
from lenient_core.semantics.imports import Imports
from lenient_core.semantics.types import Classes, ClassSymbol, MethodSymbol, TypeVariable, VariableSymbol
from lenient_core.syntax import ast


@dataclass(frozen=True, slots=True)
class Assumptions:
    """What a caller supposes of the names that are not found. Nothing here can hide a declaration."""

    # A class's qualified name by its simple one, and the class of a static member by the member's name.
    classes: Mapping[str, str] = field(default_factory=dict)
    statics: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, signatures.Signature] = field(default_factory=dict)
    # The type of a field or the result of a method, by the name's node.
    results: Mapping[ast.Name, signatures.Signature] = field(default_factory=dict)


class CompilationUnit:
    """What all the scopes of one text share.

    `classes` are those at its top, and `loose` is the one that holds the members of a snippet or a compact
    source file.
    """

    classes: Mapping[str, ClassSymbol]
    loose: ClassSymbol | None

    def __init__(self, root: ast.Root, path: Path | None, table: Classes) -> None:
        self.root = root
        self.path = path
        self.table = table
        self.assumed = Assumptions()
        self.package = root.package_name
        self.is_compact = not root.is_snippet and any(
            isinstance(one, ast.MethodDeclaration) for one in root.members
        )
        self.imports = Imports(root, self.package, table, is_compact=self.is_compact)


class Scope:
    """`owner` is the innermost class. A plain `Scope` is that of a whole file, with its imports."""

    __slots__ = ("file", "owner", "parent")

    def __init__(self, file: CompilationUnit, parent: Scope | None = None) -> None:
        self.file = file
        self.parent = parent
        self.owner: ClassSymbol | None = parent.owner if parent else None

    def chain(self) -> Iterator[Scope]:
        """This scope and those around it, innermost first."""
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def around(self, name: str = "") -> Iterator[Scope]:
        """The `chain` without its variables, but for the innermost of this name in each `span`.

        So a look-up takes a few steps, however many locals stand before it.
        """
        scope: Scope | None = self
        while scope:
            if type(scope) is VariableScope:
                if name in scope.span:
                    yield scope.span[name]
                scope = scope.beyond
            else:
                yield scope
                scope = scope.parent

    @property
    def member(self) -> MemberScope | None:
        """That of the innermost method, initializer or field."""
        return next((scope for scope in self.around() if isinstance(scope, MemberScope)), None)


class TypeParameterScope(Scope):
    __slots__ = ("variables",)

    def __init__(self, parent: Scope, variables: tuple[TypeVariable, ...]) -> None:
        super().__init__(parent.file, parent)
        self.variables = variables


class ClassScope(Scope):
    """A class's body. From a static class, the instances of those around it are out of reach."""

    __slots__ = ("is_static", "symbol")

    def __init__(self, parent: Scope, symbol: ClassSymbol, *, is_static: bool) -> None:
        super().__init__(parent.file, parent)
        self.owner = self.symbol = symbol
        self.is_static = is_static


class MemberScope(Scope):
    """A method, an initializer or a field's value."""

    __slots__ = ("is_static", "method")

    def __init__(self, parent: Scope, *, is_static: bool, method: MethodSymbol | None = None) -> None:
        super().__init__(parent.file, parent)
        self.is_static = is_static
        self.method = method


class VariableScope(Scope):
    """Its `span` has the variables from itself to `beyond`. Two spans of one length merge into one."""

    __slots__ = ("_length", "beyond", "span", "symbol")

    def __init__(self, parent: Scope, symbol: VariableSymbol) -> None:
        super().__init__(parent.file, parent)
        self.symbol = symbol
        self.span: dict[str, VariableScope] = {symbol.name: self}
        self.beyond: Scope = parent
        self._length: int = 1
        while isinstance(before := self.beyond, VariableScope) and before._length == self._length:
            self.span, self.beyond, self._length = before.span | self.span, before.beyond, 2 * self._length


class LocalClassScope(Scope):
    """The class is set once it is made, since it must be in its own scope."""

    __slots__ = ("symbol",)
    symbol: ClassSymbol


class OpenScope(Scope):
    """After code that could not be read, and may declare anything."""

    __slots__ = ()


def with_variables(scope: Scope, symbols: list[VariableSymbol]) -> Scope:
    for symbol in symbols:
        scope = VariableScope(scope, symbol)
    return scope
