"""Switch statements and expressions (JLS 14.11, 15.28)."""

from collections.abc import Hashable
from itertools import takewhile

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.conversions import is_opaque
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.flow.reachability import switch_expression_problems
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.members import find_field
from lenient_core.semantics.scopes import OpenScope, Scope, VariableScope, with_variables
from lenient_core.semantics.typer.branches import Branches
from lenient_core.semantics.typer.cases import check_cases, enum_of, takes_constants
from lenient_core.semantics.typer.core import Poly, Typer, expression_rule, statement_rule
from lenient_core.semantics.typer.names import unknown_member
from lenient_core.semantics.typer.patterns import match
from lenient_core.semantics.types import (
    BOOLEAN,
    DOUBLE,
    FLOAT,
    LONG,
    UNKNOWN,
    VOID,
    Primitive,
    Type,
    VariableSymbol,
)
from lenient_core.syntax import ast


@statement_rule(ast.SwitchStatement)
def _switch_statement(typer: Typer, node: ast.SwitchStatement, scope: Scope) -> Scope:
    _switch(typer, node, scope)
    return scope


@expression_rule(ast.SwitchExpression)
def _switch_expression(typer: Typer, node: ast.SwitchExpression, scope: Scope) -> Poly:
    outer, typer.yields = typer.yields, []
    _switch(typer, node, scope)
    branches, typer.yields = typer.yields, outer
    if not node.is_repaired:
        typer.facts.problems += switch_expression_problems(node, typer.facts)
        if not branches and not any(node.descendants(ast.Hole)):
            typer.breaks(Rule.NO_RESULTS, node.first_part)
    return Branches(typer, node, branches)


@statement_rule(ast.YieldStatement)
def _yield(typer: Typer, node: ast.YieldStatement, scope: Scope) -> Scope:
    if node.enclosing(ast.SwitchExpression):
        operand = typer.operand(node.expression, scope)
        typer.yields.append((node.expression, operand))
    else:
        typer.expression(node.expression, scope, UNKNOWN)
        typer.breaks(Rule.YIELD_OUTSIDE, node.first_part)
    return scope


@statement_rule(ast.SwitchCase)
def _lone_case(typer: Typer, node: ast.SwitchCase, scope: Scope) -> Scope:
    """A snippet may begin inside a switch."""
    return _case(typer, node, UNKNOWN, scope, {})


def _switch(typer: Typer, node: ast.Switch, outer: Scope) -> None:
    selector = typer.expression(node.selector, outer)
    if selector in (LONG, FLOAT, DOUBLE, BOOLEAN, VOID):
        typer.report(problems.WrongKindOfValue(node.selector, selector, "selector"))
        selector = UNKNOWN
    covered: dict[Hashable, ast.Ast] = {}
    scope = outer = OpenScope(outer.file, outer) if node.skipped else outer
    for item in node.items:
        if isinstance(item, ast.SwitchCase):
            # Locals stay in scope in the later cases, and pattern variables do not.
            added = takewhile(lambda one: one is not outer, scope.chain())
            variables = [
                one.symbol for one in added if isinstance(one, VariableScope) and one.symbol.kind == "local"
            ]
            scope = _case(typer, item, selector, with_variables(outer, variables[::-1]), covered)
        else:
            scope = typer.statement(item, scope)
    defaults = [case.first_part for case in node.cases if case.is_default]
    for default in defaults[1:]:
        typer.report(problems.DeclaredTwice(default, defaults[0]))
    check_cases(typer, node, selector, covered)


def _case(
    typer: Typer, node: ast.SwitchCase, selector: Type, scope: Scope, covered: dict[Hashable, ast.Ast]
) -> Scope:
    typer.facts.scopes[node] = scope
    for label in node.labels:
        if isinstance(label, ast.Pattern):
            scope = with_variables(scope, match(typer, label, selector, scope))
            continue
        value = _constant_label(typer, label, selector, scope)
        typer.facts.expected[label] = selector
        if value is not None and value in covered:
            typer.report(problems.DeclaredTwice(label, covered[value]))
        covered.setdefault(value, label)
    return scope


def _constant_label(typer: Typer, label: ast.Ast, selector: Type, scope: Scope) -> Hashable:
    if isinstance(label, ast.Name) and (enum_of(selector) or is_opaque(selector)):
        if field := find_field(selector, label.value):
            typer.facts.references[label] = Reference(
                "variable", "found", field.symbol, field.type, scope, selector
            )
            typer.facts.types[label] = field.type
            return field.symbol
        if enum_of(selector) or not find_variable(label.value, scope).field:
            unknown_member(typer, label, "variable", selector, scope)
            return None
    if label.value == "null":
        if isinstance(selector, Primitive):
            typer.breaks(Rule.NULL_FOR_PRIMITIVE, label, selector)
        return (label.value,)
    reported = len(typer.facts.problems)
    typer.expression(label, scope, selector if takes_constants(selector) or enum_of(selector) else None)
    if isinstance(label, ast.QualifiedName) and not takes_constants(selector):
        symbol = typer.facts.symbol(label.name)
        return symbol if isinstance(symbol, VariableSymbol) else None
    constant = constant_in(label, typer.facts)
    if isinstance(label, ast.Literal) and not (
        takes_constants(selector) or enum_of(selector) or is_opaque(selector)
    ):
        typer.breaks(Rule.CONSTANT_FOR_OBJECT, label, selector)
        return None
    if constant is None and takes_constants(selector) and len(typer.facts.problems) == reported:
        typer.report(problems.NotConstant(label))
    return constant and constant.value
