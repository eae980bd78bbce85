"""The classes in jars and in folders of class files."""

import io
import os
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, cast
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lenient_core.classpath.builds.description import Artifact
from lenient_core.classpath.classfile import class_name, read_class
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import (
    JAR_SUFFIXES,
    files_below,
    has_file,
    has_folder,
    jars_in,
    joined,
    remembered,
)
from lenient_core.classpath.signatures import ClassInfo, package_of, simple_name
from lenient_core.text.lazy import cached_property
from lenient_core.text.limits import RELEASES

MAX_JARS = 1000
MAX_CLASSES = 200_000
MAX_CLASS_BYTES = 10_000_000
MAX_INNER_JAR_BYTES = 100_000_000
# Spring Boot's jars and web archives keep the application's classes in a folder, and Android's in a jar.
_CLASS_FOLDERS = ("BOOT-INF/classes/", "WEB-INF/classes/")
_ANDROID_JAR = "classes.jar"
_POM = re.compile(r"META-INF/maven/([^/]+)/([^/]+)/pom\.xml")
_VERSIONED = re.compile(r"META-INF/versions/(\d\d?)/(.+)")
_PROCESSORS = "META-INF/services/javax.annotation.processing.Processor"
# `RuntimeError` stands for encryption and for an unknown method of compression.
UNREADABLE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


class _OverLimitError(Exception):
    pass


class _ClassNames:
    """Qualified names of classes, by their parts. Each table is made on first need."""

    def __init__(self, names: Iterable[str]) -> None:
        self.all = list(names)

    @cached_property
    def by_simple_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.all:
            found.setdefault(simple_name(name), []).append(name)
        return found

    @cached_property
    def by_container(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.all:
            found.setdefault(name.rpartition(".")[0], []).append(name)
        return found

    @cached_property
    def prefixes(self) -> set[str]:
        """The packages, and those above them."""
        packages = self.by_container.keys() - self.all
        return {name[: dot.start()] for name in packages for dot in re.finditer(r"\.|$", name)}


class ClassPathEntry:
    """`library` is a Maven coordinate or a file's name. `exact` is as in `Artifact`."""

    path: Path
    library: str
    exact: bool
    has_processor = False

    @property
    def _names(self) -> _ClassNames:
        raise NotImplementedError

    def get(self, name: str) -> ClassInfo | None:
        """A class that cannot be read comes with its name alone, and is not `exact`."""
        raise NotImplementedError

    def named(self, simple: str) -> Sequence[str]:
        """The public classes of this simple name."""
        return self._public(self._names.by_simple_name.get(simple, ()))

    def has_package(self, name: str) -> bool:
        """Whether any class lies in this package or below it."""
        return name in self._names.prefixes

    def classes_in(self, package: str) -> list[str]:
        """The qualified names of the public classes directly in a package or a class."""
        return self._public(self._names.by_container.get(package, ()))

    def packages_in(self, prefix: str) -> list[str]:
        """The segments that follow a package's name; for "", the first ones."""
        names = self._names.prefixes
        return sorted(simple_name(name) for name in names if name and name.rpartition(".")[0] == prefix)

    def classes_starting(self, prefix: str) -> list[str]:
        """Simple names, for which `named` gives the public classes, if there are any."""
        return [simple for simple in self._names.by_simple_name if simple.startswith(prefix)]

    def _public(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if (info := self.get(name)) and info.public]


class Jar(ClassPathEntry):
    """Lists its classes at once, and reads each when it is first asked for. It pickles as its path.

    `problem` tells why it gives no classes. `class_path` has the jars that its manifest names.
    """

    def __init__(
        self, path: Path, library: str = "", exact: bool = True, release: int = RELEASES[-1]
    ) -> None:
        self.path, self.exact = path, exact
        self._arguments = path, library, exact, release
        self._archive = _archive(path)
        entries, manifest = self._archive.namelist(), _manifest(self._archive)
        meta = [entry for entry in entries if entry.startswith("META-INF/")]
        files = {entry: entry for entry in entries}
        files |= {one.split("/", 2)[2]: one for one in entries if one.startswith(_CLASS_FOLDERS)}
        if manifest.get("multi-release", "").lower() == "true":
            versions = sorted((int(one[1]), one[2], one[0]) for one in map(_VERSIONED.fullmatch, meta) if one)
            files |= {file: entry for version, file, entry in versions if version <= release}
        self._entries = {name: entry for file, entry in files.items() if (name := class_name(file))}
        if len(self._entries) > MAX_CLASSES:
            raise _OverLimitError(f"it has over {MAX_CLASSES:,} classes")
        self._listed = _ClassNames(self._entries)
        coordinates = [":".join(match.groups()) for entry in meta if (match := _POM.fullmatch(entry))]
        self.library = library or (coordinates[0] if len(coordinates) == 1 else path.name)
        self.has_processor = _PROCESSORS in meta
        self.class_path = [
            joined(path.parent, unquote(one)) for one in manifest.get("class-path", "").split()
        ]
        self.problem = ""
        if not self._entries and any(entry.endswith(".jar") for entry in entries):
            self.problem = (
                f"{path} holds only other jars, which are not read: unpack it and name their folder"
            )
        self._classes: dict[str, ClassInfo] = {}

    def __reduce__(self) -> tuple[type["Jar"], tuple[Path, str, bool, int]]:
        return Jar, self._arguments

    @property
    def _names(self) -> _ClassNames:
        return self._listed

    def get(self, name: str) -> ClassInfo | None:
        if name in self._entries and name not in self._classes:
            info = ClassInfo(name, "used", library=self.library)
            with suppress(OSError, _OverLimitError, *UNREADABLE):
                info = (
                    _class_of(_read(self._archive, self._entries[name], MAX_CLASS_BYTES), name, self) or info
                )
            self._classes.setdefault(name, info)
        return self._classes.get(name)


class ClassFolder(ClassPathEntry):
    """Class files in the folders of their packages. A source root may be one."""

    def __init__(self, files: Files, path: Path) -> None:
        self.files, self.path = files, path
        self.library, self.exact = path.name, True

    @property
    @remembered
    def _names(self) -> _ClassNames:
        paths = files_below(self.files, self.path, (".class",))
        return _ClassNames(filter(None, (class_name(one.relative_to(self.path).as_posix()) for one in paths)))

    def has_package(self, name: str) -> bool:
        return has_folder(self.files, self.path / name.partition(".")[0]) and super().has_package(name)

    def get(self, name: str) -> ClassInfo | None:
        package = package_of(name) if name[:1].islower() and "." in name else ""
        file = f"{name.removeprefix(package).lstrip('.').replace('.', '$')}.class"
        if package and not has_folder(self.files, self.path / package.partition(".")[0]):
            return None
        folder = self.path.joinpath(*package.split("."))
        return self._read(folder / file, name) if file in self.files.listing(folder).files else None

    @remembered
    def _read(self, path: Path, name: str) -> ClassInfo | None:
        stamp = self.files.stamp(path)
        with suppress(OSError, ValueError):
            if stamp and stamp[1] <= MAX_CLASS_BYTES:
                return _class_of(path.read_bytes(), name, self)
        return ClassInfo(name, "used", library=self.library)


def _class_of(data: bytes, name: str, entry: ClassPathEntry) -> ClassInfo | None:
    """None if the file holds a class of another name."""
    info = read_class(data, entry.library)
    info.exact = entry.exact
    return info if info.name == name else None


def _manifest(archive: ZipFile) -> Mapping[str, str]:
    with suppress(_OverLimitError, *UNREADABLE):
        text = _read(archive, "META-INF/MANIFEST.MF", MAX_CLASS_BYTES).decode(errors="replace")
        main = re.sub(r"\r?\n ", "", re.split(r"\n\r?\n", text, maxsplit=1)[0])
        return {name.lower(): value.strip() for name, value in re.findall(r"(?m)^([\w-]+):(.*)", main)}
    return {}


class Reopened(io.RawIOBase):
    """A file that is open only while it is read, since a build may want to replace it."""

    def __init__(self, path: Path) -> None:
        self._path, self._size, self._at = path, path.stat().st_size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, self._size)[whence], 0)
        return self._at

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._at)
            data = file.read(size)
        self._at += len(data)
        return data


def _archive(path: Path) -> ZipFile:
    archive = ZipFile(cast("IO[bytes]", Reopened(path)))
    if path.suffix.lower() == ".aar" and _ANDROID_JAR in archive.namelist():
        return ZipFile(io.BytesIO(_read(archive, _ANDROID_JAR, MAX_INNER_JAR_BYTES)))
    return archive


def _read(archive: ZipFile, entry: str, limit: int) -> bytes:
    size = archive.getinfo(entry).file_size
    if size > limit:
        raise _OverLimitError(f"its {entry} is over {limit // 1_000_000} MB")
    with archive.open(entry) as file:
        return file.read(size)


def artifacts_at(files: Files, paths: Iterable[str | Path]) -> list[Artifact]:
    """For the paths that a user names. A folder, or `folder/*`, stands for the jars and the classes in it."""
    found: list[Artifact] = []
    for written in paths:
        path = joined(Path.cwd(), str(written))
        path = path.parent if path.name == "*" else path
        jars, listing = jars_in(files, path), files.listing(path)
        may_have_classes = listing.folders or any(name.endswith(".class") for name in listing.files)
        found += map(Artifact, [*jars, path] if may_have_classes or not jars else jars)
    return found


def class_path_entries(text: str, folder: Path) -> tuple[Path, ...]:
    """Those of a class path as `java` takes it. Relative ones start at `folder`."""
    entries = filter(None, map(str.strip, text.split(os.pathsep)))
    return tuple(joined(folder, os.path.expanduser(one)) for one in entries)  # noqa: PTH111 (it never raises)


def exact_artifacts(files: Files, entries: Sequence[Path]) -> list[Artifact]:
    """An entry may be a text file that holds a class path, as `mvn dependency:build-classpath` writes one."""
    found: list[Path] = []
    for entry in entries:
        is_archive = entry.name.lower().endswith((*JAR_SUFFIXES, ".zip"))
        text = None if is_archive else files.text(entry)
        found += [entry] if text is None else class_path_entries(text, entry.parent)
    # Maven lists dependencies that are no archives too.
    return artifacts_at(files, (one for one in found if one.suffix != ".pom"))


def open_class_path(
    files: Files, artifacts: Iterable[Artifact], release: int | None = None
) -> tuple[list[ClassPathEntry], list[str]]:
    """The entries in order, with those that manifests add, and a message for each that cannot be read."""
    entries: dict[Path, ClassPathEntry] = {}
    problems, seen, waiting = [], set(), list(artifacts)[::-1]
    while waiting and len(entries) < MAX_JARS:
        artifact = waiting.pop()
        if artifact.path in seen:
            continue
        seen.add(artifact.path)
        found = _open(files, artifact, release or RELEASES[-1])
        if isinstance(found, str):
            problems.append(found)
            continue
        entries[artifact.path] = found
        if isinstance(found, Jar):
            problems += filter(None, [found.problem])
            waiting += [
                Artifact(one, exact=artifact.exact)
                for one in found.class_path[::-1]
                if has_file(files, one) or has_folder(files, one)
            ]
    if waiting:
        problems.append(f"only the first {MAX_JARS:,} of the project's jars are read")
    return list(entries.values()), problems


def open_jars(
    paths: Iterable[str | Path], files: Files | None = None
) -> tuple[list[ClassPathEntry], list[str]]:
    """`open_class_path`, for the paths that a user names."""
    files = files or Files()
    return open_class_path(files, artifacts_at(files, paths))


@remembered
def _open(files: Files, artifact: Artifact, release: int) -> ClassPathEntry | str:
    """Or why it cannot be opened."""
    path = artifact.path
    if any(files.listing(path)) or (files.stamp(path) and path.is_dir()):
        return _class_folder(files, path)
    try:
        return Jar(*artifact, release)
    except _OverLimitError as error:
        return f"{path} is not read, since {error}"
    except UNREADABLE:
        return f"{path} is not a jar"
    except OSError as error:
        return f"cannot read the jar {path}: {error.strerror}"


@remembered
def _class_folder(files: Files, path: Path) -> ClassFolder:
    return ClassFolder(files, path)
