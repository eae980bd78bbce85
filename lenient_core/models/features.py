"""What FragFix and BlockFix see. Training and inference both call these functions.

A feature is a string. A model stores the strings that it was trained on and ignores others, so that a
model keeps working when features are added.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lenient_core.models.names import Names
from lenient_core.syntax.kinds import CLOSER_OF, END, NAME, NUMBER, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, breaks_line, columns, line_start, segment_starts
from lenient_core.syntax.spelling import leading_keyword, near_keywords, typos

TOKENS_BEFORE, TOKENS_AFTER = 30, 14
SEGMENTS = 48
_SEGMENTS_AFTER, _SEGMENTS_BEFORE = 7, 20
_KNOWN_NAMES = words(
    "String System out println print printf main args i j length size get set add equals List Map"
    " Integer Object Override Test Exception e java util org com Math Scanner"
    " var record yield when sealed toString"
)


# How far a bracket's partner, or a method's `return`, is looked for.
_REACH = 300
_CLOSERS = frozenset(CLOSER_OF.values())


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
    facts = Names(tokens, indices)
    inside, closed = _brackets(tokens, indices, unit)
    fields = {
        "kind": [_kind(tokens, index) for index in indices],
        "gap": [_gap(gaps[index]) for index in indices],
        "indent": steps,
        "depth": depths,
        "keyword": keywords,
        "name": names,
        "offset": [_bucket(index - failure.at, 8) for index in indices],
        "start": [f"{index == unit} {index == failure.since}" for index in indices],
        "declared": [facts.declared(index) for index in indices],
        "used": [facts.used(index) for index in indices],
        "joined": [_joined(tokens, index, uses) for index in indices],
        "inside": inside,
        "closed": closed,
        "member": [_member(tokens, failure)] * len(indices),
    }
    return Window(
        fields | _situation(tokens, failure, len(indices)), [(index, index + 1) for index in indices]
    )


def _joined(tokens: Tokens, index: int, uses: Counter[str]) -> str:
    """Whether the token looks like the first half of a word or number."""
    texts = tokens.texts
    following = texts[index + 1 : index + 3]
    if tokens.kinds[index] == NUMBER:
        return "thousands" if following[0].isdigit() and len(following[0]) == 3 else ""
    if tokens.kinds[index] == NAME:
        for distance, text in enumerate(following, 1):
            if text and texts[index] + text in uses:
                return str(distance)
    return ""


def _brackets(tokens: Tokens, indices: range, unit: int) -> tuple[list[str], list[str]]:
    """For each token, the bracket that is open there, and for each opener, what ends it."""
    kinds = tokens.kinds
    start = max(min(unit, indices[0]), indices[0] - _REACH)
    openers: list[int] = []
    inside, closed = [], dict.fromkeys(indices, "")
    for index in range(start, min(len(kinds), indices.stop + _REACH)):
        kind = kinds[index]
        if index in indices:
            inside.append(_opener(kinds, openers[-1]) if openers else "")
        elif index >= indices.stop and not (openers and openers[0] < indices.stop):
            break
        if kind in TERMINATORS:
            # A parenthesis that is still open where a statement ends was most likely never closed.
            while openers and kinds[openers[-1]] != "{" and not _may_hold(kinds, openers[-1], index):
                closed[openers.pop()] = "never"
        if kind in CLOSER_OF:
            openers.append(index)
        elif kind in _CLOSERS:
            opener = openers.pop() if openers else None
            if opener is not None:
                closed[opener] = kinds[opener] + kind + ("" if kind == "}" else _after(tokens, index))
            closed[index] = f"of {_opener(kinds, opener)}" if opener is not None else "alone"
    return inside, [closed[index] for index in indices]


def _opener(kinds: list[str], index: int) -> str:
    before = kinds[index - 1]
    if kinds[index] == "{":
        return "list" if before in ("=", "]", ",", "(", "{") else "lambda" if before == "->" else "{"
    if kinds[index - 2] == "new":
        return f"new {kinds[index]}"
    return f"{before if before in ('if', 'while', 'for', 'catch', NAME) else ''}{kinds[index]}"


def _may_hold(kinds: list[str], opener: int, index: int) -> bool:
    if kinds[index] == ";":
        return kinds[opener - 1] in ("for", "try")
    return kinds[index] == "{" and kinds[opener - 1] not in ("if", "while", "for", "catch", "switch")


def _after(tokens: Tokens, index: int) -> str:
    kind = tokens.kinds[index + 1]
    return kind if kind in TERMINATORS else "line" if breaks_line(tokens.gaps[index + 1]) else ""


def _member(tokens: Tokens, failure: Failure) -> str:
    """What the header of the failing member says, which may stand outside the window."""
    start, context = next((unit for unit in reversed(failure.units) if unit[1].place != "block"), (0, None))
    kinds = tokens.kinds[start : start + _REACH]
    stop = next((at for at, kind in enumerate(kinds) if kind in TERMINATORS), len(kinds))
    if failure.expected == "return-type" and context:
        written = tokens.texts[failure.since]
        name, owner = written.lower(), context.type_name.lower()
        alike = name in owner or owner in name or typos(name, owner) <= len(name) / 2
        # A method is often named after its class, as `openDoor` is in `Door`.
        alike &= written[:1].isupper() or name == owner
        return f"{'like' if alike else 'unlike'} its class, {_body(kinds, stop)}"
    return next((kind for kind in kinds[:stop] if kind in ("abstract", "native", "void", "=")), "")


def _body(kinds: list[str], opener: int) -> str:
    depth = 0
    for kind, following in pairwise(kinds[opener:]):
        depth += (kind == "{") - (kind == "}")
        if not depth:
            break
        if kind == "return" and following != ";":
            return "returns"
        if kind in ("this", "super") and following == "(":
            return "constructs"
    return "plain"


@dataclass(frozen=True, slots=True)
class _OpenBrace:
    """An open `{`: the indentation of its statement's first line and of its own, and what it belongs to."""

    head: int
    line: int
    owner: str
    oddities: int
    opener: int


_OWNERS = words("class interface enum if else for while do try catch finally switch new -> =")
_MAY_BE_BARE = words("if else for while")
_ENDS_HEADER = words(") else try do finally >") | {NAME}


def block_window(tokens: Tokens, failure: Failure) -> Window:
    """BlockFix's input: a skeleton of the segments near the failure, and of those where indentation and
    braces begin to disagree, however far back that is."""
    kinds, gaps = tokens.kinds, tokens.gaps
    starts = segment_starts(tokens, failure.at + 20 * _SEGMENTS_AFTER)
    spans = list(zip(starts, [*starts[1:], min(len(tokens), failure.at + 20 * _SEGMENTS_AFTER)], strict=True))
    blocks = [_OpenBrace(-4, -4, "", 0, 0)]
    facts: list[tuple[_OpenBrace, int, int, int]] = []
    oddities: list[int] = []
    indent = head = head_start = failing = bare = braced = 0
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
            elif (
                fresh
                and (
                    first == "}"
                    or (indent <= block.head and first not in ("case", "default", END))
                    or (
                        indent > before
                        and kinds[start - 1] in _ENDS_HEADER
                        and first.isalpha() | (first == NAME)
                    )
                )
            ) or (kinds[stop - 2 : stop] == [",", "{"] and _contents(kinds, block.opener) == "values"):
                oddities.append(number)
        if fresh and indent > before and first != "{" and kinds[head_start] in _MAY_BE_BARE:
            bare += kinds[start - 1] in (")", "else")
        if kinds[stop - 1] == "{":
            owner = next((kind for kind in reversed(kinds[head_start:stop]) if kind in _OWNERS), "")
            blocks.append(_OpenBrace(head, indent, owner or "method", len(oddities), stop - 1))
            braced += owner in _MAY_BE_BARE
        elif first == "}" and len(blocks) > 1:
            blocks.pop()
    shown = _shown_segments(failing, oddities, len(spans))
    fields: dict[str, list[str]] = {
        field: []
        for field in "first second last gap head line indent level owner offset contents statement".split()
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
            f"{_contents(kinds, block.opener)} {breaks_line(gaps[block.opener + 1])}" if depth > 1 else "",
            _statement(kinds[start:stop]),
        )
        for column, value in zip(fields.values(), values, strict=True):
            column.append(value)
    fields["habit"] = [f"{min(bare, 3)} {min(braced.bit_length(), 4)}"] * len(shown)
    return Window(fields | _situation(tokens, failure, len(shown)), [spans[number] for number in shown])


def _contents(kinds: list[str], opener: int) -> str:
    """What stands after a `{`: the rows of a table, its values, or code."""
    if kinds[opener - 1] not in ("=", "]", ",", "(", "{") or kinds[opener] != "{":
        return "code"
    return "rows" if kinds[opener + 1] == "{" else "values"


def _statement(kinds: list[str]) -> str:
    """The parentheses that a segment leaves open, and the sign in it that says most of what it is."""
    sign = next((sign for sign in ("->", "new", "=", "(", ",") if sign in kinds), "")
    return f"{_bucket(kinds.count('(') - kinds.count(')'), 1)} {sign}"


def _shown_segments(failing: int, oddities: list[int], count: int) -> list[int]:
    """Those around the failure and the oddities, then as many more before the failure as fit."""
    shown = dict.fromkeys(range(max(0, failing - _SEGMENTS_BEFORE), min(count, failing + _SEGMENTS_AFTER)))
    for oddity in [*oddities[:2], *reversed(oddities[-3:]), *oddities[2:SEGMENTS]]:
        shown |= dict.fromkeys(range(max(0, oddity - 3), min(count, oddity + 2)))
    shown |= dict.fromkeys(range(failing, max(-1, failing - SEGMENTS), -1))
    return sorted(list(shown)[:SEGMENTS])
