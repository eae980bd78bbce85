"""A source set with all that it sees: other sources, jars and class folders."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.builds.description import Artifact, Setup, SourceSet
from lenient_core.classpath.builds.finding import sets_of_build, setup_of, source_set_of
from lenient_core.classpath.builds.roots import module_of, root_by_package
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import (
    declared_package,
    files_below,
    folders_below,
    jars_in,
    remembered,
    sources_by_stem,
)
from lenient_core.classpath.jars import ClassPathEntry, artifacts_at, exact_artifacts, open_class_path
from lenient_core.classpath.languages import other_sources_of
from lenient_core.classpath.libraries import Libraries


@dataclass(frozen=True)
class ProjectSettings:
    """What the user says of a project. All paths are absolute."""

    # The workspace's folders. Without a build file or a repository, source roots are looked for in them.
    folders: tuple[Path, ...] = ()
    # These come before the project's own libraries.
    jars: tuple[Path, ...] = ()
    # The exact class path, which takes the place of the project's own libraries.
    class_path: tuple[Path, ...] | None = None
    release: int | None = None


class Home(NamedTuple):
    """A folder that holds a package, though the source set's roots do not lead there."""

    folder: Path
    package: str


def project_of(file: Path, package: str, files: Files, settings: ProjectSettings | None = None) -> "Project":
    """The same object for all the files of a source set, but for those outside their package's folder."""
    folder, package = file.absolute().parent, folder_package(file, package, files)
    return _project_in(files, folder, package, settings or ProjectSettings())


@remembered
def _project_in(files: Files, folder: Path, package: str, settings: ProjectSettings) -> "Project":
    source_set = source_set_of(files, folder, package, settings.folders)
    root = root_by_package(folder, package)
    is_usual = root in source_set.roots and files.sources(folder) and not (package and jars_in(files, folder))
    return _project(files, source_set, settings, None if is_usual else Home(folder, package))


def folder_package(file: Path, package: str, files: Files) -> str:
    """Where a file's own `package` line is wrong or lost, the files beside it still tell the right one."""
    file = file.absolute()
    if package and root_by_package(file.parent, package):
        return package
    declared = (declared_package(files, one) for one in files.sources(file.parent).values() if one != file)
    first = next(declared, "")
    is_shared = first and root_by_package(file.parent, first) and all(one == first for one in declared)
    return first if is_shared else package


@remembered
def _project(files: Files, source_set: SourceSet, settings: ProjectSettings, home: Home | None) -> "Project":
    return Project(files, source_set, settings, home)


class Project:
    """It holds nothing that can go out of date. What it gives includes the caller's own file."""

    def __init__(
        self, files: Files, source_set: SourceSet, settings: ProjectSettings, home: Home | None
    ) -> None:
        self.files, self.source_set, self.settings, self.home = files, source_set, settings, home
        self.is_test = source_set.is_test

    @property
    def setup(self) -> Setup:
        return setup_of(self.files, self.source_set)

    @property
    def is_in_place(self) -> bool:
        """Students often keep their files in a folder that is not their package's."""
        return self.home is None or bool(root_by_package(*self.home))

    @property
    @remembered
    def roots(self) -> list[Path]:
        """Its own, and then those that it sees."""
        found = [root for one in (self.source_set, *self.setup.sees) for root in one.roots]
        shifted = self.home and self.home.package and root_by_package(*self.home)
        return list(dict.fromkeys([shifted, *found] if shifted else found))

    # Libraries

    @remembered
    def _class_path(self) -> tuple[list[ClassPathEntry], list[str]]:
        files, settings = self.files, self.settings
        if settings.class_path is None:
            beside = jars_in(files, self.home.folder) if self.home and not self.source_set.tool else []
            own = [*self.setup.artifacts, *map(Artifact, beside)]
        else:
            own = exact_artifacts(files, settings.class_path)
        return open_class_path(files, [*artifacts_at(files, settings.jars), *own], self.release)

    @property
    def jars(self) -> list[ClassPathEntry]:
        """With the class folders, in the order of the class path."""
        return self._class_path()[0]

    @property
    def notices(self) -> list[str]:
        """Messages on the jars and build files that could not be read."""
        return [*self._class_path()[1], *self.setup.notices]

    @property
    def has_whole_class_path(self) -> bool:
        return (self.settings.class_path is not None or self.setup.is_complete) and not self._class_path()[1]

    @property
    def libraries(self) -> Libraries:
        return Libraries(self.setup.declared)

    @property
    def release(self) -> int | None:
        """The user's, or else the build file's."""
        return self.settings.release or self.setup.release

    @property
    def api_release(self) -> int | None:
        """The release whose API it may use. A source level alone leaves that to the JDK at hand."""
        return self.release if self.settings.release or self.setup.limits_api else None

    # Sources

    @remembered
    def folders_of(self, package: str) -> list[Path]:
        """Those that there are."""
        roots = [*self.roots, *(root for one in self.setup.beside for root in one.roots if package)]
        segments = package.split(".")
        found = [
            one.joinpath(*segments)
            for one in roots
            if not package or segments[0] in self.files.listing(one).folders
        ]
        if self.home and self.home.package == package:
            found.insert(0, self.home.folder)
        return list(dict.fromkeys(found))

    @remembered
    def _sources(self, package: str) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for folder in self.folders_of(package):
            found |= {stem: path for stem, path in self.files.sources(folder).items() if stem not in found}
        return found

    def file_named(self, package: str, simple: str) -> Path | None:
        """The file that is named after a class. A build compiles it even in another package's folder."""
        if found := self._sources(package).get(simple):
            return found
        elsewhere = self.files_out_of_place(package, simple)
        return elsewhere[0] if len(elsewhere) == 1 else None

    def files_out_of_place(self, package: str, simple: str) -> list[Path]:
        paths = self._by_stem(package.partition(".")[0] if self._is_loose else "").get(simple, ())
        found = [one for one in paths if declared_package(self.files, one) == package]
        return found if found and not self._is_one_of_many() else []

    @property
    @remembered
    def _is_loose(self) -> bool:
        """Such a root may be a home folder, so only the folders of its packages are searched."""
        return not self.source_set.tool and not module_of(self.files, self.source_set.roots[0])

    @remembered
    def _by_stem(self, first_segment: str) -> dict[str, list[Path]]:
        own = [one for one in (self.source_set, *self.setup.sees) if one.module == self.source_set.module]
        found: dict[str, list[Path]] = {}
        for root in (root for one in own for root in one.roots if first_segment or not self._is_loose):
            if not first_segment or first_segment in self.files.listing(root).folders:
                for stem, paths in sources_by_stem(self.files, root / first_segment).items():
                    found.setdefault(stem, []).extend(paths)
        return found

    @remembered
    def _is_one_of_many(self) -> bool:
        """Whether the root has separate programs in its folders, which have the same classes."""
        home = self.home
        if home is None or self.source_set.tool or self._is_loose:
            return False
        namesakes = (
            path for stem in self.files.sources(home.folder) for path in self._by_stem("").get(stem, ())
        )
        return any(
            one.parent != home.folder and declared_package(self.files, one) == home.package
            for one in namesakes
        )

    def files_mentioning(self, package: str, simple: str) -> list[Path]:
        """The files of a package that may declare a class without being named after it."""
        return [
            path for one in self.folders_of(package) for path in self.files.declarations(one).get(simple, ())
        ]

    def classes_in(self, package: str) -> list[str]:
        """The simple names that a package's files are named after."""
        return [stem for stem in self._sources(package) if stem.isidentifier()]

    def packages_in(self, package: str) -> list[str]:
        """The next segments."""
        return sorted({name for folder in self.folders_of(package) for name in self.files.folders(folder)})

    def has_package(self, package: str) -> bool:
        return bool(self._sources(package))

    @property
    @remembered
    def packages(self) -> list[str]:
        """Those that hold a file, outermost first."""
        found = (
            {tuple(self.home.package.split("."))}
            if self.home and self.files.sources(self.home.folder)
            else set()
        )
        for root in self.roots:
            folders = filter(self.files.sources, folders_below(self.files, root))
            found |= {one.parts[len(root.parts) :] for one in folders}
        names = [".".join(one) for one in sorted(found, key=lambda one: (len(one), one))]
        return [one for one in dict.fromkeys(names) if not one or one.replace(".", "_").isidentifier()]

    def named(self, simple: str) -> list[str]:
        """The qualified names of the classes that a file of this name would hold."""
        return [f"{package}.{simple}".lstrip(".") for package in self._packages_by_class().get(simple, ())]

    @remembered
    def _packages_by_class(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for package in self.packages:
            for simple in self.classes_in(package):
                found.setdefault(simple, []).append(package)
        return found

    @remembered
    def paths(self) -> list[Path]:
        """The Java files under its own roots, whatever their packages."""
        roots = self.source_set.roots
        return list(
            dict.fromkeys(path for root in roots for path in files_below(self.files, root, (".java",)))
        )

    def paths_in(self, package: str) -> list[Path]:
        return [path for folder in self.folders_of(package) for path in self.files.sources(folder).values()]

    def other_sources(self) -> list[Path]:
        """The Kotlin, Groovy and Scala files under its own roots."""
        return other_sources_of(self.files, self.source_set)

    @remembered
    def nearby(self, package: str, count: int) -> list[Path]:
        """So many files, from the packages that are fewest steps away."""
        found: list[Path] = []
        queue, seen = [package], {package}
        for one in islice(queue, count):
            found += islice(self._sources(one).values(), count)
            if len(found) >= count:
                break
            below = [f"{one}.{name}".lstrip(".") for name in self.packages_in(one)]
            queue += [other for other in (*below, one.rpartition(".")[0]) if other not in seen]
            seen.update(queue)
        roots = [*self.roots, *([self.home.folder] if self.home else ())]
        return [
            path for path in found[:count] if not self.setup.beside or any(map(path.is_relative_to, roots))
        ]

    # The rest of the build

    @remembered
    def users(self) -> list["Project"]:
        """Itself, and then each source set that sees it, or whose build file leaves that open."""
        own = set(self.source_set.roots)

        def may_see(other: SourceSet) -> bool:
            setup = setup_of(self.files, other)
            is_unread = setup.unread and other.tool in ("maven", "gradle")
            is_open = not self.is_test and (
                is_unread or (other.tool and other.module == self.source_set.module)
            )
            return bool(is_open) or any(own.intersection(one.roots) for one in (*setup.sees, *setup.beside))

        others = filter(may_see, sets_of_build(self.files, self.source_set)[1:])
        return [self, *(_project(self.files, one, self.settings, None) for one in others)]
