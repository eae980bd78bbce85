"""The one way to the texts of files and the names in folders: open buffers first, and then the disk."""

import os
import re
import time
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lenient_core.text.lazy import cached_property

# Past these limits a project is only partly known, and no class is said to be missing from it.
MOST_FILES_IN_PACKAGE = 2000
MOST_FOLDERS = 5000
MOST_BYTES = 2_000_000
_DECLARED = re.compile(r"(?:class|interface|enum|record)\s+([\w$]+)")
# Some file systems round a folder's time to two seconds, so a newer folder may change again unnoticed.
_SETTLED_NANOSECONDS = 3_000_000_000
T = TypeVar("T")


class Listing(NamedTuple):
    sources: dict[str, Path]
    files: list[str]
    folders: list[str]


class Files:
    """The one way to other files' texts. It remembers listings, so it serves one run or one keystroke."""

    def __init__(self, buffers: Mapping[Path, str] | None = None) -> None:
        self._buffers = buffers or {}
        self._listings: dict[Path, Listing] = {}
        self._declarations: dict[Path, dict[str, list[Path]]] = {}
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Lets the files of a project share what is worked out from all its folders."""
        if key not in self._results:
            self._results[key] = compute()
        result: T = self._results[key]
        return result

    def text(self, path: Path) -> str | None:
        """None where the file cannot be read."""
        if path in self._buffers:
            return self._buffers[path]
        with suppress(OSError):
            status = path.stat()
            if status.st_size <= MOST_BYTES:
                return _read(path, status.st_mtime_ns, status.st_size)
        return None

    def with_buffers(self, buffers: Mapping[Path, str]) -> "Files":
        return Files({**self._buffers, **buffers})

    def sources(self, folder: Path) -> dict[str, Path]:
        """The Java files of a folder, by their stems."""
        return self.listing(folder).sources

    def folders(self, folder: Path) -> list[str]:
        """The folders in a folder that could be packages."""
        return [name for name in self.listing(folder).folders if name.isidentifier()]

    def listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            found = self._on_disk(folder)
            if more := self._buffered.get(folder):
                found = listing_of(folder, {*found.files, *more[0]}, {*found.folders, *more[1]})
            self._listings[folder] = found
        return self._listings[folder]

    @cached_property
    def _buffered(self) -> dict[Path, tuple[set[str], set[str]]]:
        """The names of the files and of the folders that the buffers put in each folder."""
        found: dict[Path, tuple[set[str], set[str]]] = {}
        for path in self._buffers:
            found.setdefault(path.parent, (set(), set()))[0].add(path.name)
        for folder in list(found):
            for child in (folder, *folder.parents)[:-1]:
                found.setdefault(child.parent, (set(), set()))[1].add(child.name)
        return found

    def _on_disk(self, folder: Path) -> Listing:
        try:
            modified = folder.stat().st_mtime_ns
        except OSError:
            return Listing({}, [], [])
        is_settled = time.time_ns() - modified > _SETTLED_NANOSECONDS
        return _scanned_at(folder, modified) if is_settled else _scan(folder)

    def declarations(self, folder: Path) -> dict[str, list[Path]]:
        """The files that seem to declare a class of each name, at any depth."""
        if folder not in self._declarations:
            found: dict[str, list[Path]] = {}
            for path in islice(self.sources(folder).values(), MOST_FILES_IN_PACKAGE):
                for name in _declared(self.text(path) or ""):
                    found.setdefault(name, []).append(path)
            self._declarations[folder] = found
        return self._declarations[folder]


def listing_of(folder: Path, files: set[str], folders: set[str]) -> Listing:
    names = sorted(files)
    sources = {name.removesuffix(".java"): folder / name for name in names if name.endswith(".java")}
    return Listing(sources, names, sorted(folders))


def _scan(folder: Path) -> Listing:
    files, folders = set(), set()
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                files.add(entry.name)
            elif entry.is_dir():
                folders.add(entry.name)
    return listing_of(folder, files, folders)


@lru_cache(maxsize=2 * MOST_FOLDERS)
def _scanned_at(folder: Path, _modified: int) -> Listing:
    return _scan(folder)


@lru_cache(maxsize=2 * MOST_FILES_IN_PACKAGE)
def _read(path: Path, _modified: int, _size: int) -> str:
    return path.read_bytes().decode("utf-8-sig", "replace")


@lru_cache(maxsize=2 * MOST_FILES_IN_PACKAGE)
def _declared(text: str) -> frozenset[str]:
    return frozenset(_DECLARED.findall(text))
