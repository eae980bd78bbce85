"""A `catch` that can catch nothing: its exception is never thrown, or an earlier `catch` takes it."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.placement import indent_at
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.display import display
from lenient_core.semantics.problems import AlreadyCaught, NeverThrown
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(NeverThrown)
def never_thrown(subject: Subject, problem: NeverThrown) -> Finding:
    message = (
        f"nothing in this `try` block throws `{display(problem.exception)}`, so it cannot be caught here"
    )
    return Finding(Code.USELESS_CATCH, message, _removals(subject, problem.node))


@check(AlreadyCaught)
def already_caught(subject: Subject, problem: AlreadyCaught) -> Finding:
    first, name = problem.first.parameter or problem.first, display(problem.exception)
    related = [Related("it is caught here", first.start, first.end)]
    message = f"`{name}` is already caught by an earlier `catch`; the more specific one must come first"
    if problem.first is problem.node.enclosing(ast.CatchClause):
        message = f"`{name}` is already covered by another exception of this `catch`"
    return Finding(Code.USELESS_CATCH, message, _reordered(subject, problem), related=related)


def _reordered(subject: Subject, problem: AlreadyCaught) -> Iterator[Suggestion]:
    clause, first = problem.node.enclosing(ast.CatchClause), problem.first
    if clause and clause is not first and (previous := clause.previous_part):
        gap = subject.text[previous.end : clause.start]
        moved = [edits.before(first, clause.source + gap), Edit(previous.end, clause.end, "")]
        yield Suggestion("Move this `catch` up", moved)
    yield from _removals(subject, problem.node)


def _removals(subject: Subject, written: ast.Ast) -> Iterator[Suggestion]:
    clause, tried = written.enclosing(ast.CatchClause), written.enclosing(ast.TryStatement)
    if clause is None or tried is None or clause.previous_part is None:
        return
    if isinstance(union := written.parent, ast.UnionType):
        rest = " | ".join(one.source for one in union.types if one is not written)
        yield Suggestion(f"Remove `{written.source}`", [edits.replace(union, rest)])
    elif len(tried.catches) > 1 or tried.finally_block or tried.resources:
        yield Suggestion("Remove this `catch`", [Edit(clause.previous_part.end, clause.end, "")])
    else:
        yield Suggestion(
            "Remove the `try` and its `catch`", [edits.replace(tried, _unwrapped(subject.text, tried))]
        )
    yield Suggestion("Catch `Exception`", [edits.replace(written, "Exception")], last_resort=True)


def _unwrapped(text: str, tried: ast.TryStatement) -> str:
    body = tried.body
    if not isinstance(tried.parent, ast.Block) or '"""' in body.source:
        return body.source
    inner = indent_at(text, body.statements[0].start) if body.statements else ""
    return body.source[1:-1].strip().replace("\n" + inner, "\n" + indent_at(text, tried.start))
