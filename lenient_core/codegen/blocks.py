"""Adds statements and members between braces. New code comes with a tab for each level, and `\\n`."""

from lenient_core.codegen.placement import (
    indent_at,
    line_start,
    newline_of,
    rest_of_line,
    start_with_comments,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_USUAL_STEP = "    "


def indent_step(text: str, node: ast.Ast) -> str:
    """One level of indentation, as the code around a node has it."""
    for holder in (node, *node.ancestors()):
        if isinstance(holder, ast.Block | ast.Body) and not isinstance(holder, ast.Root):
            outer, inner = _own_indent(text, holder), _content_indent(text, holder)
            if inner and inner != outer and inner.startswith(outer):
                return inner[len(outer) :]
    return "\t" if "\n\t" in text else _USUAL_STEP


def laid_out(text: str, node: ast.Ast, code: str, indent: str) -> str:
    """The code in the text's layout. Each line but the first begins with `indent`."""
    first, *rest = code.replace("\t", indent_step(text, node)).split("\n")
    return newline_of(text).join([first, *(line and indent + line for line in rest)])


def append(text: str, holder: ast.Ast, code: str) -> Edit:
    """Makes code the last in a block, a switch, a class or a compact source file."""
    newline, closer = newline_of(text), holder.last_part
    if isinstance(holder, ast.Root):
        at = len(text.rstrip())
        return Edit(at, at, 2 * newline + laid_out(text, holder, code, ""))
    outer, at = _own_indent(text, holder), len(text[: closer.start].rstrip())
    indent = _content_indent(text, holder)
    indent = outer + indent_step(text, holder) if indent is None else indent
    gap = 2 * newline if isinstance(holder, ast.Body) and holder.members else newline
    lines = gap + indent + laid_out(text, holder, code, indent)
    if _starts_line(text, closer):
        return Edit(at, at, lines)
    if "\n" not in code and _contents(holder):
        return Edit(at, at, f" {code}")
    return Edit(at, closer.start, lines + newline + outer)


def prepend(text: str, holder: ast.Ast, code: str) -> Edit:
    """Makes code the first in a block or a class."""
    contents, opener = _contents(holder), holder.symbol("{")
    if not contents or opener is None:
        return append(text, holder, code)
    indent = _content_indent(text, holder)
    if indent is None:
        return Edit(opener.end, opener.end, " " + " ".join(code.split()))
    at = rest_of_line(text, opener.end)
    return Edit(at, at, newline_of(text) + indent + laid_out(text, holder, code, indent))


def after_fields(text: str, body: ast.Body, code: str) -> Edit:
    """Puts a member where constructors usually stand."""
    following = next((one for one in body.members if not isinstance(one, ast.FieldDeclaration)), None)
    if following is None or not _starts_line(text, following):
        return append(text, body, code)
    at, indent = start_with_comments(text, following.start), indent_at(text, following.start)
    return Edit(at, at, laid_out(text, body, code, indent) + 2 * newline_of(text) + indent)


def surround(text: str, first: ast.Ast, last: ast.Ast, opening: str, closing: str) -> list[Edit]:
    """Puts lines above and below a run of statements, which is indented one level more."""
    indent, step, newline = indent_at(text, first.start), indent_step(text, first), newline_of(text)
    edits = [Edit(first.start, first.start, laid_out(text, first, opening, indent) + newline + indent + step)]
    # The lines of a text block keep their indentation, which may be a part of its value.
    if '"""' not in text[first.start : last.end]:
        starts = [at + 1 for at in range(first.start, last.end) if text[at] == "\n"]
        edits += [Edit(at, at, step) for at in starts if text[at] not in "\r\n"]
    end = rest_of_line(text, last.end)
    return [*edits, Edit(end, end, newline + indent + laid_out(text, first, closing, indent))]


def _contents(holder: ast.Ast) -> list[ast.Ast]:
    opener = holder.symbol("{")
    return holder.parts_after(opener)[:-1] if opener else []


def _starts_line(text: str, node: ast.Ast) -> bool:
    return not text[line_start(text, node.start) : node.start].strip()


def _own_indent(text: str, holder: ast.Ast) -> str:
    closer = holder.last_part
    if _starts_line(text, closer):
        return indent_at(text, closer.start)
    header = holder.parent if isinstance(holder.parent, ast.MethodDeclaration) else holder
    return indent_at(text, header.start)


def _content_indent(text: str, holder: ast.Ast) -> str | None:
    first = next((one for one in _contents(holder) if _starts_line(text, one)), None)
    return indent_at(text, first.start) if first else None
