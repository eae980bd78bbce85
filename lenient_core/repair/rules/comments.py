"""Comments that start wrongly, never end, end without a start, or have no mark at all."""

import re
from collections.abc import Iterator

from lenient_core.repair.costs import CERTAIN, EVEN, LIKELY, NEXT_CHOICE, POSSIBLE, REMOTE
from lenient_core.repair.faults import Fault
from lenient_core.repair.layout import line_end
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import occurrences
from lenient_core.repair.splice import ADDED, Splice
from lenient_core.syntax.kinds import END, UNCLOSED_COMMENT, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import TERMINATORS, line_start, line_stop, starts_line
from lenient_core.text.edits import Edit

_AFTER_NOTES = words("@ abstract class enum final import interface package public") | {END}
_CODE_LINE = re.compile(r"[\r\n][ \t]*(?:@[A-Z]\w+|(?![*\s])[^\r\n]*[;{}])[ \t]*(?://[^\r\n]*)?(?![^\r\n])")
_BROKEN_CLOSER = re.compile(r"(?:\* /|\*\\|(?<=\s)/\*|(?<=\s)[*/])(?=[ \t]*(?:[\r\n]|\Z))")
_COMMENT = re.compile(r"//[^\r\n]*|/\*(.*?)\*/", re.DOTALL)
_MOST_ENDS, _LONGEST_COMMENT = 4, 1500


def hash_comment(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    if (
        tokens.texts[at] == "#"
        and (tokens.gaps[at] or not at)
        and tokens.gaps[at + 1][:1] not in ("\r", "\n")
    ):
        line = Passage.line(tokens, at)
        edit = Edit(line.offset(at), line.end(at), "//")
        yield remedy(Fault.HASH_COMMENT, at, line.relexed(edit), CERTAIN)


def _closings(text: str, start: int, stop: int, newline: str) -> Iterator[Edit]:
    """Ways to end the comment that opens at `start`: before each of the first lines that look like code."""
    for _, code in zip(range(_MOST_ENDS), _CODE_LINE.finditer(text, start, stop), strict=False):
        yield _closing(text, start, code.start(), newline)


def _closing(text: str, start: int, before: int, newline: str) -> Edit:
    end = start + len(text[start:before].rstrip())
    last_line = max(text.rfind("\n", start, end), text.rfind("\r", start, end)) + 1
    broken = _BROKEN_CLOSER.search(text, max(start + 2, end - 3), end)
    if broken:
        return Edit(broken.start(), end, "*/")
    starred = re.match(r"([ \t]*)\*", text[last_line:end]) if last_line else None
    return Edit(end, end, f"{newline}{starred[1]}*/" if starred else " */")


def unclosed_comment(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, len(site.tokens) - 2
    if at < 0 or tokens.kinds[at] != UNCLOSED_COMMENT or site.failure.at != at:
        return
    passage = Passage(tokens, at, at + 1)
    text, start, newline = passage.text, passage.offset(at), line_end(tokens)
    for rank, edit in enumerate(_closings(text, start, len(text), newline)):
        yield remedy(Fault.UNCLOSED_COMMENT, at, passage.relexed(edit), CERTAIN + NEXT_CHOICE * rank)
    holds_code = bool(_CODE_LINE.search(text, start))
    edit = _closing(text, start, len(text), newline)
    yield remedy(Fault.UNCLOSED_COMMENT, at, passage.relexed(edit), POSSIBLE if holds_code else CERTAIN)


def swallowed_code(site: Site) -> Iterator[Proposal]:
    """A comment without its end runs to the end of the next one, and takes the code between them along."""
    tokens = site.tokens
    gaps = tokens.gaps[: site.failure.at + 1]
    joined = "".join(gaps)
    if joined.count("/*") <= joined.count("*/"):
        return
    for index in [index for index, gap in enumerate(gaps) if gap.count("/*") > gap.count("*/")][-2:]:
        passage = Passage(tokens, index, index)
        for comment in _COMMENT.finditer(passage.text):
            inner = passage.text.find("/*", *comment.span(1)) if comment[1] else -1
            edit = (
                next(_closings(passage.text, comment.start(), inner, line_end(tokens)), None)
                if inner > 0
                else None
            )
            if edit:
                yield remedy(Fault.SWALLOWED_CODE, min(index, len(tokens) - 2), passage.relexed(edit), LIKELY)


def stray_closer(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    stars = occurrences(tokens.kinds[: at + _LONGEST_COMMENT], "*", max(0, at - 1))
    star = next((star for star in stars if tokens.kinds[star + 1] == "/" and not tokens.gaps[star + 1]), None)
    if star is None:
        return
    units = site.failure.units
    start = line_start(tokens, min(at, star, units[-1][0] if units and at - units[-1][0] < 12 else at))
    passage = Passage(tokens, start, star + 2)
    first, closer = passage.offset(start), range(star, star + 2)
    prose = start < star and (starts_line(tokens, star) or tokens.kinds[star - 1] not in (";", "{", "}"))
    gaps = tokens.gaps[: star + 1]
    nested = [index for index, gap in enumerate(gaps) if "*/" in gap and gap.count("/*") > gap.count("*/")]
    if star <= at and not (prose and line_start(tokens, star) == start):
        removal = Splice(star, star + 2, tokens.gaps[star].rstrip() + tokens.gaps[star + 2])
        yield remedy(Fault.STRAY_COMMENT_END, closer, [removal], POSSIBLE if nested else CERTAIN)
    for index in nested[-1:]:
        comment, end = Passage(tokens, index, star + 2), gaps[index].rindex("*/")
        edit = Edit(len(gaps[index][:end].rstrip(" ")), end + 2, "")
        yield remedy(Fault.NESTED_COMMENT, closer, comment.relexed(edit), LIKELY)
    if start < star:
        lost = "/" if tokens.kinds[start] == "*" else "/* "
        edit = Edit(
            first, first + (tokens.kinds[start] == "/"), lost.strip() if tokens.kinds[start] == "/" else lost
        )
        code_lines = len(_CODE_LINE.findall(passage.text, first))
        yield remedy(
            Fault.UNOPENED_COMMENT, start, passage.relexed(edit), min(REMOTE, EVEN + NEXT_CHOICE * code_lines)
        )


def notes_outside_class(site: Site) -> Iterator[Proposal]:
    """Lines of prose before, between or after the classes, such as the task or its sample output."""
    tokens = site.tokens
    if len(tokens) < 2 or any(context.place != "file" for _, context in site.failure.units):
        return
    start = stop = line_start(tokens, min(site.failure.at, len(tokens) - 2))
    firsts = []
    while _is_note(tokens, stop):
        firsts.append(stop)
        stop = line_stop(tokens, stop)
    if not firsts or tokens.kinds[stop] not in _AFTER_NOTES:
        return
    while start and _is_note(tokens, above := line_start(tokens, start - 1)):
        firsts.append(start := above)
    passage = Passage(tokens, start, stop)
    edits = [Edit(passage.offset(first), passage.offset(first), "// ") for first in sorted(firsts)]
    shown, cost = range(start, line_stop(tokens, start)), POSSIBLE if len(firsts) > 1 else REMOTE
    if start or tokens.kinds[stop] != END:
        yield remedy(Fault.NOTES, shown, passage.relexed(*edits), cost)


def _is_note(tokens: Tokens, first: int) -> bool:
    last = line_stop(tokens, first) - 1
    is_written = ADDED not in tokens.ids[first : last + 1]
    return is_written and tokens.kinds[first] not in _AFTER_NOTES and tokens.kinds[last] not in TERMINATORS
