"""A lambda or an inner class that uses a local variable which changes."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import owner_of, statement_around
from lenient_core.checks.renaming import unused_name, uses_of
from lenient_core.codegen.placement import insert_before
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import NotEffectivelyFinal
from lenient_core.syntax import ast


def _user(problem: NotEffectivelyFinal) -> ast.Ast:
    """The outermost lambda or class that the variable is declared outside of."""
    start = problem.variable.declaration.name.start if problem.variable.declaration else 0
    around = [one for one in problem.node.ancestors() if isinstance(one, ast.LambdaExpression | ast.Body)]
    return next((one for one in reversed(around) if one.start > start), owner_of(problem.node))


@check(NotEffectivelyFinal, same=lambda problem: (problem.variable, _user(problem)))
def changing_capture(subject: Subject, problem: NotEffectivelyFinal) -> Finding:
    name, user = problem.variable.name, _user(problem)
    kind = "a lambda" if isinstance(user, ast.LambdaExpression) else "an inner class"
    writes = subject.facts(user).writes.get(problem.variable, [])
    if any(user in one.ancestors() for one in writes):
        message = f"{kind} cannot change the local variable `{name}`"
        return Finding(Code.CHANGING_CAPTURE, message, _as_array(subject, problem))
    message = f"{kind} can only use local variables that never change, and `{name}` does"
    related = [Related(f"`{name}` changes here", one.start, one.end) for one in writes[-1:]]
    return Finding(Code.CHANGING_CAPTURE, message, _as_copy(subject, problem, user), related=related)


def _as_copy(subject: Subject, problem: NotEffectivelyFinal, user: ast.Ast) -> Iterator[Suggestion]:
    name, statement = problem.variable.name, statement_around(user)
    written, imports = subject.spell(problem.variable.type, user)
    if statement and written:
        copy = unused_name(subject, f"final{name[0].upper()}{name[1:]}")
        uses = [edits.replace(one.node, copy) for one in subject.group(problem)]
        declaration = insert_before(subject.text, statement, f"{written} {copy} = {name};")
        yield Suggestion(f"Copy `{name}` into `{copy}`", [declaration, *uses], imports)


def _as_array(subject: Subject, problem: NotEffectivelyFinal) -> Iterator[Suggestion]:
    variable = problem.variable
    declarator = variable.declaration.node if variable.declaration else None
    whole = declarator.parent if declarator else None
    if not isinstance(declarator, ast.Declarator) or not isinstance(whole, ast.VariableDeclarationStatement):
        return
    is_plain = isinstance(whole.type, ast.PrimitiveType | ast.SimpleType) and whole.type.source != "var"
    if is_plain and declarator.initializer and len(whole.declarators) == 1:
        uses = [edits.after(one, "[0]") for one in uses_of(subject, variable) if one is not declarator.name]
        changes = [edits.after(whole.type, "[]"), *edits.wrap(declarator.initializer, "{", "}"), *uses]
        yield Suggestion(f"Keep `{variable.name}` in an array of one element", changes)
