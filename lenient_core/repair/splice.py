"""Changes to tokens, made by lexing only the text that changed."""

from collections.abc import Sequence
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
    """The new tokens, and the splice without the tokens that it leaves as they are.

    None where the text would run into a neighbouring token, as a `;` does after an unclosed string.
    """
    start, stop, text = splice
    gaps, texts, kinds, ids = tokens.gaps, tokens.texts, tokens.kinds, tokens.ids
    before = texts[start - 1 : start] if start else []
    after = [] if kinds[stop] == END else [texts[stop]]
    new = lex("".join([*before, text, *after]))
    first, last = len(before), len(new) - 1 - len(after)
    if last < first or new.texts[:first] != before or new.texts[last] != texts[stop] or any(new.gaps[:first]):
        return None
    # The kind of a `>` depends on what follows it, so the token before takes its new kind.
    new_kinds = kinds[: start - first] + new.kinds[:last] + kinds[stop:]
    while (
        first < last and start < stop and (new.gaps[first], new.texts[first]) == (gaps[start], texts[start])
    ):
        first, start = first + 1, start + 1
    while (
        first < last
        and start < stop
        and (new.gaps[last], new.texts[last - 1]) == (gaps[stop], texts[stop - 1])
    ):
        last, stop = last - 1, stop - 1
    result = Tokens(
        gaps[:start] + new.gaps[first : last + 1] + gaps[stop + 1 :],
        texts[:start] + new.texts[first:last] + texts[stop:],
        new_kinds,
        ids[:start] + [ADDED] * (last - first) + ids[stop:],
    )
    return result, Splice(start, stop, new.source(first, last) + new.gaps[last])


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
