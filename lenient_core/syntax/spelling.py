"""Near spellings: which keyword a word was meant to be, how far two words are apart, and a word's typos."""

from functools import lru_cache
from string import ascii_lowercase

from lenient_core.syntax.kinds import KEYWORDS, words

# Commonest first, which settles ties.
_COMMON = (
    "public return import private static int void new if class final for else package this true false null"
)
_SPELLABLE = [*_COMMON.split(), *sorted(KEYWORDS - words(_COMMON) - words("_ const goto strictfp"))]
_LETTERS = [(keyword, frozenset(keyword)) for keyword in _SPELLABLE]
_BEFORE_A_WORD = words(
    "boolean case char class double else extends final float implements import int long new package private"
    " protected public return static throw throws void"
)


@lru_cache(maxsize=20_000)
def near_keywords(word: str) -> tuple[tuple[str, int], ...]:
    """Keywords with their distance, nearest first: 0 for wrong case or a glued foreign letter, else typos."""
    plain = without_foreign_letters(word).lower()
    if plain in _SPELLABLE:
        return ((plain, 0),)
    letters = set(plain)
    found = [
        (keyword, distance)
        for keyword, its_letters in _LETTERS
        if abs(len(keyword) - len(plain)) <= 2
        and len(letters ^ its_letters) <= 3
        and (distance := typos(plain, keyword)) <= (2 if len(keyword) > 5 else 1)
    ]
    return tuple(sorted(found, key=lambda near: near[1])) if len(plain) > 1 else ()


@lru_cache(maxsize=20_000)
def leading_keyword(word: str) -> str:
    """The keyword that `word` starts with where a space may be lost, as in `publicvoid` and `intx`."""
    for size in range(min(10, len(word) - 1), 2, -1):
        if word[:size] in _BEFORE_A_WORD:
            return word[:size]
    return ""


def typos(written: str, meant: str) -> int:
    """How many letters were added, lost, changed or swapped with a neighbour."""
    older: list[int] = []
    old = list(range(len(meant) + 1))
    for i, letter in enumerate(written):
        row = [i + 1]
        for j, other in enumerate(meant):
            best = min(old[j] + (letter != other), old[j + 1] + 1, row[j] + 1)
            if i and j and letter == meant[j - 1] and other == written[i - 1]:
                best = min(best, older[j - 1] + 1)
            row.append(best)
        older, old = old, row
    return old[-1]


# Measuring every word of a valid file would be too slow, so the lints list the near spellings beforehand.


def scrambled(word: str) -> set[str]:
    """The word with a letter doubled, or swapped with the next. Such a typo hardly makes another word."""
    doubled = {word[: at + 1] + word[at:] for at in range(len(word))}
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    return (doubled | swapped) - {word}


def shortened(word: str) -> set[str]:
    """The word without one of its inner letters. A short word would become too many others."""
    return {word[:at] + word[at + 1 :] for at in range(1, len(word) - 1)} if len(word) > 4 else set()


def mistyped(word: str) -> set[str]:
    """The word with a letter added or changed after its first."""
    places = [(word[:at], word[at:]) for at in range(1, len(word))]
    added = {head + letter + tail for head, tail in places for letter in ascii_lowercase}
    changed = {head + letter + tail[1:] for head, tail in places for letter in ascii_lowercase}
    return (added | changed) - {word}


def without_foreign_letters(word: str) -> str:
    """An input method may leave a letter glued to a word."""
    return "".join(filter(str.isascii, word))
