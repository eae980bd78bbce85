"""A file's project: the other sources under its source root, with open buffers before the disk."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

# Past these limits a project is only partly known, and no class is said to be missing from it.
MOST_FILES_IN_PACKAGE = 2000
MOST_FOLDERS = 5000
MOST_BYTES = 2_000_000
_DECLARED = re.compile(r"(?:class|interface|enum|record)\s+([\w$]+)")
_REQUIRED = re.compile(r"(?m)^\s*requires\s+(?:(?:transitive|static)\s+)*(\w[\w.]*)\s*;")
_TEST_SETS = re.compile(r"test.*|.*Test|it")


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
            files, folders = self._scan(folder)
            for path in self._buffers:
                if len(path.parts) > len(folder.parts) and path.parts[: len(folder.parts)] == folder.parts:
                    (files if path.parent == folder else folders).add(path.parts[len(folder.parts)])
            names = sorted(files)
            sources = {name.removesuffix(".java"): folder / name for name in names if name.endswith(".java")}
            self._listings[folder] = Listing(sources, names, sorted(folders))
        return self._listings[folder]

    def _scan(self, folder: Path) -> tuple[set[str], set[str]]:
        """The names of the files and of the folders on disk."""
        files, folders = set(), set()
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_file():
                    files.add(entry.name)
                elif entry.is_dir():
                    folders.add(entry.name)
        return files, folders

    def declarations(self, folder: Path) -> dict[str, list[Path]]:
        """The files that seem to declare a class of each name, at any depth."""
        if folder not in self._declarations:
            found: dict[str, list[Path]] = {}
            for path in islice(self.sources(folder).values(), MOST_FILES_IN_PACKAGE):
                for name in _declared(self.text(path) or ""):
                    found.setdefault(name, []).append(path)
            self._declarations[folder] = found
        return self._declarations[folder]


@lru_cache(maxsize=MOST_FILES_IN_PACKAGE)
def _read(path: Path, _modified: int, _size: int) -> str:
    return path.read_bytes().decode("utf-8-sig", "replace")


@lru_cache(maxsize=MOST_FILES_IN_PACKAGE)
def _declared(text: str) -> frozenset[str]:
    return frozenset(_DECLARED.findall(text))


class Project:
    """The source root is the file's folder less its package's path. Tests also see `src/main`."""

    def __init__(self, file: Path, package: str, files: Files | None = None) -> None:
        self.file = file.absolute()
        self.package = package
        self.files = files or Files()
        folder, segments = self.file.parent, tuple(package.split(".")) if package else ()
        # Students often keep a file in a folder that is not its package's.
        self.is_in_place = folder.parts[len(folder.parts) - len(segments) :] == segments
        root = self.file.parents[len(segments)] if self.is_in_place else folder
        self.roots = [root, *_main_roots(root), *self._required_modules(root)]

    def _required_modules(self, root: Path) -> list[Path]:
        """Where each module is a folder of its name, as on javac's module source path."""
        found = [root]
        for module in found:
            if path := self.files.sources(module).get("module-info"):
                beside = [
                    root.parent / name
                    for name in ("java.base", *_REQUIRED.findall(self.files.text(path) or ""))
                ]
                found += [
                    one for one in dict.fromkeys(beside) if one not in found and self.files.sources(one)
                ]
        return found[1:]

    def _folders(self, package: str) -> list[Path]:
        folders = [root.joinpath(*package.split(".")) for root in self.roots]
        return [self.file.parent, *folders] if package == self.package and not self.is_in_place else folders

    def file_named(self, package: str, simple: str) -> Path | None:
        """The other file that is named after a class."""
        for folder in self._folders(package):
            if (path := self.files.sources(folder).get(simple)) and path != self.file:
                return path
        return None

    def files_mentioning(self, package: str, simple: str) -> list[Path]:
        """The other files of a package that may declare a class without being named after it."""
        paths = (self.files.declarations(folder).get(simple, ()) for folder in self._folders(package))
        return [path for some in paths for path in some if path != self.file]

    def classes_in(self, package: str) -> list[str]:
        """The simple names that a package's files are named after."""
        stems = (stem for folder in self._folders(package) for stem in self.files.sources(folder))
        return [stem for stem in dict.fromkeys(stems) if stem.isidentifier()]

    def packages_in(self, package: str) -> list[str]:
        """The next segments."""
        return sorted({name for folder in self._folders(package) for name in self.files.folders(folder)})

    def has_package(self, package: str) -> bool:
        return any(self.files.sources(folder) for folder in self._folders(package))

    @cached_property
    def packages(self) -> list[str]:
        """Those that hold a file, outermost first."""
        return [package for package in islice(self._walk(), MOST_FOLDERS) if self.has_package(package)]

    def _walk(self) -> Iterator[str]:
        queue = [""]
        for package in queue:
            yield package
            queue += [f"{package}.{name}".lstrip(".") for name in self.packages_in(package)]

    def paths(self) -> list[Path]:
        """Every source file, this one included."""
        return list(dict.fromkeys(path for package in self.packages for path in self.paths_in(package)))

    def paths_in(self, package: str) -> list[Path]:
        return [path for folder in self._folders(package) for path in self.files.sources(folder).values()]

    def tests(self) -> list["Project"]:
        """For a file under `src/main`, the project as each set of tests sees it."""
        root = self.roots[0]
        main = next((one for one in (root, root.parent) if one.parts[-2:] == ("src", "main")), None)
        if main is None:
            return []
        names = filter(_TEST_SETS.fullmatch, self.files.folders(main.parent))
        return [
            Project(main.with_name(name) / self.file.relative_to(main), self.package, self.files)
            for name in names
        ]

    def nearby(self, count: int) -> list[Path]:
        """So many of the other files, from the packages that are fewest steps away."""
        found: list[Path] = []
        queue, seen = [self.package], {self.package}
        for package in islice(queue, count):
            paths = (
                path for folder in self._folders(package) for path in self.files.sources(folder).values()
            )
            found += [path for path in paths if path != self.file]
            if len(found) >= count:
                break
            below = [f"{package}.{name}".lstrip(".") for name in self.packages_in(package)]
            queue += [one for one in (*below, package.rpartition(".")[0]) if one not in seen]
            seen.update(queue)
        return found[:count]

    def named(self, simple: str) -> list[str]:
        """The qualified names of the classes that a file of this name would hold."""
        return [
            f"{package}.{simple}".lstrip(".") for package in self.packages if self.file_named(package, simple)
        ]


def is_test_set(name: str) -> bool:
    return bool(_TEST_SETS.fullmatch(name))


def _main_roots(root: Path) -> list[Path]:
    """`src/main/java` for `src/test/java`, and `src/main` for `src/test`."""
    for source_set in (root, root.parent):
        if source_set.parent.name == "src" and is_test_set(source_set.name):
            return [source_set.with_name("main") / root.relative_to(source_set)]
    return []
