"""The typer's state, and the two steps in which it types an expression.

`operand` reads an expression without its context. That gives a type, or a `Poly` where the type depends on
the context. `deliver` then sends it to the place that it goes to. So nothing is ever typed twice.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, Answer
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.conversions import constant_fits, is_assignable, may_narrow
from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.scopes import MemberScope, Scope, VariableScope
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.typer.inference import Solver, is_proper
from lenient_core.semantics.types import (
    BOOLEAN,
    UNKNOWN,
    Classes,
    Declaration,
    Type,
    VariableKind,
    VariableSymbol,
    is_captured,
)
from lenient_core.syntax import ast

A = TypeVar("A", bound=ast.Ast)
_DESTINATIONS = (ast.Call, ast.LambdaExpression, ast.Body)


class Poly:
    """An expression that waits for its target type."""

    @property
    def rough_type(self) -> Type:
        """What is known of its type without a target."""
        return UNKNOWN

    def fits(self, target: Type, *, boxing: bool) -> Answer:
        """Whether it could be passed as this type, which has no placeholders."""
        return fits(self.rough_type, target, boxing=boxing)

    @property
    def is_judged_by_shape(self) -> bool:
        """Whether it is a function whose body has no say in which overload is called (JLS 15.12.2.2)."""
        return False

    @abstractmethod
    def deliver(self, target: Type | None, inference: Solver) -> None:
        """Called once. Its type is recorded when `inference` is solved."""


Operand = Type | Poly


def fits(operand: Operand, target: Type, *, boxing: bool) -> Answer:
    if isinstance(operand, Poly):
        return operand.fits(target, boxing=boxing)
    return is_assignable(operand, target) if boxing else is_subtype(operand, target)


def rough_type(operand: Operand) -> Type:
    return operand.rough_type if isinstance(operand, Poly) else operand


def _as_passed(node: ast.Ast, found: Type) -> Type:
    """javac infers from the bound of an argument with a captured type, but not so for a lambda's result."""
    if is_captured(found):
        place = next(one for one in node.ancestors() if isinstance(one, _DESTINATIONS))
        while is_captured(found) and isinstance(place, ast.Call):
            found = found.bound
    return found


class Results(NamedTuple):
    """Where `return` sends its value. A lambda's may add to the `inference` of the call around it."""

    target: Type
    inference: Solver | None = None


class PatternVariables(NamedTuple):
    when_true: list[VariableSymbol]
    when_false: list[VariableSymbol]


NO_PATTERN_VARIABLES = PatternVariables([], [])
ExpressionRule = Callable[["Typer", A, Scope], Operand]
# It gives the scope after the statement.
StatementRule = Callable[["Typer", A, Scope], Scope]
_EXPRESSION_RULES: dict[type[ast.Ast], ExpressionRule[Any]] = {}
_STATEMENT_RULES: dict[type[ast.Ast], StatementRule[Any]] = {}


def expression_rule(view_class: type[A]) -> Callable[[ExpressionRule[A]], ExpressionRule[A]]:
    return lambda rule: _EXPRESSION_RULES.setdefault(view_class, rule)


def statement_rule(view_class: type[A]) -> Callable[[StatementRule[A]], StatementRule[A]]:
    return lambda rule: _STATEMENT_RULES.setdefault(view_class, rule)


class Typer:
    """It gives no facts of the statements that are `passed_over`."""

    def __init__(
        self, table: Classes, checkpoint: Callable[[], None], passed_over: Container[ast.Ast] = ()
    ) -> None:
        self.table = table
        self.passed_over = passed_over
        self.checkpoint = checkpoint
        self.facts = Facts()
        self.results = Results(UNKNOWN)
        # The values that the innermost switch expression gives.
        self.yields: list[tuple[ast.Ast, Operand]] = []
        # The innermost lambda or local class.
        self.closure: ast.Ast | None = None
        self.pattern_variables: dict[ast.Ast, PatternVariables] = {}

    def report(self, problem: problems.Problem) -> None:
        self.facts.problems.append(problem)

    def breaks(self, rule: Rule, node: ast.Ast, *topics: problems.Topic) -> None:
        self.report(problems.BrokenRule(node, rule, topics))

    def operand(self, node: ast.Ast, scope: Scope) -> Operand:
        rule = _EXPRESSION_RULES.get(type(node))
        found = rule(self, node, scope) if rule else UNKNOWN
        if isinstance(found, Type):
            self.facts.types[node] = found
        return found

    def deliver(self, node: ast.Ast, operand: Operand, target: Type | None, inference: Solver | None) -> None:
        """Without an `inference` to join, the expression is solved at once."""
        if isinstance(operand, Poly):
            own = inference or Solver(self.table)
            operand.deliver(target, own)
            if inference is None:
                own.solve()
        if target is None:
            return
        if inference is None or is_proper(target):
            self.facts.expected[node] = target
            if isinstance(operand, Type):
                self.check(node, operand, target)
            return
        if isinstance(operand, Type):
            inference.compatible(_as_passed(node, operand), target)
            conflict = inference.take_conflict()
            if conflict and not may_narrow(operand, conflict.needed):
                self.report(problems.Uninferable(node, operand, *conflict))
        inference.afterwards.append(
            lambda solved: self.facts.expected.update({node: solved.resolved(target)})
        )

    def check(self, node: ast.Ast, found: Type, target: Type) -> None:
        """Reports a value that cannot be assigned to its target."""
        if is_assignable(found, target) is not NO:
            return
        if not may_narrow(found, target) or constant_fits(constant_in(node, self.facts), target) is NO:
            self.report(problems.IncompatibleTypes(node, found, target))

    def expression(self, node: ast.Ast, scope: Scope, target: Type | None = None) -> Type:
        operand = self.operand(node, scope)
        if target is not None or isinstance(operand, Poly):
            self.deliver(node, operand, target, None)
        return self.facts.types.get(node, UNKNOWN)

    def condition(self, node: ast.Ast, scope: Scope) -> PatternVariables:
        self.expression(node, scope, BOOLEAN)
        return self.pattern_variables.get(node, NO_PATTERN_VARIABLES)

    def statement(self, node: ast.Ast, scope: Scope) -> Scope:
        """Types a statement or a member, and gives the scope after it."""
        self.facts.scopes[node] = scope
        if rule := _STATEMENT_RULES.get(type(node)):
            scope = rule(self, node, scope)
        else:
            # A snippet may hold a bare expression.
            self.expression(node, scope)
        if self.facts.type_annotations:
            self.type_annotations()
        return scope

    def type_annotations(self) -> None:
        """Types those in the types that have been read, which reading alone cannot do."""
        waiting = self.facts.type_annotations
        while waiting:
            annotation = next(iter(waiting))
            scope = waiting.pop(annotation)
            if annotation not in self.facts.types:
                self.expression(annotation, scope)

    def annotations(self, node: ast.Annotated, scope: Scope) -> None:
        for annotation in node.annotations:
            self.expression(annotation, scope)

    def declare(self, node: ast.Named, type_: Type, kind: VariableKind, scope: Scope) -> VariableSymbol:
        """Makes the symbol of a local variable. The caller puts it in scope."""
        name, whole = node.name, node if isinstance(node, ast.Modified) else node.parent
        is_final = isinstance(whole, ast.Modified) and "final" in whole.modifiers
        symbol = VariableSymbol(
            name.value, type_, kind, Declaration(scope.file.path, node, name), is_final=is_final
        )
        self.facts.references[name] = Reference("variable", "declaration", symbol, type_, scope)
        for outer in scope.around(name.value) if name.value != "_" and not name.is_invented else ():
            if type(outer) is MemberScope:
                break
            if type(outer) is VariableScope and outer.symbol.name == name.value and outer.symbol.declaration:
                self.report(problems.DeclaredTwice(name, outer.symbol.declaration.name))
                break
        return symbol

    @contextmanager
    def body(self, results: Results, closure: ast.Ast | None = None) -> Iterator[None]:
        """For typing the body of a method, a lambda or a local class."""
        outer = self.results, self.closure
        self.results, self.closure = results, closure or self.closure
        yield
        self.results, self.closure = outer
