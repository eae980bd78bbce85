"""Puts a name at the cursor and finishes its line, so that what is being typed parses in its context.

Repair alone would drop a dangling `.`, or join the line to the next.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from lenient_core.codegen.placement import line_start
from lenient_core.ide.kept_model import KeptModel
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.incremental import LexedText, relex
from lenient_core.syntax.lexer import COMMENT, lex
from lenient_core.syntax.parser import Parse, parse

MARKER = "$lenient"
_LINE = re.compile(r"[^\r\n]*")
_WORD_END = re.compile(r"[\w$]*\Z")
_WORD = re.compile(r"[\w$]*")


@dataclass(frozen=True)
class EditedText:
    """A text that is being edited. `read` gives the repaired tree of any version of it."""

    lexed: LexedText
    is_snippet: bool
    environment: Environment
    read: Callable[[str], ast.Root]
    kept: KeptModel = field(default_factory=KeptModel)

    @property
    def text(self) -> str:
        return self.lexed.tokens.text


class Marked(NamedTuple):
    text: str
    root: ast.Root


def word_at(text: str, offset: int) -> tuple[int, int]:
    before, after = _WORD_END.search(text, line_start(text, offset), offset), _WORD.match(text, offset)
    assert before and after
    return before.start(), after.end()


def is_in_code(document: EditedText, offset: int) -> bool:
    """Not in a comment, a string or a number."""
    tokens = document.lexed.tokens
    at = min(bisect_left(tokens.ends, offset), len(tokens) - 1)
    start, kind = tokens.start(at), tokens.kinds[at]
    if offset > start:
        is_closed = kind in (k.STRING, k.CHARACTER, k.TEXT_BLOCK) and offset == tokens.ends[at]
        return is_closed or kind in k.KEYWORDS or kind not in k.LITERALS | k.MALFORMED
    gap = tokens.gaps[at]
    inside = offset - (start - len(gap))
    return not any(
        one.start() < inside < one.end() or (inside == one.end() and one[0].startswith("//"))
        for one in COMMENT.finditer(gap)
    )


def with_marker(document: EditedText, start: int, end: int) -> Marked | None:
    """The text with the marker for `start..end`, in the form that the parser gets furthest with.

    None where the grammar allows no name.
    """
    text, is_snippet = document.text, document.is_snippet
    best, furthest = "", -1
    for form in _forms(text, start, end):
        lexed = relex(form, document.lexed)
        parsed = parse(lexed.tokens, snippet=is_snippet, memo={} if is_snippet else lexed.memo)
        if isinstance(parsed, Parse):
            return Marked(
                form, document.read(form) if is_snippet else ast.view(build_tree(parsed, lexed.tokens))
            )
        stop = lexed.tokens.start(parsed.at)
        if stop == start and not _starts_its_line(text, start):
            return None
        # Counted from the end, which all forms share.
        reached = len(text) - (len(form) - stop)
        if not best or (reached > furthest and reached >= end):
            best, furthest = form, reached
        if stop <= start:
            break
    return Marked(best, document.read(best))


def _starts_its_line(text: str, offset: int) -> bool:
    """There a name that cannot follow shows only that the line above is unfinished."""
    return not text[line_start(text, offset) : offset].strip()


def _forms(text: str, start: int, end: int) -> Iterator[str]:
    line = _LINE.match(text, end)
    assert line
    before, rest = lex(text[line_start(text, start) : start]).kinds[:-1], lex(line[0])
    after = rest.kinds[:-1]
    # The line's last `{` opens a block, and whatever is added goes before it.
    kept = len(after) - 1 if after[-1:] == ["{"] else len(after)
    stop = end + (rest.ends[kept - 1] if kept else 0)
    closers = _closers([*before, *after[:kept]])
    if kept < len(after):
        endings = [closers, "", f";{closers}", f";;{closers}"]
    elif after[-1:] in ([";"], [","], ["}"], [":"]):
        endings = [""]
    elif before[:1] == ["for"] and closers:
        endings = [f"{semicolons}{closers} {{}}" for semicolons in ("", ";", ";;")]
    else:
        endings = [f"{closers}:" if before[:1] == ["case"] else f"{closers};", closers, f"{closers} {{}}", ""]
    if before[:1] == ["@"] and not after[kept:]:
        # An annotation needs something to annotate, and a class can be declared anywhere.
        endings += [f"{closers} class $ {{}}"]
    for ending, suffix in product(dict.fromkeys(endings), _suffixes(before, after)):
        yield f"{text[:start]}{MARKER}{suffix}{text[end:stop]}{ending}{text[stop:]}"


def _suffixes(before: list[str], after: list[str]) -> list[str]:
    """What makes the marker a call, a value, a variable's type, a method's, or an annotation's element."""
    if before[:1] == ["import"]:
        return ["", ".$"]
    if after[:1] == ["("] or before[-1:] in (["case"], ["@"]):
        return [""]
    if before[-1:] in (["("], [","]):
        return ["()", "", " $", " = 0"]
    return ["()", "", " $"] if after or before[-1:] in (["."], ["::"]) else ["()", "", " $", " $()"]


def _closers(kinds: list[str]) -> str:
    open_: list[str] = []
    for kind in kinds:
        if kind in ("(", "["):
            open_.append(k.CLOSER_OF[kind])
        elif open_ and kind == open_[-1]:
            open_.pop()
    return "".join(reversed(open_))
