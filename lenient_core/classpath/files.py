"""The one way to the texts of files and the names in folders: open buffers first, and then the disk."""

import os
import re
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lenient_core.classpath.results import Reads, ResultCache, Revision
from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_core.text.decoding import NotTextError, decode
from lenient_core.text.lazy import cached_property

# Past these limits a project is only partly known, and no class is said to be missing from it.
MOST_FILES_IN_PACKAGE = 2000
MOST_FOLDERS = 5000
# Patterns that begin with one word are searched for far more quickly than one with a choice of four.
_DECLARED = [re.compile(rf"{word}\s+([\w$]+)") for word in ("class", "interface", "enum", "record")]
# Some file systems round a time to two seconds, so a newer file may change again unnoticed.
_SETTLED_NANOSECONDS = 3_000_000_000
T = TypeVar("T")
# Texts by their absolute paths. None hides a file that is on the disk.
Buffers = Mapping[Path, str | None]
# When a file was last changed, and its size. None where there is none.
Stamp = tuple[int, int] | None


class Listing(NamedTuple):
    sources: dict[str, Path]
    files: list[str]
    folders: list[str]


class _Seen(NamedTuple):
    """What the disk gave. While it `is_settled`, any change to it changes its `stamp`."""

    value: Any
    stamp: Stamp
    is_settled: bool


class _BufferState:
    """The buffers, and what was worked out with them."""

    def __init__(self, buffers: Buffers, results: ResultCache) -> None:
        self.buffers = buffers
        self.results = results

    @cached_property
    def names(self) -> dict[Path, tuple[dict[str, bool], set[str]]]:
        """For each folder, whether the buffers add or hide each file, and the folders that they add."""
        found: dict[Path, tuple[dict[str, bool], set[str]]] = {}
        for path in self.buffers:
            # The texts of an archive's files are read on first need, and none of them is None.
            is_there = not isinstance(self.buffers, dict) or self.buffers[path] is not None
            found.setdefault(path.parent, ({}, set()))[0][path.name] = is_there
        for folder in list(found):
            for child in (folder, *folder.parents)[:-1]:
                found.setdefault(child.parent, ({}, set()))[1].add(child.name)
        return found


class _Overlay(threading.local):
    state: _BufferState | None = None


class Files:
    """Each file is read once, until `refresh` finds it changed. `encoding` is that of the Java sources."""

    def __init__(self, buffers: Buffers | None = None, encoding: str | None = None) -> None:
        self._encoding = encoding
        self._base = _BufferState(buffers or {}, ResultCache())
        self._overlay = _Overlay()
        self._seen: dict[tuple[Callable[[Path], Any], Path], _Seen] = {}

    def __reduce__(self) -> tuple[type["Files"], tuple[Buffers, str | None]]:
        return Files, (self._state.buffers, self._encoding)

    @property
    def _state(self) -> _BufferState:
        return self._overlay.state or self._base

    @property
    def revision(self) -> Revision:
        """It differs after any change."""
        return self._state.results.revision

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, which must depend on nothing but `key` and what it reads from here.

        The result is kept until one of those reads gives something else. If the new result equals the old
        one, the old object stays, and so do the results that were made from it.
        """
        value: T = self._state.results.get(key, compute, self.once)
        return value

    def recording(self, reads: Reads) -> AbstractContextManager[None]:
        """For a caller that itself remembers what its results rest on."""
        return self._state.results.recording(reads, counts=True)

    def unrecorded(self) -> AbstractContextManager[None]:
        """For reads that cannot change the result that is being worked out."""
        return self._state.results.recording({}, counts=False)

    def text(self, path: Path) -> str | None:
        """None where the file cannot be read as text."""
        state = self._state
        is_buffer = path in state.buffers
        found: str | None = state.buffers[path] if is_buffer else self._from_disk(self._read, path)
        state.results.note(path, (partial(self.text, path), found), is_buffer=is_buffer)
        return found

    def stamp(self, path: Path) -> Stamp:
        """For a jar or a class file, which its caller reads by itself."""
        found: Stamp = self._from_disk(_stamp, path)
        self._state.results.note((_stamp, path), (partial(self.stamp, path), found))
        return found

    def listing(self, folder: Path) -> Listing:
        state = self._state
        found: Listing = self._from_disk(self._scan, folder)
        if more := state.names.get(folder):
            files = {name for name in (*found.files, *more[0]) if more[0].get(name, True)}
            if files != {*found.files} or not more[1].issubset(found.folders):
                found = listing_of(folder, files, {*found.folders, *more[1]})
        state.results.note((Listing, folder), (partial(self.listing, folder), found))
        return found

    def sources(self, folder: Path) -> dict[str, Path]:
        """The Java files of a folder, by their stems."""
        return self.listing(folder).sources

    def folders(self, folder: Path) -> list[str]:
        """The folders in a folder that could be packages."""
        return [name for name in self.listing(folder).folders if name.isidentifier()]

    def declarations(self, folder: Path) -> dict[str, list[Path]]:
        """The files that seem to declare a class of each name, at any depth."""

        def declared(path: Path) -> frozenset[str]:
            text = self.text(path) or ""
            return frozenset(name for pattern in _DECLARED for name in pattern.findall(text))

        def by_name() -> dict[str, list[Path]]:
            found: dict[str, list[Path]] = {}
            for path in islice(self.sources(folder).values(), MOST_FILES_IN_PACKAGE):
                for name in self.once(("declared", path), partial(declared, path)):
                    found.setdefault(name, []).append(path)
            return found

        return self.once(("declarations", folder), by_name)

    # Changes

    def set_buffers(self, buffers: dict[Path, str]) -> None:
        """Gives the texts of all the open files."""
        old = self._base
        if old.buffers.keys() != buffers.keys():
            self._base = _BufferState(buffers, old.results)
            # A file that is open may be saved, which is no news. It is read again once it is closed.
            for path in old.buffers.keys() ^ buffers.keys():
                self._seen.pop((self._read, path), None)
            old.results.files_changed()
        elif old.buffers != buffers:
            old.buffers = buffers
            old.results.buffers_changed()

    @contextmanager
    def overlay(self, buffers: Buffers) -> Iterator[None]:
        """For the time being, and in this thread alone, files have these texts."""
        outer, state = self._overlay.state, self._state
        self._overlay.state = _BufferState({**state.buffers, **buffers}, state.results.copy())
        try:
            yield
        finally:
            self._overlay.state = outer

    def refresh(self) -> list[Path]:
        """Looks again at all that was read from the disk, and gives the files and folders that changed."""
        changed = []
        for (read, path), old in self._seen.copy().items():
            if not old.is_settled or _stamp(path) != old.stamp:
                new = _look(read, path)
                is_same = new.value == old.value
                self._seen[read, path] = new._replace(value=old.value) if is_same else new
                changed += [] if is_same else [path]
        if changed:
            self._base.results.files_changed()
        return changed

    @property
    def size(self) -> int:
        """How many files and folders `refresh` looks at."""
        return len(self._seen)

    # The disk

    def _from_disk(self, read: Callable[[Path], Any], path: Path) -> Any:
        return (self._seen.get((read, path)) or self._seen.setdefault((read, path), _look(read, path))).value

    def _read(self, path: Path) -> str | None:
        with suppress(OSError, NotTextError):
            if path.is_file() and path.stat().st_size <= MAX_CHARACTERS:
                return decode(path.read_bytes(), self._encoding if path.suffix == ".java" else None).text
        return None

    def _scan(self, folder: Path) -> Listing:
        files, folders = set(), set()
        with suppress(OSError, ValueError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_file():
                    files.add(entry.name)
                elif entry.is_dir():
                    folders.add(entry.name)
        return listing_of(folder, files, folders)


def listing_of(folder: Path, files: set[str], folders: set[str]) -> Listing:
    names = sorted(files)
    sources = {name.removesuffix(".java"): folder / name for name in names if name.endswith(".java")}
    return Listing(sources, names, sorted(folders))


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _look(read: Callable[[Path], Any], path: Path) -> _Seen:
    stamp = _stamp(path)
    return _Seen(read(path), stamp, not stamp or abs(time.time_ns() - stamp[0]) > _SETTLED_NANOSECONDS)
