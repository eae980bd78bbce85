"""Patterns and `instanceof` (JLS 14.30, 15.20.2)."""

from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import is_castable
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.scopes import Scope, with_variables
from lenient_core.semantics.subtyping import as_super, capture
from lenient_core.semantics.type_names import is_inferred, read_type, variable_type
from lenient_core.semantics.typer.core import PatternVariables, Typer, expression_rule
from lenient_core.semantics.types import (
    BOOLEAN,
    UNKNOWN,
    ClassType,
    Primitive,
    Type,
    VariableSymbol,
    bindings_of,
    substitute,
)
from lenient_core.syntax import ast


@expression_rule(ast.InstanceofExpression)
def _instanceof(typer: Typer, node: ast.InstanceofExpression, scope: Scope) -> Type:
    found, tested = typer.expression(node.operand, scope), node.tested
    if isinstance(found, Primitive):
        typer.report(problems.WrongKindOfValue(node.operand, found, "reference"))
        found = UNKNOWN
    if isinstance(tested, ast.Pattern):
        typer.pattern_variables[node] = PatternVariables(match(typer, tested, found, scope), [])
    else:
        _check(typer, tested, found, read_type(tested, scope, typer.facts))
    return BOOLEAN


def _check(typer: Typer, node: ast.Ast, found: Type, tested: Type) -> None:
    if is_castable(found, tested) is NO:
        typer.report(problems.ImpossibleCast(node, found, tested))


def match(typer: Typer, pattern: ast.Ast, found: Type, scope: Scope) -> list[VariableSymbol]:
    """Types a pattern against a value of type `found`, and gives its variables."""
    if isinstance(pattern, ast.GuardedPattern):
        variables = match(typer, pattern.pattern, found, scope)
        return variables + typer.condition(pattern.guard, with_variables(scope, variables)).when_true
    if isinstance(pattern, ast.RecordPattern):
        record = read_type(pattern.type, scope, typer.facts)
        _check(typer, pattern.type, found, record)
        types, variables = _component_types(record, found), []
        for at, inner in enumerate(pattern.patterns):
            type_ = types[at] if len(types) == len(pattern.patterns) else UNKNOWN
            variables += match(typer, inner, type_, with_variables(scope, variables))
        return variables
    if isinstance(pattern, ast.TypePattern) and (variable := pattern.variable):
        typer.annotations(variable, scope)
        type_ = without_captures(found)
        if not is_inferred(variable.type, scope):
            type_ = variable_type(variable, variable, scope, typer.facts)
            _check(typer, variable.type, found, type_)
        return [typer.declare(variable, type_, "pattern", scope)]
    return []


def _component_types(record: Type, found: Type) -> list[Type]:
    if not isinstance(record, ClassType):
        return []
    if record.is_raw:
        unknown = ClassType(record.symbol, (UNKNOWN,) * len(record.symbol.type_parameters))
        seen = as_super(found, record.symbol)
        record = seen if seen and not seen.is_raw else unknown
    captured = capture(record)
    assert isinstance(captured, ClassType)
    return [substitute(one.type, bindings_of(captured)) for one in record.symbol.components]
