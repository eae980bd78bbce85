"""How alike two names are: as letters, for typos, and as sub-words, for renamings."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lenient_core.guess.ranking import Features
from lenient_core.guess.words import sub_words
from lenient_core.syntax.spelling import typos

# For a sub-word, those that authors have replaced it with, or it with them.
RelatedWords = Mapping[str, Sequence[str]]
_MANY_TYPOS = 4


def letters(name: str) -> str:
    """`MAX_SIZE` and `maxSize` have the same."""
    return name.lower().replace("_", "")


@lru_cache(maxsize=8192)
def stems(name: str) -> frozenset[str]:
    return frozenset([word.removesuffix("s") or word for word in sub_words(name)])


@lru_cache(maxsize=8192)
def _letter_pairs(name: str) -> frozenset[str]:
    padded = f" {letters(name)} "
    return frozenset([padded[at : at + 2] for at in range(len(padded) - 1)])


def few_typos(written: str, meant: str) -> int:
    """Their number, case aside, up to a limit. Names that are far apart are told quickly."""
    one, other = letters(written), letters(meant)
    # One typo changes at most three pairs of letters.
    if abs(len(one) - len(other)) >= _MANY_TYPOS or len(_letter_pairs(one) - _letter_pairs(other)) > 7:
        return _MANY_TYPOS
    return min(typos(one, other), _MANY_TYPOS)


def is_misspelling(written: str, meant: str) -> bool:
    return few_typos(written, meant) <= min(len(meant) // 3, 2)


def overlap(name: str, words: frozenset[str]) -> float:
    """The share of a name's sub-words that are among these."""
    own = stems(name)
    return len(own & words) / len(own)


@lru_cache(maxsize=20_000)
def _is_form_of(word: str, other: str) -> bool:
    """An abbreviation, another ending or a misspelling."""
    short, long = sorted((word, other), key=len)
    if len(short) < 3 or short[0] != long[0]:
        return len(short) < 3 and long.startswith(short)
    rest = iter(long)
    return short[:5] == long[:5] or all(letter in rest for letter in short) or is_misspelling(word, other)


def is_alike(written: str, meant: str) -> bool:
    """Whether one is a misspelling of the other, or they share a sub-word in some form."""
    return is_misspelling(written, meant) or any(
        _is_form_of(a, b) for a in stems(written) for b in stems(meant)
    )


def _style(name: str) -> tuple[bool, bool]:
    return name[0].isupper(), name.isupper()


def likeness_features(written: str, names: Sequence[str], related: RelatedWords) -> list[Features]:
    """A sub-word that few of the `names` have says more than one that they all share."""
    spread = Counter(word for name in names for word in stems(name))
    mine, pairs, plain = stems(written), _letter_pairs(written), letters(written)
    order = sub_words(written)
    found = []
    for name in names:
        theirs, their_pairs, their_order = stems(name), _letter_pairs(name), sub_words(name)
        shared, lost, added = mine & theirs, mine - theirs, theirs - mine
        distance = few_typos(written, name)
        features = {
            "same letters": distance == 0,
            "one typo": distance == 1,
            "two typos": distance == 2,
            "share of typos": 1 if distance == _MANY_TYPOS else min(distance / max(len(plain), 1), 1),
            "letter pairs": 2 * len(pairs & their_pairs) / (len(pairs) + len(their_pairs)),
            "words kept": len(shared) / len(mine),
            "words explained": len(shared) / len(theirs),
            "rare words kept": sum([1 / spread[word] for word in shared]),
            "words changed": math.log1p(len(lost) + len(added)),
            "as many words": len(mine) == len(theirs),
            "first word": order[0] == their_order[0],
            "last word": order[-1] == their_order[-1],
            "other forms": sum([any(_is_form_of(a, b) for b in added) for a in lost]) / len(mine),
            "related words": sum([not added.isdisjoint(related.get(a, ())) for a in lost]) / len(mine),
            "initials": plain == "".join([word[0] for word in their_order]),
            "same style": _style(written) == _style(name),
        }
        found.append({feature: float(value) for feature, value in features.items()})
    return found
