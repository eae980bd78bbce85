"""Changes to tokens, made by lexing only the text that changed."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from lenient_core.syntax.kinds import END
from lenient_core.syntax.lexer import Tokens, lex

# The id of every token that the author did not write.
ADDED = -1


class Splice(NamedTuple):
    """Puts `text` between tokens `start - 1` and `stop`, in place of all the tokens and gaps there."""

    start: int
    stop: int
    text: str


def spliced(tokens: Tokens, splice: Splice) -> tuple[Tokens, Splice] | None:
    """The new tokens, and the splice without the tokens that it leaves as they are."""
    changed = spliced_all(tokens, [splice])
    if changed is None:
        return None
    result, (added,) = changed
    text = result.source(added.start, added.stop) + result.gaps[added.stop]
    return result, Splice(added.start, added.stop - len(result) + len(tokens), text)


def spliced_all(tokens: Tokens, splices: Sequence[Splice]) -> tuple[Tokens, list[range]] | None:
    """The tokens after splices that are in order and apart, and the range of the new ones for each.

    None where a text would run into a neighbouring token, as a `;` does after an unclosed string.
    """
    result, at = Tokens([], [], [], []), 0
    added: list[range] = []
    gap = tokens.gaps[0]
    for start, stop, text in splices:
        before = tokens.texts[start - 1 : start] if start else []
        after = [] if tokens.kinds[stop] == END else [tokens.texts[stop]]
        new = lex("".join([*before, text, *after]))
        first, last = len(before), len(new) - 1 - len(after)
        fits = first <= last and new.texts[:first] == before and new.texts[last] == tokens.texts[stop]
        if not fits or any(new.gaps[:first]) or (added and start <= at):
            return None
        _copy(result, tokens, at, start, gap)
        if before:
            # The kind of a `>` depends on what follows it.
            result.kinds[-1] = new.kinds[0]
        head, tail = _unchanged(tokens, range(start, stop), new, range(first, last))
        count = last - first - head - tail
        added.append(range(len(result) + head, len(result) + head + count))
        result.gaps.extend(new.gaps[first:last])
        result.texts.extend(new.texts[first:last])
        result.kinds.extend(new.kinds[first:last])
        result.ids.extend(tokens.ids[start : start + head] + [ADDED] * count + tokens.ids[stop - tail : stop])
        at, gap = stop, new.gaps[last]
    _copy(result, tokens, at, len(tokens), gap)
    return result, added


def _copy(result: Tokens, tokens: Tokens, start: int, stop: int, first_gap: str) -> None:
    if start < stop:
        result.gaps.append(first_gap)
        result.gaps.extend(tokens.gaps[start + 1 : stop])
        result.texts.extend(tokens.texts[start:stop])
        result.kinds.extend(tokens.kinds[start:stop])
        result.ids.extend(tokens.ids[start:stop])


def _unchanged(old: Tokens, was: range, new: Tokens, now: range) -> tuple[int, int]:
    """How many tokens at each end stand as they did, each with the gap on its outer side."""
    most, head, tail = min(len(was), len(now)), 0, 0
    while head < most and (old.gaps[was[head]], old.texts[was[head]]) == (
        new.gaps[now[head]],
        new.texts[now[head]],
    ):
        head += 1
    while head + tail < most:
        at, new_at = was.stop - tail, now.stop - tail
        if (old.gaps[at], old.texts[at - 1]) != (new.gaps[new_at], new.texts[new_at - 1]):
            break
        tail += 1
    return head, tail


def with_texts(tokens: Tokens, texts: Mapping[int, str]) -> Tokens:
    """Writes other code in place of some words."""
    splices = [
        Splice(at, at + 1, tokens.gaps[at] + text + tokens.gaps[at + 1]) for at, text in sorted(texts.items())
    ]
    changed = spliced_all(tokens, splices)
    return changed[0] if changed else tokens


def with_words(tokens: Tokens, words: Sequence[tuple[int, str]]) -> Tokens:
    """Puts each word before the token with its index. This is for the parser, so the spacing is plain."""
    gaps, texts, kinds, ids = tokens.gaps.copy(), tokens.texts.copy(), tokens.kinds.copy(), tokens.ids.copy()
    for at, word in reversed(words):
        gaps.insert(at, " ")
        texts.insert(at, word)
        kinds.insert(at, _kind_of(word))
        ids.insert(at, ADDED)
    return Tokens(gaps, texts, kinds, ids)


def without(tokens: Tokens, at: int) -> Tokens:
    gaps, texts, kinds, ids = tokens.gaps.copy(), tokens.texts.copy(), tokens.kinds.copy(), tokens.ids.copy()
    gaps[at + 1] = gaps[at] + gaps[at + 1]
    del gaps[at], texts[at], kinds[at], ids[at]
    return Tokens(gaps, texts, kinds, ids)


@cache
def _kind_of(word: str) -> str:
    return lex(word).kinds[0]
