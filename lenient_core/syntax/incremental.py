"""Incremental lexing and parsing: a text's tokens are kept, so that a keystroke costs about one line."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import TypeVar

from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Memo
from lenient_core.syntax.segmenter import line_start, line_stop
from lenient_core.text.limits import LimitError

T = TypeVar("T")
MAX_CHARACTERS = 16_000_000
# A change of more characters may be several small ones, as an import with its use is.
_WIDE, _MOST_SPLITS, _ANCHOR = 2000, 4, 200


@dataclass(frozen=True)
class LexedText:
    """`memo` is the parser's, for reading the tokens as a file."""

    tokens: Tokens
    next_id: int
    memo: Memo = field(default_factory=dict)


def relex(text: str, previous: LexedText | None = None) -> LexedText:
    """The tokens of `text`. Those on lines that did not change since `previous` keep their ids."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"the text is longer than the limit of {MAX_CHARACTERS:,} characters")
    if previous is None:
        tokens = lex(text)
        return LexedText(tokens, len(tokens))
    return _relex(text, previous, _MOST_SPLITS)


def _relex(text: str, previous: LexedText, splits: int) -> LexedText:
    old = previous.tokens
    if text == old.text:
        return previous
    head = _shared_length(old.text, text, min(len(old.text), len(text)), backwards=False)
    tail = _shared_length(old.text, text, min(len(old.text), len(text)) - head, backwards=True)
    if splits and len(old.text) - head - tail > _WIDE:
        middle = (head + len(old.text) - tail) // 2
        if (found := text.find(old.text[middle : middle + _ANCHOR], head, len(text) - tail)) >= 0:
            return _relex(text, _relex(text[:found] + old.text[middle:], previous, splits - 1), splits - 1)
    # No token depends on text after its own line, unless it runs on into that text.
    start = line_start(old, bisect_left(old.ends, head))
    stop, new = _lex_changed_lines(old, text, start, bisect_left(old.ends, len(old.text) - tail))
    ids = list(range(previous.next_id, previous.next_id + len(new)))
    for id_ in old.ids[start:stop]:
        previous.memo.pop(id_, None)
    tokens = Tokens(
        _replaced(old.gaps, start, stop, new.gaps),
        _replaced(old.texts, start, stop, new.texts),
        _replaced(old.kinds, start, stop, new.kinds),
        _replaced(old.ids, start, stop, ids),
    )
    offset = old.ends[start - 1] if start else 0
    ends = (
        old.ends[:start] + _shifted(new.ends, offset) + _shifted(old.ends[stop:], len(text) - len(old.text))
    )
    return LexedText(tokens.known_to_be(text, ends), previous.next_id + len(new), previous.memo)


def _lex_changed_lines(old: Tokens, text: str, start: int, last_changed: int) -> tuple[int, Tokens]:
    """Lexes from token `start` until a line begins as before. Gives that line's token, and the new ones."""
    offset, growth = old.ends[start - 1] if start else 0, len(text) - len(old.text)
    stop = line_stop(old, last_changed)
    while stop < len(old) - 1:
        new = lex(text[offset : old.ends[stop] + growth])
        if (new.gaps[-2:], new.texts[-2:]) == ([old.gaps[stop], ""], [old.texts[stop], ""]):
            return stop, Tokens(new.gaps[:-2], new.texts[:-2], new.kinds[:-2], new.ids[:-2])
        stop = line_stop(old, stop + 3 * (stop - start))
    return len(old), lex(text[offset:])


def _shared_length(old: str, new: str, most: int, *, backwards: bool) -> int:
    """The length of the common prefix or suffix, by halving, which leaves the comparing to C."""
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        if backwards:
            same = old[len(old) - middle : len(old) - low] == new[len(new) - middle : len(new) - low]
        else:
            same = old[low:middle] == new[low:middle]
        low, high = (middle, high) if same else (low, middle - 1)
    return low


def _replaced(old: list[T], start: int, stop: int, new: list[T]) -> list[T]:
    copy = old.copy()
    copy[start:stop] = new
    return copy


def _shifted(offsets: array[int], by: int) -> array[int]:
    import numpy as np

    return array("q", (np.frombuffer(offsets, np.int64) + by).tobytes())
