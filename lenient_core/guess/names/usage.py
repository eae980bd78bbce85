"""Where names are written, in the text itself and in the files near it. Comments and strings do not count."""

import re
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lenient_core.semantics.model import Model

_WORD = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|([^\W\d][\w$]*)')
_NEARBY_FILES = 120


class Words(NamedTuple):
    """A text's names and keywords in order. `pairs` counts each with the one before it."""

    words: list[str]
    offsets: list[int]
    counts: Counter[str]
    pairs: Counter[tuple[str, str]]


@lru_cache(maxsize=2 * _NEARBY_FILES)
def words_of(text: str) -> Words:
    found = [match for match in _WORD.finditer(text) if match.lastindex]
    words = [match[1] for match in found]
    return Words(words, [match.start() for match in found], Counter(words), Counter(pairwise(words)))


class Usage:
    def __init__(self, model: Model) -> None:
        self.text = model.root.node.source()
        self.own = words_of(self.text)
        self.places: dict[str, list[int]] = {}
        for at, word in enumerate(self.own.words):
            self.places.setdefault(word, []).append(at)
        self.nearby: dict[Path, Words] = {}
        if project := model.table.project:
            for path in project.nearby(_NEARBY_FILES):
                self.nearby[path] = words_of(project.files.text(path) or "")
        self._elsewhere: dict[str, list[Words]] = {}

    def position(self, offset: int) -> int:
        """How many words stand before an offset."""
        return bisect_left(self.own.offsets, offset)

    def files_with(self, name: str) -> list[Words]:
        """The nearby files that have the name."""
        if name not in self._elsewhere:
            self._elsewhere[name] = [words for words in self.nearby.values() if name in words.counts]
        return self._elsewhere[name]


def usage_of(model: Model) -> Usage:
    memo, key = model.table.memo, (usage_of, model.root, None)
    if key not in memo:
        memo[key] = Usage(model)
    found: Usage = memo[key]
    return found
