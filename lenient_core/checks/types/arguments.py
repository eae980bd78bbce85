"""A call whose arguments suit none of the method's or constructor's overloads."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import mismatch_evidence, name_evidence, with_evidence
from lenient_core.checks.types import parameters
from lenient_core.checks.types.conversions import respellings
from lenient_core.checks.types.expressions import a_value, last_name, named
from lenient_core.checks.types.incompatible import other_values, returns_nothing
from lenient_core.checks.types.substitutes import fitting_names, other_names
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import parameter_names, stand_in_value
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.guess.names.likeness import overlap, stems
from lenient_core.guess.names.slots import Slot
from lenient_core.guess.ranking import Features
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.problems import WrongArguments
from lenient_core.semantics.typer.overloads import Overload
from lenient_core.semantics.types import UNKNOWN, VOID, Symbol, Type, VariableSymbol, components, is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_MOST_OVERLOADS = 3
_MOST_CURES = 5
_MOST_PAIRINGS = 200


class Pairing(NamedTuple):
    """One way to read a call: `pairs` has an argument's and its parameter's index, for each that has both."""

    method: Method
    wanted: Sequence[Type]
    pairs: Sequence[tuple[int, int]]
    # The pairs whose types do not agree, and the arguments and parameters that are left over.
    misfits: Sequence[tuple[int, int]]
    extra: Sequence[int]
    missing: Sequence[int]

    @property
    def faults(self) -> int:
        return len(self.misfits) + len(self.extra) + len(self.missing)


def _pairing(method: Method, call: ast.Call, given: Sequence[Type]) -> Pairing:
    """That with the fewest misfits, and then with the most alike names."""
    is_spread = method.symbol.is_varargs and method.symbol.takes(len(given))
    wanted = Overload(method, is_spread).parameters(len(given))
    wanted = [method.erase(one) for one in wanted] if method.type_parameters else wanted
    if method.symbol.is_varargs and not is_spread:
        wanted.pop()
    spelled = [name.value if (name := last_name(one)) else "" for one in call.arguments]
    names, count = method.symbol.parameter_names, min(len(given), len(wanted))

    def paired(pairs: list[tuple[int, int]]) -> Pairing:
        misfits = [(a, p) for a, p in pairs if is_assignable(given[a], wanted[p]) is NO]
        extra = sorted({*range(len(given))} - {a for a, _ in pairs})
        return Pairing(
            method, wanted, pairs, misfits, extra, sorted({*range(len(wanted))} - {p for _, p in pairs})
        )

    def likeness(pairing: Pairing) -> float:
        named_pairs = [(spelled[a], names[p]) for a, p in pairing.pairs if spelled[a] and p < len(names)]
        return sum(overlap(argument, stems(parameter)) for argument, parameter in named_pairs)

    choices = (
        list(zip(some, others, strict=True))
        for some in combinations(range(len(given)), count)
        for others in combinations(range(len(wanted)), count)
    )
    pairings = map(paired, islice(choices, _MOST_PAIRINGS))
    return min(pairings, key=lambda one: (len(one.misfits), -likeness(one)))


@check(WrongArguments)
def wrong_arguments(subject: Subject, problem: WrongArguments) -> Finding | None:
    call = problem.node
    if not isinstance(call, ast.Call) or not problem.candidates:
        return None
    pairings = [_pairing(one, call, problem.arguments) for one in problem.candidates]
    pairings.sort(key=lambda one: (one.faults, len(one.extra) + len(one.missing)))
    message, place = _wording(call, problem.arguments, pairings)
    declared = pairings[0].method.symbol.declaration
    related = []
    if declared and subject.is_here(declared.name):
        related.append(Related("it is declared here", declared.name.start, declared.name.end))
    evidence: Features = {"callee is here": bool(related), "callee is a library's": declared is None}
    suggestions = with_evidence(_suggestions(subject, problem, call, pairings), evidence)
    return Finding(Code.WRONG_ARGUMENTS, message, suggestions, place, related)


def _wording(call: ast.Call, given: Sequence[Type], pairings: Sequence[Pairing]) -> tuple[str, ast.Ast]:
    best, symbol = pairings[0], pairings[0].method.symbol
    callee = (
        f"the constructor of `{symbol.owner.short_name}`" if symbol.is_constructor else f"`{symbol.name}`"
    )
    if VOID in given:
        argument = call.arguments[given.index(VOID)]
        return f"{returns_nothing(argument)}, so there is nothing to pass to {callee}", argument
    if best.faults == len(best.misfits) == 1 and (len(pairings) == 1 or pairings[1].faults > 1):
        ((at, parameter),) = best.misfits
        argument, fact = call.arguments[at], a_value(given[at])
        shown = "this" if argument.value == "null" else named(argument)
        return f"{callee} needs {a_value(best.wanted[parameter])} here, but {shown} is {fact}", argument
    if not given:
        passed = "none"
    elif all(UNKNOWN not in components(one) for one in given):
        passed = f"`({', '.join(map(display, given))})`"
    else:
        passed = str(len(given))
    if len(pairings) > _MOST_OVERLOADS:
        return f"{callee} has no form that takes {_counted(given, passed)}", _head(call)
    forms = " or ".join(_form(one.method) for one in pairings)
    return f"{callee} takes {forms}, but this call gives {passed}", _head(call)


def _counted(given: Sequence[Type], passed: str) -> str:
    if passed.startswith("`"):
        return passed
    return {0: "no arguments", 1: "this argument"}.get(len(given), f"these {len(given)} arguments")


def _form(method: Method) -> str:
    types = [display(one) for one in method.parameters]
    if method.symbol.is_varargs:
        types[-1] = types[-1].removesuffix("[]") + "..."
    if method.symbol.declaration:
        types = [f"{type_} {name}" for type_, name in zip(types, method.symbol.parameter_names, strict=False)]
    return f"`({', '.join(types)})`" if types else "no arguments"


def _head(call: ast.Call) -> ast.Ast:
    if isinstance(call, ast.MethodInvocation | ast.EnumConstantDeclaration):
        return call.name
    if isinstance(call, ast.ClassInstanceCreation):
        return call.type
    return call.keyword if isinstance(call, ast.ConstructorInvocation) else call


def _suggestions(
    subject: Subject, problem: WrongArguments, call: ast.Call, pairings: Sequence[Pairing]
) -> Iterator[Suggestion]:
    given, arguments = problem.arguments, call.arguments
    yield from _printing(call, given)
    if (
        not given
        and pairings[0].method.symbol.owner.name == "java.util.Scanner"
        and call.kind == "ClassInstanceCreation"
    ):
        yield Suggestion("Pass `System.in`", edits.inserted(call, arguments, {0: "System.in"}))
        return
    yield from parameters.constructor_with_result(subject, pairings[0].method)
    near = [one for one in pairings[:_MOST_OVERLOADS] if one.faults <= pairings[0].faults + 1]
    for pairing in near:
        declared = pairing.method.symbol.declaration
        is_here = declared is not None and subject.is_here(declared.node)
        if pairing.misfits and not pairing.extra and not pairing.missing:
            yield from _misfits(subject, call, given, pairing)
        elif pairing.missing and not pairing.misfits:
            yield from _additions(subject, problem, call, pairing)
            yield from parameters.removed(subject, pairing.method, pairing.missing)
        elif pairing.extra and not pairing.misfits:
            title = f"Remove {named(arguments[pairing.extra[0]], 'the extra argument')}"
            title = title if len(pairing.extra) == 1 else "Remove the extra arguments"
            # A variable is still there for its author to find, and a parameter cannot be added in its place.
            is_lossless = not is_here and all(isinstance(arguments[at], ast.Name) for at in pairing.extra)
            yield Suggestion(
                title, edits.without(arguments, pairing.extra), is_lossless=is_lossless, way="fewer arguments"
            )
            yield from parameters.added(subject, pairing.method, call, given, pairing.extra)
    if isinstance(call, ast.MethodInvocation):
        yield from other_names(subject, call)
    for pairing in near:
        if pairing.missing and not pairing.misfits:
            speller, names = Speller(), parameter_names(pairing.method)
            values = [
                stand_in_value(pairing.wanted[at], problem.scope, speller, names[at])
                for at in pairing.missing
            ]
            title = f"Pass a stand-in for `{', '.join(names[at] for at in pairing.missing)}`"
            yield Suggestion(title, _passing(call, pairing, values).edits, speller.imports, is_stand_in=True)
    yield from parameters.new_constructor(subject, pairings[0].method, call, given)


def _printing(call: ast.Call, given: Sequence[Type]) -> Iterator[Suggestion]:
    """Other languages print several values with one call."""
    if not isinstance(call, ast.MethodInvocation) or call.name.value not in ("print", "println"):
        return
    arguments = call.arguments
    if len(given) > 1 and is_string(given[0]) and "%" in arguments[0].source:
        ending = [Edit(arguments[0].end - 1, arguments[0].end - 1, "%n")]
        is_line = call.name.value == "println" and arguments[0].kind == "StringLiteral"
        yield Suggestion("Use `printf`", [edits.replace(call.name, "printf"), *(ending if is_line else ())])
    elif len(given) > 1:
        joint = " +" if any(map(is_string, given[:2])) else ' + " " +'
        changes = [edits.replace(one, joint) for one in call.parts if one.value == ","]
        for argument, type_ in zip(arguments, given, strict=True):
            if isinstance(argument, ast.Operation | ast.ConditionalExpression) and not is_string(type_):
                changes += edits.wrap(argument, "(", ")")
        yield Suggestion("Join the values with `+`", changes)
    elif given and given[0] is VOID:
        inner = arguments[0]
        yield Suggestion(
            "Keep only the call",
            [Edit(call.start, inner.start, ""), Edit(inner.end, call.end, "")],
            is_lossless=True,
        )
    elif not given:
        yield Suggestion("Use `println`", [edits.replace(call.name, "println")])


def _misfits(
    subject: Subject, call: ast.Call, given: Sequence[Type], pairing: Pairing
) -> Iterator[Suggestion]:
    arguments, wanted = call.arguments, pairing.wanted
    for a, b in combinations(range(len(given)), 2):
        is_cure = all(at in (a, b) for at, _ in pairing.misfits)
        if is_cure and NO not in (is_assignable(given[a], wanted[b]), is_assignable(given[b], wanted[a])):
            one, other = arguments[a], arguments[b]
            title = f"Swap {named(one, 'this argument')} and {named(other, 'the other')}"
            yield Suggestion(
                title, [edits.replace(one, other.source), edits.replace(other, one.source)], way="swap"
            )

    def cures(at: int) -> Iterator[Suggestion]:
        yield from respellings(arguments[at], given[at], wanted[at])
        yield from other_values(subject, arguments[at], given[at], wanted[at])

    if len(pairing.misfits) == 1:
        ((at, _),) = pairing.misfits
        found = [
            *islice(cures(at), _MOST_CURES),
            *parameters.retyped_parameter(subject, pairing.method, at, given[at]),
        ]
        yield from with_evidence(found, mismatch_evidence(arguments[at], given[at], wanted[at]))
    elif all(firsts := [next(cures(at), None) for at, _ in pairing.misfits]):
        changes = [edit for one in firsts if one for edit in one.edits]
        yield Suggestion(
            "Convert the arguments",
            changes,
            [i for one in firsts if one for i in one.imports],
            way="convert several",
        )


def _additions(
    subject: Subject, problem: WrongArguments, call: ast.Call, pairing: Pairing
) -> Iterator[Suggestion]:
    names, passed = pairing.method.symbol.parameter_names, [one.source for one in call.arguments]
    options = []
    for at in pairing.missing:
        slot = Slot(
            problem.scope, call.start, expected=pairing.wanted[at], target="".join(names[at : at + 1])
        )
        fitting = (one for one in fitting_names(subject, slot) if not _is_used_in(pairing.method, one.symbol))
        fresh = [one for one in fitting if one.name not in passed]
        if not fresh:
            return
        options.append(fresh)
        passed.append(fresh[0].name)
    for chosen in [[one] for one in options[0]] if len(options) == 1 else [[one[0] for one in options]]:
        weakest = min(chosen, key=lambda one: one.confidence)
        found = _passing(call, pairing, [one.name for one in chosen])
        yield found._replace(way="pass a variable", evidence=name_evidence(subject, None, weakest))


def _is_used_in(method: Method, field: Symbol) -> bool:
    """A method that has a field at hand, and names it, needs something else to be passed."""
    declared = method.symbol.declaration
    is_field = isinstance(field, VariableSymbol) and field.owner is method.symbol.owner
    if (
        not (is_field and declared)
        or method.symbol.is_constructor
        or field.name in method.symbol.parameter_names
    ):
        return False
    return any(one.value == field.name for one in declared.node.descendants(ast.Name))


def _passing(call: ast.Call, pairing: Pairing, values: Sequence[str]) -> Suggestion:
    title = f"Pass `{', '.join(values)}`"
    return Suggestion(
        title, edits.inserted(call, call.arguments, dict(zip(pairing.missing, values, strict=True)))
    )
