"""Where a new line goes in a text, in its own line ends and indentation."""

import re

from lenient_core.syntax import ast
from lenient_core.text.edits import Edit
from lenient_core.text.lines import LINE_END

_REST_OF_LINE = re.compile(r"[ \t]*(?:/\*[^\r\n]*?\*/[ \t]*)?(?://[^\r\n]*)?(?=[\r\n]|\Z)")
_INDENT = re.compile(r"[ \t]*")


def newline_of(text: str) -> str:
    match = LINE_END.search(text)
    return match[0] if match else "\n"


def line_start(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1, 1 if text.startswith("\ufeff") else 0)


def rest_of_line(text: str, offset: int) -> int:
    """The end of the line if only comments follow on it, and else `offset`."""
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset


def indent_at(text: str, offset: int) -> str:
    match = _INDENT.match(text, line_start(text, offset))
    return match[0] if match else ""


def insert_before(text: str, node: ast.Ast, line: str) -> Edit:
    """Puts a line above `node` and the comments that belong to it."""
    at = start_with_comments(text, node.start)
    return Edit(at, at, LINE_END.sub(newline_of(text), line + "\n") + indent_at(text, at))


def insert_after(text: str, node: ast.Ast, line: str, indent: str | None = None) -> Edit:
    at = rest_of_line(text, node.end)
    indent = indent_at(text, node.start) if indent is None else indent
    return Edit(at, at, "".join(newline_of(text) + (each and indent + each) for each in line.split("\n")))


def start_with_comments(text: str, at: int) -> int:
    """Where the comments begin that stand directly above `at`."""
    while not text[(start := line_start(text, at)) : at].strip() and start > 1:
        above = line_start(text, start - (2 if text.startswith("\r\n", start - 2) else 1))
        line = text[above:start].strip()
        opening = text.rfind("/*", 0, start) if line.endswith("*/") else -1
        if line.startswith("//"):
            at = text.index("//", above)
        elif opening >= 0 and not text[line_start(text, opening) : opening].strip():
            at = opening
        else:
            break
    return at
