"""Completes a line that was cut short, so that the tree around it stays as it was.

The parser is asked again and again what it wants at the line's end. Each answer is written, with a
placeholder for a name, a type or a value, until the statement is whole. The lines below then say how much of
that is needed: they may go on with the statement, or be the body of a block that the line was about to open.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lenient_core.repair import costs, layout
from lenient_core.repair.actions import LONGEST_DROP, carry_out, deletion
from lenient_core.repair.proposals import PLACEHOLDER, Proposal, Site
from lenient_core.repair.scan import imbalance, line_indentation
from lenient_core.repair.splice import ADDED, Splice, with_words
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, columns, line_start, line_stop, starts_line

# What to write for each thing that the parser can want.
_FILLERS = {
    **{text: text for text in "; ) ] } > : ( { [ = -> . while class".split()},
    **dict.fromkeys((k.NAME, "expression", "type"), PLACEHOLDER),
    "method-body": "{",
    "array-dimension": "{",
    "type-as-value": ". class",
    "declaration": "class",
    "enum-separator": ",",
    "try-without-catch": "finally",
    "resource": f"{PLACEHOLDER} = {PLACEHOLDER}",
}
# Other ends, by what the parser wants. The next line is in a block, or goes on with this one.
_OPENINGS = {
    ";": ("( ) {", "= {", "-> {", "( ) { {"),
    ")": ("-> {", f", {PLACEHOLDER} -> {{", f"( {PLACEHOLDER} -> {{"),
    "(": ("[ ] {",),
    "not-a-statement": (f"( {PLACEHOLDER} -> {{",),
}
_CONTINUATIONS = (",", "+", "(", f"( {PLACEHOLDER}", f". {PLACEHOLDER} (")
_PAIRS = k.CLOSER_OF.items()
_AUTO_CLOSED = k.words(") ]")
_DANGLING = (k.OPERATORS - k.words("++ -- >")) | k.words(", . ( [ ; :: new instanceof")
_CONTINUES_LINE = (k.OPERATORS - k.words("++ --")) | k.words(". , ) { throws extends implements")
_MOST_FILLERS, _MOST_CHECKS, _MOST_LINES = 20, 10, 3
_LOOK_BACK = 400
# A completion after which the parser gets this far is taken without trying others.
_FAR = 80

# Words, each with the index of the written token that it goes before.
PlacedWords = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class _TypedLine:
    """`cut` is where the typing stopped. From there to `stop` are closers that an editor may have added."""

    start: int
    cut: int
    stop: int


def completions(site: Site, explained: Collection[int]) -> Iterator[Proposal]:
    """`explained` has the first token of each line for which another change is convincing."""
    for line in _suspects(site):
        dangles = site.tokens.kinds[line.stop - 1] in _DANGLING - {";"} and not _is_indented(
            site.tokens, line.start, line.start
        )
        if (dangles or line.start not in explained) and (found := _best_completion(site, line)):
            yield from _proposals(site, line, *found)


def _suspects(site: Site) -> Iterator[_TypedLine]:
    """The lines that may be cut short, nearest first. The parser can run on well past such a line."""
    tokens, failure = site.tokens, site.failure
    kinds, at = tokens.kinds, failure.at
    unit = failure.units[-1][0] if failure.units else 0
    stop = line_stop(tokens, at)
    if not starts_line(tokens, at) and _only_closers(kinds[at:stop], kinds[at - 1]):
        yield _TypedLine(line_start(tokens, at), at, stop)
    # A header that is cut short takes its `{` along, and its body can pass for members of the class.
    earliest = (
        max(0, at - _LOOK_BACK) if kinds.count("}") > kinds.count("{") else max(0, min(unit, at - 3) - 1)
    )
    stop, left = line_start(tokens, at), _MOST_LINES
    while stop > earliest and left:
        start, last = line_start(tokens, stop - 1), kinds[stop - 1]
        is_open = last not in TERMINATORS or (kinds[start] == "for" and last == ";")
        if last == "}" and stop == at and not _is_indented(tokens, start, start):
            # A `try` or `do` that lacks its last part is not a matter of this line.
            return
        if stop <= unit and stop != at and (last in (")", ",", ":", "else") or kinds[start] == "@"):
            is_open = False
        if kinds[start] == "@" and stop > start + 1 and stop == at:
            # A header that is cut short takes the annotation below it for one of its own.
            at = start
        elif (is_open or stop == at) and (stop == at or kinds[stop] not in _CONTINUES_LINE):
            left -= 1
            if not _is_stray_word(tokens, start, stop):
                yield _TypedLine(start, stop, stop)
        stop = start


def _only_closers(rest: list[str], before: str) -> bool:
    while rest and rest[-1] in TERMINATORS and before in _DANGLING:
        rest = rest[:-1]
    return _AUTO_CLOSED.issuperset(rest)


def _is_stray_word(tokens: Tokens, start: int, stop: int) -> bool:
    """Whether the line ends in a lone word that begins nothing: it is no class, and no name of this text."""
    word = tokens.texts[stop - 1]
    if tokens.kinds[stop - 1] != k.NAME or (stop > start + 1 and tokens.kinds[stop - 2] not in TERMINATORS):
        return False
    if stop > start + 1:
        return tokens.kinds[start] != "for"
    if word[0].isupper() and not word.isupper():
        return False
    return tokens.texts.count(word) == 1 and not (
        len(word) > 1 and any(text != word and text.startswith(word) for text in set(tokens.texts))
    )


def _filled(site: Site, line: _TypedLine) -> Iterator[tuple[PlacedWords, Failure]]:
    """Ever longer completions, each with what the parser wants at the line's end after it."""
    words: PlacedWords = ()
    for _ in range(_MOST_FILLERS):
        # No rule takes this token, so the parser says what it wants without reading the next line.
        tokens = with_words(site.tokens, (*words, (line.stop, "#")))
        failure, fence = site.parse(tokens), line.stop + len(words)
        if not isinstance(failure, Failure) or not line.cut <= failure.at <= fence:
            return
        if failure.at == fence:
            yield words, failure
        filler = _filler(site, tokens, failure, line.start)
        if not filler:
            return
        place = failure.at - tokens.ids[line.cut : failure.at].count(ADDED)
        if words and place < words[-1][0]:
            return
        words += tuple((place, word) for word in filler.split())


def _filler(site: Site, tokens: Tokens, failure: Failure, line: int) -> str:
    """Nothing where the statement is whole, or cannot be made so."""
    kinds, at = tokens.kinds, failure.at
    unit = failure.units[-1][0] if failure.units else 0
    last = kinds[at - 1]
    if last == "{":
        return "}" if tokens.ids[at - 1] == ADDED else ""
    if unit == at or failure.expected == "case":
        return "" if last in (";", "}", ":") else "{"
    if failure.expected == "not-a-statement":
        if kinds[unit] == "for":
            return "++"
        if last == k.NAME and kinds[at - 2] == ".":
            return "( )"
        is_type = at == unit + 1 and tokens.texts[unit][0].isupper()
        return PLACEHOLDER if is_type else f"= {PLACEHOLDER}"
    if failure.expected == ";" and kinds[unit] == "for" and kinds[at - 2] not in _DANGLING and last == k.NAME:
        return f": {PLACEHOLDER}" if ";" not in kinds[unit:at] else ";"
    if failure.expected == k.NAME and last in ("class", "enum", "record") and site.file_stem.isidentifier():
        # Its constructors have this name.
        return site.file_stem
    if failure.expected == "method-body" and not _is_indented(tokens, line, unit):
        return ";"
    return _FILLERS.get(failure.expected, "")


def _is_indented(tokens: Tokens, line: int, unit: int) -> bool:
    """Whether the line after this one is deeper than the start of the statement, or opens its body."""
    below = line_stop(tokens, line)
    return columns(tokens.gaps[below]) > columns(line_indentation(tokens, unit))


def _candidates(site: Site, line: _TypedLine) -> Iterator[tuple[PlacedWords, bool]]:
    """Each completion, and whether the indentation of the next line speaks for it."""
    tokens = site.tokens
    deeper = None
    for words, failure in _filled(site, line):
        if deeper is None:
            units = site.failure.units if line.cut < line.stop else failure.units
            starts = [start for start, _ in units if start < line.cut]
            deeper = _is_indented(tokens, line.start, starts[-1] if starts else line.start)
        stops_here = site.failure.at <= line.stop
        last = words[-1][1] if words and words[-1][0] == line.stop else tokens.kinds[line.stop - 1]
        if words:
            ends = last in (";", "}") and failure.expected != ")"
            yield (
                words,
                deeper
                if last == "{"
                else not deeper
                if ends
                else stops_here and (deeper or last == "," or tokens.kinds[line.start] == "@"),
            )
        if last not in TERMINATORS:
            for ending in (*_CONTINUATIONS, *(_OPENINGS.get(failure.expected, ()) if deeper else ())):
                longer = (*words, *((line.stop, word) for word in ending.split()))
                yield (
                    longer,
                    ending[-1] == "{"
                    or (stops_here if deeper else ending == "," and failure.expected != ")"),
                )


def _best_completion(site: Site, line: _TypedLine) -> tuple[PlacedWords, bool] | None:
    """The one that takes the parser furthest. Those that leave the fewest brackets open are tried first."""
    tokens = site.tokens
    surplus = {opener: tokens.kinds.count(opener) - tokens.kinds.count(closer) for opener, closer in _PAIRS}

    def unpaired(words: PlacedWords) -> int:
        texts = [word for _, word in words]
        return sum(
            abs(surplus[opener] + texts.count(opener) - texts.count(closer)) for opener, closer in _PAIRS
        )

    candidates = sorted(
        _candidates(site, line), key=lambda one: (unpaired(one[0]), not one[1], _size(one[0]))
    )
    best, furthest = None, max(site.failure.at, line.stop) + 2
    for words, fits in candidates[:_MOST_CHECKS]:
        outcome = site.parse(with_words(tokens, words))
        if not isinstance(outcome, Failure):
            return words, fits
        reach = outcome.at - len(words)
        if reach > furthest and unpaired(words) <= imbalance(tokens) + 1:
            best, furthest = (words, fits), reach
            if reach > site.failure.at + _FAR:
                break
    return best


def _size(words: PlacedWords) -> int:
    """An ending that the parser did not ask for is a last resort."""
    return len(words) + _MOST_FILLERS * (words[-1][1] in (",", "+", "("))


def _proposals(site: Site, line: _TypedLine, words: PlacedWords, fits: bool) -> Iterator[Proposal]:
    tokens = site.tokens
    (first, word), *more = words
    if not more and word != PLACEHOLDER and first == line.stop:
        # One lost token is a mistake like any other.
        yield from carry_out(site, first, f"insert {word}", costs.UNLIKELY if fits else costs.REMOTE)
        return
    splices = []
    for place in dict.fromkeys(place for place, _ in words):
        text = layout.spaced(tokens.texts[place - 1], [word for at, word in words if at == place])
        splices.append(Splice(place, place, text + tokens.gaps[place]))
    cost = costs.LIKELY if fits else costs.GIVING_UP_A_LINE
    if tokens.kinds[line.stop - 1] == ";" and line.cut < line.stop:
        cost = costs.POSSIBLE
    unit = site.failure.units[-1][0] if site.failure.units else line.start
    if unit < line.start < unit + LONGEST_DROP and TERMINATORS.isdisjoint(tokens.kinds[unit : line.stop]):
        yield deletion(tokens, unit, line.stop, costs.GIVING_UP_A_LINE)
    elif (
        TERMINATORS.isdisjoint(tokens.kinds[line.start : line.stop]) and line.stop - line.start < LONGEST_DROP
    ):
        yield deletion(tokens, line.start, line.stop, costs.GIVING_UP_A_LINE + costs.NEXT_CHOICE)
    text = " ".join(word for _, word in words)
    yield Proposal("unfinished", first, first, text, tuple(splices), cost)
