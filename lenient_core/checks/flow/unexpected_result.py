"""`return` with a value, in a `void` method, a constructor or a lambda that has no result."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import is_last, owner_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import YES
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.problems import UnexpectedResult
from lenient_core.semantics.types import VOID, is_known
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(UnexpectedResult, same=lambda problem: ("result", owner_of(problem.node)))
def unexpected_result(subject: Subject, problem: UnexpectedResult) -> Finding:
    owner = owner_of(problem.node)
    if not isinstance(owner, ast.MethodDeclaration):
        message = "this lambda has no result, so it cannot return a value"
    elif owner.result:
        message = f"`{owner.name.value}` is declared `void`, so it cannot return a value"
    else:
        message = "a constructor cannot return a value"
    return Finding(Code.UNEXPECTED_RESULT, message, _suggestions(subject, subject.group(problem), owner))


def _suggestions(subject: Subject, group: list[UnexpectedResult], owner: ast.Ast) -> Iterator[Suggestion]:
    removals = [edit for one in group for edit in _without_value(subject, one.node)]
    is_main = isinstance(owner, ast.MethodDeclaration) and owner.name.value == "main"
    if is_main and all(one.node.source == "0" for one in group):
        # In C, that is how a program says that all went well.
        yield Suggestion("Return no value", removals, is_lossless=True)
        return
    evidence = {
        "returns an assignment": any(isinstance(one.node, ast.Assignment) for one in group),
    }
    if isinstance(owner, ast.MethodDeclaration) and owner.result and not is_main:
        found = [without_captures(one.found) for one in group]
        for widest in dict.fromkeys(found):
            if (
                is_known(widest)
                and widest is not VOID
                and all(is_assignable(one, widest) is YES for one in found)
            ):
                written, imports = subject.spell(widest, owner.name)
                if written:
                    yield Suggestion(
                        f"Change `void` to `{written}`",
                        [edits.replace(owner.result, written)],
                        imports,
                        way="give a result",
                        evidence=evidence,
                    )
    # An assignment or a call is still made.
    is_lossless = all(isinstance(one.node, ast.MethodInvocation | ast.Assignment) for one in group)
    yield Suggestion(
        "Return no value", removals, is_lossless=is_lossless, way="return nothing", evidence=evidence
    )


def _without_value(subject: Subject, value: ast.Ast) -> list[Edit]:
    """A call is still made."""
    statement = value.parent
    assert statement
    if not isinstance(value, ast.MethodInvocation | ast.Assignment):
        if is_last(statement):
            return [edits.remove(subject.text, statement)]
        return [Edit(statement.first_part.end, value.end, "")]
    keyword = Edit(statement.start, value.start, "")
    if is_last(statement):
        return [keyword]
    if isinstance(statement.parent, ast.Block):
        return [keyword, edits.after(statement, " return;")]
    return [Edit(statement.start, value.start, "{ "), edits.after(statement, " return; }")]
