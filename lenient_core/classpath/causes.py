"""Why a class that was not found may exist all the same. Without such a cause, it is an error."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from lenient_core.classpath import generators
from lenient_core.classpath.builds.description import Dependency
from lenient_core.classpath.builds.finding import sets_of_build, sets_of_module
from lenient_core.classpath.files import MOST_FILES_IN_PACKAGE, Files
from lenient_core.classpath.folders import declared_package, remembered
from lenient_core.classpath.index import Index
from lenient_core.classpath.languages import declaring, other_sources_in, other_sources_of
from lenient_core.classpath.project import Project
from lenient_core.classpath.signatures import package_of
from lenient_core.syntax.spelling import typos

# Published code has packages named after a domain, which its other modules and libraries share.
_DOMAIN = re.compile(r"(?!\w+\.(?:example|company|mycompany)\b)(?:com|org|net|edu|gov|dev|[a-z]{2})\.\w+")
_HOSTS = ("com.github", "io.github")
# Some JDK has, or had, packages here that it does not export today.
_IN_SOME_JDK = (
    "javax.",
    "javafx.",
    "jdk.",
    "sun.",
    "com.sun.",
    "com.apple.",
    "org.omg.",
    "org.w3c.",
    "netscape.",
)
_IMPORT = re.compile(r"^import (?:static )?((?:[a-z]\w*\.)*[a-z]\w*)\.([A-Z]\w*)", re.MULTILINE)
_NEARBY_FILES = 200
# One or two classes that are imported and absent are mistakes. More are a module that is not here.
_ABSENT_MODULE = 3
# How often the corpus must import a name, and what share of that must be one kind of class.
_WELL_KNOWN, _SURE = 10, 0.85
_FETCH = {"maven": "run `mvn dependency:resolve`", "gradle": "run `gradle testClasses`"}
_BUILD = {"maven": "run `mvn test-compile`", "gradle": "run `gradle testClasses`"}
_NAME_JAR = "put its jar in `lib/`, or name it with `--jar` or the setting `jars`"
_GIVE_CLASS_PATH = "give the exact class path with `--class-path` or the setting `classPath`"

# How a name leads to a package: written with it, or as a simple name in the text's own or in an imported one.
Way = Literal["qualified", "own", "on demand"]


class Cause(NamedTuple):
    """`subject` is what is absent or cannot be read, and `remedy` what the user can do about it."""

    kind: Literal["library", "source", "language", "generator", "build", "layout", "limit"]
    subject: str
    remedy: str


@lru_cache(maxsize=5000)
def is_jdk_name(index: Index, simple: str) -> bool:
    """Whether nearly all code means a top-level class of the JDK by this name, as with `List`."""
    counts = index.counts("class", simple)
    in_jdk = sum(count for name, count in counts.items() if index.jdk_package(name.rpartition(".")[0]))
    return in_jdk >= max(_WELL_KNOWN, _SURE * sum(counts.values()))


def _is_library_name(index: Index, simple: str) -> bool:
    """Whether authors hardly ever give this name to a class of their own, as with `Autowired`."""
    counts = index.counts("class", simple)
    return sum(counts.values()) - counts.get("", 0) >= max(_WELL_KNOWN, _SURE * sum(counts.values()))


@remembered
def cause_of(project: Project, index: Index, package: str, simple: str, way: Way) -> Cause | None:
    """For a class that was not found, or with an empty `simple` for any class of the package."""
    search = _Search(project, index, package, simple, way)
    return search.declared() or search.derived() or search.unseen()


class _Search:
    def __init__(self, project: Project, index: Index, package: str, simple: str, way: Way) -> None:
        self.project, self.files, self.setup, self.index = project, project.files, project.setup, index
        self.package, self.simple, self.is_written = package, simple, way == "qualified"
        self.sets = project.source_set, *self.setup.sees
        self.has_sources = way == "own" or project.has_package(package)

    def generated(self, subject: str) -> Cause:
        return Cause(
            "generator",
            subject,
            _BUILD.get(
                self.project.source_set.tool, "generate its classes, and name their folder with `--jar`"
            ),
        )

    # Something names this very class

    def declared(self) -> Cause | None:
        package, simple, files = self.package, self.simple, self.files
        others = (path for one in self.sets for path in other_sources_of(files, one))
        if path := declaring(files, others, package, simple):
            return language_cause(path)
        if len(self.project.classes_in(package)) > MOST_FILES_IN_PACKAGE:
            return Cause("limit", f"over {MOST_FILES_IN_PACKAGE:,} files in one package", "split the package")
        if paths := self._out_of_place():
            return Cause("layout", f"{paths[0].name}, which is not in its package's folder", "move it there")
        if cause := self._in_another_set():
            return cause
        name = generators.squeezed(simple)
        for one in self.sets:
            android = generators.android_names(files, one)
            if name in android or (android and package.endswith(".databinding") and not self.has_sources):
                return self.generated("Android's resources")
            for schema in generators.inputs_of(files, one):
                if name in schema.names:
                    return self.generated(schema.path.name)
        return None

    def _out_of_place(self) -> list[Path]:
        if self.simple:
            return self.project.files_out_of_place(self.package, self.simple)
        is_asked = not self.has_sources and self._is_own(self.package)
        return (
            [one for one in self.project.paths() if declared_package(self.files, one) == self.package]
            if is_asked
            else []
        )

    def _in_another_set(self) -> Cause | None:
        """A script, a profile or one of Android's flavours may bring in sources that we do not see."""
        own = self.project.source_set
        if not own.tool:
            return None
        others = (
            sets_of_build(self.files, own)
            if own.tool == "gradle" or self.setup.unread
            else sets_of_module(self.files, own.module)
        )
        for other in (one for one in others if one not in self.sets and (own.is_test or not one.is_test)):
            for folder in (root.joinpath(*self.package.split(".")) for root in other.roots):
                sources = self.files.sources(folder)
                in_kotlin = declaring(
                    self.files, other_sources_in(self.files, folder), self.package, self.simple
                )
                if in_kotlin or (self.simple in sources if self.simple else sources):
                    subject = (
                        f"{other.module.name}/{other.name}, which the build file does not plainly depend on"
                    )
                    return Cause("build", subject, _GIVE_CLASS_PATH)
        return None

    # It is named after something that a generator reads

    def derived(self) -> Cause | None:
        project, simple = self.project, self.simple
        if not simple or (not self.is_written and _is_library_name(self.index, simple)):
            return None
        origins = list(generators.possible_origins(simple))
        if any(one not in origins and _is_near(simple, one) for one in project.classes_in(self.package)):
            return None
        if not self.is_written and project.named(simple) and self.has_sources and not origins:
            return None
        for schema in (schema for one in self.sets for schema in generators.inputs_of(self.files, one)):
            if generators.squeezed(simple).startswith(tuple(schema.names)):
                return self.generated(schema.path.name)
        has_processor = self.setup.processors or any(jar.has_processor for jar in project.jars)
        if (project.has_whole_class_path and not has_processor) or project.named(simple):
            return None
        for origin in origins:
            packages = [
                self.package,
                *(
                    one.rpartition(".")[0]
                    for one in project.named(origin)
                    if has_processor or not self.has_sources
                ),
            ]
            for package in packages:
                for path in filter(
                    None, (project.file_named(package, origin), *project.files_mentioning(package, origin))
                ):
                    if annotation := generators.annotation_in(self.files, path):
                        return self.generated(f"`@{annotation}` in {path.name}")
                if other := declaring(
                    self.files,
                    (path for one in self.sets for path in other_sources_of(self.files, one)),
                    package,
                    origin,
                ):
                    return language_cause(other)
        return None

    # Something is absent that may have any class

    def unseen(self) -> Cause | None:
        is_own = self.has_sources or self._is_own(self.package)
        if self._is_slip():
            return None
        if not is_own and (cause := self._library()):
            return cause
        is_everyday = not self.is_written and is_jdk_name(self.index, self.simple)
        for one in () if is_everyday else self.sets:
            if names := generators.open_generators(self.files, one):
                return self.generated(names[0])
            if (
                not self.simple
                and not self.has_sources
                and (schemas := generators.inputs_of(self.files, one))
            ):
                return self.generated(schemas[0].path.name)
        return self._rest_of_own_package() if is_own else None

    def _is_slip(self) -> bool:
        """Whether the name is one that we know, in the wrong place or with a wrong letter."""
        project, package, simple = self.project, self.package, self.simple
        if not simple:
            return False
        if self.has_sources:
            is_lost = not self.is_written and (
                _is_library_name(self.index, simple) or bool(project.named(simple))
            )
            return is_lost or any(_is_near(simple, one) for one in project.classes_in(package))
        homes = [one.rpartition(".")[0] for one in project.named(simple)] if self.is_written else []
        words = {word.lower() for one in project.packages for word in one.split(".")} if homes else set()
        has_moved = package.partition(".")[0].lower() in words and not _DOMAIN.match(package)
        is_moved = (
            has_moved
            and not self.index.has_package(package)
            and not any(generators.open_generators(self.files, one) for one in self.sets)
        )
        return is_moved or any(_is_near(package, one) for one in homes)

    def _is_own(self, package: str) -> bool:
        """The project's packages begin where its folders first branch or hold a file."""
        project, segments = self.project, package.split(".")
        prefixes = [".".join(segments[:count]) for count in range(1, len(segments) + 1)]
        return any(
            project.has_package(one)
            or (len(project.packages_in(one)) > 1 and not _is_shared(one))
            or bool(project.home and project.home.package == one)
            for one in prefixes
        )

    def _library(self) -> Cause | None:
        project, package, index = self.project, self.package, self.index
        if project.has_whole_class_path and not package.startswith(_IN_SOME_JDK):
            return None
        is_listed = index.counts("described", package) or any(
            jar.has_package(package) for jar in project.jars
        )
        if is_listed and not self.is_written and is_jdk_name(index, self.simple):
            return None
        return library_cause(project, index, f"{package}.{self.simple}")

    def _rest_of_own_package(self) -> Cause | None:
        project, package, own = self.project, self.package, self.project.source_set
        if project.has_whole_class_path:
            return None
        for one in self.setup.missing:
            is_around = f"{package}.".startswith(f"{one.group}.") or one.group.startswith(f"{package}.")
            is_private = not self.index.version_of(one.library) and not self.index.has_package(
                _family(one.group)
            )
            if is_around or (not self.has_sources and (is_private or _family(one.group) == _family(package))):
                return _missing(project, one)
        if self.setup.unread and not self.has_sources:
            return Cause("build", self.setup.unread[0], _GIVE_CLASS_PATH)
        if (
            package
            and self.index.has_package(_family(package) if _DOMAIN.match(package) else package)
            and not (own.tool and self.has_sources)
        ):
            return library_cause(project, self.index, f"{package}.{self.simple}")
        if not own.tool and project.home and not project.is_in_place and project.home.folder in own.roots:
            return Cause(
                "layout",
                f"the folder {project.home.folder.name}, which is not that of its package",
                "move the files into their package's folder",
            )
        is_scratch = own.roots[0].name == own.name and not package
        if (
            own.is_test
            and not own.tool
            and not is_scratch
            and all(one.is_test for one in (*self.sets, *self.setup.beside))
        ):
            return Cause("layout", "the code that these tests are for", "open the folder that holds both")
        if _DOMAIN.match(package) and self._lacks_a_module():
            return Cause("library", f"the rest of {_family(package)}", _NAME_JAR)
        return None

    def _lacks_a_module(self) -> bool:
        project = self.project
        imported = {
            one for path in project.nearby(self.package, _NEARBY_FILES) for one in _imports(self.files, path)
        }
        absent = 0
        for package, simple in imported:
            if (
                not project.named(simple)
                and self._is_own(package)
                and not any(jar.get(f"{package}.{simple}") for jar in project.jars)
            ):
                search = _Search(project, self.index, package, simple, "qualified")
                absent += not (search.declared() or search.derived() or search._is_slip())
            if absent >= _ABSENT_MODULE:
                return True
        return False


def language_cause(path: Path) -> Cause:
    language = {".kt": "Kotlin", ".aj": "AspectJ"}.get(path.suffix, path.suffix[1:].title())
    return Cause(
        "language",
        f"{language} sources",
        "build the project, and name the folder of its classes with `--jar` or the setting `jars`",
    )


def library_cause(project: Project, index: Index, name: str) -> Cause:
    """For a class that is in none of the project's jars, or only in a jar of another version."""
    info, package = index.get(name), package_of(name)
    library = info.library if info else ""
    missing = project.setup.missing if project.settings.class_path is None else ()
    likeliest = sorted(
        missing, key=lambda one: (one.library != library, not f"{package}.".startswith(f"{one.group}."))
    )
    for one in likeliest:
        if one.group == library.partition(":")[0] or _family(one.group) == _family(package):
            return _missing(project, one)
    tool = project.source_set.tool
    remedy = _FETCH.get(tool, _NAME_JAR) if missing else _GIVE_CLASS_PATH if tool else _NAME_JAR
    return Cause("library", library if ":" in library else ".".join(package.split(".")[:3]), remedy)


def _missing(project: Project, dependency: Dependency) -> Cause:
    return Cause("library", dependency.library, _FETCH.get(project.source_set.tool, _NAME_JAR))


@remembered
def _imports(files: Files, path: Path) -> frozenset[tuple[str, str]]:
    return frozenset(_IMPORT.findall(files.text(path) or ""))


def _is_near(written: str, meant: str) -> bool:
    """A number tells versions apart, and is no slip."""
    one, other = (re.sub(r"\d", "", name) for name in (written, meant))
    return (
        one != other
        and len(other) > 3
        and abs(len(one) - len(other)) <= 1
        and (typos(one, other) == 1 or one.lower() == other.lower())
    )


def _family(package: str) -> str:
    return ".".join(package.split(".")[: 3 if package.startswith(_HOSTS) else 2])


def _is_shared(package: str) -> bool:
    """Whether it is a start, such as `com`, that tells nothing of whose a package is."""
    return package in _HOSTS or ("." not in package and bool(_DOMAIN.match(f"{package}.any")))
