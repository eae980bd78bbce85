"""`if (n = 0)`. Where only the types tell, as in `if (n = m)`, it is left to the compile errors."""

from collections.abc import Iterator

from lenient_core.checks.lints.syntactic.source import RepairedText, change, header_end, indices_of, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

_KEYWORDS = words("if while for")
_ARITHMETIC = words("+ - * / % ~ ++ -- << >> >>>")
_LOGICAL = words("&& ||")
_HAS_CONDITION = ast.IfStatement | ast.WhileStatement | ast.DoStatement | ast.ForStatement


def _suspects(kinds: list[str], _texts: list[str]) -> Iterator[int]:
    """The first `=` of each condition, unless brackets show that it is meant."""
    for keyword in indices_of(_KEYWORDS, kinds):
        start = keyword + 2
        condition = kinds[start : header_end(kinds, keyword)]
        if kinds[keyword] == "for":
            if condition.count(";") != 2:
                continue
            first = condition.index(";") + 1
            start, condition = start + first, condition[first : condition.index(";", first)]
        if "=" in condition:
            before = condition[: condition.index("=")]
            if before.count("(") + before.count("[") == before.count(")") + before.count("]"):
                yield start + len(before)


def assignments_in_conditions(source: RepairedText) -> Iterator[Diagnostic]:
    for token in map(source.token, source.suspects(_suspects)):
        if not token or not isinstance(assignment := token.parent, ast.Assignment):
            continue
        owner = assignment.parent
        is_condition = isinstance(owner, _HAS_CONDITION) and owner.condition is assignment
        if is_condition and (_is_logical(assignment.target) or _is_compared_with(assignment.expression)):
            message = "this `=` assigns; to compare, write `==`"
            yield warning(Code.ASSIGNMENT_IN_CONDITION, message, token, change(token, "=="))


def _is_logical(node: ast.Ast) -> bool:
    return isinstance(node, ast.InfixExpression) and node.operator in _LOGICAL


def _is_compared_with(value: ast.Ast) -> bool:
    """Whether the value is a literal or no boolean, so that no one would store it and then test it."""
    value = ast.unparenthesized(value)
    if isinstance(value, ast.InfixExpression) and _is_logical(value):
        return _is_compared_with(value.operands[0])
    if isinstance(value, ast.InfixExpression | ast.UnaryExpression):
        return value.operator in _ARITHMETIC
    return isinstance(value, ast.Literal) and not value.is_repaired
