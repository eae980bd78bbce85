"""An operator that does not work on the types of its operands."""

from collections.abc import Iterator
from itertools import pairwise

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import mismatch_evidence, with_evidence
from lenient_core.checks.types.conversions import conversions, respellings
from lenient_core.checks.types.expressions import a_value, last_name, named, suffixed
from lenient_core.checks.types.incompatible import returns_nothing
from lenient_core.checks.types.retyping import retyped_source
from lenient_core.checks.types.substitutes import getters, other_names
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import YES
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.problems import BadOperands
from lenient_core.semantics.subtyping import NUMBERS, inherits
from lenient_core.semantics.types import BOOLEAN, CHAR, INT, NULL, VOID, Type, is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_ORDER = ("<", ">", "<=", ">=")
_EQUALITY = ("==", "!=")
_COMPARISONS = (*_ORDER, *_EQUALITY)
_LOGICAL = ("&&", "||", "&", "|")


def _comparison(node: ast.Ast) -> ast.InfixExpression | None:
    return node if isinstance(node, ast.InfixExpression) and node.operator in _COMPARISONS else None


@check(BadOperands, when=lambda problem: len(problem.types) == 1)
def bad_operand(subject: Subject, problem: BadOperands) -> Finding:
    node, (found,) = problem.node, problem.types
    assert isinstance(node, ast.UnaryExpression)
    needed = {"!": "`true` or `false`", "~": "a whole number"}.get(problem.operator, "a number")
    fact = returns_nothing(node.operand) if found is VOID else f"{named(node.operand)} is {a_value(found)}"
    message = f"`{problem.operator}` needs {needed}, but {fact}"
    return Finding(Code.BAD_OPERANDS, message, _unary_suggestions(subject, node, found))


def _unary_suggestions(subject: Subject, node: ast.UnaryExpression, found: Type) -> Iterator[Suggestion]:
    parent, operand = node.parent, node.operand
    if node.operator != "!":
        yield from other_names(subject, operand, INT)
        yield from retyped_source(subject, operand, INT)
        return
    if (
        parent
        and parent.first_part is node
        and (_comparison(parent) or isinstance(parent, ast.InstanceofExpression))
    ):
        yield Suggestion("Negate the whole test", [edits.before(operand, "("), edits.after(parent, ")")])
    nothing = "0" if unboxed(found) in NUMBERS else "null"
    changes = [Edit(node.start, operand.start, ""), edits.after(operand, f" == {nothing}")]
    yield Suggestion(f"Compare with `== {nothing}`", changes, way="compare with nothing")
    yield from other_names(subject, operand, BOOLEAN)


@check(BadOperands)
def bad_operands(subject: Subject, problem: BadOperands) -> Finding:
    node, operator, (left, right) = problem.node, problem.operator, problem.types
    assert isinstance(node, ast.Operation)
    first, second = node.operands[problem.at - 1 : problem.at + 1]
    if VOID in problem.types:
        message = f"`{operator}` needs two values, but {returns_nothing(first if left is VOID else second)}"
    elif _is_chain(problem):
        message = "comparisons cannot be chained: write two, and join them with `&&`"
    elif operator in ("&&", "||"):
        wrong, found = (second, right) if unboxed(left) is BOOLEAN else (first, left)
        message = (
            f"each side of `{operator}` must be a whole condition, but {named(wrong)} is {a_value(found)}"
        )
    else:
        verb = "compare" if operator in _COMPARISONS else "be used on"
        joint = "with" if operator in _COMPARISONS else "and"
        message = f"`{operator}` cannot {verb} {a_value(left)} {joint} {a_value(right)}"
    return Finding(Code.BAD_OPERANDS, message, _suggestions(subject, problem, node))


def _is_chain(problem: BadOperands) -> bool:
    node = _comparison(problem.node)
    return bool(node and problem.types[0] is BOOLEAN and (problem.at > 1 or _comparison(node.operands[0])))


def _suggestions(subject: Subject, problem: BadOperands, node: ast.Operation) -> Iterator[Suggestion]:
    operator, (left, right) = problem.operator, problem.types
    first, second = node.operands[problem.at - 1 : problem.at + 1]
    if _is_chain(problem):
        middle = inner.operands[-1] if problem.at == 1 and (inner := _comparison(first)) else first
        yield Suggestion("Join two comparisons with `&&`", [edits.after(middle, f" && {middle.source}")])
        return
    if operator in _LOGICAL:
        yield from _whole_conditions(subject, node)
    if operator in (*_LOGICAL, "^") and (test := _comparison(second)) and left in NUMBERS:
        yield Suggestion(
            f"Compute `{operator}` first", [edits.before(node, "("), edits.after(test.operands[0], ")")]
        )
    if operator == "^":
        yield _powers(node)
        return
    yield from _sum_in_text(node, problem)
    if operator in _ORDER and inherits(left, "java.lang.Comparable") is YES and right not in NUMBERS:
        rest = [*suffixed(first, ".compareTo("), Edit(first.end, second.start, "")]
        yield Suggestion("Use `compareTo`", [*rest, edits.after(second, f") {operator} 0")])
    if operator == "*" and is_string(left) and right is INT:
        rest = [*suffixed(first, ".repeat("), Edit(first.end, second.start, "")]
        yield Suggestion("Use `repeat`", [*rest, edits.after(second, ")")])
    if operator in _EQUALITY and is_string(left) and right is CHAR and isinstance(second, ast.Literal):
        yield from _equals(first, second, operator)
    yield from _other_operands(subject, problem, node)


def _powers(node: ast.Operation) -> Suggestion:
    """Java's `^` binds loosely, but its author meant it to take only the two values beside it."""
    changes = []
    for base, exponent in pairwise(node.operands):
        while isinstance(base, ast.InfixExpression) or (
            isinstance(base, ast.UnaryExpression) and base.operator == "-"
        ):
            base = base.last_part
        while isinstance(exponent, ast.InfixExpression):
            exponent = exponent.first_part
        between = Edit(base.end, exponent.start, ", ")
        changes += [edits.before(base, "Math.pow("), between, edits.after(exponent, ")")]
    return Suggestion("Use `Math.pow`", changes)


def _whole_conditions(subject: Subject, node: ast.Operation) -> Iterator[Suggestion]:
    """`n == 1 || 2 || 3` leaves out `n ==`, and `s.equals("a") || "b"` the call."""
    changes, model = [], None
    for operand in node.operands:
        if unboxed(subject.type_of(operand)) is BOOLEAN:
            model = ast.unparenthesized(operand)
        elif model and (test := _comparison(model)):
            changes.append(edits.before(operand, subject.text[test.start : test.operands[-1].start]))
        elif model and (calls := [one for one in model.descendants(ast.MethodInvocation) if one.arguments]):
            changes += edits.wrap(operand, subject.text[model.start : calls[0].arguments[0].start], ")")
    if changes:
        yield Suggestion("Write each condition in full", changes)


def _sum_in_text(node: ast.Operation, problem: BadOperands) -> Iterator[Suggestion]:
    """In `"left: " + a - b` the text is joined before the numbers are computed."""
    text = node.operands[0]
    if isinstance(text, ast.InfixExpression) and text.operator == "+" and is_string(problem.types[0]):
        last = node.operands[-1]
        if isinstance(last, ast.InfixExpression) and last.operator == "+":
            last = last.operands[0]
        changes = [edits.before(text.operands[-1], "("), edits.after(last, ")")]
        yield Suggestion(f"Compute `{problem.operator}` first", changes)


def _equals(text: ast.Ast, letter: ast.Ast, operator: str) -> Iterator[Suggestion]:
    """Only changing the quotes would compile, and compare the strings by identity."""
    call = Edit(text.end, letter.end, f'.equals("{letter.value[1:-1]}")')
    if last_name(text):
        yield Suggestion("Use `equals`", [edits.before(text, "!"), call] if operator == "!=" else [call])


def _other_operands(subject: Subject, problem: BadOperands, node: ast.Operation) -> Iterator[Suggestion]:
    operator, (left, right) = problem.operator, problem.types
    first, second = node.operands[problem.at - 1 : problem.at + 1]
    sides = [(second, right, left)]
    if problem.at == 1 and isinstance(node, ast.InfixExpression):
        sides.append((first, left, right))
    if operator in ("&&", "||"):
        sides = [(one, found, BOOLEAN) for one, found, _ in sides if unboxed(found) is not BOOLEAN]
    elif operator not in _EQUALITY:
        wrong = [side for side in sides if unboxed(side[1]) not in NUMBERS]
        sides = [(one, found, other if unboxed(other) in NUMBERS else INT) for one, found, other in wrong]
    # Turning a number into text would make `==` compare two strings.
    for one, found, wanted in [side for side in sides if not is_string(side[2]) and side[2] is not NULL]:
        cures = [
            *respellings(one, found, wanted),
            *getters(subject, one, found, wanted),
            *(() if isinstance(one, ast.Literal) else conversions(subject, one, found, wanted)),
            *other_names(subject, one, wanted),
            *retyped_source(subject, one, wanted),
        ]
        yield from with_evidence(cures, mismatch_evidence(one, found, wanted))
