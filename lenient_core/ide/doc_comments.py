"""The doc comment of a declaration, as plain text."""

import html
import re
import textwrap
from typing import NamedTuple

from lenient_core.semantics.types import Declaration
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import COMMENT

INHERITED = "{@inheritDoc}"
_MOST_CHARACTERS = 3000
_MOST_READ = 20_000
_MARGIN = re.compile(r"^\s*(?:\*+|///) ?")
_BRACED = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"
_EXAMPLE = re.compile(rf"(?si)<pre\b[^<>]*>(.*?)</pre>|\{{@snippet\b[^:{{}}]*:({_BRACED})\}}")
# An inline tag such as `{@code a < b}`, one of HTML's usual tags, or an entity.
_MARKUP = re.compile(
    rf"\{{@(?P<tag>\w+) ?(?P<inside>{_BRACED})\}}"
    r"|</?(?:(?P<block>p|li|br|hr|ul|ol|dl|dt|dd|div|blockquote|table|caption|tr|h\d)"
    r"|a|b|i|em|strong|code|tt|var|cite|span|sub|(?P<raised>sup)|thead|tbody|(?P<cell>t[dh]))(?:\s[^<>]*)?/?>"
    r"|(?P<entity>&#?\w+;)|<!--(?s:.*?)-->"
)
_LINK = re.compile(r"(?s)([^\s(]*(?:\([^()]*\))?)\s*(.*)")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n\s*(?=@[a-zA-Z]+\s)")
# These say nothing about how to use it.
_LEFT_OUT = ("@author ", "@version ", "@see ", "@jls ", "@jvms ", "@spec ", "@serial", "@revised ")


class Paragraph(NamedTuple):
    """Code keeps its lines."""

    text: str
    is_code: bool = False


def doc_paragraphs(declaration: Declaration) -> list[Paragraph]:
    """A block tag such as `@param` begins a paragraph of its own, and so does `INHERITED`."""
    node = declaration.node
    if isinstance(node, ast.Declarator) and isinstance(node.parent, ast.Variables):
        node = node.parent
    lines: list[str] = []
    for comment in COMMENT.finditer(next(node.node.tokens()).trivia):
        if comment[0].startswith("/**"):
            lines = comment[0][3:].removesuffix("*/").splitlines()
        elif comment[0].startswith("///") and not comment[0].startswith("////"):
            lines.append(comment[0])
    pieces = _EXAMPLE.split("\n".join(_MARGIN.sub("", line) for line in lines)[:_MOST_READ])
    found = _prose(pieces[0])
    for marked_up, snippet, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        code = textwrap.dedent(snippet or _plain(marked_up or "")).strip("\n").rstrip()
        found += [Paragraph(code, is_code=True), *_prose(after)]
    return [one for one in found if one.text]


def abridged(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """As many as a hover can hold."""
    room = _MOST_CHARACTERS
    kept: list[Paragraph] = []
    for one in paragraphs:
        if len(one.text) > room:
            return [*(kept or [one._replace(text=one.text[:room])]), Paragraph("…")]
        kept.append(one)
        room -= len(one.text)
    return kept


def _prose(text: str) -> list[Paragraph]:
    paragraphs = [" ".join(one.split()) for one in _PARAGRAPH_BREAK.split(_plain(text))]
    return [Paragraph(one) for one in paragraphs if not one.startswith(_LEFT_OUT)]


def _plain(text: str) -> str:
    return _MARKUP.sub(_meaning, text)


def _meaning(markup: re.Match[str]) -> str:
    tag, inside = markup["tag"], markup["inside"]
    if markup["entity"]:
        return html.unescape(markup["entity"])
    if tag is None:
        is_raised = markup["raised"] and not markup[0].startswith("</")
        return "\n\n" if markup["block"] else "^" if is_raised else " " if markup["cell"] else ""
    if tag in ("link", "linkplain", "value") and (link := _LINK.match(inside.strip())):
        return _plain(link[2]) or link[1].removeprefix("#").replace("#", ".")
    if tag == "inheritDoc":
        # In a block tag it stands for that tag's text alone.
        is_in_tag = re.search(r"(?m)^\s*@\w+\s", markup.string[: markup.start()])
        return "" if is_in_tag else f"\n\n{INHERITED}\n\n"
    return f"Returns {_plain(inside).strip()}." if tag == "return" else inside
