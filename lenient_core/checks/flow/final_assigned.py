"""An assignment to a variable that cannot change."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import FinalAssigned
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast


@check(FinalAssigned, same=lambda problem: ("final", problem.variable))
def final_assigned(subject: Subject, problem: FinalAssigned) -> Finding:
    variable = problem.variable
    final = _final_of(subject, variable)
    related = [Related("it is declared `final` here", final.start, final.end)] if final else []
    return Finding(
        Code.FINAL_ASSIGNED, _message(variable), _suggestions(subject, problem, final), related=related
    )


def _message(variable: VariableSymbol) -> str:
    name, owner = variable.name, variable.owner
    if name == "length" and not owner and not variable.declaration:
        return "an array's `length` cannot be changed; make a new array instead"
    if variable.kind == "enum constant" or (owner and owner.is_interface):
        return f"`{name}` is a constant, so it cannot be changed"
    if owner and variable in owner.components:
        return f"`{name}` is a part of a record, so it cannot be changed"
    return f"`{name}` is `final`, so it cannot be given a new value"


def _final_of(subject: Subject, variable: VariableSymbol) -> ast.Ast | None:
    node = variable.declaration.node if variable.declaration else None
    whole = node.parent if isinstance(node, ast.Declarator) else node
    is_editable = isinstance(whole, ast.Modified) and subject.is_here(whole)
    return edits.modifier_token(whole, "final") if isinstance(whole, ast.Modified) and is_editable else None


def _suggestions(subject: Subject, problem: FinalAssigned, final: ast.Ast | None) -> Iterator[Suggestion]:
    declarator = problem.variable.declaration.node if problem.variable.declaration else None
    method = problem.node.enclosing(ast.MethodDeclaration)
    is_set_up = problem.variable.owner and method and not method.result
    if final and is_set_up and isinstance(declarator, ast.Declarator) and declarator.initializer:
        yield Suggestion("Set it only in the constructor", [edits.replace(declarator, declarator.name.value)])
    if final:
        yield Suggestion(
            f"Remove `final` from `{problem.variable.name}`", [edits.remove(subject.text, final)]
        )
