"""Values that generic methods and wildcards refuse, in words that do not need the theory."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.types.conversions import respellings
from lenient_core.checks.types.expressions import a_value, named
from lenient_core.checks.types.incompatible import returns_nothing
from lenient_core.checks.types.retyping import declaration_of
from lenient_core.codegen.blocks import append
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import stand_in_statement
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.problems import IncompatibleTypes, Uninferable, WrongArguments
from lenient_core.semantics.subtyping import inherits
from lenient_core.semantics.types import (
    DOUBLE,
    INT,
    LONG,
    VOID,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    components,
    is_captured,
    is_class,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_COMPARABLE = "java.lang.Comparable"


def _taker(node: ast.Ast) -> ast.Ast | None:
    """The call that a value is passed to, or the lambda that gives it."""
    return next((one for one in node.ancestors() if isinstance(one, ast.Call | ast.LambdaExpression)), None)


def _callee(call: ast.Ast | None) -> str:
    if isinstance(call, ast.MethodInvocation):
        return f"`{call.name.value}`"
    return f"`new {call.type.source}`" if isinstance(call, ast.ClassInstanceCreation) else "this call"


def _lacks_order(problem: Uninferable) -> bool:
    return is_class(problem.needed, _COMPARABLE) and inherits(problem.given, _COMPARABLE) is NO


@check(Uninferable, when=_lacks_order, same=lambda problem: ("order", problem.given))
def not_comparable(subject: Subject, problem: Uninferable) -> Finding:
    node, kind = problem.node, display(problem.given)
    # A key that a lambda gives is put in order by the call around the lambda.
    call = node.enclosing(ast.Call) or node
    message = (
        f"{_callee(call)} must put `{kind}` objects in order, but they have none:"
        f" make `{kind}` implement `Comparable`, or pass a `Comparator`"
    )
    return Finding(Code.WRONG_ARGUMENTS, message, _ordering(subject, problem.given))


def _ordering(subject: Subject, type_: Type) -> Iterator[Suggestion]:
    declaration = (
        type_.symbol.declaration
        if isinstance(type_, ClassType)
        else type_.declaration
        if isinstance(type_, TypeVariable)
        else None
    )
    if declaration is None or not subject.is_here(node := declaration.node):
        return
    name = declaration.name.value
    if isinstance(node, ast.TypeParameter):
        bound = f" {'&' if node.bounds else 'extends'} Comparable<{name}>"
        yield Suggestion(f"Require that `{name}` is `Comparable`", [edits.after(node, bound)])
    elif isinstance(node, ast.ClassDeclaration) and not node.type_parameters and (opener := node.symbol("{")):
        clause = f"{',' if node.implements else ' implements'} Comparable<{name}>"
        method = f"@Override\npublic int compareTo({name} other) {{\n\t{stand_in_statement('compareTo')}\n}}"
        changes = [edits.after(opener.previous_part or opener, clause), append(subject.text, node, method)]
        yield Suggestion(f"Make `{name}` implement `Comparable`", changes, is_stand_in=True)


@check(Uninferable)
def uninferable(subject: Subject, problem: Uninferable) -> Finding:
    node, found, given, needed = problem.node, problem.found, problem.given, problem.needed
    taker = _taker(node)
    if found is VOID:
        return Finding(Code.INCOMPATIBLE_TYPES, f"{returns_nothing(node)}, but a result is needed here")
    both = f"it would need {a_value(given)} to be {a_value(needed)}"
    if display(given) == display(needed):
        both = "each `?` stands for a type of its own"
    if isinstance(taker, ast.LambdaExpression):
        message = f"this lambda cannot give {a_value(found)} here, since {both}"
        return Finding(Code.INCOMPATIBLE_TYPES, message, respellings(node, found, needed))
    if taker is None:
        return Finding(Code.INCOMPATIBLE_TYPES, f"{_callee(node)} gives nothing that fits here, since {both}")
    message = f"{_callee(taker)} cannot take {a_value(found)} here, since {both}"
    return Finding(Code.WRONG_ARGUMENTS, message, respellings(node, found, needed))


def _holds_primitives(type_: Type) -> bool:
    """Whether a type argument is an array of a primitive type."""
    arguments = type_.arguments if isinstance(type_, ClassType) else ()
    return any(isinstance(one, ArrayType) and isinstance(one.element, Primitive) for one in arguments)


def _listings(problem: IncompatibleTypes) -> list[ast.MethodInvocation]:
    if not _holds_primitives(problem.found) or any(map(_holds_primitives, components(problem.expected))):
        return []
    calls = problem.node.descendants(ast.MethodInvocation)
    return [one for one in calls if one.name.value in ("asList", "of") and len(one.arguments) == 1]


@check(IncompatibleTypes, when=lambda problem: bool(_listings(problem)))
def array_as_one_element(subject: Subject, problem: IncompatibleTypes) -> Finding:
    call = _listings(problem)[-1]
    (array,) = call.arguments
    type_ = subject.type_of(array)
    message = (
        f"`{call.name.value}` takes {named(array, 'an array of primitives')} as one element, so this is"
        f" {a_value(problem.found)}, and not {a_value(problem.expected)}"
    )
    suggestions = []
    if isinstance(type_, ArrayType) and type_.element in (INT, LONG, DOUBLE):
        speller, scope, table = Speller(), subject.scope(call), subject.model.table
        arrays = speller.spell(table.type("java.util.Arrays"), scope)
        collectors = speller.spell(table.type("java.util.stream.Collectors"), scope)
        changes = [
            Edit(call.start, array.start, f"{arrays}.stream("),
            edits.after(call, f".boxed().collect({collectors}.toList())"),
        ]
        suggestions = [Suggestion("Box each element", changes, speller.imports)]
    return Finding(Code.INCOMPATIBLE_TYPES, message, suggestions, call)


def _refusing_wildcard(problem: WrongArguments) -> tuple[int, TypeVariable] | None:
    """The argument that a `?` of the receiver refuses, where the other arguments fit."""
    for method in problem.candidates if isinstance(problem.node, ast.MethodInvocation) else ():
        pairs = list(zip(problem.arguments, method.parameters, strict=False))
        misfits = [at for at, pair in enumerate(pairs) if is_assignable(*pair) is NO]
        if len(misfits) == 1 and len(problem.arguments) == len(method.parameters):
            given, wanted = pairs[misfits[0]]
            if is_captured(wanted) and given is not VOID:
                return misfits[0], wanted
    return None


@check(WrongArguments, when=lambda problem: bool(_refusing_wildcard(problem)))
def passed_for_wildcard(subject: Subject, problem: WrongArguments) -> Finding:
    call, refusal = problem.node, _refusing_wildcard(problem)
    assert isinstance(call, ast.MethodInvocation)
    assert refusal
    (at, wanted), holder = refusal, a_value(subject.type_of(call.receiver or call))
    lower = wanted.wildcard and wanted.wildcard.lower
    if lower:
        message = (
            f"{holder} is only sure to take {a_value(lower)}, and this is {a_value(problem.arguments[at])}"
        )
    else:
        message = (
            f"`{call.name.value}` cannot put anything into {holder}: the `?` stands for one particular type,"
            f" which need not be `{display(problem.arguments[at])}`"
        )
    return Finding(Code.WRONG_ARGUMENTS, message, _without_wildcard(subject, call), call.arguments[at])


def _without_wildcard(subject: Subject, call: ast.MethodInvocation) -> Iterator[Suggestion]:
    declared = declaration_of(subject, call.receiver) if call.receiver else None
    whole = declared.parent if isinstance(declared, ast.Declarator) else declared
    for wildcard in whole.type.descendants(ast.WildcardType) if isinstance(whole, ast.Typed) else ():
        if bound := wildcard.upper:
            yield Suggestion(
                f"Write `{bound.source}` for `{wildcard.source}`", [Edit(wildcard.start, bound.start, "")]
            )


@check(
    IncompatibleTypes,
    when=lambda problem: is_captured(problem.expected) and problem.found is not VOID,
)
def assigned_to_wildcard(_: Subject, problem: IncompatibleTypes) -> Finding:
    message = f"this place has the type that a `?` stands for, which need not take {a_value(problem.found)}"
    return Finding(Code.INCOMPATIBLE_TYPES, message)
