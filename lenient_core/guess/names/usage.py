"""Where names are written, in the text itself and in the files near it. Comments and strings do not count."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lenient_core.semantics.model import Model
from lenient_core.syntax.tree import Node

_WORD = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|([^\W\d][\w$]*)')
_NEARBY_FILES = 120
_WIDEST_PART = 10_000


class Words(NamedTuple):
    """A text's names and keywords in order. `pairs` counts each with the one before it."""

    words: list[str]
    offsets: list[int]
    counts: Counter[str]
    pairs: Counter[tuple[str, str]]


def _found(text: str) -> tuple[list[str], list[int]]:
    found = [match for match in _WORD.finditer(text) if match.lastindex]
    return [match[1] for match in found], [match.start() for match in found]


def _counted(words: list[str], offsets: list[int]) -> Words:
    return Words(words, offsets, Counter(words), Counter(pairwise(words)))


@lru_cache(maxsize=2 * _NEARBY_FILES)
def words_of(text: str) -> Words:
    return _counted(*_found(text))


@dataclass(frozen=True)
class _Part:
    """A node as a key, by identity. The members that an edit leaves alone keep their nodes."""

    node: Node = field(compare=False)
    identity: int


@lru_cache(maxsize=4096)
def _read(part: _Part) -> tuple[str, list[str], list[int]]:
    text = part.node.source()
    return text, *_found(text)


def _parts(node: Node) -> Iterator[_Part]:
    if node.width > _WIDEST_PART and node.children:
        for child in node.children:
            yield from _parts(child)
    else:
        yield _Part(node, id(node))


class NameCounts:
    def __init__(self, model: Model) -> None:
        texts, words, offsets, start = [], [], [], 0
        for text, its_words, its_offsets in map(_read, _parts(model.root.node)):
            texts.append(text)
            words += its_words
            offsets += [start + offset for offset in its_offsets]
            start += len(text)
        self.text = "".join(texts)
        self.own = _counted(words, offsets)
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


def usage_of(model: Model) -> NameCounts:
    memo, key = model.table.memo, (usage_of, model.root, None)
    if key not in memo:
        memo[key] = NameCounts(model)
    found: NameCounts = memo[key]
    return found
