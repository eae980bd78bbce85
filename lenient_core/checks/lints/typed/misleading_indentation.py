"""A second indented line under an `if` or a loop that has no braces."""

from itertools import takewhile

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.codegen.placement import line_start, rest_of_line
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def misleading_indentation(subject: Subject, _: Facts, node: ast.IfStatement | ast.Loop) -> Finding | None:
    text, holder, body = subject.text, node.parent, node.last_part
    while isinstance(body, ast.IfStatement) and body.previous_part and body.previous_part.value == "else":
        body = body.last_part
    header = body.previous_part
    if not isinstance(holder, ast.Block | ast.Switch) or not header or not isinstance(body, ast.Statement):
        return None
    if isinstance(body, ast.Block | ast.EmptyStatement):
        return None
    outer, inner = _indent(text, node), _indent(text, body)
    if outer is None or inner is None or inner == outer or not inner.startswith(outer):
        return None
    strays = [*takewhile(lambda one: _continues(text, one, inner), holder.parts_after(node))]
    if not strays:
        return None
    keyword = "else" if header.value == "else" else (body.parent or node).first_part.value
    message = (
        f"this line is indented like a part of the `{keyword}`, but without braces only one statement is"
    )
    end = rest_of_line(text, strays[-1].end)
    braces = [edits.after(header, " {"), Edit(end, end, f"\n{outer}}}")]
    outdent = [Edit(one.start - len(inner), one.start, outer) for one in strays]
    fixes = [
        Suggestion("Put braces around the indented lines", braces, is_doubtful=True),
        Suggestion(f"Indent it like the `{keyword}`", outdent, is_doubtful=True),
    ]
    return Finding(Code.MISLEADING_INDENTATION, message, fixes, strays[0])


def _indent(text: str, node: ast.Ast) -> str | None:
    """None where the node does not begin its line."""
    before = text[line_start(text, node.start) : node.start]
    return None if before.strip() else before


def _continues(text: str, node: ast.Ast, indent: str) -> bool:
    """An empty line ends what looks like one body."""
    is_close = text.count("\n", node.offset, node.start) <= 1
    is_statement = isinstance(node, ast.Statement) and not isinstance(node, ast.EmptyStatement)
    return is_statement and is_close and _indent(text, node) == indent
