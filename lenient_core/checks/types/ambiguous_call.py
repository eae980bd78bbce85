"""A call that fits several overloads equally well."""

from collections.abc import Iterator

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.types.expressions import prefixed
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.display import display
from lenient_core.semantics.problems import AmbiguousCall
from lenient_core.semantics.types import is_string
from lenient_core.syntax import ast


@check(AmbiguousCall)
def ambiguous_call(subject: Subject, problem: AmbiguousCall) -> Finding:
    call = problem.node
    assert isinstance(call, ast.Call)
    forms = " and ".join(f"`({', '.join(map(display, one.parameters))})`" for one in problem.candidates[:2])
    name = call.name if isinstance(call, ast.MethodInvocation) else None
    what = f"`{name.value}`" if name else "the constructor"
    message = f"this call fits two forms of {what} equally well, {forms}"
    return Finding(Code.AMBIGUOUS_CALL, message, _casts(subject, problem, call), name)


def _casts(subject: Subject, problem: AmbiguousCall, call: ast.Call) -> Iterator[Suggestion]:
    for method in sorted(problem.candidates, key=lambda one: not any(map(is_string, one.parameters))):
        for argument, wanted in zip(call.arguments, method.parameters, strict=True):
            written, imports = subject.spell(wanted, argument)
            if written and subject.type_of(argument) != wanted:
                yield Suggestion(
                    f"Cast `{argument.source}` to `{written}`", prefixed(argument, f"({written}) "), imports
                )
