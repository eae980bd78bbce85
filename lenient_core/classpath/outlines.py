"""Other files' declarations, parsed without their method bodies."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.files import Files
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.items import EVERYTHING, ItemTree
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.tree import branch
from lenient_core.text.lazy import cached_property
from lenient_core.text.limits import LimitError

_CLASS_WORDS = frozenset({"class", "interface", "enum", "record"})
_MOST_KEPT = 500


class Outline(NamedTuple):
    """Its offsets are those of the whole text. It `is_doubtful` if it rests on a repair that is a guess."""

    root: ast.Root
    is_doubtful: bool = False


# Gives the whole, repaired tree of a text, from the text, its file's name, and whether it is a snippet.
ReadText = Callable[[str, str, bool], Outline]


class Outlines:
    """Keeps those of the files that were used last. Without `repair`, a broken file has none."""

    def __init__(self, files: Files, repair: ReadText | None = None) -> None:
        self.files = files
        self._repair = repair
        self._kept: dict[Path, tuple[str, Outline | None]] = {}

    def __reduce__(self) -> tuple[type["Outlines"], tuple[Files]]:
        return Outlines, (self.files,)

    def of(self, path: Path) -> Outline | None:
        """A result that is made from it depends on the file's `declarations` alone, and not on its bodies."""
        self.declarations(path)
        with self.files.unrecorded():
            return self._of_text(path, self.files.text(path))

    def declarations(self, path: Path) -> "Declarations":
        def read() -> Declarations:
            return Declarations(partial(self._of_text, path, self.files.text(path)))

        return self.files.once((Declarations, path), read)

    def _of_text(self, path: Path, text: str | None) -> Outline | None:
        if text is None:
            return None
        kept = self._kept.pop(path, None)
        if kept is None or kept[0] != text:
            kept = text, self._read(path, text)
        self._kept[path] = kept
        if len(self._kept) > _MOST_KEPT:
            self._kept.pop(next(iter(self._kept.copy())), None)
        return kept[1]

    def _read(self, path: Path, text: str) -> Outline | None:
        try:
            return outline_of(text) or (self._repair and self._repair(text, path.name, False))
        except LimitError:
            return None


def outline_of(text: str, words: Collection[str] = ()) -> Outline | None:
    """It keeps the bodies that hold one of the `words`. None where even what is left does not parse."""
    tokens = _without_bodies(lex(text), words)
    parsed = parse(tokens)
    return None if isinstance(parsed, Failure) else Outline(ast.view(build_tree(parsed, tokens)))


class Declarations:
    """What other files can see of one version of a file. That is worked out only once there is another."""

    def __init__(self, outline: Callable[[], Outline | None]) -> None:
        self._outline = outline

    @cached_property
    def _read(self) -> tuple[ItemTree, object]:
        outline = self._outline()
        items = ItemTree(outline.root if outline else ast.view(branch("CompilationUnit", [])))
        return items, (outline and outline.is_doubtful, items.unread)

    @property
    def items(self) -> ItemTree:
        return self._read[0]

    def changed_since(self, old: "Declarations") -> set[str]:
        """The names that may now mean something else."""
        if old is self:
            return set()
        (before, doubts_before), (now, doubts) = old._read, self._read
        return now.changed_since(before) if doubts == doubts_before else {EVERYTHING}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Declarations) and not other.changed_since(self)


def _without_bodies(tokens: Tokens, words: Collection[str]) -> Tokens:
    """Turns the inside of all braces but a class's into trivia, which is quick and hides its mistakes."""
    kinds, texts = tokens.kinds, tokens.texts
    kept: list[int] = []
    gaps: list[str] = []
    at, last = 0, len(kinds) - 1
    in_class_header = False
    while at <= last:
        kept.append(at)
        gaps.append(tokens.gaps[at])
        if texts[at] in _CLASS_WORDS and kinds[at + 1] == NAME:
            in_class_header = True
        elif kinds[at] == "{" and not in_class_header:
            closer = _closer(kinds, at)
            inside = tokens.source(at + 1, closer) + tokens.gaps[closer]
            is_kept = any(word in inside for word in words)
            kept += range(at + 1, closer + 1) if is_kept else [closer]
            gaps += tokens.gaps[at + 1 : closer + 1] if is_kept else [inside]
            at = closer
        elif kinds[at] in ("{", ";"):
            in_class_header = False
        at += 1
    return Tokens(gaps, [texts[at] for at in kept], [kinds[at] for at in kept], kept)


def _closer(kinds: list[str], at: int) -> int:
    """The `}` of the `{` at `at`, or the last token."""
    depth = 1
    while depth:
        try:
            closer = kinds.index("}", at + 1)
        except ValueError:
            return len(kinds) - 1
        depth += kinds[at + 1 : closer].count("{") - 1
        at = closer
    return at
