"""A `case` that runs on into the next one by accident."""

from itertools import pairwise
from typing import NamedTuple

from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_same_variable, is_suppressed
from lenient_core.codegen.placement import indent_at, insert_after, line_start
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.reachability import completes
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


class _Group(NamedTuple):
    """The statements of one or more labels, of which `case` is the first."""

    case: ast.SwitchCase
    statements: list[ast.Ast]


def fall_through(subject: Subject, facts: Facts, node: ast.SwitchStatement) -> Finding | None:
    groups = _groups(node)
    if len(groups) < 2 or node.cases[0].is_arrow or is_suppressed(node, "fallthrough"):
        return None
    falling = [pair for pair in pairwise(groups) if _runs_on(pair[0], facts)]
    ending = sum(completes(one.statements[-1], facts) is NO for one in groups[:-1])
    # A cascade, in which few cases end, is meant, unless a case undoes the last or all only print.
    is_exception = ending >= len(falling)
    is_menu = node.cases[-1].is_default and all(_only_prints(one) for one in groups)
    slips = [
        (one, following)
        for one, following in falling
        if (is_exception or is_menu or _is_overwritten(one, following, facts))
        and _is_unexplained(subject, one, following)
    ]
    if not slips:
        return None
    first = slips[0][0].case
    label = subject.text[first.start : first.end].removesuffix(":").strip()
    message = f"`{label}` has no `break`, so the next case runs too"
    title = "Add `break;`" if len(slips) == 1 else f"Add `break;` to {len(slips)} cases"
    fix = Suggestion(
        title, [_break_after(subject.text, one.statements[-1]) for one, _ in slips], is_doubtful=True
    )
    return Finding(Code.FALL_THROUGH, message, [fix], first)


def _groups(node: ast.Switch) -> list[_Group]:
    found: list[_Group] = []
    for item in node.items:
        if not isinstance(item, ast.SwitchCase):
            for group in found[-1:]:
                group.statements.append(item)
        elif not found or found[-1].statements:
            found.append(_Group(item, []))
    return [one for one in found if one.statements]


def _runs_on(group: _Group, facts: Facts) -> bool:
    last = group.statements[-1]
    return (
        completes(last, facts) is YES
        and not _calls(last, "exit")
        and not isinstance(last, ast.EmptyStatement)
    )


def _is_unexplained(subject: Subject, group: _Group, following: _Group) -> bool:
    """A comment shows that it is meant, and so does a way out that is taken only at times."""
    gap = subject.text[group.statements[-1].tokens()[-2].end : following.case.start]
    exits = (ast.Jump, ast.ReturnStatement, ast.ThrowStatement)
    may_leave = any(
        isinstance(one, exits) for each in group.statements for one in each.descendants(ast.Statement)
    )
    is_harmless = isinstance(following.statements[0], ast.BreakStatement | ast.EmptyStatement)
    return "//" not in gap and "/*" not in gap and not may_leave and not is_harmless


def _expression(statement: ast.Ast) -> ast.Ast | None:
    return statement.expression if isinstance(statement, ast.ExpressionStatement) else None


def _calls(statement: ast.Ast, prefix: str) -> bool:
    call = _expression(statement)
    return isinstance(call, ast.MethodInvocation) and call.name.value.startswith(prefix)


def _only_prints(group: _Group) -> bool:
    return all(_calls(one, "print") or isinstance(one, ast.BreakStatement) for one in group.statements)


def _is_overwritten(group: _Group, following: _Group, facts: Facts) -> bool:
    one, other = _expression(group.statements[-1]), _expression(following.statements[0])
    if not isinstance(one, ast.Assignment) or not isinstance(other, ast.Assignment) or other.operator != "=":
        return False
    reads_it = any(
        name.value == one.target.tokens()[-1].value for name in other.expression.descendants(ast.Name)
    )
    return is_same_variable(one.target, other.target, facts) and not reads_it


def _break_after(text: str, last: ast.Ast) -> Edit:
    if text[line_start(text, last.start) : last.start].strip():
        return Edit(last.end, last.end, " break;")
    return insert_after(text, last, "break;", indent_at(text, last.start))
