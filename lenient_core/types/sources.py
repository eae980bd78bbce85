"""The user's own classes: those in the files beside the text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import ClassInfo, package_of
from lenient_core.types.outline import outline

# In a larger folder, a file is taken to declare only the class that it is named after.
_FILES_READ = 200
_MAX_BYTES = 1_000_000
_DECLARED = re.compile(r"(?m)^(?:\w+ )*(?:class|@?interface|enum|record) +([\w$]+)")
_TEST_ROOT = re.compile(r"(?<=[/\\]src[/\\])(?:test|androidTest)(?=[/\\])")


class Folder:
    """The other classes of a file's package: those beside it, and for a test, those in `src/main` too."""

    def __init__(self, file: Path, package: str) -> None:
        self._file = file.absolute()
        self._prefix = f"{package}." if package else ""
        self._classes: dict[Path, dict[str, ClassInfo]] = {}

    @cached_property
    def _files(self) -> dict[str, Path]:
        folder = self._file.parent
        paths = [
            path
            for each in {folder, Path(_TEST_ROOT.sub("main", f"{folder}/"))}
            for path in each.glob("*.java")
        ]
        paths = sorted(path for path in paths if path != self._file)
        inner = (
            {name: path for path in paths for name in _source(path)[1]} if len(paths) <= _FILES_READ else {}
        )
        return inner | {path.stem: path for path in paths}

    def stamp(self) -> list[tuple[Path, int]]:
        """Differs once a file has come, gone or changed."""
        found = []
        for path in self._files.values():
            with suppress(OSError):
                found.append((path, path.stat().st_mtime_ns))
        return found

    def _path(self, name: str) -> Path | None:
        is_here = name.startswith(self._prefix) and package_of(name) == self._prefix[:-1]
        return self._files.get(name.removeprefix(self._prefix).partition(".")[0]) if is_here else None

    def get(self, name: str) -> ClassInfo | None:
        path = self._path(name)
        if path is None:
            return None
        if path not in self._classes:
            self._classes[path] = _outline(_source(path)[0], self._prefix, frozenset(self._files))
        is_top_level = "." not in name.removeprefix(self._prefix)
        # A file that does not parse still tells that its class exists.
        fallback = ClassInfo(name, "used") if is_top_level and not self._classes[path] else None
        return self._classes[path].get(name, fallback)

    def named(self, simple: str) -> Sequence[str]:
        return ()


def _source(path: Path) -> tuple[str, list[str]]:
    """A file's text, and the top-level classes that it seems to declare."""
    with suppress(OSError):
        status = path.stat()
        if path.is_file() and status.st_size <= _MAX_BYTES:
            return _read(path, status.st_mtime_ns, status.st_size)
    return "", []


@lru_cache(maxsize=2 * _FILES_READ)
def _read(path: Path, _modified: int, _size: int) -> tuple[str, list[str]]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    return text, _DECLARED.findall(text)


@lru_cache(maxsize=_FILES_READ)
def _outline(text: str, prefix: str, siblings: frozenset[str]) -> dict[str, ClassInfo]:
    def exists(name: str) -> bool:
        return name.startswith(prefix) and name.removeprefix(prefix) in siblings

    return {info.name: info for info in outline(text, shipped_index(), exists)}
