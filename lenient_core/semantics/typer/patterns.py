"""Patterns and `instanceof` (JLS 14.30, 15.20.2)."""

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.conversions import is_castable
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.flow.reachability import has_value
from lenient_core.semantics.scopes import Scope, with_variables
from lenient_core.semantics.subtyping import as_super, is_complete, is_reifiable, is_subtype
from lenient_core.semantics.type_names import is_inferred, read_type, variable_type
from lenient_core.semantics.typer.core import PatternVariables, Typer, expression_rule
from lenient_core.semantics.typer.coverage import component_types
from lenient_core.semantics.types import (
    BOOLEAN,
    UNKNOWN,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    VariableSymbol,
    Wildcard,
    is_known,
    is_object,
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
    elif not is_reifiable(tested) and _says_nothing_of(found, tested):
        typer.breaks(Rule.UNTESTABLE_TYPE, node, tested)


def _says_nothing_of(found: Type, tested: Type) -> bool:
    """Whether a value's type surely does not settle the type arguments that it is tested for."""
    if not is_complete(found) or not is_known(tested) or is_subtype(found, tested) is not NO:
        return False
    if not isinstance(tested, ClassType):
        return isinstance(tested, TypeVariable) or is_object(found)
    if not tested.symbol.is_complete or all(isinstance(one, Wildcard) for one in tested.arguments):
        return False
    views = (as_super(found, one) for one in tested.symbol.ancestors)
    arguments = [one for view in views if view for one in view.arguments]
    return all(isinstance(one, Wildcard) for one in arguments) and isinstance(found, ClassType)


def match(typer: Typer, pattern: ast.Ast, found: Type, scope: Scope) -> list[VariableSymbol]:
    """Types a pattern against a value of type `found`, and gives its variables."""
    if isinstance(pattern, ast.GuardedPattern):
        variables = match(typer, pattern.pattern, found, scope)
        variables = variables + typer.condition(pattern.guard, with_variables(scope, variables)).when_true
        if has_value(pattern.guard, False, typer.facts) is YES:
            typer.breaks(Rule.FALSE_GUARD, pattern.guard)
        return variables
    if isinstance(pattern, ast.RecordPattern):
        record = read_type(pattern.type, scope, typer.facts)
        _check(typer, pattern.type, found, record)
        types, variables = component_types(record, found), []
        if isinstance(record, ClassType) and record.symbol.kind != "record":
            typer.breaks(Rule.NOT_A_RECORD, pattern.type, record.symbol)
        elif (
            isinstance(record, ClassType)
            and len(types) != len(pattern.patterns)
            and not record.symbol.is_open
        ):
            typer.breaks(Rule.COMPONENT_COUNT, pattern, record.symbol, tuple(types))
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
