"""Identifiers as sub-words."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PREFIXES = ("m", "my", "the", "a", "new", "get", "create")


@lru_cache(maxsize=8192)
def sub_words(name: str) -> tuple[str, ...]:
    """`userNameList2` gives user, name, list. A name without Latin letters is its own one word."""
    return tuple([word.lower() for word in _WORD.findall(name)]) or (name,)


def likeness(words: tuple[str, ...], class_name: str) -> str:
    """How a name of these sub-words follows that of a class, if it does."""
    # Swing's `JButton` names a `button`.
    theirs = sub_words(class_name)
    theirs = theirs[1:] if theirs[0] == "j" and theirs[1:] and words[0] != "j" else theirs
    mine, whole = "".join(words), "".join(theirs)
    if class_name[0].islower():
        return ""
    if mine in (whole, whole + "s") or (words[0] in _PREFIXES and mine.endswith(whole)):
        return "named alike"
    if words[-1] == theirs[-1] or mine.endswith(whole):
        return "ends alike"
    if len(words[-1]) < 5 and "".join(word[0] for word in theirs) in (mine, words[-1].removeprefix("j")):
        return "initials"
    return "shares a word" if {*words} & {*theirs} or (len(mine) > 2 and mine in whole) else ""


@lru_cache(maxsize=8192)
def resemblances(words: tuple[str, ...], class_name: str) -> dict[str, float]:
    """The `likeness`, and the fainter ways in which a name follows a type's."""
    theirs, last = sub_words(class_name), words[-1]
    letters, initials = iter("".join(theirs)), iter([word[0] for word in theirs])
    found = {
        likeness(words, class_name): 1,
        "spelled out": len(theirs) > 1 and "".join(words).endswith("".join(theirs)),
        "words in common": len({*words} & {*theirs}) / len({*words} | {*theirs}),
        "first letter": last[0] == theirs[0][0],
        "last initial": last[-1] == theirs[-1][0] and len(last) < 4,
        "some initials": len(last) > 1 and all(letter in initials for letter in last),
        "abbreviation": len(last) > 1 and all(letter in letters for letter in last),
        "starts a word": len(last) > 1 and any(word.startswith(last) for word in theirs),
    }
    return {name: value for name, value in found.items() if name and value}
