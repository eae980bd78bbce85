"""The doc comment of a declaration in the user's own code, as plain text."""

import html
import re

from lenient_core.semantics.types import Declaration
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT

_MOST_CHARACTERS = 3000
_MARGIN = re.compile(r"^\s*(?:\*+|///) ?")
# An inline tag such as `{@code a < b}`, whose text stands as it is, or one of HTML's usual tags.
_MARKUP = re.compile(
    r"\{@\w+\s*(?P<literal>(?:[^{}]|\{[^{}]*\})*)\}"
    r"|</?(?:(?P<block>p|li|br|ul|ol|pre|h\d)|a|b|i|em|strong|code|tt)(?:\s[^<>]*)?/?>"
    r"|(?P<entity>&#?\w+;)"
)
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n\s*(?=@[a-z]+\s)")


def doc_paragraphs(declaration: Declaration) -> list[str]:
    """A block tag such as `@param` begins a paragraph of its own."""
    node = declaration.node
    if isinstance(node, ast.Declarator) and isinstance(node.parent, ast.Variables):
        node = node.parent
    lines: list[str] = []
    for comment in COMMENT.finditer(next(node.node.tokens()).trivia):
        if comment[0].startswith("/**"):
            lines = comment[0][3:].removesuffix("*/").splitlines()
        elif comment[0].startswith("///") and not comment[0].startswith("////"):
            lines.append(comment[0])
    text = _MARKUP.sub(_plain, "\n".join(_MARGIN.sub("", line) for line in lines)[:_MOST_CHARACTERS])
    return [" ".join(words) for paragraph in _PARAGRAPH_BREAK.split(text) if (words := paragraph.split())]


def _plain(markup: re.Match[str]) -> str:
    if markup["entity"]:
        return html.unescape(markup["entity"])
    return "\n\n" if markup["block"] else (markup["literal"] or "").removeprefix("#")
