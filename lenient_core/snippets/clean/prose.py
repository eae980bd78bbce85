"""Finds the words among the code: placeholders become holes, and remarks and output are dropped."""

import re
from collections.abc import Iterator

from lenient_core.snippets.detect.lines import Line, LineKind, is_prose, lines_of, shape_of
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import TERMINATORS, line_stop, starts_line
from lenient_core.text.edits import Edit

HOLE = "..."
_BEFORE_VALUE = k.words("( , = return + == != -> new import") | TERMINATORS
_AFTER_VALUE = k.words(") , ; . + }")
_NOT_WORDS = k.PRIMITIVES | k.MODIFIERS | k.words("import package return")
_BRACKETED = re.compile(
    r"<+ ?(\w[\w'./:-]*(?: [\w'./:-]+)*) ?>+|\[ ?([^\W\d][\w ]*|\.\.+|…) ?\]|\$\{\w+\}|\?\?+|\.(?: \.)+"
)
_INVITATION = re.compile(r"(?i)(?:some|your|my|the|do|any|other|more|rest)(?: [a-z]+)+|(?:[a-z]+ )+here")
_DOTTED = re.compile(r"(?:\.\.+|…) ?[^\W\d][\w ,']*(?:\.\.+|…)?|[^\W\d][\w ,']*(?:\.\.+|…)|\.(?: \.)*")
_ARROW = re.compile(r"<-|<=|-+>|=+>|[←→⇒#]|\?+$")
_LONG_ARROW = re.compile(r"<--|--+>|==+>|[←→⇒]")
_ANNOUNCES_OUTPUT = re.compile(r"(?i).*\b(?:output|result|print)s?\b")
_LONGEST_PLACEHOLDER = 16


def placeholders(tokens: Tokens) -> Iterator[Edit]:
    at = 0
    while at < len(tokens) - 1:
        stop = _placeholder_stop(tokens, at)
        if stop:
            yield Edit(tokens.start(at), tokens.ends[stop - 1], HOLE)
        at = stop or at + 1


def _placeholder_stop(tokens: Tokens, start: int) -> int:
    kinds = tokens.kinds
    before = kinds[start - 1] if start else ";"
    if before not in _BEFORE_VALUE and not starts_line(tokens, start):
        return 0
    end = line_stop(tokens, start) if starts_line(tokens, start) else 0
    if end and _DOTTED.fullmatch(shape_of(tokens, start, end)) and not k.MODIFIERS & set(kinds[start:end]):
        continues_chain = kinds[start:end] == ["."] and before not in TERMINATORS | {"."}
        return (
            0 if continues_chain or "," in (before, kinds[start + 1]) or "return" in kinds[start:end] else end
        )
    if before not in _BEFORE_VALUE:
        return 0
    for stop in range(start + 1, min(len(kinds), start + _LONGEST_PLACEHOLDER)):
        closed = kinds[stop] in _AFTER_VALUE and kinds[stop - 1 : stop + 1] != [".", "."]
        if closed or starts_line(tokens, stop):
            shape = shape_of(tokens, start, stop)
            # `<T>` at the end of a line starts a generic method.
            if _BRACKETED.fullmatch(shape) and (closed or len(shape) > 4):
                return stop
            if closed and _INVITATION.fullmatch(shape) and not _NOT_WORDS & set(kinds[start:stop]):
                return stop
            if starts_line(tokens, stop) or kinds[start] != "<":
                break
    return 0


def remarks(tokens: Tokens) -> Iterator[Edit]:
    lines = lines_of(tokens)
    last_code = max((line.start for line in lines if _is_code(line)), default=len(tokens))
    depth, in_output, previous = 0, False, ";"
    for line in lines:
        between = previous in TERMINATORS or previous in k.ELLIPSES
        in_output = in_output and not _is_code(line)
        trailing = (
            line.start > last_code
            and between
            and not depth
            and not re.search(r"\w\.\w| [-+*=]+ ", line.shape)
        )
        foreign = (
            line.kind is LineKind.FOREIGN
            and (between or is_prose(line.shape))
            and previous != k.UNCLOSED_STRING
        )
        if (foreign or in_output or trailing) and tokens.kinds[line.stop - 1] != k.UNCLOSED_COMMENT:
            if set(tokens.kinds[line.start : line.stop]) - k.ELLIPSES:
                in_output = in_output or bool(_ANNOUNCES_OUTPUT.match(line.shape))
                yield Edit(tokens.start(line.start), tokens.ends[line.stop - 1], "")
            continue
        stop = _remark_start(tokens, line)
        if stop < line.stop:
            yield Edit(tokens.start(stop), tokens.ends[line.stop - 1], "")
        kinds = tokens.kinds[line.start : stop]
        depth = max(0, depth + kinds.count("{") - kinds.count("}"))
        previous = kinds[-1]


def _is_code(line: Line) -> bool:
    return line.kind in (LineKind.STATEMENT, LineKind.CODE) or line.shape.startswith(("}", ")", "."))


def _remark_start(tokens: Tokens, line: Line) -> int:
    """Where a remark follows the code on its line, as in `run(); <-- fails here`; else the line's end."""
    kinds = tokens.kinds
    if kinds[line.stop - 1] in TERMINATORS:
        return line.stop
    ends = [at for at in range(line.start + 1, line.stop) if kinds[at - 1] in TERMINATORS]
    for at in ends[-1:]:
        rest = shape_of(tokens, at, line.stop)
        if _ARROW.match(rest) or (is_prose(rest) and kinds[at] not in k.KEYWORDS):
            return at
    for at in range(line.start + 1, line.stop):
        after_value = kinds[at - 1] == ")" or kinds[at - 1] in k.LITERALS
        if after_value and _LONG_ARROW.match(shape_of(tokens, at, min(line.stop, at + 4))):
            return at
    return line.stop
