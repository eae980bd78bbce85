"""A class as Lombok sees it, before any type is known: its marks, its fields and its settings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from lenient_core.semantics.lombok.config import Config, config_of
from lenient_core.semantics.lombok.marks import Marks, marks_on
from lenient_core.semantics.scopes import ClassScope, Scope
from lenient_core.semantics.types import (
    Bindings,
    ClassSymbol,
    MethodSymbol,
    Origin,
    Type,
    TypeVariable,
    VariableSymbol,
    substitute,
)
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

Generated = MethodSymbol | VariableSymbol


class WrittenClass(Protocol):
    """What is needed of the binder's class."""

    node: ast.Body
    scope: ClassScope

    @property
    def declarations(self) -> Mapping[str, Sequence[ast.Named]]: ...

    @property
    def component_nodes(self) -> Sequence[ast.Parameter]: ...

    def field_symbol(self, node: ast.Named) -> VariableSymbol: ...

    def signature(self, node: ast.MethodDeclaration) -> tuple[MethodSymbol, Scope]: ...

    def written_type(self, node: ast.Ast) -> Type: ...


class Property(NamedTuple):
    """A field, or a parameter that a builder sets. `whole` is the declaration that has its annotations."""

    symbol: VariableSymbol
    whole: ast.Modified
    marks: Marks
    has_value: bool = False

    @property
    def is_state(self) -> bool:
        """Whether an annotation on its class applies to it."""
        return not self.symbol.is_static and not self.symbol.name.startswith("$")

    @property
    def is_fixed(self) -> bool:
        """Whether not even a constructor can set it."""
        return self.symbol.is_final and self.has_value

    def origin(self, name_for: Callable[[str], str] | None) -> Origin | None:
        return self.symbol.declaration and Origin(self.symbol.declaration, name_for)


class MarkedClass:
    def __init__(self, written: WrittenClass) -> None:
        self.written = written
        self.symbol = written.scope.symbol
        self.unit = written.scope.file
        self.table = self.unit.table
        self.marks = marks_on(written.node, self.unit)

    @cached_property
    def member_marks(self) -> dict[ast.Ast, Marks]:
        """Those of the fields and methods that have any."""
        members = (*self.written.component_nodes, *self.written.node.members)
        return {
            one: marks
            for one in members
            if not isinstance(one, ast.ClassDeclaration) and (marks := marks_on(one, self.unit))
        }

    @cached_property
    def config(self) -> Config:
        path, project = self.unit.path, self.table.project
        return config_of(path.parent, project.files) if path and project else Config()

    @property
    def origin(self) -> Origin | None:
        """That of a member which is made for the class as a whole."""
        return self.symbol.declaration and Origin(self.symbol.declaration)

    def has(self, *names: str) -> bool:
        return any(name in self.marks for name in names)

    @cached_property
    def fields(self) -> list[Property]:
        written = self.written
        found = [
            Property(written.field_symbol(one), one, self.member_marks.get(one, {}))
            for one in written.component_nodes
        ]
        for whole in written.node.members:
            if isinstance(whole, ast.FieldDeclaration):
                marks = self.member_marks.get(whole, {})
                # A builder takes such a value away from its field.
                keeps_value = "Builder.Default" not in marks
                found += [
                    Property(written.field_symbol(one), whole, marks, keeps_value and bool(one.initializer))
                    for one in whole.declarators
                ]
        return found

    @property
    def settable_fields(self) -> list[Property]:
        """Those that a builder, or a constructor with all arguments, takes."""
        return [one for one in self.fields if one.is_state and not one.is_fixed]

    @cached_property
    def _methods(self) -> dict[str, list[ast.MethodDeclaration]]:
        found: dict[str, list[ast.MethodDeclaration]] = {}
        for name, nodes in self.written.declarations.items():
            for node in nodes:
                if isinstance(node, ast.MethodDeclaration) and "Tolerate" not in self.marks_of(node):
                    found.setdefault(name.lower(), []).append(node)
        return found

    def marks_of(self, member: ast.Ast) -> Marks:
        return self.member_marks.get(member, {})

    def writes(self, name: str, count: int | None = None) -> bool:
        """Whether a written method that takes `count` arguments, whatever their types, is in Lombok's way."""
        nodes = self._methods.get(name.lower(), ())
        return any(count is None or self.written.signature(one)[0].takes(count) for one in nodes)


def copied(
    variables: Sequence[TypeVariable], owner: ClassSymbol | MethodSymbol
) -> tuple[tuple[TypeVariable, ...], Bindings]:
    """New type variables for a static member, which cannot use its class's; and each by its old one."""
    bindings: dict[Type, Type] = {}

    def bound(old: TypeVariable) -> Type:
        return substitute(old.bound, bindings)

    copies = tuple(TypeVariable(one.name, owner, partial(bound, one)) for one in variables)
    bindings.update(zip(variables, copies, strict=True))
    return copies, bindings


def as_static(method: MethodSymbol, variables: Sequence[TypeVariable]) -> MethodSymbol:
    """Makes a new method static, and generic in the `variables` that it mentions."""
    method.is_static = True
    method.type_parameters, bindings = copied(variables, method)
    method.parameters = tuple(substitute(one, bindings) for one in method.parameters)
    method.result = substitute(method.result, bindings)
    return method
