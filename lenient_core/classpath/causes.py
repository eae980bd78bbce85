"""Why a class that was not found may exist all the same. Without such a cause, it is an error."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from lenient_core.classpath import generators
from lenient_core.classpath.builds import gradle
from lenient_core.classpath.builds.description import Dependency, squeezed
from lenient_core.classpath.builds.finding import sets_of_module
from lenient_core.classpath.builds.plain import roots_next_door
from lenient_core.classpath.builds.roots import module_of, usual_roots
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
# Each annotated class gets one of these beside it, even where another package has one of the same name.
_QUERY_CLASS = re.compile(r"Q([A-Z]\w*)|([A-Z]\w*)_")
_NEARBY_FILES = 200
# One or two classes that are imported and absent are mistakes. More are a module that is not here.
_ABSENT_MODULE = 3
# How often the corpus must import a name, and what share of that must be one kind of class.
_WELL_KNOWN, _SURE = 10, 0.85
_FETCH = {"maven": "run `mvn dependency:resolve`", "gradle": "run `gradle testClasses`"}
_BUILD = {"maven": "run `mvn test-compile`", "gradle": "run `gradle testClasses`"}
_NAME_JAR = "put its jar in `lib/`, or name it with `--jar` or the setting `jars`"
_NAME_OUTPUT = "generate the classes, and name their folder with `--jar` or the setting `jars`"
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
    sought = _Sought(project, index, package, simple, way)
    return sought.declared() or sought.derived() or sought.unseen() or sought.in_another_set()


class _Sought:
    """A class that was not found. Each public method looks for one kind of evidence, the surest first."""

    def __init__(self, project: Project, index: Index, package: str, simple: str, way: Way) -> None:
        self.project, self.files, self.setup, self.index = project, project.files, project.setup, index
        self.package, self.simple, self.is_written = package, simple, way == "qualified"
        self.sets = project.source_set, *self.setup.sees
        self.has_sources = way == "own" or project.has_package(package)

    def _generated(self, subject: str) -> Cause:
        return Cause("generator", subject, _BUILD.get(self.project.source_set.tool, _NAME_OUTPUT))

    @property
    def _schemas(self) -> list[generators.GeneratorInput]:
        return [schema for one in self.sets for schema in generators.inputs_of(self.files, one)]

    @property
    def _open_generators(self) -> list[str]:
        return [name for one in self.sets for name in generators.open_generators(self.files, one)]

    def _in_other_language(self, package: str, simple: str) -> Cause | None:
        paths = (path for one in self.sets for path in other_sources_of(self.files, one))
        path = declaring(self.files, paths, package, simple)
        return language_cause(path) if path else None

    def declared(self) -> Cause | None:
        """Something names this very class."""
        if cause := self._in_other_language(self.package, self.simple):
            return cause
        if len(self.project.classes_in(self.package)) > MOST_FILES_IN_PACKAGE:
            return Cause("limit", f"over {MOST_FILES_IN_PACKAGE:,} files in one package", "split the package")
        if paths := self._out_of_place():
            return Cause("layout", f"{paths[0].name}, which is not in its package's folder", "move it there")
        for root in (
            roots_next_door(self.files, self.project.source_set) if self.package and self.simple else ()
        ):
            if self.simple in self.files.sources(root.joinpath(*self.package.split("."))):
                return Cause("layout", f"the sources in {root}", "open or check the folder that holds both")
        name = squeezed(self.simple)
        is_binding = self.package.endswith(".databinding") and not self.has_sources
        for one in self.sets:
            android = generators.android_names(self.files, one)
            if name in android or (android and is_binding):
                return self._generated("Android's resources")
        return next((self._generated(one.path.name) for one in self._schemas if name in one.names), None)

    def _out_of_place(self) -> list[Path]:
        if self.simple:
            return self.project.files_out_of_place(self.package, self.simple)
        if self.has_sources or not self._is_own(self.package):
            return []
        return [one for one in self.project.paths() if declared_package(self.files, one) == self.package]

    def derived(self) -> Cause | None:
        """It is named after something that a generator reads."""
        project, simple = self.project, self.simple
        query = _QUERY_CLASS.fullmatch(simple) if self.setup.processors else None
        if query and (cause := self._annotated(self.package, query[1] or query[2])):
            return cause
        if not simple or self._is_lost_import():
            return None
        origins = generators.possible_origins(simple)
        if any(one not in origins and _is_near(simple, one) for one in project.classes_in(self.package)):
            return None
        for schema in self._schemas:
            if squeezed(simple).startswith(tuple(schema.names)):
                return self._generated(schema.path.name)
        if project.named(simple):
            return None
        has_processor = self.setup.processors or any(jar.has_processor for jar in project.jars)
        # Another module of the build may be a processor too.
        is_alone = all(one.module == project.source_set.module for one in self.sets)
        if project.has_whole_class_path and is_alone and not has_processor:
            return None
        for origin in origins:
            others = project.named(origin) if has_processor or not self.has_sources else ()
            for package in (self.package, *(one.rpartition(".")[0] for one in others)):
                if cause := self._annotated(package, origin) or self._in_other_language(package, origin):
                    return cause
        return None

    def _annotated(self, package: str, simple: str) -> Cause | None:
        paths = self.project.file_named(package, simple), *self.project.files_mentioning(package, simple)
        for path in filter(None, paths):
            if annotation := generators.annotation_in(self.files, path):
                return self._generated(f"`@{annotation}` in {path.name}")
        return None

    def unseen(self) -> Cause | None:
        """Something is absent that may have a class of any name."""
        if self.is_slip():
            return None
        is_own = self.has_sources or self._is_own(self.package)
        if not is_own and (cause := self._library()):
            return cause
        if self.is_written or not is_jdk_name(self.index, self.simple):
            if names := self._open_generators:
                return self._generated(names[0])
            if not self.simple and not self.has_sources and self._schemas:
                return self._generated(self._schemas[0].path.name)
        if not is_own or self.project.has_whole_class_path:
            return None
        return self._shared_with_library() or self._odd_layout()

    def _is_lost_import(self) -> bool:
        if self.is_written or not self.has_sources:
            return False
        return _is_library_name(self.index, self.simple) or bool(self.project.named(self.simple))

    def is_slip(self) -> bool:
        """Whether the name is one that we know, in the wrong place or with a wrong letter."""
        project, package, simple = self.project, self.package, self.simple
        if not simple:
            return False
        if self.has_sources:
            return self._is_lost_import() or any(_is_near(simple, one) for one in project.classes_in(package))
        homes = [one.rpartition(".")[0] for one in project.named(simple)] if self.is_written else []
        words = {word.lower() for one in project.packages for word in one.split(".")} if homes else set()
        # A library that is not here may begin its packages with a word of its name.
        words -= {word for one in self.setup.missing for word in re.split(r"\W", one.library.lower())}
        is_familiar = package.partition(".")[0].lower() in words and not _DOMAIN.match(package)
        has_moved = is_familiar and not self.index.has_package(package) and not self._open_generators
        return has_moved or any(_is_near(package, one) for one in homes)

    def _is_own(self, package: str) -> bool:
        """The project's packages begin where its folders first branch or hold a file."""
        project, segments = self.project, package.split(".")
        prefixes = [".".join(segments[:count]) for count in range(1, len(segments) + 1)]
        return bool(project.home and project.home.package in prefixes) or any(
            project.has_package(one) or (len(project.packages_in(one)) > 1 and not _is_shared(one))
            for one in prefixes
        )

    def _library(self) -> Cause | None:
        project, package, index = self.project, self.package, self.index
        if project.has_whole_class_path and not package.startswith(_IN_SOME_JDK):
            return None
        is_everyday = not self.is_written and is_jdk_name(index, self.simple)
        if is_everyday and (
            index.counts("described", package) or any(jar.has_package(package) for jar in project.jars)
        ):
            return None
        return library_cause(project, index, f"{package}.{self.simple}")

    def _shared_with_library(self) -> Cause | None:
        """A library may have classes in, or beside, the project's own packages."""
        project, package, index = self.project, self.package, self.index
        for one in self.setup.missing:
            is_around = f"{package}.".startswith(f"{one.group}.") or one.group.startswith(f"{package}.")
            is_private = not index.version_of(one.library) and not index.has_package(_family(one.group))
            if is_around or (not self.has_sources and (is_private or _family(one.group) == _family(package))):
                return _missing(project, one)
        if self.setup.unread and not self.has_sources:
            return Cause("build", self.setup.unread[0], _GIVE_CLASS_PATH)
        is_published = package and index.has_package(_family(package) if _DOMAIN.match(package) else package)
        if is_published and not (project.source_set.tool and self.has_sources):
            return library_cause(project, index, f"{package}.{self.simple}")
        if _DOMAIN.match(package) and self._lacks_a_module():
            return Cause("library", f"the rest of {_family(package)}", _NAME_JAR)
        return None

    def _lacks_a_module(self) -> bool:
        project, absent = self.project, 0
        nearby = project.nearby(self.package, _NEARBY_FILES)
        for package, simple in {one for path in nearby for one in _imports(self.files, path)}:
            if project.named(simple) or not self._is_own(package):
                continue
            other = _Sought(project, self.index, package, simple, "qualified")
            is_in_jar = any(jar.get(f"{package}.{simple}") for jar in project.jars)
            absent += not (is_in_jar or other.declared() or other.derived() or other.is_slip())
            if absent >= _ABSENT_MODULE:
                return True
        return False

    def _odd_layout(self) -> Cause | None:
        project, own = self.project, self.project.source_set
        if own.tool:
            return None
        if project.home and not project.is_in_place and project.home.folder in own.roots:
            subject = f"the rest of the package of the folder {project.home.folder.name}"
            return Cause("layout", subject, "move the files into their package's folder")
        # With no package and no `src` beside it, `test` is a folder for trying things out.
        is_scratch = not self.package and not module_of(self.files, own.roots[0])
        if not is_scratch and all(one.is_test for one in (*self.sets, *self.setup.beside)):
            return Cause("layout", "the code that these tests are for", "open the folder that holds both")
        return None

    def in_another_set(self) -> Cause | None:
        """A script, a profile or one of Android's flavours may bring in sources that we do not see."""
        own, files = self.project.source_set, self.files
        sets = sets_of_module(files, own.module) if own.tool else []
        roots = [
            root
            for one in sets
            if one not in self.sets and (own.is_test or not one.is_test)
            for root in one.roots
        ]
        if own.tool == "gradle":
            others = [one for one in gradle.modules(files, own.module) if one != own.module]
            names = ("main", "testFixtures", "test") if own.is_test else ("main",)
            roots += [
                root for one in others for name in names for root in usual_roots(files, one / "src" / name)
            ]
        for root in (one for one in roots if one not in self.project.roots):
            folder = root.joinpath(*self.package.split("."))
            is_here = self.simple in files.sources(folder) if self.simple else files.sources(folder)
            if is_here or declaring(files, other_sources_in(files, folder), self.package, self.simple):
                return Cause("build", f"the use of {'/'.join(root.parts[-4:])}", _GIVE_CLASS_PATH)
        return None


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
    missing = project.setup.missing if project.settings.class_path is None else ()
    tool = project.source_set.tool
    remedy = _FETCH.get(tool, _NAME_JAR) if missing else _GIVE_CLASS_PATH if tool else _NAME_JAR
    libraries = [one.library for one in missing if f"{package}.".startswith(f"{one.group}.")]
    if info and ":" in info.library:
        return Cause("library", info.library, remedy)
    return Cause("library", libraries[0] if len(libraries) == 1 else ".".join(package.split(".")[:3]), remedy)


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
