"""What the typer finds out about a text, by the nodes of its tree."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from lenient_core.semantics.members import Method
from lenient_core.semantics.problems import Problem, Role
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import ClassSymbol, Symbol, Type, VariableSymbol
from lenient_core.syntax import ast

# `foreign`: the text says where the name is from, but that cannot be seen. `open`: it was not found, but may
# come from something that cannot be seen. `missing`: it does not exist.
Status = Literal["declaration", "found", "foreign", "open", "missing"]


class Reference(NamedTuple):
    """What one name means. A method's `type` is its result. `receiver` is the type before its `.`.

    A name that is not found may still have a symbol or a type, where the `Assumptions` gave one.
    """

    role: Role
    status: Status
    symbol: Symbol | None
    type: Type
    scope: Scope
    receiver: Type | None = None


@dataclass(slots=True)
class Resolution:
    """What a call or a method reference calls.

    `candidates` are all the overloads, and `methods` those that it may be: one, where that is known.
    `parameters` has the type that each argument is passed as, where there is one method.
    """

    candidates: list[Method]
    methods: list[Method]
    throws: tuple[Type, ...]
    parameters: tuple[Type, ...] = ()


@dataclass(slots=True)
class Facts:
    references: dict[ast.Name, Reference] = field(default_factory=dict)
    # Of expressions and written types.
    types: dict[ast.Ast, Type] = field(default_factory=dict)
    # The type that the context wants of an expression.
    expected: dict[ast.Ast, Type] = field(default_factory=dict)
    calls: dict[ast.Ast, Resolution] = field(default_factory=dict)
    # The method that each lambda or method reference implements.
    functions: dict[ast.Ast, Method] = field(default_factory=dict)
    # The scope before each statement, at each block's `}`, and in each class's body.
    scopes: dict[ast.Ast, Scope] = field(default_factory=dict)
    # The `break` and `continue` statements of each statement that they leave or go on with.
    jumps: dict[ast.Ast, list[ast.Jump]] = field(default_factory=dict)
    # The names through which each variable is assigned or incremented.
    writes: dict[VariableSymbol, list[ast.Name]] = field(default_factory=dict)
    # The uses of local variables from a lambda or a class that does not declare them.
    captures: dict[ast.Name, VariableSymbol] = field(default_factory=dict)
    # The classes that are declared here, and the methods, initializers and lambdas, by their nodes.
    classes: dict[ast.Ast, ClassSymbol] = field(default_factory=dict)
    bodies: dict[ast.Ast, Scope] = field(default_factory=dict)
    # What each `throw`, resource and implicit `super()` throws. Calls have theirs in `calls`.
    throws: dict[ast.Ast, tuple[Type, ...]] = field(default_factory=dict)
    # The annotations in written types, until the typer takes them up.
    type_annotations: dict[ast.Ast, Scope] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def symbol(self, name: ast.Name) -> Symbol | None:
        reference = self.references.get(name)
        return reference.symbol if reference else None

    def add(self, other: Facts) -> None:
        """Takes in the facts of another part of the text."""
        self.problems += other.problems
        for variable, names in other.writes.items():
            self.writes.setdefault(variable, []).extend(names)
        for own, added in zip(_PLAIN_TABLES(self), _PLAIN_TABLES(other), strict=True):
            if added:
                own.update(added)


_PLAIN_TABLES = attrgetter(*(one.name for one in fields(Facts) if one.name not in ("problems", "writes")))
