"""Expressions that are used in a way which their kind does not allow."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.types.conversions import conversions
from lenient_core.checks.types.expressions import a_value, named, prefixed, suffixed
from lenient_core.checks.types.incompatible import returns_nothing
from lenient_core.checks.types.retyping import declaration_of, receiver_of, retyped
from lenient_core.checks.types.substitutes import other_names
from lenient_core.codegen.imports import Import
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics import problems
from lenient_core.semantics.answers import YES
from lenient_core.semantics.display import display
from lenient_core.semantics.members import function_of
from lenient_core.semantics.subtyping import NUMBERS, inherits
from lenient_core.semantics.types import VOID, ArrayType, Type
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

# The methods that read and write an element, by the class that has them.
_ELEMENT_METHODS = {
    "java.util.List": ("get", "set"),
    "java.util.Map": ("get", "put"),
    "java.lang.CharSequence": ("charAt", "setCharAt"),
}
_LIMITS = {
    "array": "only an array can be indexed with `[]`",
    "iterable": "this loop needs an array or a collection",
    "selector": "a `switch` needs an `int`, a `char`, a `String` or an enum",
    "value": "a value is needed here",
    "reference": "an object is needed here",
}


@check(problems.WrongKindOfValue)
def wrong_kind(subject: Subject, problem: problems.WrongKindOfValue) -> Finding:
    node, found = problem.node, problem.found
    fact = returns_nothing(node) if found is VOID else f"{named(node)} is {a_value(found)}"
    message = f"{_LIMITS[problem.needed]}, but {fact}"
    return Finding(Code.WRONG_KIND_OF_VALUE, message, _other_uses(subject, problem))


def _other_uses(subject: Subject, problem: problems.WrongKindOfValue) -> Iterator[Suggestion]:
    node, found, parent = problem.node, problem.found, problem.node.parent
    if isinstance(parent, ast.ArrayAccess) and (element_calls := list(_element_calls(parent, found))):
        yield from element_calls
        return
    if problem.needed == "iterable":
        is_map = inherits(found, "java.util.Map") is YES
        calls = ("entrySet()", "keySet()", "values()") if is_map else ("toCharArray()",)
        yield from (Suggestion(f"Add `.{call}`", suffixed(node, f".{call}"), way="iterate") for call in calls)
    elif problem.needed == "selector" and found in NUMBERS:
        yield Suggestion("Cast to `int`", prefixed(node, "(int) "), way="cast")
    if problem.needed in ("array", "iterable"):
        yield from retyped(subject, declaration_of(subject, node), ArrayType(found), "make an array")
        yield from other_names(subject, node)


def _element_calls(access: ast.ArrayAccess, found: Type) -> Iterator[Suggestion]:
    array, index, parent = access.array, access.index, access.parent
    for owner, (getter, setter) in _ELEMENT_METHODS.items():
        if inherits(found, owner) is not YES:
            continue
        if isinstance(parent, ast.Assignment) and parent.target is access and parent.operator == "=":
            value = parent.expression
            changes = [Edit(index.end, value.start, ", "), edits.after(value, ")")]
            yield Suggestion(f"Use `{setter}`", [Edit(array.end, index.start, f".{setter}("), *changes])
        else:
            changes = [Edit(array.end, index.start, f".{getter}("), Edit(index.end, access.end, ")")]
            yield Suggestion(f"Use `{getter}`", changes)


@check(problems.ImpossibleCast)
def impossible_cast(subject: Subject, problem: problems.ImpossibleCast) -> Finding:
    node, found, target = problem.node, problem.found, problem.target
    if not isinstance(node, ast.CastExpression):
        return Finding(Code.IMPOSSIBLE_CAST, f"{a_value(found)} can never be {a_value(target)}")
    fact = f"{a_value(found)} cannot be cast to `{display(target)}`"
    message = f"{returns_nothing(node.operand)}, so there is nothing to cast" if found is VOID else fact

    def suggestions() -> Iterator[Suggestion]:
        without = Edit(node.start, node.operand.start, "")
        for one in conversions(subject, node.operand, found, target):
            yield one._replace(edits=[without, *one.edits])
        yield Suggestion("Remove the cast", [without], way="no cast")

    return Finding(Code.IMPOSSIBLE_CAST, message, suggestions())


@check(problems.WrongTarget, when=lambda problem: isinstance(problem.node, ast.ArrayInitializer))
def braces_for_no_array(subject: Subject, problem: problems.WrongTarget) -> Finding:
    node, expected = problem.node, problem.expected

    def suggestions() -> Iterator[Suggestion]:
        opener, closer = node.first_part, node.last_part
        for name in ("List", "Set"):
            if inherits(expected, f"java.util.{name}") is YES:
                changes = [edits.replace(opener, f"{name}.of("), edits.replace(closer, ")")]
                yield Suggestion(f"Use `{name}.of`", changes, [Import(f"java.util.{name}")])
                spelled = display(expected).partition("<")[0]
                changes = [edits.replace(opener, f"new {spelled}<>({name}.of("), edits.replace(closer, "))")]
                yield Suggestion(f"Use `new {spelled}`", changes, [Import(f"java.util.{name}")])
        receiver = receiver_of(subject, node)
        yield from retyped(subject, receiver, ArrayType(expected), "make an array")
        outer = node.parent
        if isinstance(outer, ast.ArrayInitializer):
            yield from retyped(
                subject, receiver_of(subject, outer), ArrayType(ArrayType(expected)), "make an array"
            )

    message = f"values in `{{ }}` make an array, but {a_value(expected)} is needed here"
    return Finding(Code.INCOMPATIBLE_TYPES, message, suggestions())


@check(problems.WrongTarget)
def function_for_no_interface(subject: Subject, problem: problems.WrongTarget) -> Finding:
    node, expected = problem.node, problem.expected
    what = "lambda" if isinstance(node, ast.LambdaExpression) else "method reference"
    function = function_of(expected)
    if function is None:
        message = f"a {what} cannot stand for {a_value(expected)}, only for an interface with one method"
    else:
        signature = f"{function.symbol.name}({', '.join(map(display, function.parameters))})"
        result = "nothing" if function.result is VOID else a_value(function.result)
        message = f"this {what} does not match `{signature}` of `{display(expected)}`, which returns {result}"
    return Finding(Code.INCOMPATIBLE_TYPES, message, node=node.symbol("->"))


@check(problems.UninferableVariable)
def uninferable_variable(subject: Subject, problem: problems.UninferableVariable) -> Finding:
    declarator = problem.node
    assert isinstance(declarator, ast.Declarator)
    name, value = declarator.name.value, declarator.initializer

    def suggestions() -> Iterator[Suggestion]:
        if isinstance(value, ast.ArrayInitializer):
            for element in value.elements[:1]:
                yield from retyped(subject, declarator, ArrayType(subject.type_of(element)), "")
        for one in (declarator.enclosing(ast.Block) or declarator).descendants(ast.Assignment):
            if declaration_of(subject, one.target) is declarator:
                yield from retyped(subject, declarator, subject.type_of(one.expression), "")

    reason = (
        "it has no first value" if value is None else f"{named(value, 'its value')} has no type of its own"
    )
    message = f"`var` cannot tell the type of `{name}`, since {reason}"
    return Finding(Code.UNINFERABLE_VARIABLE, message, suggestions(), declarator.name)


@check(problems.NotAVariable)
def not_a_variable(subject: Subject, problem: problems.NotAVariable) -> Finding:
    node = problem.node
    message = f"only a variable can be changed, and {named(node)} is a value"
    return Finding(Code.NOT_A_VARIABLE, message, _assignments(node))


def _assignments(target: ast.Ast) -> Iterator[Suggestion]:
    assignment = target.parent
    if not isinstance(assignment, ast.Assignment) or assignment.operator != "=":
        return
    value = assignment.expression
    if not isinstance(assignment.parent, ast.ExpressionStatement):
        yield Suggestion("Compare with `==`", [edits.replace(assignment.operator_tokens[0], "==")])
        return
    if isinstance(target, ast.MethodInvocation):
        name, closer = target.name.value, target.last_part
        setters = {"get": ("set", "put"), "charAt": ("setCharAt",)}.get(name, ("s" + name[1:],))
        for setter in setters if name.startswith(("get", "charAt")) else ():
            between = Edit(closer.start, value.start, ", " if target.arguments else "")
            yield Suggestion(
                f"Call `{setter}`", [edits.replace(target.name, setter), between, edits.after(value, ")")]
            )
    yield Suggestion(
        "Swap the two sides", [edits.replace(target, value.source), edits.replace(value, target.source)]
    )
