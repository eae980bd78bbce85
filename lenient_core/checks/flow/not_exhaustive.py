"""A switch expression that has no result for some values."""

from collections.abc import Iterator

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.blocks import append
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import NotExhaustive
from lenient_core.syntax import ast

_MOST_NAMED = 4


@check(NotExhaustive)
def missing_case(subject: Subject, problem: NotExhaustive) -> Finding:
    switch, names = problem.node, [one.name for one in problem.missing]
    assert isinstance(switch, ast.Switch)
    listed = ", ".join(f"`{name}`" for name in names[:_MOST_NAMED]) + (
        " and more" if names[_MOST_NAMED:] else ""
    )
    lack = f"it has no `case` for {listed}" if names else "it needs a `default`"
    message = f"this `switch` must give a value in every case, but {lack}"
    return Finding(Code.MISSING_CASE, message, _suggestions(subject, switch, names), node=switch.first_part)


def _suggestions(subject: Subject, switch: ast.Switch, names: list[str]) -> Iterator[Suggestion]:
    lead = " -> " if all(case.is_arrow for case in switch.cases) else ":\n\t"
    if names:
        case = f"case {', '.join(names)}{lead}throw new UnsupportedOperationException();"
        yield Suggestion("Add the missing cases", [append(subject.text, switch, case)])
    default = f"default{lead}throw new IllegalArgumentException();"
    yield Suggestion("Add a `default`", [append(subject.text, switch, default)])
