"""Looks for other readings of a bracket or `;` that a fix adds or drops, for `safety.py`.

The search stops at the likeliest few changes. This tries every place.
"""

from collections.abc import Iterator
from itertools import accumulate

from lenient_core.repair import layout
from lenient_core.repair.proposals import Parser
from lenient_core.repair.scan import closer_of, line_indentation, opener_of
from lenient_core.repair.splice import with_words, without
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.segmenter import TERMINATORS, columns, line_start, line_stop, starts_line
from lenient_core.syntax.tree import TYPE_DECLARATIONS

_JOINS = k.OPERATORS | k.words(", . [ ::") | {k.JOINED_GREATER, "instanceof"}
_ENDS_OPERAND = k.LITERALS | k.words(") ] } ++ -- this class") | {k.NAME}
_BEFORE_OPERAND = k.OPERATORS | k.words("( [ , return") | {k.NAME}
_AFTER_ITS_BLOCK = k.words("else catch finally")
# Indentation that is off by less than this is only untidy.
_LEVEL = 2
_TWO_LEVELS = 8
_OFF_THE_MARGIN = k.words("case default } ) , ; .") | k.ELLIPSES | {k.END}


def other_readings(
    tokens: Tokens, parsed: Parse, at: int, mark: str, parse: Parser, *, added: bool
) -> Iterator[Tokens]:
    """The other small changes that parse to another meaning than adding or dropping `mark` at `at`."""
    broken = without(tokens, at) if added else with_words(tokens, [(at, mark)])
    places = _statement_around(broken, at, mark)
    meaning = _meaning(tokens, parsed, places)
    for rival in _alternatives(broken, places, at, mark, added=added):
        if rival.kinds == tokens.kinds or not isinstance(outcome := parse(rival), Parse):
            continue
        if mark != ")" or _meaning(rival, outcome, places) != meaning:
            yield rival


def _alternatives(broken: Tokens, places: list[int], at: int, mark: str, *, added: bool) -> Iterator[Tokens]:
    kinds = broken.kinds
    if mark == ";":
        if added and not starts_line(broken, at):
            yield from (with_words(broken, [(at, joint)]) for joint in ".,+=")
        return
    for place in places:
        if added:
            follows_operand = kinds[place - 1] in _ENDS_OPERAND and kinds[place] in _JOINS
            # No one means `int top = max(a), b;`.
            if kinds[place : place + 3] == [",", k.NAME, ";"]:
                continue
            if follows_operand or kinds[place - 1] in ("(", ";"):
                yield with_words(broken, [(place, mark)])
        elif kinds[place] == mark:
            yield without(broken, place)
        elif place < at and kinds[place - 1] in _BEFORE_OPERAND:
            yield with_words(broken, [(place, k.OPENER_OF[mark])])


def _statement_around(tokens: Tokens, at: int, mark: str) -> list[int]:
    """The tokens of the statement that holds `at`, without those in its lambdas and anonymous classes."""
    kinds = tokens.kinds
    start = opener_of(tokens, at, mark) if mark in k.OPENER_OF else None
    start = at if start is None else start
    while start and kinds[start - 1] not in TERMINATORS:
        start -= 1
    places = []
    while kinds[start] != k.END and (start <= at or kinds[start - 1] not in TERMINATORS):
        places.append(start)
        nested = closer_of(tokens, start) if kinds[start] == "{" and mark != "}" and start < at else None
        start = min(nested or start, max(start, at - 1)) + 1
    return places


def _meaning(tokens: Tokens, parsed: Parse, places: list[int]) -> list[tuple[str, int, int]]:
    """The node of each operator, call and comma. Parentheses that change nothing do not show in it."""
    if not places:
        return []
    kinds, low, high = tokens.kinds, places[0], min(places[-1] + 2, len(tokens))
    others = list(accumulate((kind not in "()" for kind in kinds[low:high]), initial=0))

    def counted(index: int) -> int:
        return others[max(0, min(index, high) - low)]

    nodes = {
        (kind, counted(start), counted(stop))
        for at in range(low, high)
        if kinds[at] in _JOINS or kinds[at] == "("
        for kind, start, stop in [next(parsed.enclosing(at), ("", 0, 0))]
        if kind != "ParenthesizedExpression" and start >= low
    }
    return sorted(nodes)


def indentation_agrees(tokens: Tokens, parsed: Parse, at: int) -> bool:
    """Whether the members next to token `at` are indented as their braces say.

    A brace could go to many places. Only the indentation rules the others out, and only where it is regular.
    """
    kinds, gaps = tokens.kinds, tokens.gaps
    start, stop = _member_at(parsed, max(0, at - 2))[0], _member_at(parsed, at)[1]
    outer = opener_of(tokens, start, "}")
    # For each open block: the columns at which its `}` may stand, and those at which its statements do.
    blocks = [(_closing_columns(tokens, outer) if outer is not None else [], set[int]())]
    for index in range(start, min(stop + 1, len(tokens) - 1)):
        closing, inside = blocks[-1]
        column = columns(gaps[index])
        if kinds[index] == "}":
            if starts_line(tokens, index) and closing and all(abs(column - one) >= _LEVEL for one in closing):
                return False
            blocks = blocks[:-1] or [([], set())]
        elif index and starts_line(tokens, index) and kinds[index - 1] in TERMINATORS:
            if kinds[index] in ("case", "default"):
                inside.clear()
            elif (closing and column <= min(closing)) or any(abs(column - one) >= _LEVEL for one in inside):
                return False
            else:
                inside.add(column)
        if kinds[index] == "{":
            blocks.append((_closing_columns(tokens, index), set()))
    return True


def left_open_at(tokens: Tokens) -> int | None:
    """The first statement that is indented as if its block had ended, where no `}` in line with it does."""
    kinds, gaps = tokens.kinds, tokens.gaps
    # Each open `{`, with the statements straight in its block that begin their lines.
    blocks: list[tuple[int, list[int]]] = []
    found: list[int] = []
    for at, kind in enumerate(kinds):
        if kind == "{":
            blocks.append((at, []))
        elif kind == "}" and blocks:
            brace, lines = blocks.pop()
            if (
                lines[1:]
                and starts_line(tokens, at)
                and columns(gaps[at]) + _LEVEL <= _closing_columns(tokens, brace)[0]
            ):
                found += _outdented(tokens, brace, lines)
        elif (
            blocks
            and kinds[at - 1] in TERMINATORS
            and kind not in _OFF_THE_MARGIN
            and starts_line(tokens, at)
        ):
            blocks[-1][1].append(at)
    found += (at for brace, lines in blocks if lines[1:] for at in _outdented(tokens, brace, lines))
    return min(found, default=None)


def _outdented(tokens: Tokens, brace: int, lines: list[int]) -> list[int]:
    limit, body = _closing_columns(tokens, brace)[0], columns(tokens.gaps[lines[0]])
    if not limit and line_start(tokens, brace) == 0 and body >= _TWO_LEVELS:
        # A first line often loses its indentation in copying.
        limit = body - _LEVEL
    return [at for at in lines if columns(tokens.gaps[at]) <= limit < body]


def _closing_columns(tokens: Tokens, brace: int) -> list[int]:
    return [columns(layout.statement_indentation(tokens, brace))]


def _member_at(parsed: Parse, at: int) -> tuple[int, int]:
    """The range of the outermost method or field that holds a token, or else of that token."""
    inner = [(start, stop) for kind, start, stop in parsed.enclosing(at) if kind not in TYPE_DECLARATIONS]
    return inner[-1] if inner else (at, at + 1)


def closes_unopened_block(written: Tokens, brace: int) -> bool:
    """Whether a surplus `}` is in line with a header that has no `{`, or has a body below it."""
    if not starts_line(written, brace):
        return False
    column, at = columns(written.gaps[brace]), brace
    if starts_line(written, brace + 1) and columns(written.gaps[brace + 1]) >= column + _LEVEL:
        return True
    while at:
        at = line_start(written, at - 1)
        if columns(written.gaps[at]) < column + _LEVEL:
            stop = line_stop(written, at)
            return (
                stop < brace
                and written.kinds[stop - 1] not in (";", "}")
                and "{" not in written.kinds[at:stop]
            )
    return False


def could_close_later(tokens: Tokens, parsed: Parse, brace: int) -> bool:
    """Whether statements of the same member follow an added `}`, and could as well be inside its block."""
    after = brace + 1
    if tokens.kinds[after] in _AFTER_ITS_BLOCK and tokens.kinds[brace - 1] != "}":
        return False
    while tokens.kinds[after] == "}":
        after += 1
    return tokens.kinds[after] not in (")", ";", ",") and after < _member_at(parsed, brace)[1]


def swallows_line(tokens: Tokens, closer: int) -> bool:
    """Whether the brackets take in a line that is laid out as a statement of its own."""
    opener = opener_of(tokens, closer, tokens.kinds[closer]) or 0
    depth = columns(line_indentation(tokens, opener))
    return any(
        starts_line(tokens, at) and columns(tokens.gaps[at]) <= depth and tokens.kinds[at] not in "}.)"
        for at in range(opener + 1, closer)
    )
