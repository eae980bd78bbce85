"""A statement that can never run."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import statements_beside
from lenient_core.codegen.placement import indent_at, insert_after
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import Unreachable
from lenient_core.syntax import ast

_JUMPS = (ast.ReturnStatement, ast.ThrowStatement, ast.Jump, ast.YieldStatement)


@check(Unreachable)
def unreachable(subject: Subject, problem: Unreachable) -> Finding:
    cause = problem.cause
    keyword = cause.tokens()[0]
    if isinstance(cause, _JUMPS):
        reason = f"it comes after a `{keyword.value}`"
    elif isinstance(cause, ast.Loop):
        reason = "the loop before it never ends"
    elif isinstance(cause, ast.Statement):
        reason = f"every path through the `{keyword.value}` before it jumps away"
    else:
        reason = "the loop's condition is always false"
    related = [Related("control never gets past this", keyword.start, keyword.end)]
    message = f"this code can never run, because {reason}"
    return Finding(Code.UNREACHABLE_CODE, message, _suggestions(subject, problem), related=related)


def _suggestions(subject: Subject, problem: Unreachable) -> Iterator[Suggestion]:
    text, cause = subject.text, problem.cause
    if not isinstance(cause, ast.Statement):
        return
    dead = statements_beside(problem.node)
    if isinstance(cause, _JUMPS):
        yield from _into_the_if(text, cause)
        if not any(isinstance(one, (*_JUMPS, ast.EmptyStatement)) for one in dead):
            moved = insert_after(text, dead[-1], cause.source, indent_at(text, cause.start))
            yield Suggestion(
                f"Move the `{cause.first_part.value}` to the end",
                [edits.remove(text, cause), moved],
                way="jump last",
            )
        if _is_placeholder(cause) and not isinstance(dead[-1], ast.Jump | ast.EmptyStatement):
            yield Suggestion(f"Remove `{cause.source}`", [edits.remove(text, cause)], way="drop the jump")
    is_idle = all(isinstance(one, ast.Jump | ast.EmptyStatement) for one in dead)
    removal = [edits.remove(text, dead[0], dead[-1])]
    yield Suggestion("Remove the code that cannot run", removal, is_lossless=is_idle, way="drop dead code")


def _is_placeholder(statement: ast.Ast) -> bool:
    """Such as the `return null;` that a stub began with."""
    if isinstance(statement, ast.ReturnStatement):
        return statement.expression is None or statement.expression.source in ("null", "0", "false", '""')
    return isinstance(statement, ast.Jump)


def _into_the_if(text: str, jump: ast.Ast) -> Iterator[Suggestion]:
    """A jump that is indented as a part of an `if` that has no braces."""
    branch = jump.previous_part
    if not isinstance(branch, ast.IfStatement) or branch.otherwise or isinstance(branch.then, ast.Block):
        return
    indent, closer = indent_at(text, branch.start), branch.then.previous_part
    if closer and len(indent_at(text, jump.start)) > len(indent):
        braces = [edits.after(closer, " {"), insert_after(text, jump, "}", indent)]
        yield Suggestion("Put braces around the body of the `if`", braces)
