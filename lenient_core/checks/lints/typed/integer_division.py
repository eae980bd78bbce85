"""`double mean = total / count;` on integers."""

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import DOUBLE, FLOAT, INT, LONG, MethodSymbol, Primitive, Type
from lenient_core.syntax import ast

# Given a whole number, these have nothing to round.
_ROUNDING = ("ceil", "rint", "round")


def integer_division(_: Subject, facts: Facts, node: ast.InfixExpression) -> Finding | None:
    if node.operator != "/" or facts.types.get(node) not in (INT, LONG):
        return None
    dividend, divisor = (_value(one, facts) for one in (node.operands[0], node.operands[-1]))
    is_constant = dividend is not None and divisor is not None
    if divisor in (0, 1) or (dividend is not None and divisor and dividend % divisor == 0):
        return None
    wanted = _decimal_use(node, facts, is_constant=is_constant)
    if not isinstance(wanted, Primitive) or (not is_constant and _is_a_midpoint(node, divisor)):
        return None
    first = node.tokens()[0]
    is_number = first.value.isdecimal() and first.value[0] != "0" and wanted is DOUBLE
    edit = edits.after(first, ".0") if is_number else edits.before(node, f"({wanted.name}) ")
    message = f"dividing two integers drops the fraction, before the result becomes a `{wanted.name}`"
    fix = Suggestion(f"Divide as `{wanted.name}`", [edit], is_doubtful=True)
    return Finding(Code.INTEGER_DIVISION, message, [fix], node.operator_tokens[0])


def _value(node: ast.Ast, facts: Facts) -> int | None:
    constant = constant_in(node, facts)
    return constant.value if constant and isinstance(constant.value, int) else None


def _decimal_use(division: ast.Ast, facts: Facts, *, is_constant: bool) -> Type | None:
    """The type that the quotient at once becomes. In a longer formula, only `5 / 9` is surely not meant."""
    node = division
    while isinstance(node.parent, ast.ParenthesizedExpression):
        node = node.parent
    parent, found = node.parent, None
    if isinstance(parent, ast.Declarator | ast.Assignment | ast.ReturnStatement):
        found = facts.expected.get(node)
    elif isinstance(parent, ast.CastExpression):
        found = facts.types.get(parent)
    elif isinstance(parent, ast.MethodInvocation):
        method = facts.symbol(parent.name)
        is_of_math = isinstance(method, MethodSymbol) and method.owner.name == "java.lang.Math"
        found = (
            DOUBLE
            if is_of_math
            and (is_constant or parent.name.value in _ROUNDING)
            and facts.expected.get(node) in (DOUBLE, FLOAT)
            else None
        )
    elif isinstance(parent, ast.InfixExpression) and parent.operator == "*":
        is_percentage = any(_value(one, facts) == 100 for one in parent.operands)
        if is_constant or is_percentage:
            found = facts.types.get(parent)
            found = (
                found if found in (DOUBLE, FLOAT) else _decimal_use(parent, facts, is_constant=is_constant)
            )
    return found if found in (DOUBLE, FLOAT) else None


def _is_a_midpoint(node: ast.InfixExpression, divisor: int | None) -> bool:
    """`width / 2` is a pixel, where `(a + b) / 2` is a mean."""
    dividend = ast.unparenthesized(node.operands[0])
    return divisor == 2 and not (isinstance(dividend, ast.InfixExpression) and dividend.operator == "+")
