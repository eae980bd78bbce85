"""A field that is used above its declaration, by another field's value or by an initializer."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.placement import insert_before
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import ForwardReference
from lenient_core.syntax import ast


@check(ForwardReference, same=lambda problem: ("forward", problem.variable))
def forward_reference(subject: Subject, problem: ForwardReference) -> Finding | None:
    name, declaration = problem.variable.name, problem.variable.declaration
    if declaration is None:
        return None
    if declaration.node in problem.node.ancestors():
        return Finding(Code.FORWARD_REFERENCE, f"`{name}` cannot be used in its own first value")
    message = f"`{name}` is used above its declaration; fields get their values from top to bottom"
    related = [Related(f"`{name}` is declared here", declaration.name.start, declaration.name.end)]
    return Finding(
        Code.FORWARD_REFERENCE, message, _moved(subject, problem, declaration.node), related=related
    )


def _moved(subject: Subject, problem: ForwardReference, declarator: ast.Ast) -> Iterator[Suggestion]:
    field = declarator.parent
    if isinstance(field, ast.FieldDeclaration):
        user = next(one for one in problem.node.ancestors() if one.parent is field.parent)
        if user is not field:
            moved = [insert_before(subject.text, user, field.source), edits.remove(subject.text, field)]
            yield Suggestion(f"Move `{problem.variable.name}` up", moved)
