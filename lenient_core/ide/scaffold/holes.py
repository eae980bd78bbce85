"""Gives each hole for a value a stand-in that fits its type, and throws."""

from collections.abc import Iterator

from lenient_core.classpath.signatures import INT, OBJECT, STRING, Signature
from lenient_core.codegen.stubs import stand_in_value
from lenient_core.guess.places import Purpose, place_of
from lenient_core.ide.scaffold import uses
from lenient_core.ide.scaffold.draft import Draft
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method
from lenient_core.semantics.typer.overloads import Overload
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.snippets.wrap.rendering import AND_SO_ON
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

# A hole has this name until its type is known. Nothing declares it, so it suits any place.
HOLE = "$hole"


def marked(draft: Draft) -> list[Edit]:
    """Tells the holes from a `TODO` that must be a variable, such as the missing start of a chain."""
    return [
        Edit(name.start, name.end, HOLE)
        for name, reference in draft.facts.references.items()
        if name.value == UNKNOWN and reference.role == "variable" and not reference.symbol and _is_value(name)
    ]


def _is_value(name: ast.Name) -> bool:
    place = place_of(name)
    needs_a_name = isinstance(place.parent, ast.SwitchCase | ast.TryStatement) or name.enclosing(
        ast.Annotation
    )
    return ast.expression_of(name) is name and not (place.member or place.is_written or needs_a_name)


def counted(draft: Draft) -> list[Edit]:
    """A hole among the arguments stands for as many as the call lacks, or for none."""
    edits = []
    for problem in draft.problems_of(problems.WrongArguments):
        if not isinstance(call := problem.node, ast.Call) or not (arguments := call.arguments):
            continue
        holes = [one for one in arguments if one.value == HOLE]
        counts = sorted(len(one.parameters) for one in problem.candidates)
        last = holes[-1] if holes else arguments[-1]
        if not holes and AND_SO_ON not in draft.text[last.end : call.end]:
            continue
        if more := [count - len(arguments) for count in counts if count > len(arguments)]:
            edits.append(Edit(last.end, last.end, f", {HOLE}" * more[0]))
        elif holes and len(arguments) - 1 in counts and last is arguments[-1]:
            edits.append(Edit(arguments[-2].end if arguments[1:] else last.start, last.end, ""))
    return edits


def filled(draft: Draft) -> list[Edit]:
    edits = []
    for name, reference in draft.facts.references.items():
        if name.value == HOLE:
            value = stand_in_value(next(_types(draft, name)), reference.scope, draft.speller)
            edits.append(Edit(name.start, name.end, value))
    return edits


def _types(draft: Draft, hole: ast.Name) -> Iterator[Signature]:
    place = place_of(hole)
    if place.purpose is Purpose.ARGUMENT and isinstance(call := place.parent, ast.Call):
        yield from _parameter_types(draft, call, call.arguments.index(place.node))
    yield from uses.wanted_types(draft, hole)
    yield OBJECT


def _parameter_types(draft: Draft, call: ast.Call, at: int) -> Iterator[Signature]:
    """All the holes of a call go by one overload: one that fits the rest, and takes plain values."""
    resolution, given = draft.facts.calls.get(call), [draft.type_of(one) for one in call.arguments]
    is_diamond = isinstance(call, ast.ClassInstanceCreation) and call.is_diamond

    def types_of(method: Method) -> list[Signature]:
        types = Overload(method, method.symbol.is_varargs).parameters(len(given))
        erased = [method.erase(one) for one in types]
        if any(is_assignable(one, other) is NO for one, other in zip(given, erased, strict=True)):
            return []
        return [
            signature_of(one) or OBJECT for one in (erased if method.type_parameters or is_diamond else types)
        ]

    methods = (resolution.methods or resolution.candidates) if resolution else []
    overloads = filter(None, (types_of(one) for one in methods if one.symbol.takes(len(given))))
    for types in sorted(overloads, key=lambda types: sum(one not in (STRING, INT) for one in types)):
        yield types[at]
