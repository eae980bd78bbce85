"""What is normal in a snippet though Java forbids it, and the tokens to add or drop so that it parses."""

from typing import NamedTuple

from lenient_core.diagnostics.codes import Code
from lenient_core.repair.rivals import left_open_at
from lenient_core.repair.splice import ADDED
from lenient_core.syntax.kinds import ELLIPSES, END, NAME, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, columns, line_start, line_stop, starts_line

# The name that stands in for code which the snippet leaves out.
UNKNOWN = "TODO"

_ENDINGS = {
    **{text: text for text in (";", ")", "]", "}", ">", ":", "(", "{", "=", "->", ".")},
    **dict.fromkeys((NAME, "expression", "type"), UNKNOWN),
    "method-body": ";",
    "try-without-catch": "finally {}",
    "while": f"while ({UNKNOWN});",
}
_HEADS = {"else": f"if ({UNKNOWN}) {{", "catch": "try {", "finally": "try {"}
_CLAUSE_HEADS = {
    "extends": f"class {UNKNOWN}",
    "implements": f"class {UNKNOWN}",
    "throws": f"void {UNKNOWN}()",
}
_CONTINUATIONS = words(". :: && || ?")
_MEMBER_STARTS = words("public protected private static void")
_CLOSERS = words(") ] }")


class Tolerance(NamedTuple):
    """Puts the tokens of `text` in place of `start..stop`. `code` names the hint that says so."""

    code: Code
    start: int
    stop: int
    text: str = ""


def tolerances_at(tokens: Tokens, failure: Failure, *, is_jshell: bool) -> list[Tolerance]:
    """In order of place. None where the failure is a real mistake."""
    for rule in (_cut_end, _ellipsis, _cut_start, _cut_first_item, _stray_closer, _unterminated_line):
        if found := rule(tokens, failure):
            return found
    return _jshell_input(tokens, failure) if is_jshell else []


def _add(code: Code, at: int, text: str) -> list[Tolerance]:
    return [Tolerance(code, at, at, text)]


def _starts_unit(failure: Failure) -> bool:
    return bool(failure.units) and failure.units[-1][0] == failure.at


def _cut_end(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    at, expected = failure.at, failure.expected
    if tokens.kinds[at] != END:
        return []
    if _starts_unit(failure):
        return _add(Code.OPEN_END, at, "{}")
    if expected == "}" and (_lost_a_closer(tokens) or left_open_at(tokens)):
        return []
    if expected in (";", "method-body") and len(failure.units) == 1 and tokens.ids[at - 1] != ADDED:
        return _add(Code.NO_SEMICOLON if expected == ";" else Code.SIGNATURE, at, ";")
    return _add(Code.OPEN_END, at, _ENDINGS[expected]) if expected in _ENDINGS else []


def _lost_a_closer(tokens: Tokens) -> bool:
    """Whether some `}` is indented to close an outer block, so that one was forgotten and not cut off."""
    indents: list[int] = []
    indent = statement = 0
    for index, kind in enumerate(tokens.kinds):
        if starts_line(tokens, index):
            indent = columns(tokens.gaps[index])
            statement = indent if tokens.kinds[index - 1] in TERMINATORS else min(statement, indent)
        if kind == "{":
            indents.append(statement)
        elif kind == "}" and indents and indents.pop() > indent in indents and starts_line(tokens, index):
            return True
    return False


def _ellipsis(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """An ellipsis where the grammar has no hole, or a hole without the punctuation around it."""
    kinds, at, expected = tokens.kinds, failure.at, failure.expected
    if kinds[at] in ELLIPSES:
        following = kinds[at + 1]
        if expected in (";", "method-body") and following not in (".", ";", "{", "throws"):
            alone = starts_line(tokens, at + 1) or following == "}"
            if alone or starts_line(tokens, at):
                return _add(Code.ELLIPSIS, at, ";")
        if expected == "try-without-catch" and following not in ("catch", "finally"):
            return _add(Code.ELLIPSIS, at, _ENDINGS[expected])
        if expected == "{" and following not in ("{", "extends", "implements"):
            return _add(Code.ELLIPSIS, at, "{") + _add(Code.ELLIPSIS, at + 1, "}")
        if expected == NAME and following != NAME:
            return [Tolerance(Code.ELLIPSIS, at, at + 1, UNKNOWN)]
        glued = not tokens.gaps[at] and not tokens.gaps[at + 1] and following == NAME
        return [Tolerance(Code.ELLIPSIS, at, at + 1, "." if glued else "")]
    if at and kinds[at - 1] in ELLIPSES:
        if expected == ";" and (starts_line(tokens, at) or kinds[at] == "}"):
            return _add(Code.ELLIPSIS, at, ";")
        if kinds[at] in _HEADS and _is_first(tokens, at):
            return []
        return [Tolerance(Code.ELLIPSIS, at - 1, at)]
    if at > 1 and kinds[at - 2] in ELLIPSES and kinds[at - 1] == NAME and starts_line(tokens, at - 1):
        # The grammar took it for the type of a member.
        after_modifiers = failure.units and failure.units[-1][0] < at - 2
        return [Tolerance(Code.ELLIPSIS, at - 2, at - 1)] if after_modifiers else []
    return []


def _is_first(tokens: Tokens, at: int) -> bool:
    """Whether no `if` or `try` comes before the `else`, `catch` or `finally` at `at`."""
    return ("if" if tokens.kinds[at] == "else" else "try") not in tokens.kinds[:at]


def _cut_start(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """The text starts in the middle of a statement: at `} catch`, `else` or `.filter(...)`."""
    kinds, at = tokens.kinds, failure.at
    if len(failure.units) != 1 or not _starts_unit(failure):
        return []
    ends_loop = kinds[at + 1] == "while" and not starts_line(tokens, at + 1)
    if kinds[at] == "}" and (kinds[at + 1] in _HEADS or ends_loop):
        start = 0
        while kinds[start] == "import" and ";" in kinds[start:at]:
            start = kinds.index(";", start) + 1
        return _add(Code.OPEN_START, start, _HEADS.get(kinds[at + 1], "do {"))
    if kinds[at] in _HEADS and _is_first(tokens, at):
        return _add(Code.OPEN_START, at, _HEADS[kinds[at]] + "}")
    chained = kinds[at] == "." and kinds[at + 1] == NAME and _follows_blank_or_comment(tokens, at)
    if kinds[at] in _CONTINUATIONS and (not at or chained):
        return _add(Code.OPEN_START, at, UNKNOWN)
    return []


def _cut_first_item(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """The text starts in a header, a class body, or a list of enum constants or arguments."""
    kinds, at = tokens.kinds, failure.at
    if not failure.units or failure.units[0][0] or tokens.ids[0] == ADDED:
        return []
    if not at and kinds[0] in _CLAUSE_HEADS:
        return _add(Code.OPEN_START, 0, _CLAUSE_HEADS[kinds[0]])
    if len(failure.units) == 2 and kinds[0] == "{" and kinds[failure.units[1][0]] in _MEMBER_STARTS:
        return _add(Code.OPEN_START, 0, f"class {UNKNOWN}")
    if len(failure.units) > 1:
        return []
    if kinds[at] == "," and tokens.texts[0].isupper() and kinds[1] in ("(", ","):
        return _add(Code.OPEN_START, 0, f"enum {UNKNOWN} {{")
    statement = kinds[: kinds.index(";") if ";" in kinds else None]
    in_list = kinds[at] == "," or (kinds[at] == ")" and failure.expected == "not-a-statement")
    if at and in_list and statement.count(")") > statement.count("("):
        return _add(Code.OPEN_START, 0, f"{UNKNOWN}(")
    return []


def _follows_blank_or_comment(tokens: Tokens, at: int) -> bool:
    """Right below a statement, a line that starts with `.` shows that the `;` came too early."""
    return tokens.gaps[at].count("\n") > 1


def _stray_closer(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """Closers of what began before the snippet did."""
    kinds, at = tokens.kinds, failure.at
    if kinds[at] not in _CLOSERS or len(failure.units) != 1:
        return []
    stop = at + 1
    while kinds[stop] in _CLOSERS or (kinds[stop] in (";", ",") and not starts_line(tokens, stop)):
        stop += 1
    if _starts_unit(failure):
        normal = starts_line(tokens, at) or kinds[at] == "}"
        if normal and not _lost_an_opener(tokens, at):
            return [Tolerance(Code.STRAY_CLOSER, at, stop)]
    elif failure.expected == ";" and kinds[stop] == END and (kinds[at] == "}" or ";" not in kinds[at:]):
        return [Tolerance(Code.STRAY_CLOSER, at, stop)]
    return []


def _lost_an_opener(tokens: Tokens, closer: int) -> bool:
    """Whether a header without `{` is indented like this `}`, with only deeper lines between them."""
    if not starts_line(tokens, closer):
        return False
    indent, at = columns(tokens.gaps[closer]), closer
    while at:
        at = line_start(tokens, at - 1)
        if columns(tokens.gaps[at]) <= indent:
            stop = line_stop(tokens, at)
            return stop < closer and tokens.kinds[stop - 1] in (")", "else")
    return False


def _unterminated_line(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """Calls or signatures listed one a line. Where other lines have their `;`, a lost one is a mistake."""
    at = failure.at
    if len(failure.units) != 1 or failure.expected not in (";", "method-body") or not starts_line(tokens, at):
        return []
    if tokens.kinds[at] in _CLOSERS or any(
        kind == ";" and id_ != ADDED for kind, id_ in zip(tokens.kinds, tokens.ids, strict=True)
    ):
        return []
    return _add(Code.NO_SEMICOLON if failure.expected == ";" else Code.SIGNATURE, at, ";")


def _jshell_input(tokens: Tokens, failure: Failure) -> list[Tolerance]:
    """JShell ends a statement with its line, outside braces."""
    kinds, at = tokens.kinds, failure.at
    if kinds[:at].count("{") > kinds[:at].count("}"):
        return []
    return _add(Code.NO_SEMICOLON, at, ";") if failure.expected == ";" and starts_line(tokens, at) else []
