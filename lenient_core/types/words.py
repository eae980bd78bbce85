"""Identifiers as sub-words."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(maxsize=8192)
def sub_words(name: str) -> tuple[str, ...]:
    """`userNameList2` gives user, name, list. A name without Latin letters is its own one word."""
    return tuple([word.lower() for word in _WORD.findall(name)]) or (name,)
