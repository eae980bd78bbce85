"""Takes the code out of an answer or a page, with each character left at its place.

What is not wanted is blanked out. So a position, or a line's number in a message, holds for the whole text.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from textwrap import dedent

from lenient_core.snippets.clean.fences import Fenced, blocks_of_java
from lenient_core.syntax.kinds import NAME, PRIMITIVES
from lenient_core.syntax.lexer import Tokens, lex

# A form feed is space to Java, and nobody writes two in a row, so blanks can be told from the author's.
_BLANK = "\f"
_BLANK_LINES = re.compile(r"(?m)(?:^[ \t]*\r?\n)*+(?:^[ \t]*\f[ \t\f]*(?:\r?\n|\Z)(?:^[ \t]*\r?\n)*+)++")
_ENDS_A_TYPE = PRIMITIVES | {NAME, "void", ">", "]"}
_ALIKE = 0.7
# Two blocks are compared by no more tokens than this, and with no more than so many later ones.
_COMPARED_TOKENS, _COMPARED_BLOCKS = 400, 10


def _blocks_in(text: str) -> list[Fenced]:
    return blocks_of_java(lex(text)) if "```" in text or "~~~" in text else []


def code_in(text: str, block: str) -> str:
    """The text with only the `first`, the `last` or else the final of its Java blocks left, if it has any."""
    blocks = _blocks_in(text)
    if len(blocks) > 1:
        blocks = {"first": blocks[:1], "last": blocks[-1:]}.get(block) or _final_blocks(text, blocks)
    return _only(text, blocks) if blocks else text


def each_block(text: str) -> list[str]:
    return [_only(text, [block]) for block in _blocks_in(text)] or [text]


def name_of_code(name: str | None) -> str | None:
    """A page's blocks are no Markdown once they are out of it."""
    return name if name and name.endswith(".java") else None


def _only(text: str, blocks: Sequence[Fenced]) -> str:
    """The text up to the end of these blocks, with all else blanked out."""
    pieces, at = [], 0
    for start, end, _, quote in blocks:
        marks = rf"(?m)^(?:[ \t]*>){{{quote.count('>')}}}"
        code = re.sub(marks, lambda mark: " " * len(mark[0]), text[start:end]) if quote else text[start:end]
        pieces += [blanked(text[at:start]), code]
        at = end
    return "".join(pieces)


def blanked(text: str) -> str:
    return re.sub(r"[^\r\n]", _BLANK, text)


def without_blanks(code: str) -> str:
    """One empty line stands where blanks were between two pieces of code."""
    if 2 * _BLANK not in code:
        return code
    line_end = "\r\n" if "\r\n" in code else "\n"
    pieces = (dedent(piece.replace("\r\n", "\n")) for piece in _BLANK_LINES.split(code) if piece.strip())
    return "\n".join(pieces).replace("\n", line_end)


def _final_blocks(text: str, blocks: Sequence[Fenced]) -> list[Fenced]:
    """Those that no later one replaces, by declaring the same class or method or saying much the same."""
    tokens = [lex(_only(text[one.start : one.end], [one._replace(start=0)])) for one in blocks]
    declared = [set(_declared(one)) for one in tokens]

    def replaces(later: int, earlier: int) -> bool:
        if declared[earlier] and declared[later]:
            return not declared[earlier].isdisjoint(declared[later])
        old, new = (tokens[at].texts[:-1][:_COMPARED_TOKENS] for at in (earlier, later))
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        return sum(match.size for match in matcher.get_matching_blocks()) >= _ALIKE * len(old)

    return [
        block
        for at, block in enumerate(blocks)
        if not any(replaces(later, at) for later in range(at + 1, len(blocks))[:_COMPARED_BLOCKS])
    ]


def _declared(tokens: Tokens) -> Iterator[str]:
    """The names of the classes and methods at the top level."""
    kinds, texts, depth = tokens.kinds, tokens.texts, 0
    for at, kind in enumerate(kinds):
        depth = max(0, depth + (kind == "{") - (kind == "}"))
        if kind == NAME and at and not depth:
            follows_type = kinds[at - 1] in _ENDS_A_TYPE
            if texts[at - 1] in ("class", "interface", "enum") or (follows_type and kinds[at + 1] == "("):
                yield texts[at]
