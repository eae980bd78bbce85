"""A switch that must cover all values, and does not."""

from collections.abc import Iterator

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.blocks import append
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import fresh_name, stand_in_statement
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.display import display
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.problems import NotExhaustive, PatternShape
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import erasure
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS

_MOST_NAMED = 4


@check(NotExhaustive)
def missing_case(subject: Subject, problem: NotExhaustive) -> Finding:
    switch = problem.node
    assert isinstance(switch, ast.Switch)
    names = [one.name for one in problem.missing] or [_shown(one) for one in problem.shapes]
    listed = ", ".join(f"`{name}`" for name in names[:_MOST_NAMED]) + (
        " and more" if names[_MOST_NAMED:] else ""
    )
    lack = f"it has no `case` for {listed}" if names else "it needs a `default`"
    duty = "give a value in every case" if isinstance(switch, ast.Expression) else "cover every case"
    message = f"this `switch` must {duty}, but {lack}"
    return Finding(Code.MISSING_CASE, message, _suggestions(subject, switch, problem), node=switch.first_part)


def _shown(shape: PatternShape) -> str:
    name = display(erasure(shape.type))
    return name if shape.parts is None else f"{name}({', '.join(map(_shown, shape.parts))})"


def _pattern(shape: PatternShape, scope: Scope, speller: Speller, taken: set[str]) -> str:
    type_ = speller.spell(erasure(shape.type), scope) or "var"
    if shape.parts is not None:
        return f"{type_}({', '.join([_pattern(one, scope, speller, taken) for one in shape.parts])})"
    word = type_.rpartition(".")[2].rstrip("[]")
    name = word[0].lower() + word[1:]
    taken.add(name := fresh_name("value" if name in KEYWORDS or name == "var" else name, taken))
    return f"{type_} {name}"


def _suggestions(subject: Subject, switch: ast.Switch, problem: NotExhaustive) -> Iterator[Suggestion]:
    lead = " -> " if all(case.is_arrow for case in switch.cases) else ":\n\t"
    scope, speller = subject.scope(switch), Speller()
    taken = {one.symbol.name for one in visible_variables(scope)}
    labels = [_pattern(one, scope, speller, set(taken)) for one in problem.shapes]
    labels += [", ".join(one.name for one in problem.missing)] if problem.missing else []
    if labels:
        cases = "\n".join(f"case {one}{lead}{stand_in_statement('this case')}" for one in labels)
        changes = [append(subject.text, switch, cases)]
        yield Suggestion("Add the missing cases", changes, speller.imports, is_stand_in=True)
    default = f"default{lead}{stand_in_statement('the default')}"
    yield Suggestion("Add a `default`", [append(subject.text, switch, default)], is_stand_in=True)
