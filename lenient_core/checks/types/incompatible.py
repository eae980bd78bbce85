"""A value whose type is not the one that its place wants."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import mismatch_evidence, reads_input, with_evidence
from lenient_core.checks.types.conversions import constructions, conversions, elements, respellings
from lenient_core.checks.types.expressions import a_value, named
from lenient_core.checks.types.retyping import receiver_of, retyped, retyped_source
from lenient_core.checks.types.substitutes import getters, other_names
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.ranking import Features
from lenient_core.semantics.conversions import unboxed
from lenient_core.semantics.problems import IncompatibleTypes
from lenient_core.semantics.subtyping import NUMBERS
from lenient_core.semantics.types import (
    BOOLEAN,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    VOID,
    ArrayType,
    Type,
    is_string,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_TESTS = (ast.IfStatement, ast.Loop, ast.AssertStatement)


@check(IncompatibleTypes, when=lambda problem: isinstance(problem.node, ast.Parameter))
def loop_variable(subject: Subject, problem: IncompatibleTypes) -> Finding:
    message = (
        f"each element is {a_value(problem.found)}, but the loop's variable is {a_value(problem.expected)}"
    )
    return Finding(Code.INCOMPATIBLE_TYPES, message, retyped(subject, problem.node, problem.found, ""))


@check(IncompatibleTypes, when=lambda problem: problem.found is VOID)
def no_value(subject: Subject, problem: IncompatibleTypes) -> Finding:
    message = f"{returns_nothing(problem.node)}, but {_wish(subject, problem.node, problem.expected)}"
    return Finding(Code.INCOMPATIBLE_TYPES, message, _without_value(subject, problem))


def returns_nothing(node: ast.Ast) -> str:
    call = ast.unparenthesized(node)
    return (
        f"`{call.name.value}` returns nothing"
        if isinstance(call, ast.MethodInvocation)
        else "this has no value"
    )


def _without_value(subject: Subject, problem: IncompatibleTypes) -> Iterator[Suggestion]:
    node, parent = problem.node, problem.node.parent
    whole = parent.parent if isinstance(parent, ast.Declarator) else parent
    if isinstance(whole, ast.Assignment | ast.VariableDeclarationStatement):
        yield Suggestion("Keep only the call", [Edit(whole.start, node.start, "")], way="only the call")
    method = receiver_of(subject, node)
    if (
        isinstance(parent, ast.ReturnStatement)
        and isinstance(method, ast.MethodDeclaration)
        and method.result
    ):
        changes = [edits.replace(method.result, "void"), Edit(parent.start, node.start, "")]
        yield Suggestion(f"Make `{method.name.value}` return nothing", changes, way="return nothing")
    yield from other_names(subject, node, problem.expected)


@check(IncompatibleTypes)
def incompatible_types(subject: Subject, problem: IncompatibleTypes) -> Finding:
    node, found, expected = problem.node, problem.found, problem.expected
    wish = _wish(subject, node, expected)
    if isinstance(node, ast.Literal) and found is INT and unboxed(expected) in NUMBERS[: NUMBERS.index(INT)]:
        message = f"{wish}, and {named(node)} is too large for one"
    else:
        is_plain = node.value == "null" or found == expected
        message = f"{wish}, but {'this' if is_plain else named(node)} is {a_value(found)}"
        if a_value(found) == a_value(expected):
            message += " that is declared elsewhere"
        elif found in NUMBERS and expected in NUMBERS:
            message += ", which may not fit"
    evidence = mismatch_evidence(node, found, expected)
    return Finding(
        Code.INCOMPATIBLE_TYPES,
        message,
        with_evidence(_suggestions(subject, node, found, expected), evidence),
    )


def _wish(subject: Subject, node: ast.Ast, expected: Type) -> str:
    parent, receiver = node.parent, receiver_of(subject, node)
    if isinstance(receiver, ast.Named):
        verb = "must return" if isinstance(receiver, ast.MethodDeclaration) else "holds"
        return f"`{receiver.name.value}` {verb} {a_value(expected)}"
    if expected is BOOLEAN and isinstance(parent, (*_TESTS, ast.ConditionalExpression)):
        return "a condition must be `true` or `false`"
    if isinstance(parent, ast.ArrayAccess | ast.Dimension):
        return f"an array's {'index' if isinstance(parent, ast.ArrayAccess) else 'size'} must be an `int`"
    if isinstance(parent, ast.SwitchCase):
        return f"the `switch` is on {a_value(expected)}"
    if isinstance(parent, ast.ThrowStatement):
        return "only an exception can be thrown"
    return f"{a_value(expected)} is needed here"


def _suggestions(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    receiver = receiver_of(subject, node)
    if isinstance(node, ast.Assignment) and node.operator == "=" and expected is BOOLEAN:
        yield Suggestion("Compare with `==`", [edits.replace(node.operator_tokens[0], "==")])
    literals = list(respellings(node, found, expected))
    evidence: Features = {
        "only another form": _converts_without_loss(node, found, expected, has_literal=bool(literals)),
        "would be a copy": _is_for_converting(subject, node, receiver),
    }
    cures = [*literals, *other_values(subject, node, found, expected), *retyped(subject, receiver, found)]
    yield from with_evidence(cures, evidence)
    if isinstance(expected, ArrayType) and isinstance(node.parent, ast.Assignment):
        yield from elements(node.parent.target)
    if isinstance(node, ast.ClassInstanceCreation) and not node.body:
        spelled, imports = subject.spell(expected, node)
        yield Suggestion(
            f"Make a `new {spelled}`", [edits.replace(node.type, spelled)], imports, way="create another"
        )


def _converts_without_loss(value: ast.Ast, found: Type, expected: Type, *, has_literal: bool) -> bool:
    """Whether the value is what the declared type wants, and only has another form."""
    if has_literal:
        return expected is CHAR or (found in NUMBERS and unboxed(expected) in (LONG, FLOAT, DOUBLE))
    if is_string(found):
        return expected in NUMBERS and reads_input(value)
    is_rounded = isinstance(value, ast.MethodInvocation) and value.name.value in ("round", "floor", "ceil")
    return is_rounded or (expected is CHAR and found is INT and isinstance(value, ast.InfixExpression))


def _is_for_converting(subject: Subject, value: ast.Ast, receiver: ast.Ast | None) -> bool:
    """With the type of its value, a local variable would only be another name for one that stays the same."""
    if (
        not isinstance(value, ast.Name)
        or not isinstance(receiver, ast.Declarator)
        or value.parent is not receiver
    ):
        return False
    facts = subject.facts(value)
    pair = facts.symbol(value), facts.symbol(receiver.name)
    return not any(
        name.start > value.start for one, names in facts.writes.items() if one in pair for name in names
    )


def other_values(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    """What may stand in place of a value, or around it."""
    yield from getters(subject, node, found, expected)
    yield from conversions(subject, node, found, expected)
    yield from other_names(subject, node, expected)
    yield from retyped_source(subject, node, expected)
    yield from constructions(subject, node, found, expected)
