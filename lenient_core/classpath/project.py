"""A file's project: the other sources under its source root, with open buffers before the disk."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from lenient_core.classpath.files import MOST_FOLDERS, Files

_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)", re.MULTILINE)
_REQUIRED = re.compile(r"(?m)^\s*requires\s+(?:(?:transitive|static)\s+)*(\w[\w.]*)\s*;")
BUILD_FILES = frozenset(
    "pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts build.xml build.sbt".split()
)
_TEST_SETS = re.compile(r"test.*|.*Test|it")


class Project:
    """The source root is the file's folder less its package's path. Tests also see `src/main`."""

    def __init__(self, file: Path, package: str, files: Files | None = None) -> None:
        self.file = file.absolute()
        self.package = package
        self.files = files or Files()
        folder = self.file.parent
        # Where the file's own `package` line is wrong or lost, the files beside it still tell the root.
        is_doubtful = not package or not _root_of(folder, package)
        self.folder_package = (is_doubtful and self._package_of_siblings()) or package
        found = _root_of(folder, self.folder_package)
        # Students often keep their files in a folder that is not their package's.
        self.is_in_place = found is not None
        root = found or folder
        self.roots = [root, *_main_roots(root), *self._required_modules(root)]
        # Projects with the same key have the same folders for each package.
        self._key = *self.roots, None if self.is_in_place else package

    def _package_of_siblings(self) -> str:
        """The one that all the other files in the folder declare, if it is the folder's."""
        paths = [path for path in self.files.sources(self.file.parent).values() if path != self.file]
        declared = (package_declared_in(self.files.text(path) or "") for path in paths)
        first = next(declared, "")
        is_shared = bool(first and _root_of(self.file.parent, first)) and all(
            one == first for one in declared
        )
        return first if is_shared else ""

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
        folders = [_folder_of(root, package) for root in self.roots]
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

    @property
    def packages(self) -> list[str]:
        """Those that hold a file, outermost first."""
        packages = filter(self.has_package, islice(self._walk(), MOST_FOLDERS))
        return self.files.once(("packages", self._key), lambda: list(packages))

    def _walk(self) -> Iterator[str]:
        queue = [""]
        for package in queue:
            yield package
            below = [f"{package}.{name}".lstrip(".") for name in self.packages_in(package)]
            queue += [one for one in below if one != "node_modules"] if self._is_ours(package) else []

    def _is_ours(self, package: str) -> bool:
        """A loose file, such as one in a home folder, has whole other projects below it."""
        listings = map(self.files.listing, self._folders(package) if package else ())
        return not any(".git" in one.folders or not BUILD_FILES.isdisjoint(one.files) for one in listings)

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
            for folder in self._folders(package):
                paths = islice(self.files.sources(folder).values(), count + 1)
                found += [path for path in paths if path != self.file]
            if len(found) >= count:
                break
            below = [f"{package}.{name}".lstrip(".") for name in self.packages_in(package)]
            queue += [one for one in (*below, package.rpartition(".")[0]) if one not in seen]
            seen.update(queue)
        return found[:count]

    def named(self, simple: str) -> list[str]:
        """The qualified names of the classes that a file of this name would hold."""
        packages = self.files.once(("packages by class", self._key), self._packages_by_class).get(simple, ())
        return [f"{package}.{simple}".lstrip(".") for package in packages if self.file_named(package, simple)]

    def _packages_by_class(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for package in self.packages:
            for simple in self.classes_in(package):
                found.setdefault(simple, []).append(package)
        return found


@lru_cache(maxsize=2 * MOST_FOLDERS)
def _folder_of(root: Path, package: str) -> Path:
    return root.joinpath(*package.split("."))


def _root_of(folder: Path, package: str) -> Path | None:
    segments = tuple(package.split(".")) if package else ()
    is_its_folder = folder.parts[len(folder.parts) - len(segments) :] == segments
    return (folder, *folder.parents)[len(segments)] if is_its_folder else None


def package_declared_in(text: str) -> str:
    """Read without parsing."""
    found = _PACKAGE.search(text)
    return found[1] if found else ""


def is_test_set(name: str) -> bool:
    return bool(_TEST_SETS.fullmatch(name))


def _main_roots(root: Path) -> list[Path]:
    """`src/main/java` for `src/test/java`, and `src/main` for `src/test`."""
    for source_set in (root, root.parent):
        if source_set.parent.name == "src" and is_test_set(source_set.name):
            return [source_set.with_name("main") / root.relative_to(source_set)]
    return []
