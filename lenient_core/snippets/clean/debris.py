"""Finds what copying leaves in code: fences, line numbers, prompts, odd spaces and HTML entities."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lenient_core.syntax.kinds import ILLEGAL
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

_NUMBER = re.compile(r"[ \t]*(?:[Ll]ine )?(\d{1,5})(?:[.:)|]| \|)?(?=\s|$|(?<=[.:)|])\D)")
_QUOTE = re.compile(r"[ \t]*(?:> ?)+")
_PROMPT = re.compile(r"[ \t]*(?:jshell|\.\.\.)> ?")
_FENCE = re.compile(r"[ \t]*(?:```+|~~~+)[ \t]*[\w+-]*[ \t]*$")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'", "#39": "'", "nbsp": " "}
_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
_TAG = re.compile(r"</?(?:code|pre)>|<br ?/?>")
_STARS = re.compile(r"(?<![*/])\*\*(?=[^\s*/])(.{1,200}?)(?<=[^\s*/])\*\*(?![*/])")


def margins(tokens: Tokens) -> Iterator[Edit]:
    """Fence lines, and what stands before the code on its lines."""
    lines = list(re.finditer(r"[^\r\n]+", tokens.source()))
    code = []
    for line in lines:
        if _FENCE.match(line[0]):
            yield Edit(*line.span(), "")
        elif line[0].strip():
            code.append(line)
    numbers = [int(found[1]) for line in code if (found := _NUMBER.match(line[0]))]
    counted = sum(0 < after - before <= 2 for before, after in pairwise(numbers))
    margin = _PROMPT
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
