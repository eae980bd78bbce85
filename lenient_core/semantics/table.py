"""All the classes that a text can see, by name: its own, its project's, its jars' and the index's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from weakref import WeakSet

from lenient_core.classpath.causes import Way, cause_of
from lenient_core.classpath.folders import remembered
from lenient_core.classpath.index import Index
from lenient_core.classpath.jars import ClassPathEntry, Jar
from lenient_core.classpath.languages import declaring, other_sources_in
from lenient_core.classpath.outlines import Outlines
from lenient_core.classpath.project import Project
from lenient_core.classpath.signatures import package_of
from lenient_core.semantics.binder import SourceFile
from lenient_core.semantics.library import LibraryClass
from lenient_core.semantics.types import Classes, ClassSymbol, Located, UnknownType
from lenient_core.syntax import ast

# Names and lookups, which take about 200 MB.
_MOST_SHARED = 60_000
_shared_tables: WeakSet[ClassTable] = WeakSet()


class ClassTable(Classes):
    """With `exact`, a class that is known only roughly counts as one that cannot be seen."""

    def __init__(
        self,
        index: Index,
        jars: Sequence[ClassPathEntry],
        project: Project | None,
        outlines: Outlines | None = None,
        *,
        exact: bool,
        finds_missing: bool = False,
    ) -> None:
        """Without `finds_missing`, only the JDK's packages are sure to lack a class."""
        self.index = index
        self.jars = jars
        self.libraries: list[ClassPathEntry | Index] = [*jars, index]
        self.project = project
        self._outlines = outlines
        self.exact = exact
        self._finds_missing = finds_missing
        self._entered: SourceFile | None = None
        self._shared: ClassTable | None = None
        self.reading_supertypes = 0
        self.memo = {}
        self._files: dict[Path, SourceFile | None] = {}
        self._top_level: dict[tuple[str, str], Located] = {}
        self._by_name: dict[str, ClassSymbol | None] = {}
        self._library: dict[str, LibraryClass | None] = {}

    def enter(self, root: ast.Root, path: Path | None) -> SourceFile:
        """Declares the text that is being analysed. Its classes hide any others of their names."""
        file = self._entered = SourceFile(root, path, self)
        jars = tuple(one for one in self.jars if isinstance(one, Jar))
        if not _overlaps_libraries(self.project, self.index, jars, file.package):
            self._shared = _shared_table(self.index, jars, self.exact)
        self._top_level.update(((file.package, name), symbol) for name, symbol in file.classes.items())
        return file

    def top_level(self, package: str, simple: str) -> Located:
        key = package, simple
        if key not in self._top_level:
            name = f"{package}.{simple}" if package else simple
            self._top_level[key] = self._in_project(package, simple, name) or self._in_libraries(name)
        return self._top_level[key]

    def _in_libraries(self, name: str) -> Located:
        if (found := self.library_class(name)) or not self.exact:
            return found
        is_rough = ("." in name and self.index.get(name)) or any(jar.get(name) for jar in self.jars)
        return UnknownType(name) if is_rough else None

    def _in_project(self, package: str, simple: str, name: str) -> Located:
        if self.project is None:
            return None
        project, own = self.project, self._entered and self._entered.path
        if (path := _file_named(project, package, simple)) and path != own:
            return self._declared_in(path, package, simple) or UnknownType(name)
        if not (self._entered and package == self._entered.package) and self.index.jdk_package(package):
            return None
        mentioning, is_in_another_language = _other_files(project, package, simple)
        if is_in_another_language and not self.library_class(name):
            return UnknownType(name)
        paths = [path for path in mentioning if path != own]
        found = [symbol for path in paths if (symbol := self._declared_in(path, package, simple))]
        # Separate programs in one folder each have their own `Node`.
        if len(found) > 1 or any(self.file(path) is None for path in paths):
            return UnknownType(name)
        return found[0] if found else None

    def _declared_in(self, path: Path, package: str, simple: str) -> Located:
        file = self.file(path)
        if file is None or file.package != package or simple not in file.classes:
            return None
        return file.classes[simple]

    def file(self, path: Path) -> SourceFile | None:
        """Another file of the project, with its declarations alone. None where those cannot be read."""
        if path not in self._files:
            outline = self._outlines.of(path) if self._outlines else None
            self._files[path] = outline and SourceFile(
                outline.root, path, self, is_doubtful=outline.is_doubtful
            )
        return self._files[path]

    def library_class(self, name: str) -> LibraryClass | None:
        if name not in self._library:
            entry = next((one for one in self.jars if one.get(name)), None) if self.jars else None
            # A folder of classes changes file by file, so its symbols are not shared.
            if self._shared and (entry is None or isinstance(entry, Jar)):
                return self._library.setdefault(name, self._shared.library_class(name))
            info = entry.get(name) if entry else self.index.get(name) if "." in name else None
            is_usable = info and (info.exact or not self.exact)
            self._library.setdefault(name, LibraryClass(info, self) if info and is_usable else None)
        return self._library[name]

    def library_classes_in(self, container: str) -> list[str]:
        """The simple names in a package or class."""
        names = [name for source in self.libraries for name in source.classes_in(container)]
        return list(dict.fromkeys(name.rpartition(".")[2] for name in names))

    def get(self, name: str) -> ClassSymbol | None:
        """The class of a qualified name, as a signature gives it."""
        if name not in self._by_name:
            package = package_of(name)
            first, *nested = name.removeprefix(f"{package}.").split(".")
            found = self.top_level(package, first)
            for simple in nested:
                found = found.member_class(simple) if isinstance(found, ClassSymbol) else None
            self._by_name[name] = found if isinstance(found, ClassSymbol) else None
        return self._by_name[name]

    def has_package(self, package: str) -> bool:
        """Whether any class is known to lie in or below this package."""
        if self.project and (self.project.has_package(package) or self.project.packages_in(package)):
            return True
        return any(source.has_package(package) for source in self.libraries)

    def is_whole(self, package: str) -> bool:
        """Whether nothing could add a class to those that the package is known to have."""
        return self.lacks(package, "")

    def lacks(self, package: str, simple: str, way: Way = "qualified") -> bool:
        """Whether a class that is not found does not exist."""
        if self._is_reserved(package):
            return not (self.project and self.project.has_package(package))
        if self.project is None or not self._finds_missing:
            return False
        return cause_of(self.project, self.index, package, simple, way) is None

    def _is_reserved(self, package: str) -> bool:
        """No library may add to the JDK's packages, or to any under `java`."""
        return self.index.jdk_package(package) or package.partition(".")[0] == "java"


@lru_cache(maxsize=8)
def _shared_table(index: Index, jars: tuple[Jar, ...], exact: bool) -> ClassTable:
    """No edit changes a library, so its symbols serve every version of every text that sees it."""
    table = ClassTable(index, jars, None, exact=exact)
    table.is_shared = True
    _shared_tables.add(table)
    return table


def forget_libraries_if_many() -> None:
    """Call it between unrelated texts, each of which leaves its classes and its lookups behind."""
    if sum(len(table._library) + len(table.memo) for table in list(_shared_tables)) > _MOST_SHARED:
        _shared_table.cache_clear()
        _shared_tables.clear()


def _overlaps_libraries(project: Project | None, index: Index, jars: tuple[Jar, ...], package: str) -> bool:
    """Whether a library may name a class that the sources declare."""
    if _is_in_libraries(package, index, jars):
        return True
    return project is not None and _has_library_package(project, index)


@remembered
def _has_library_package(project: Project, index: Index) -> bool:
    jars = [one for one in project.jars if isinstance(one, Jar)]
    sources: list[Index | Jar] = [index, *jars]
    # A loose file's root may be a whole home folder, which is not walked for this.
    if not any(source.has_package(top) for top in project.packages_in("") for source in sources):
        return False
    return any(_is_in_libraries(package, index, jars) for package in project.packages)


def _is_in_libraries(package: str, index: Index, jars: Sequence[Jar]) -> bool:
    return index.jdk_package(package) or any(jar.classes_in(package) for jar in jars)


# Remembered name by name, so that what looked one class up does not depend on the others of its package.


@remembered
def _file_named(project: Project, package: str, simple: str) -> Path | None:
    return project.file_named(package, simple)


@remembered
def _other_files(project: Project, package: str, simple: str) -> tuple[list[Path], bool]:
    """The Java files of other names that may declare a class, and whether one in another language does."""
    files = project.files
    others = (one for folder in project.folders_of(package) for one in other_sources_in(files, folder))
    return project.files_mentioning(package, simple), bool(declaring(files, others, package, simple))
