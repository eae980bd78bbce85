"""What FragFix and BlockFix see. Training and inference both call these functions.

A feature is a string. A model stores the strings that it was trained on and ignores others, so that a
model keeps working when features are added.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from lenient_core.syntax.kinds import END, NAME, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, breaks_line, columns, line_start, segment_starts
from lenient_core.syntax.spelling import leading_keyword, near_keywords

TOKENS_BEFORE, TOKENS_AFTER = 30, 14
SEGMENTS = 48
_SEGMENTS_AFTER, _SEGMENTS_BEFORE = 7, 20
_KNOWN_NAMES = words(
    "String System out println print printf main args i j length size get set add equals List Map"
    " Integer Object Override Test Exception e java util org com Math Scanner"
    " var record yield when sealed toString"
)


@dataclass(frozen=True)
class Window:
    """A column of strings for each field, and a row for each element. `spans` has each one's tokens."""

    fields: dict[str, list[str]]
    spans: list[tuple[int, int]]


@lru_cache(maxsize=20_000)
def _shape(name: str) -> str:
    if name in _KNOWN_NAMES:
        return name
    if not name.isascii():
        return (
            "<part foreign>"
            if any(map(str.isascii, name))
            else "<foreign>"
            if len(name) < 4
            else "<long foreign>"
        )
    size = "1" if len(name) == 1 else "2" if len(name) < 4 else "n"
    if name.isupper():
        return f"<CAPS {size}>"
    if name[0].isupper():
        return f"<Capital {size}>"
    return f"<lower {size}>" if name.islower() else "<camel>"


def _kind(tokens: Tokens, index: int) -> str:
    kind = tokens.kinds[index]
    return _shape(tokens.texts[index]) if kind == NAME else kind


def _gap(gap: str) -> str:
    if not breaks_line(gap):
        return "none" if not gap else "space" if gap == " " else "wide"
    return "comment" if "/" in gap else "blank" if max(gap.count("\n"), gap.count("\r")) > 1 else "line"


def _bucket(number: int, most: int) -> str:
    return str(max(-most, min(most, number)))


def _step(change: int) -> str:
    """A change of indentation in columns. Sizes that look like whole levels stay apart."""
    return str(change) if abs(change) in (0, 1, 2, 3, 4, 8) else "more" if change > 0 else "less"


def _situation(tokens: Tokens, failure: Failure, size: int) -> dict[str, list[str]]:
    """What holds for the whole window."""
    count = tokens.kinds.count
    places = [context.place for _, context in failure.units]
    whole = {
        "expected": failure.expected,
        "place": "/".join([*places[-1:], *(place for place in places[:1] if place == "snippet")]),
        "braces": _bucket(count("{") - count("}"), 2),
        "parentheses": _bucket(count("(") - count(")"), 2),
    }
    return {field: [value] * size for field, value in whole.items()}


def fragment_window(tokens: Tokens, failure: Failure) -> Window:
    """FragFix's input: the tokens of the failing segment and its neighbours."""
    kinds, texts, gaps = tokens.kinds, tokens.texts, tokens.gaps
    indices = range(max(0, failure.at - TOKENS_BEFORE), min(len(tokens), failure.at + TOKENS_AFTER))
    uses = Counter(texts)
    owners = {context.type_name for _, context in failure.units}
    unit = failure.units[-1][0] if failure.units else 0
    indent = columns(gaps[line_start(tokens, indices[0])])
    depth = kinds[unit : indices[0]].count("(") - kinds[unit : indices[0]].count(")")
    steps, depths, keywords, names = [], [], [], []
    for index in indices:
        if breaks_line(gaps[index]):
            steps.append(_step(-indent + (indent := columns(gaps[index]))))
        else:
            steps.append("")
        kind, text = kinds[index], texts[index]
        depth = 0 if index == unit else depth + (kind == "(") - (kind == ")")
        depths.append(_bucket(depth, 3) if index >= unit else "")
        keyword = name = ""
        if kind == NAME:
            keyword, distance = next(iter(near_keywords(text)), ("", -1))
            name = (
                f"{'own' if text in owners else min(uses[text], 3)} {distance} {bool(leading_keyword(text))}"
            )
        elif index and text == texts[index - 1]:
            name = "again"
        keywords.append(keyword)
        names.append(name)
    fields = {
        "kind": [_kind(tokens, index) for index in indices],
        "gap": [_gap(gaps[index]) for index in indices],
        "indent": steps,
        "depth": depths,
        "keyword": keywords,
        "name": names,
        "offset": [_bucket(index - failure.at, 8) for index in indices],
        "start": [f"{index == unit} {index == failure.since}" for index in indices],
    }
    return Window(
        fields | _situation(tokens, failure, len(indices)), [(index, index + 1) for index in indices]
    )


@dataclass(frozen=True, slots=True)
class _Block:
    """An open `{`: the indentation of its statement's first line and of its own, and what it belongs to."""

    head: int
    line: int
    owner: str
    oddities: int


_OWNERS = words("class interface enum if else for while do try catch finally switch new -> =")
_ENDS_HEADER = words(") else try do finally >") | {NAME}


def block_window(tokens: Tokens, failure: Failure) -> Window:
    """BlockFix's input: a skeleton of the segments near the failure, and of those where indentation and
    braces begin to disagree, however far back that is."""
    kinds, gaps = tokens.kinds, tokens.gaps
    starts = segment_starts(tokens, failure.at + 20 * _SEGMENTS_AFTER)
    spans = list(zip(starts, [*starts[1:], min(len(tokens), failure.at + 20 * _SEGMENTS_AFTER)], strict=True))
    blocks = [_Block(-4, -4, "", 0)]
    facts: list[tuple[_Block, int, int, int]] = []
    oddities: list[int] = []
    indent = head = head_start = failing = 0
    for number, (start, stop) in enumerate(spans):
        block, before, first = blocks[-1], indent, kinds[start]
        fresh = not start or breaks_line(gaps[start])
        if fresh:
            indent = columns(gaps[start])
        if not start or (kinds[start - 1] in TERMINATORS and (fresh or kinds[start - 1] != ";")):
            head, head_start = indent, start
        facts.append((block, len(blocks), indent, before))
        if start <= failure.at:
            failing = number
            if first == "}" and (not fresh or indent in (block.head, block.line)):
                # A block that closes where it should has explained whatever looked odd inside it.
                del oddities[block.oddities :]
            elif fresh and (
                first == "}"
                or (indent <= block.head and first not in ("case", "default", END))
                or (
                    indent > before and kinds[start - 1] in _ENDS_HEADER and first.isalpha() | (first == NAME)
                )
            ):
                oddities.append(number)
        if kinds[stop - 1] == "{":
            owner = next((kind for kind in reversed(kinds[head_start:stop]) if kind in _OWNERS), "")
            blocks.append(_Block(head, indent, owner or "method", len(oddities)))
        elif first == "}" and len(blocks) > 1:
            blocks.pop()
    shown = _shown_segments(failing, oddities, len(spans))
    fields: dict[str, list[str]] = {
        field: []
        for field in ("first", "second", "last", "gap", "head", "line", "indent", "level", "owner", "offset")
    }
    for row, number in enumerate(shown):
        (start, stop), (block, depth, indent, before) = spans[number], facts[number]
        fresh = breaks_line(gaps[start])
        values = (
            _kind(tokens, start),
            kinds[start + 1] if stop - start > 1 else "",
            " ".join(
                kind if kind in TERMINATORS or kind in _ENDS_HEADER or kind in ",:" else ""
                for kind in kinds[max(start, stop - 2) : stop]
            ),
            _gap(gaps[start]) if row and shown[row - 1] == number - 1 else "skip" if number else "top",
            _step(indent - block.head) if fresh else "",
            _step(indent - block.line) if fresh else "",
            _step(indent - before) if fresh else "",
            f"{min(depth, 5)} {not indent}",
            block.owner,
            _bucket(number - failing, 6),
        )
        for column, value in zip(fields.values(), values, strict=True):
            column.append(value)
    return Window(fields | _situation(tokens, failure, len(shown)), [spans[number] for number in shown])


def _shown_segments(failing: int, oddities: list[int], count: int) -> list[int]:
    """Those around the failure and the oddities, then as many more before the failure as fit."""
    shown = dict.fromkeys(range(max(0, failing - _SEGMENTS_BEFORE), min(count, failing + _SEGMENTS_AFTER)))
    for oddity in [*oddities[:2], *reversed(oddities[-3:]), *oddities[2:SEGMENTS]]:
        shown |= dict.fromkeys(range(max(0, oddity - 3), min(count, oddity + 2)))
    shown |= dict.fromkeys(range(failing, max(-1, failing - SEGMENTS), -1))
    return sorted(list(shown)[:SEGMENTS])
