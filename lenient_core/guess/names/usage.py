"""Where names are written, in the text itself and in the files near it. Comments and strings do not count."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, compress, pairwise, repeat
from operator import contains
from pathlib import Path

from lenient_core.guess.words import sub_words
from lenient_core.semantics.model import Model
from lenient_core.syntax.tree import Node
from lenient_core.text.lazy import cached_property

_WORD = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|([^\W\d][\w$]*)')
_NEARBY_FILES = 120
_WIDEST_PART = 10_000


class Words:
    """A text's names and keywords in order."""

    def __init__(self, words: list[str]) -> None:
        self.words = words

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.words)

    @cached_property
    def pairs(self) -> Counter[tuple[str, str]]:
        """Counts each word with the one before it."""
        return Counter(pairwise(self.words))


@lru_cache(maxsize=2 * _NEARBY_FILES)
def words_of(text: str) -> Words:
    return Words(list(filter(None, _WORD.findall(text))))


class _Part:
    """The words of a member or a smaller node, with their offsets and their places among themselves."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.text = node.source()
        found = [match for match in _WORD.finditer(self.text) if match.lastindex]
        self.words = [match[1] for match in found]
        self.offsets = [match.start() for match in found]
        self.places: dict[str, list[int]] = {}
        for at, word in enumerate(self.words):
            self.places.setdefault(word, []).append(at)


def _nodes(node: Node) -> Iterator[Node]:
    if node.width > _WIDEST_PART and node.children:
        for child in node.children:
            yield from _nodes(child)
    else:
        yield node


@lru_cache(maxsize=8)
def _last_parts(_path: Path | None) -> list[_Part]:
    """Those of a file's last version."""
    return []


def _parts(model: Model) -> list[_Part]:
    """An edit keeps the very nodes of most members. Only the others are compared by what they hold."""
    last, nodes = _last_parts(model.file.path), list(_nodes(model.root.node))
    same, present = {id(part.node): part for part in last}, set(map(id, nodes))
    alike = {part.node: part for key, part in same.items() if key not in present}
    parts = [same.get(id(node)) or alike.get(node) or _Part(node) for node in nodes]
    for part, node in zip(parts, nodes, strict=True):
        part.node = node
    last[:] = parts
    return parts


class NameCounts:
    """The parts are never merged into one table, so a keystroke costs its own member and the names asked."""

    def __init__(self, model: Model) -> None:
        self._parts = parts = _parts(model)
        self._starts = [0, *accumulate([len(part.text) for part in parts])]
        self._firsts = [0, *accumulate([len(part.words) for part in parts])]
        self._places = [part.places for part in parts]
        self._tables = list(zip(self._firsts, self._places, strict=False))
        self.text = "".join([part.text for part in parts])
        self.own = Words(list(chain.from_iterable([part.words for part in parts])))
        self.nearby: dict[Path, Words] = {}
        if project := model.table.project:
            for path in project.nearby(model.file.package, _NEARBY_FILES + 1):
                if path != model.file.path:
                    self.nearby[path] = words_of(project.files.text(path) or "")
        self._after: dict[str, Counter[str]] = {}
        self._elsewhere: dict[str, list[Words]] = {}

    def position(self, offset: int) -> int:
        """How many words stand before an offset."""
        at = max(bisect_right(self._starts, offset, hi=len(self._parts)) - 1, 0)
        return self._firsts[at] + bisect_left(self._parts[at].offsets, offset - self._starts[at])

    def places(self, name: str) -> list[int]:
        """The position of each use."""
        having = compress(self._tables, map(contains, self._places, repeat(name)))
        return [first + at for first, places in having for at in places[name]]

    def words_after(self, name: str) -> Counter[str]:
        if name not in self._after:
            words = self.own.words
            self._after[name] = Counter([words[at + 1] for at in self.places(name) if at + 1 < len(words)])
        return self._after[name]

    def is_in_other_names(self, word: str, name: str) -> bool:
        """Whether a name here or nearby, other than `name`, has this sub-word."""
        return any(other != name for other in self._names_by_sub_word.get(word, ()))

    @cached_property
    def _names_by_sub_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in {name for words in (self.own, *self.nearby.values()) for name in words.counts}:
            for word in set(sub_words(name)):
                found.setdefault(word, []).append(name)
        return found

    def files_with(self, name: str) -> list[Words]:
        """The nearby files that have the name."""
        if name not in self._elsewhere:
            self._elsewhere[name] = [words for words in self.nearby.values() if name in words.counts]
        return self._elsewhere[name]


def usage_of(model: Model) -> NameCounts:
    """A table that serves several versions of a text keeps only the last one's."""
    memo, key = model.table.memo, (usage_of, None, None)
    if key not in memo or memo[key][0] is not model.root:
        memo[key] = model.root, NameCounts(model)
    found: NameCounts = memo[key][1]
    return found
