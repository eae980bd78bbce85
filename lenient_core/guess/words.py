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
