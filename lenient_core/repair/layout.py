"""Writes each kind of change as the author would have typed it, and leaves comments alone."""

import re

from lenient_core.repair.scan import opener_of
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import END, KEYWORDS, OPERATORS, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import (
    TERMINATORS,
    breaks_line,
    columns,
    indentation,
    line_start,
    starts_line,
)
from lenient_core.text.lines import LINE_END

_REST_OF_LINE = re.compile(r"(?:[ \t\f]+|/\*.*?\*/|//[^\r\n]*)*", re.DOTALL)
_COMMENT_LINE = re.compile(r"\s*[\r\n]([ \t]*)(?://[^\r\n]*|/\*.*?\*/(?=[ \t]*(?:[\r\n]|\Z)))", re.DOTALL)
_NO_SPACE_BEFORE = words("; , ) ] . :: : ++ -- ...")
_NO_SPACE_AFTER = words("( [ . @ :: ! ~")
# These end the line before a break; other tokens start the line after it.
_STAYS_BEHIND = words("; , ) ] : > ( [ { = -> () {}")
_CONTINUES_BLOCK = words("else catch finally ) ; ,")


def line_end(tokens: Tokens) -> str:
    return next((found[0] for gap in tokens.gaps if (found := LINE_END.search(gap))), "\n")


def space_between(left: str, right: str) -> str:
    if not left or not right or right in _NO_SPACE_BEFORE or left in _NO_SPACE_AFTER:
        return ""
    if right[0] in "([":
        spaced = left in OPERATORS - {">"} or left in ",;" or left in KEYWORDS - {"this", "super"}
        return " " if spaced and right[0] == "(" else ""
    return " "


def spaced(left: str, words: list[str]) -> str:
    """The words as they would be typed after the token `left`."""
    text = ""
    for word in words:
        text += ("" if word == ">" or (left, word) == ("{", "}") else space_between(left, word)) + word
        left = word
    return text


def _space_if(is_needed: bool) -> str:
    return " " if is_needed else ""


def _before(tokens: Tokens, index: int) -> str:
    return tokens.texts[index - 1] if index else ""


def insert(tokens: Tokens, index: int, text: str) -> Splice:
    """Puts `text` before token `index`."""
    if text == "}":
        return close_block(tokens, index, opener_of(tokens, index, "}"))
    gap, following = tokens.gaps[index], tokens.texts[index]
    left = "" if text in "<>" else space_between(_before(tokens, index), text)
    right = "" if text == "<" or (text == ">" and following[:1] in "(>[") else space_between(text, following)
    if not gap.strip(" ") and index:
        return Splice(index, index, left + text + (right and (gap or right)))
    if index and (text in _STAYS_BEHIND or not following):
        return Splice(index, index, left + text + gap)
    return Splice(index, index, gap + text + right)


def replace(tokens: Tokens, start: int, stop: int, text: str) -> Splice:
    before, after = tokens.gaps[start], tokens.gaps[stop]
    if text[0].isalnum():
        before = before or _space_if(_before(tokens, start)[-1:].isalnum())
    if text[-1].isalnum():
        after = after or _space_if(tokens.texts[stop][:1].isalnum())
    return Splice(start, stop, before + text + after)


def delete(tokens: Tokens, start: int, stop: int) -> Splice:
    """Removes tokens, and their line where nothing else is on it."""
    before, after = tokens.gaps[start], tokens.gaps[stop]
    comments = [gap for gap in tokens.gaps[start + 1 : stop] if gap.strip()]
    if comments:
        return Splice(start, stop, "".join([before, *(gap.lstrip() for gap in comments), after]))
    if starts_line(tokens, start):
        if rest := re.match(r"[ \t]*(?:\r\n?|\n)", after):
            return Splice(start, stop, before.rstrip(" \t") + after[rest.end() :])
        if tokens.kinds[stop] == END and not after.strip():
            return Splice(start, stop, before.rstrip(" \t"))
        # A stray letter that was typed into the indentation leaves the rest of it behind.
        return Splice(
            start, stop, before + (after[1:] if after.startswith(" ") and columns(after) % 2 else after)
        )
    if starts_line(tokens, stop) or (before + after).strip():
        return Splice(start, stop, before.rstrip(" \t") + after)
    space = space_between(_before(tokens, start), tokens.texts[stop])
    return Splice(start, stop, space and (before or after or _space_if(tokens.texts[stop][0].isalnum())))


def comment_out(tokens: Tokens, start: int, stop: int) -> Splice:
    """Turns the rest of a line into a comment. A lone `/` or `#` was meant to start one."""
    text = tokens.source(start, stop)[len(tokens.gaps[start]) :]
    marked = "//" + text[1:] if text[0] in "/#" else "// " + text
    return Splice(start, stop, tokens.gaps[start] + marked + tokens.gaps[stop])


def statement_indentation(tokens: Tokens, brace: int) -> str:
    """The indentation for a block's `}`: that of its header's first line."""
    at = brace
    while at and not starts_line(tokens, brace) and tokens.kinds[at - 1] not in TERMINATORS:
        if tokens.kinds[at - 1] == ")":
            at = opener_of(tokens, at - 1, ")") or at - 1
        elif tokens.kinds[at - 1] in ("(", ":", "->", "new"):
            at -= 1
            break
        else:
            at -= 1
    return indentation(tokens.gaps[line_start(tokens, at)])


def close_block(tokens: Tokens, index: int, brace: int | None) -> Splice:
    """Puts a `}` before token `index`, for the block that starts after token `brace`."""
    gap = tokens.gaps[index]
    if brace is None or not starts_line(tokens, index) or line_start(tokens, index - 1) <= brace < index - 1:
        padded = brace is None or bool(tokens.gaps[brace + 1] if brace + 1 < index else "")
        return Splice(index, index, _space_if(padded) + "}" + gap)
    indent = statement_indentation(tokens, brace)
    # Where such a word is indented further, its own block's `{` is still to come.
    if tokens.kinds[index] in _CONTINUES_BLOCK and breaks_line(gap) and indentation(gap).startswith(indent):
        return Splice(index, index, gap + "}" + space_between("}", tokens.texts[index]))
    rest = _REST_OF_LINE.match(gap)
    cut = rest.end() if rest else 0
    while (comment := _COMMENT_LINE.match(gap, cut)) and columns(comment[1]) > columns(indent):
        cut = comment.end()
    return Splice(index, index, gap[:cut] + line_end(tokens) + indent + "}" + gap[cut:])
