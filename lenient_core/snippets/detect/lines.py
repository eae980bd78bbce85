"""Says of each line, without a parse, whether it is code, or what else gets pasted beside code."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from lenient_core.snippets.detect.classifier import read_classifier
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import line_stop


class LineKind(Enum):
    STATEMENT = "ends as a statement does"
    CODE = "is most likely code"
    PLAIN = "could be anything"
    FOREIGN = "is markup, a command, output or prose"


class Line(NamedTuple):
    """Tokens `start..stop`. `shape` is their text without comments and without the contents of strings."""

    start: int
    stop: int
    shape: str
    kind: LineKind


_LONGEST = 240
# A line that is taken for a remark is not checked, so the model must be sure of that.
_CODE, _FOREIGN, _STILL_FOREIGN = 0.1, 0.97, 0.85
_CODE_WORDS = (k.KEYWORDS - k.words("do for if this while else case try catch finally _")) | k.words(
    "record sealed permits when yield var"
)
_CONNECTIVE = re.compile(
    r"(?i)(?:or|and|vs|versus|then|etc|becomes|(?:output|result|usage|example)s? ?:)\W*|\(?\d\)"
)
# Whatever the model says: a word or two, which may be a slip, and what starts or ends as only code does.
_MAY_BE_CODE = re.compile(rf"\w+(?: \w+)?|.*\{{|(?:{'|'.join(sorted(k.KEYWORDS))})[ (].*")
_JSHELL_ANSWER = re.compile(r"[\w$]+ ==> ")
_WORD_RUN = re.compile(r"(?<![\w@.])[^\W\d][\w']*(?: [^\W\d][\w']*)+")
_STRINGS = {k.STRING: '""', k.TEXT_BLOCK: '""', k.CHARACTER: "''"}


def lines_of(tokens: Tokens) -> list[Line]:
    lines: list[Line] = []
    for start, stop in _spans(tokens):
        shape, follows_foreign = shape_of(tokens, start, stop), lines and lines[-1].kind is LineKind.FOREIGN
        lines.append(Line(start, stop, shape, _kind(shape, _STILL_FOREIGN if follows_foreign else _FOREIGN)))
    return lines


def shapes_of(tokens: Tokens) -> list[str]:
    return [shape_of(tokens, start, stop) for start, stop in _spans(tokens)]


def _spans(tokens: Tokens) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(tokens) - 1:
        stop = line_stop(tokens, start)
        yield start, stop
        start = stop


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


def _kind(shape: str, foreign: float) -> LineKind:
    if shape.rstrip(" })").endswith(";"):
        return LineKind.STATEMENT
    # A remark may follow a statement on its line.
    foreignness = read_classifier().foreignness("".join(shape.partition(";")[:2]))
    if is_prose(shape) or (foreignness > foreign and not _MAY_BE_CODE.fullmatch(shape)):
        return LineKind.FOREIGN
    return LineKind.CODE if foreignness < _CODE and shape.strip(". …") else LineKind.PLAIN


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
