"""Says of each line, without a parse, whether it is Java, another language, or prose."""

import re
from typing import NamedTuple

from lenient_core.snippets.detect.line_kinds import PROSE, SETTINGS, LineKind, line_kind
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import line_stop


class Line(NamedTuple):
    """Tokens `start..stop`. `shape` is their text without comments and without the contents of strings."""

    start: int
    stop: int
    shape: str
    kind: LineKind
    language: str


_LONGEST = 240
_CODE_WORDS = (k.KEYWORDS - k.words("do for if this while else case try catch finally _")) | k.words(
    "record sealed permits when yield var"
)
_CONNECTIVE = re.compile(
    r"(?i)(?:or|and|vs|versus|then|etc|becomes|(?:output|result|usage|example)s? ?:)\W*|\(?\d\)"
)
_JSHELL_ANSWER = re.compile(r"[\w$]+ ==> ")
_WORD_RUN = re.compile(r"(?<![\w@.])[^\W\d][\w']*(?: [^\W\d][\w']*)+")
_STRINGS = {k.STRING: '""', k.TEXT_BLOCK: '""', k.CHARACTER: "''"}


def lines_of(tokens: Tokens) -> list[Line]:
    lines, start = [], 0
    while start < len(tokens) - 1:
        stop = line_stop(tokens, start)
        shape = shape_of(tokens, start, stop)
        lines.append(Line(start, stop, shape, *_classify(shape)))
        start = stop
    return lines


def shape_of(tokens: Tokens, start: int, stop: int) -> str:
    pieces = []
    for at in range(start, stop):
        kind, text = tokens.kinds[at], tokens.texts[at]
        # Between two apostrophes in a sentence there are words, not a literal.
        quoted = kind == k.BAD_CHARACTER_LITERAL and len(text) > 1 and bool(tokens.gaps[at])
        if tokens.gaps[at]:
            pieces.append(" ")
        pieces.append("''" if quoted else _STRINGS.get(kind, text))
    shape = "".join(pieces).strip()
    return shape if len(shape) <= _LONGEST else shape[: _LONGEST - 20] + shape[-20:]


def _classify(shape: str) -> tuple[LineKind, str]:
    found = line_kind(shape)
    if found[0] in (LineKind.PLAIN, LineKind.JAVA) or found[1] == SETTINGS:
        return (LineKind.FOREIGN, PROSE) if is_prose(shape) else found
    return found


def is_prose(shape: str) -> bool:
    """Java never has three plain words in a row, nor two before a full stop or a colon."""
    if _CONNECTIVE.fullmatch(shape) or _JSHELL_ANSWER.match(shape):
        return True
    if shape.endswith((";", "{")) or shape.startswith(("case ", "@")):
        return False
    for run in _WORD_RUN.finditer(shape):
        plain = "".join("-" if word in _CODE_WORDS else "w" for word in run[0].split())
        ends_sentence = shape[run.end() :] in (".", ":", "?", "!") and not run.start()
        if "www" in plain or (plain.count("w") >= 2 and ends_sentence) or plain.count("w") > 4:
            return True
    return False
