"""Finds the fenced code in Markdown: in a page, or in an answer that was copied from a chat."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.snippets.detect.language import weigh
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.text.edits import Edit
from lenient_core.text.lines import Lines

FENCE = re.compile(r"[ \t]*(?:```+|~~~+)[ \t]*[\w+-]*[ \t]*$")
_JAVA = re.compile(r"(?i)\{?\.?(?:java|jshell|jsh)(?![\w-])")
_LIST_MARK = re.compile(r"[^>\s]")
_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?")


class Fenced(NamedTuple):
    """The range of a block's code. `quote` is the `>` marks before its lines, if it is in a quotation."""

    start: int
    end: int
    language: str
    quote: str

    @property
    def is_java(self) -> bool:
        return bool(_JAVA.match(self.language))


def fenced_blocks(text: str) -> Iterator[Fenced]:
    from markdown_it import MarkdownIt

    # Without the first two rules, a fence counts however far it is indented, and inside `<details>`.
    markdown = MarkdownIt("commonmark").disable(["code", "html_block", "inline"])
    lines = Lines(text)
    starts = [*lines.starts, len(text)]
    for token in markdown.parse(text.removeprefix("\ufeff")):
        if token.type == "fence" and token.map:
            opening = token.map[0]
            length = len(token.content.removesuffix("\n").split("\n")) if token.content else 0
            before_fence = lines.content(opening).removeprefix("\ufeff").partition(token.markup)[0]
            marks = _LIST_MARK.sub(" ", before_fence[: before_fence.rfind(">") + 1])
            yield Fenced(starts[opening + 1], starts[opening + 1 + length], token.info.strip(), marks)


def blocks_of_java(tokens: Tokens) -> list[Fenced]:
    """Those that say so, and those that name no language and look like it."""
    # A fence inside a comment or a text block is part of the code.
    if "`" not in tokens.texts and "~" not in tokens.texts:
        return []
    return [block for block in fenced_blocks(tokens.text) if _holds_java(block, tokens.text)]


def around_fences(tokens: Tokens) -> Iterator[Edit]:
    """Where a text has fenced Java, all its other lines are prose, whatever they look like."""
    text, blocks = tokens.text, blocks_of_java(tokens)
    if not blocks:
        return
    starts, ends = [0, *(block.end for block in blocks)], [*(block.start for block in blocks), len(text)]
    for start, end in zip(starts, ends, strict=True):
        for line in _LINE.finditer(text, start, end):
            if not FENCE.match(line[0]) and not line[0].startswith("//"):
                yield Edit(*line.span(), "")


def _holds_java(block: Fenced, text: str) -> bool:
    code = text[block.start : block.end]
    if block.is_java or block.language not in ("", "diff"):
        return block.is_java and bool(code.strip())
    tokens = lex(code)
    return ";" in tokens.kinds and not weigh(tokens).is_foreign
