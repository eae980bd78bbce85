"""Unary and binary operators, and assignment (JLS 15.14 to 15.26)."""

from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import INTEGERS, is_castable, is_opaque, promoted, unboxed
from lenient_core.semantics.scopes import Scope, with_variables
from lenient_core.semantics.subtyping import NUMBERS, is_library_class
from lenient_core.semantics.typer.core import NO_PATTERN_VARIABLES, PatternVariables, Typer, expression_rule
from lenient_core.semantics.types import (
    BOOLEAN,
    DOUBLE,
    NULL,
    UNKNOWN,
    VOID,
    Primitive,
    Type,
    VariableSymbol,
    is_string,
    upper_bound,
)
from lenient_core.syntax import ast

_SHIFTS = ("<<", ">>", ">>>")
_TESTS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")


def result_of(operator: str, left: Type, right: Type) -> Type | None:
    """The type of a binary operation. None where the operands are surely wrong for it."""
    if left is VOID or right is VOID:
        return None
    if operator == "+" and (
        text := next((one for one in map(upper_bound, (left, right)) if is_string(one)), None)
    ):
        return text
    if is_opaque(left) or is_opaque(right):
        if _is_no_operand(operator, left, right) or _is_no_operand(operator, right, left):
            return None
        return _with_unknown_operand(operator, left, right)
    a, b = unboxed(left), unboxed(right)
    if operator in ("==", "!="):
        return BOOLEAN if _are_comparable(left, right) else None
    if operator in ("&&", "||", "&", "|", "^") and a is BOOLEAN and b is BOOLEAN:
        return BOOLEAN
    if operator in (*_SHIFTS, "&", "|", "^"):
        return promoted([a] if operator in _SHIFTS else [a, b]) if a in INTEGERS and b in INTEGERS else None
    number = None if operator in ("&&", "||") else promoted([a, b])
    return BOOLEAN if number and operator in _TESTS else number


def _is_no_operand(operator: str, operand: Type, other: Type) -> bool:
    """An object of a library's class can only be compared with another object, or joined to a string."""
    if not is_library_class(operand):
        return False
    return operator not in ("==", "!=", "+") or isinstance(other, Primitive)


def _with_unknown_operand(operator: str, left: Type, right: Type) -> Type:
    plain = unboxed(left), unboxed(right)
    if operator in _TESTS or (operator in ("&", "|", "^") and BOOLEAN in plain):
        return BOOLEAN
    if operator in _SHIFTS:
        return promoted([left]) or UNKNOWN
    return DOUBLE if DOUBLE in plain and operator != "+" else UNKNOWN


def _are_comparable(left: Type, right: Type) -> bool:
    a, b = unboxed(left), unboxed(right)
    if not isinstance(left, Primitive) and not isinstance(right, Primitive):
        return is_castable(left, right) is not NO
    if isinstance(a, Primitive) and isinstance(b, Primitive):
        return (a in NUMBERS) == (b in NUMBERS)
    return NULL not in (left, right) and max(is_castable(left, right), is_castable(right, left)) is not NO


@expression_rule(ast.InfixExpression)
def _infix(typer: Typer, node: ast.InfixExpression, scope: Scope) -> Type:
    operator = node.operator
    types = (
        _logical(typer, node, scope)
        if operator in ("&&", "||")
        else [typer.expression(one, scope) for one in node.operands]
    )
    found = types[0]
    for at, right in enumerate(types[1:], 1):
        result = result_of(operator, found, right)
        if result is None:
            typer.report(problems.BadOperands(node, operator, (found, right), at))
            return BOOLEAN if operator in _TESTS else UNKNOWN
        found = result
    return found


def _logical(typer: Typer, node: ast.InfixExpression, scope: Scope) -> list[Type]:
    """Each operand sees the pattern variables that the earlier ones have matched."""
    is_and = node.operator == "&&"
    types, matched = [], []
    for operand in node.operands:
        types.append(typer.expression(operand, scope))
        typer.facts.expected[operand] = BOOLEAN
        when_true, when_false = typer.pattern_variables.get(operand, NO_PATTERN_VARIABLES)
        scope = with_variables(scope, when_true if is_and else when_false)
        matched += when_true if is_and else when_false
    if matched:
        typer.pattern_variables[node] = (
            PatternVariables(matched, []) if is_and else PatternVariables([], matched)
        )
    return types


@expression_rule(ast.UnaryExpression)
def _unary(typer: Typer, node: ast.UnaryExpression, scope: Scope) -> Type:
    operator, found = node.operator, typer.expression(node.operand, scope)
    plain = unboxed(found)
    if operator == "!":
        typer.facts.expected[node.operand] = BOOLEAN
        if variables := typer.pattern_variables.get(node.operand):
            typer.pattern_variables[node] = PatternVariables(variables.when_false, variables.when_true)
    allowed = (BOOLEAN,) if operator == "!" else INTEGERS if operator == "~" else NUMBERS
    if plain not in allowed:
        if not is_opaque(found) or is_library_class(found):
            typer.report(problems.BadOperands(node, operator, (found,), 0))
        found = UNKNOWN
    if operator in ("++", "--"):
        _write(typer, node.operand)
        return found
    return BOOLEAN if operator == "!" else promoted([found]) or UNKNOWN


@expression_rule(ast.Assignment)
def _assignment(typer: Typer, node: ast.Assignment, scope: Scope) -> Type:
    target, operator = typer.expression(node.target, scope), node.operator
    if not _write(typer, node.target):
        target = UNKNOWN
    if operator == "=":
        typer.expression(node.expression, scope, target)
        return target
    value = typer.expression(node.expression, scope)
    result = result_of(operator.removesuffix("="), target, value)
    if result is None:
        typer.report(problems.BadOperands(node, operator, (target, value)))
    elif is_castable(result, target) is NO:
        typer.report(problems.IncompatibleTypes(node.expression, result, target))
    return target


def written_name(target: ast.Ast) -> ast.Name | None:
    """The name of the variable that an assignment or an increment changes."""
    target = ast.unparenthesized(target)
    if isinstance(target, ast.QualifiedName | ast.FieldAccess):
        return target.name
    return target if isinstance(target, ast.Name) else None


def _write(typer: Typer, target: ast.Ast) -> bool:
    """Records that a variable changes, and says whether the target is one."""
    if name := written_name(target):
        if isinstance(symbol := typer.facts.symbol(name), VariableSymbol):
            typer.facts.writes.setdefault(symbol, []).append(name)
    elif not isinstance(ast.unparenthesized(target), ast.ArrayAccess | ast.Hole):
        typer.report(problems.NotAVariable(target))
        return False
    return True
