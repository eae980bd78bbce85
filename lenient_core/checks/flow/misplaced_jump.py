"""`break` or `continue` with no statement to leave."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import is_last, owner_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import MisplacedJump
from lenient_core.syntax import ast


@check(MisplacedJump)
def misplaced_jump(subject: Subject, problem: MisplacedJump) -> Finding:
    jump = problem.node
    assert isinstance(jump, ast.Jump)
    keyword, is_break = jump.first_part.value, isinstance(jump, ast.BreakStatement)
    barrier = next(
        (one for one in jump.ancestors() if isinstance(one, ast.LambdaExpression | ast.SwitchExpression)),
        None,
    )
    if isinstance(barrier, ast.SwitchExpression):
        message = f"`{keyword}` cannot leave a `switch` that gives a value; `yield` gives that value"
    elif barrier:
        message = f"`{keyword}` cannot leave a lambda; `return` ends this call of it"
    elif jump.label:
        message = f"no {'statement' if is_break else 'loop'} around this has the label `{jump.label.value}`"
    else:
        message = f"`{keyword}` can only stand inside a loop{' or a `switch`' if is_break else ''}"
    return Finding(Code.MISPLACED_JUMP, message, _suggestions(subject, jump))


def _suggestions(subject: Subject, jump: ast.Jump) -> Iterator[Suggestion]:
    keyword = jump.first_part
    if label := jump.label:
        for name in (one.name.value for one in jump.ancestors() if isinstance(one, ast.LabeledStatement)):
            yield Suggestion(f"Change `{label.value}` to `{name}`", [edits.replace(label, name)])
        if jump.enclosing(ast.SwitchExpression):
            yield Suggestion(f"Change `{keyword.value}` to `yield`", [edits.replace(keyword, "yield")])
        yield Suggestion("Remove the label", [edits.replace(jump, f"{keyword.value};")])
        return
    # In a lambda, `return` goes on with the next element, which is not what `break` means.
    in_lambda = isinstance(owner_of(jump), ast.LambdaExpression) and isinstance(jump, ast.BreakStatement)
    if not is_last(jump) and not jump.enclosing(ast.SwitchExpression):
        title = f"Change `{keyword.value}` to `return`"
        yield Suggestion(title, [edits.replace(keyword, "return")], last_resort=in_lambda)
    if isinstance(jump.parent, ast.Block | ast.Switch) and not in_lambda:
        yield Suggestion(f"Remove `{keyword.value};`", [edits.remove(subject.text, jump)])
