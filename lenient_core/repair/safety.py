"""When a fix may be applied unseen. This is the whole policy, for errors and warnings alike.

A fix is safe only if nothing else could be meant:

1. It keeps what was written. It drops no word, invents no operator or value, changes no literal, brings no
   comment to life and joins no statements. That leaves closing what is open, dropping a surplus closer or a
   character that is no code, writing the same thing as Java spells it, and adding an import.
2. It leaves no part empty. An unfinished line has no safe fix, and a `;` never stands for a body or for a
   part of a `for`.
3. It has no rival. The models are sure of it, no other place for its bracket parses to another meaning, and
   the indentation agrees with its brace or `;`.
4. The fixes that it only makes sense with are safe too: those in its statement, and for a brace all others.

Whoever makes a fix for code that parses answers for 3, and asks `keeps_what_was_written`.

Apart from that, a fix that `drops_code` is applied only where someone picks it, and never among best guesses.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair import rivals
from lenient_core.repair.changes import Change, changes_of
from lenient_core.repair.lookalikes import plain_form
from lenient_core.repair.proposals import Parser
from lenient_core.repair.scan import line_indentation
from lenient_core.repair.splice import ADDED
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.segmenter import TERMINATORS, columns, line_start, line_stop, starts_line
from lenient_core.syntax.spelling import near_keywords
from lenient_core.text.edits import Edit

_CLOSES = k.words("; ) ] }")
_TAKES_CONDITION = k.words("if while switch for catch")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_IN_STATEMENTS = TERMINATORS | {"="}
_BRACES_OPTIONAL = k.words("IfStatement ForStatement EnhancedForStatement WhileStatement DoStatement")
_COMPARISONS = k.words("<= >= == != && || < >")
_CARRIES_MEANING = k.words(
    "if else for while do try catch finally switch case new throw return break continue"
)


def keeps_what_was_written(written: Tokens, edits: Iterable[Edit]) -> bool:
    """Point 1 of the policy."""
    return all(_keeps(written, change) for change in changes_of(written, edits))


def _keeps(written: Tokens, change: Change) -> bool:
    if change.start == change.stop:
        return _only_closes(written, change) or _only_imports(change.new)
    if not change.new:
        return all(_is_surplus(written, at) for at in range(change.start, change.stop))
    return _is_same_text(written, change) or _is_respelling(written, change)


def _only_closes(written: Tokens, change: Change) -> bool:
    """An opener counts where it has one place: `(` after its keyword, and `{` at the end of its header."""
    if change.new == ["("]:
        return written.kinds[change.start - 1] in _TAKES_CONDITION
    if change.new == ["{"]:
        return starts_line(written, change.start)
    return _CLOSES.issuperset(change.new)


def _only_imports(new: list[str]) -> bool:
    return new.count("import") == new.count(";") > 0 and _CLOSES.isdisjoint(set(new) - {";"})


def _is_surplus(written: Tokens, at: int) -> bool:
    kinds, text = written.kinds, written.texts[at]
    kind, between_statements = kinds[at], not at or kinds[at - 1] in TERMINATORS
    if kind in (")", "]"):
        # At a line's end, an editor may have added it for a line that is still being typed.
        return not {")", "]"}.issuperset(kinds[at : line_stop(written, at)])
    if kind == ";":
        return kinds[at + 1] == "{"
    if kind in k.MODIFIERS:
        return kind in kinds[max(0, at - 1) : at + 2 : 2]
    if kind == k.NAME:
        # A letter that an input method left behind is no word.
        is_letter = len(text) <= 3 and not any(map(str.isascii, text)) and written.texts.count(text) == 1
        return is_letter and (between_statements or kinds[at + 1] == ";") and kinds[at + 1] != "="
    if kind == k.ILLEGAL and plain_form(text) in ("", " "):
        return True
    is_mark = kind in k.MALFORMED and len(text) == 1 and text != "#"
    return kind == "}" or (is_mark and between_statements)


def _is_same_text(written: Tokens, change: Change) -> bool:
    """The same characters, but for those that only look like Java's."""
    old = slice(change.start, change.stop)
    if k.ILLEGAL not in written.kinds[old]:
        return False
    plain = (
        text if kind != k.ILLEGAL or (form := plain_form(text)) is None else form
        for kind, text in zip(written.kinds[old], written.texts[old], strict=True)
    )
    return _squeezed(plain).translate(_STRAIGHT_QUOTES) == _squeezed(change.new).translate(_STRAIGHT_QUOTES)


def _squeezed(texts: Iterable[str]) -> str:
    return "".join("".join(texts).split())


def _is_respelling(written: Tokens, change: Change) -> bool:
    if change.stop > change.start + 1:
        return False
    old, (first, *rest) = written.texts[change.start], change.new
    if rest:
        return first in k.KEYWORDS and "".join(change.new) == old and written.texts.count(old) == 1
    if old == ",":
        return (
            first == ";" and written.kinds[change.stop] in k.MODIFIERS and starts_line(written, change.stop)
        )
    if old == ":":
        return first == ";" and written.kinds[change.start - 1] == ")" and starts_line(written, change.stop)
    if old in k.PRIMITIVES:
        return first == k.BOXES[old]
    return (
        first not in k.LITERALS
        and written.kinds[change.start] == k.NAME
        and first in dict(near_keywords(old))
    )


def drops_code(written: Tokens, edits: Iterable[Edit]) -> bool:
    """Whether the edits take away more than a stray word, a modifier, a type or punctuation."""
    changes = list(changes_of(written, edits))
    moved = {text for change in changes for text in change.new}
    for change in changes:
        if any(text not in k.SEPARATORS for text in change.new):
            continue
        places = [at for at in range(change.start, change.stop) if _is_word(written, at)]
        is_statement = not _IN_STATEMENTS.isdisjoint(written.kinds[change.start : change.stop])
        is_statement |= any(written.kinds[at - 1 : at + 2] == [".", k.NAME, "("] for at in places)
        if places and not is_statement and written.source(places[0], places[-1] + 1).strip() in change.source:
            # A remark became a comment.
            continue
        lost = [at for at in places if written.texts[at] not in moved]
        if len(lost) > 1 or any(_is_code(written, at) for at in lost):
            return True
    return False


def _is_word(tokens: Tokens, at: int) -> bool:
    kind = tokens.kinds[at]
    if kind in _COMPARISONS:
        # Without it, `case >= 50:` and `i < ;` would say something else.
        return tokens.kinds[at - 1] not in TERMINATORS
    return kind == k.NAME or kind in k.LITERALS or kind in k.KEYWORDS or len(tokens.texts[at]) > 4


def _is_code(tokens: Tokens, at: int) -> bool:
    """Whether one word by itself is something that its author would miss."""
    kinds, text = tokens.kinds, tokens.texts[at]
    stands_alone = (not at or kinds[at - 1] in TERMINATORS) and starts_line(tokens, at + 1)
    if kinds[at] in k.KEYWORDS - k.LITERALS:
        return kinds[at] in _CARRIES_MEANING
    if kinds[at] == k.NAME:
        is_type = text[0].isupper() and kinds[at + 1] in (k.NAME, "[", "<")
        return not is_type and not stands_alone and tokens.texts.count(text) > 1
    return kinds[at] in (k.STRING, k.TEXT_BLOCK) or not (
        not at or kinds[at - 1] in (";", "}") or stands_alone
    )


@dataclass(frozen=True)
class Repaired:
    """The text before and after all first fixes. `is_refuted` says that a rival reading cannot compile."""

    written: Tokens
    tokens: Tokens
    parsed: Parse
    parse: Parser
    is_refuted: Callable[[Tokens, int], bool]


def safe_fixes(repaired: Repaired, errors: Sequence[Diagnostic], sure: float) -> list[bool]:
    """Which of a text's errors have a safe first fix. The models are sure from the confidence `sure` up."""
    written = repaired.written
    places = dict(zip(repaired.tokens.ids, range(len(repaired.tokens)), strict=True))
    changes = [
        list(changes_of(written, one.fixes[0].edits)) if _is_likely(one, sure) else None for one in errors
    ]
    alone = [
        own is not None
        and all(_keeps(written, change) for change in own)
        and all(_is_plain(repaired, change, places.get(written.ids[change.stop])) for change in own)
        for own in changes
    ]
    starts = [min(bisect_right(written.ends, one.start), len(written) - 1) for one in errors]
    doubted = [at for at, safe in zip(starts, alone, strict=True) if not safe]

    def depends_on_doubt(at: int, own: list[Change]) -> bool:
        # A brace pairs with another one anywhere, so that any doubt in the text is a doubt about it.
        if _moves_brace(written, own):
            return True
        start, stop = _statement(repaired, places, at)
        return any(start <= other < stop for other in doubted)

    return [
        safe and not (doubted and depends_on_doubt(at, own or []))
        for at, own, safe in zip(starts, changes, alone, strict=True)
    ]


def _is_likely(error: Diagnostic, sure: float) -> bool:
    """Giving the code up is no other meaning for it, so such a fix does not count against the first."""
    if error.code in (Code.UNFINISHED, Code.STATEMENT_OUTSIDE_METHOD) or not error.fixes:
        return False
    first, *others = error.fixes
    enough = sure * (1 - sum(other.confidence for other in others if other.drops_code))
    return first.confidence >= enough and not (first.is_doubtful or first.is_stand_in)


def _statement(repaired: Repaired, places: dict[int, int], at: int) -> tuple[int, int]:
    """The written tokens of the lines of the statement that holds the written token `at`."""
    written, first, last = repaired.written, at, at
    enclosing = repaired.parsed.enclosing(places[written.ids[at]]) if written.ids[at] in places else ()
    for kind, start, stop in enclosing:
        if kind.endswith(("Statement", "FieldDeclaration")):
            own = [id_ for id_ in repaired.tokens.ids[start:stop] if id_ != ADDED]
            first, last = written.ids.index(own[0]), written.ids.index(own[-1])
            break
    return line_start(written, first), line_stop(written, last)


def _moves_brace(written: Tokens, changes: list[Change]) -> bool:
    return any(
        text in ("{", "}") for one in changes for text in (*written.texts[one.start : one.stop], *one.new)
    )


def _is_plain(repaired: Repaired, change: Change, stop: int | None) -> bool:
    """Points 2 and 3, for a change that ends before token `stop` of the repaired ones."""
    written = repaired.written
    if change.start < change.stop and change.new:
        if change.new != [";"] or stop is None:
            return change.new != [";"]
        if written.kinds[change.start] == ",":
            return next(repaired.parsed.enclosing(stop - 1))[0] == "EnumDeclaration"
        return _ends_statement(repaired, stop - 1)
    if "}" in change.new and len(set(change.new)) > 1 and starts_line(written, change.stop):
        # That much is missing where a line is still being typed.
        return False
    dropped = [text for text in written.texts[change.start : change.stop] if text in _CLOSES]
    marks = [text for text in change.new if text in _CLOSES or text == "{"]
    if stop is None:
        return not dropped and not marks
    return all(
        _is_plain_mark(repaired, stop, change.stop - 1, mark, added=False) for mark in dropped
    ) and all(
        _is_plain_mark(repaired, at, change.stop, mark, added=True)
        for at, mark in enumerate(marks, stop - len(marks))
    )


def _is_plain_mark(repaired: Repaired, at: int, place: int, mark: str, *, added: bool) -> bool:
    tokens = repaired.tokens
    if added and (tokens.kinds[at] != mark or (mark == "}" and tokens.kinds[at - 1] == "{")):
        return False
    if added and mark == ";" and not _ends_statement(repaired, at):
        return False
    if mark == "}" and not added and rivals.closes_unopened_block(repaired.written, place):
        return False
    if mark in "{}":
        if not rivals.indentation_agrees(tokens, repaired.parsed, at):
            return False
        if mark == "{":
            # The body of an `if` or a loop can do without, so that dropping the `}` is a rival.
            return not any(
                kind in _BRACES_OPTIONAL for kind, _, _ in islice(repaired.parsed.enclosing(at), 1, 2)
            )
        if not added:
            return True
        if starts_line(tokens, at):
            return not rivals.could_close_later(tokens, repaired.parsed, at)
    if added and mark in ")]" and rivals.swallows_line(tokens, at):
        return False
    readings = rivals.other_readings(tokens, repaired.parsed, at, mark, repaired.parse, added=added)
    return all(repaired.is_refuted(reading, at) for reading in readings)


def _ends_statement(repaired: Repaired, at: int) -> bool:
    """Whether the `;` at `at` ends something whole, and the next line does not look like more of it."""
    tokens, kinds = repaired.tokens, repaired.tokens.kinds
    enclosing = list(repaired.parsed.enclosing(at))
    if not enclosing:
        return False
    kind, start, _ = enclosing[0]
    if kind == "ForStatement":
        return (
            kinds[at - 1] not in ("(", ";")
            and kinds[at + 1] not in (")", ";")
            and not starts_line(tokens, at + 1)
        )
    if kind == "MethodDeclaration":
        owner = kinds[enclosing[1][1] : start] if len(enclosing) > 1 else []
        in_interface = "interface" in owner[: owner.index("{")] if "{" in owner else False
        if not in_interface and {"abstract", "native"}.isdisjoint(kinds[start:at]):
            return False
    if kind == "EmptyStatement" or kinds[at + 1] in ("{", ";"):
        return False
    goes_on = starts_line(tokens, at + 1) and kinds[at + 1] in k.LITERALS | {k.NAME, "new", "("}
    return not goes_on or columns(tokens.gaps[at + 1]) < columns(line_indentation(tokens, start)) + 2
