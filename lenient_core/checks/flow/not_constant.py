"""A `case` whose value is not known to the compiler."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import NotConstant
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast


@check(NotConstant)
def not_constant(subject: Subject, problem: NotConstant) -> Finding:
    message = 'a `case` needs a fixed value, such as `1`, `"a"` or a `final` variable that is set to one'
    return Finding(Code.NOT_CONSTANT, message, _suggestions(subject, problem.node))


def _suggestions(subject: Subject, label: ast.Ast) -> Iterator[Suggestion]:
    symbol = subject.facts(label).symbol(label.names[-1]) if isinstance(label, ast.AnyName) else None
    if isinstance(symbol, VariableSymbol) and symbol.declaration and not symbol.is_final:
        whole = symbol.declaration.node.parent
        if isinstance(whole, ast.Variables) and subject.is_here(whole):
            yield Suggestion(f"Make `{symbol.name}` final", [edits.add_modifier(whole, "final")])
