"""Finds what copying leaves in code: fences, line numbers, prompts, odd spaces and HTML entities."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lenient_core.snippets.clean.fences import FENCE
from lenient_core.snippets.clean.jshell import COMMAND, PROMPT
from lenient_core.syntax.kinds import ILLEGAL
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

_NUMBER = re.compile(r"[ \t]*(?:[Ll]ine )?(\d{1,5})(?:[.:)|]| \|)?(?=\s|$|(?<=[.:)|])\D)")
_QUOTE = re.compile(r"[ \t]*(?:> ?)+")
# A web page's button and the label beside it, which are selected along with the code.
_BUTTON = r"(?:[Jj]ava\s*)?(?:Copy(?: code| to clipboard|\s*Edit)?|Copied!?)"
_BUTTON_LINE = re.compile(rf"(?m)^[ \t]*{_BUTTON}[ \t]*(?![^\r\n])")
_FIRST_LINE = re.compile(rf"\A\ufeff?\s*+(#![^\r\n]*|{_BUTTON}|[Jj]ava)[ \t]*(?=[\r\n]\s*\S)")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'", "#39": "'", "nbsp": " "}
_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
_TAG = re.compile(r"</?(?:code|pre)>|<br ?/?>")
_STARS = re.compile(r"(?<![*/])\*\*(?=[^\s*/])(.{1,200}?)(?<=[^\s*/])\*\*(?![*/])")


def starts_with_label(text: str) -> bool:
    return bool(_FIRST_LINE.match(text))


def labels(tokens: Tokens) -> Iterator[Edit]:
    """A script's `#!` line, and the words of a web page's buttons."""
    text = tokens.source()
    for found in _BUTTON_LINE.finditer(text):
        # Further down, a lone `Copy` may be an enum's constant.
        if found[0].strip() not in ("Copy", "Copied"):
            yield Edit(*found.span(), "")
    if first := _FIRST_LINE.match(text):
        yield Edit(*first.span(1), "")


def margins(tokens: Tokens) -> Iterator[Edit]:
    """Fence lines, JShell's commands, and what stands before the code on its lines."""
    lines = list(re.finditer(r"[^\r\n\ufeff]+", tokens.source()))
    code = []
    for line in lines:
        if FENCE.match(line[0]) or COMMAND.match(line[0]):
            yield Edit(*line.span(), "")
        elif line[0].strip():
            code.append(line)
    numbers = [int(found[1]) for line in code if (found := _NUMBER.match(line[0]))]
    counted = sum(0 < after - before <= 2 for before, after in pairwise(numbers))
    margin = PROMPT
    if counted and counted + 1 >= 0.7 * len(code):
        margin = _NUMBER
    elif all(_QUOTE.match(line[0]) for line in code):
        margin = _QUOTE
    for line in code:
        if found := margin.match(line[0]):
            yield Edit(line.start(), line.start() + found.end(), "")


def markup(tokens: Tokens) -> Iterator[Edit]:
    """HTML, Markdown and typographic spaces. Inside strings and comments they are the author's own."""
    text = tokens.source()
    starts = {tokens.start(at) for at, kind in enumerate(tokens.kinds) if kind in ("&", "<", "*")}
    if any(found.start() in starts for found in _ENTITY.finditer(text)):
        yield from (Edit(*found.span(), _ENTITIES[found[1]]) for found in _ENTITY.finditer(text))
    yield from (Edit(*found.span(), "") for found in _TAG.finditer(text) if found.start() in starts)
    for found in _STARS.finditer(text):
        if found.start() in starts:
            yield from (Edit(at, at + 2, "") for at in (found.start(), found.end() - 2))
    for at, kind in enumerate(tokens.kinds):
        if kind == ILLEGAL and (tokens.texts[at] == "`" or tokens.texts[at].isspace()):
            yield Edit(tokens.start(at), tokens.ends[at], " " if tokens.texts[at].isspace() else "")
