"""Translates a line that has the habits of another language. `idioms.py` lists them."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.costs import STRONG
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.idioms import FIRST_STAND_IN, HABITS, TRIGGERS, Habit
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import closer_of, opener_of, token_after
from lenient_core.repair.splice import Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import columns, indentation, line_start, line_stop, starts_line
from lenient_core.text.edits import Edit

_OPAQUE = k.MALFORMED | {k.STRING, k.CHARACTER, k.TEXT_BLOCK}
_LONGEST_LINE = 150
_COLON_HEADER = re.compile(
    r"(?:(?:\} ?)?(?:if|else|while|for|try|catch|finally|do|switch)\b"
    r"|(?:\w+ )*class |(?!case )[\w<>\[\], ]+ \w+\().*:"
)
_COLON = Habit("", "", "", Fault.COLON_BLOCK)
_GOES_ON = k.words("else elif except catch finally")


def foreign_habits(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    for start in {line_start(tokens, at), line_start(tokens, max(0, at - 1))}:
        stop = line_stop(tokens, start)
        words = TRIGGERS.intersection(tokens.texts[start:stop])
        if words and stop - start <= _LONGEST_LINE:
            yield from _translation(site, start, stop, words)


def _masked(tokens: Tokens, start: int, stop: int) -> tuple[str, dict[int, str]]:
    """The line with one character for each literal or comment, so that no pattern looks inside them."""
    hidden: dict[int, str] = {}

    def hide(text: str) -> str:
        hidden[FIRST_STAND_IN + len(hidden)] = text
        return chr(FIRST_STAND_IN + len(hidden) - 1)

    pieces = []
    for index in range(start, stop):
        gap, text = tokens.gaps[index] if index > start else "", tokens.texts[index]
        pieces += [hide(gap) if gap.strip() else gap, hide(text) if tokens.kinds[index] in _OPAQUE else text]
    return "".join(pieces), hidden


def _translation(site: Site, start: int, stop: int, words: frozenset[str]) -> Iterator[Proposal]:
    tokens = site.tokens
    line, hidden = _masked(tokens, start, stop)
    used = []
    for habit in HABITS:
        if not words.isdisjoint(habit.triggers.split()):
            before, line = line, re.sub(habit.pattern, habit.java, line)
            if line != before:
                used.append(habit)
    block_stop = _block_stop(tokens, start, stop) if _COLON_HEADER.fullmatch(line) else None
    if block_stop:
        line = line[:-1].rstrip() + " {"
        used.append(_COLON)
    if not used:
        return
    passage = Passage(tokens, start, block_stop or stop)
    edits = passage.edits_to(passage.offset(start), passage.end(stop - 1), line.translate(hidden))
    first = next((index for index in range(start, stop) if passage.end(index) > edits[0].start), stop - 1)
    last = next(
        index for index in range(first, stop + 1) if index == stop or passage.offset(index) >= edits[0].end
    )
    old, new = (text.strip() for text in (passage.text[edits[0].start : edits[0].end], edits[0].text))
    fault, cost = used[0].fault, max(habit.cost for habit in used)
    if fault is Fault.FOREIGN_WORD and len({edit.text for edit in edits}) > 1:
        fault = Fault.FOREIGN_WORDS
    if block_stop:
        edits += _closing(passage, indentation(tokens.gaps[start]))
    splices = (
        passage.relexed(*edits) if fault in (Fault.NO_QUOTES, Fault.CURRENCY) else passage.splices(edits)
    )
    yield remedy(fault, range(first, max(last, first + 1)), splices, cost, old=old, new=new)


def _block_stop(tokens: Tokens, start: int, stop: int) -> int:
    """The first token that is no deeper than the header `start..stop`."""
    depth = columns(tokens.gaps[start])
    while tokens.kinds[stop] != k.END and (
        not starts_line(tokens, stop) or columns(tokens.gaps[stop]) > depth
    ):
        stop += 1
    return stop


def _closing(passage: Passage, lead: str) -> list[Edit]:
    tokens, stop = passage.tokens, passage.stop
    level = indentation(tokens.gaps[stop]) == lead
    if level and tokens.kinds[stop] == "}":
        return []
    if level and tokens.texts[stop] in _GOES_ON:
        return [Edit(len(passage.text), len(passage.text), "} ")]
    end = passage.line_end(passage.end(stop - 1))
    return [Edit(end, end, layout.line_end(tokens) + lead + "}")]


def default_arguments(site: Site) -> Iterator[Proposal]:
    """`void greet(String name = "you")`. All the defaults of one method are one mistake."""
    tokens, at, units = site.tokens, site.failure.at, site.failure.units
    kinds = tokens.kinds
    if kinds[at] != "=" or kinds[at - 1] != k.NAME or (opener := opener_of(tokens, at, ")")) is None:
        return
    closer = closer_of(tokens, opener)
    is_header = bool(units) and units[-1][0] < opener and units[-1][1].place != "block"
    if not (
        closer and is_header and kinds[opener - 1] == k.NAME and kinds[closer + 1] in ("{", ";", "throws")
    ):
        return
    if kinds[at - 2] in ("(", ","):
        return
    splices, index = [], at
    while index < closer:
        start, index = index, token_after(tokens, index)
        if kinds[start] == "=":
            while index < closer and kinds[index] != ",":
                index = token_after(tokens, index)
            splices.append(Splice(start, index, tokens.gaps[index]))
    yield remedy(Fault.DEFAULT_ARGUMENT, range(at, splices[0].stop), splices, STRONG)
