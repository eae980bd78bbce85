"""The classes in the user's own jars."""

import io
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import IO, cast
from zipfile import BadZipFile, ZipFile

from lenient_core.classpath.classfile import class_name, read_class
from lenient_core.classpath.signatures import ClassInfo, simple_name

MAX_CLASSES = 200_000
MAX_CLASS_BYTES = 10_000_000
MAX_INNER_JAR_BYTES = 100_000_000
SUFFIXES = (".jar", ".aar")
# Spring Boot's jars and web archives keep the application's classes in a folder, and Android's in a jar.
_CLASS_FOLDER = re.compile(r"^(?:BOOT|WEB)-INF/classes/")
_ANDROID_JAR = "classes.jar"
_POM = re.compile(r"META-INF/maven/([^/]+)/([^/]+)/pom\.xml")
# `RuntimeError` stands for encryption and for an unknown method of compression.
_UNREADABLE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


class _OverLimitError(Exception):
    pass


class Jar:
    """Lists its classes at once, and reads each when it is first asked for. It pickles as its path.

    `library` is its Maven coordinate or its file's name. It is not `exact` if the project may use another
    version. `problem` tells why it gives no classes.
    """

    def __init__(self, path: Path, library: str = "", exact: bool = True) -> None:
        self.path, self.exact = path, exact
        self._arguments = path, library, exact
        self._archive = _archive(path)
        entries = self._archive.namelist()
        self._entries: dict[str, str] = {}
        self._named: dict[str, list[str]] = {}
        self._contents: dict[str, list[str]] = {}
        packages = set()
        for entry in entries:
            file = _CLASS_FOLDER.sub("", entry)
            if name := class_name(file):
                self._entries[name] = entry
                self._named.setdefault(simple_name(name), []).append(name)
                self._contents.setdefault(name.rpartition(".")[0], []).append(name)
                packages.add(file.rpartition("/")[0].replace("/", "."))
        if len(self._entries) > MAX_CLASSES:
            raise _OverLimitError(f"it has over {MAX_CLASSES:,} classes")
        self._prefixes = {name[: dot.start()] for name in packages for dot in re.finditer(r"\.|$", name)}
        coordinates = [":".join(match.groups()) for entry in entries if (match := _POM.fullmatch(entry))]
        self.library = library or (coordinates[0] if len(coordinates) == 1 else path.name)
        self.problem = ""
        if not self._entries and any(entry.endswith(".jar") for entry in entries):
            self.problem = (
                f"{path} holds only other jars, which are not read: unpack it and name their folder"
            )
        self._classes: dict[str, ClassInfo] = {}

    def __reduce__(self) -> tuple[Callable[..., "Jar"], tuple[Path, str, bool]]:
        return _open, self._arguments

    def get(self, name: str) -> ClassInfo | None:
        """A class that cannot be read comes with its name alone, and is not `exact`."""
        if name in self._entries and name not in self._classes:
            try:
                data = _read(self._archive, self._entries[name], MAX_CLASS_BYTES)
                info = read_class(data, self.library)
                info.exact = self.exact
            except (OSError, _OverLimitError, *_UNREADABLE):
                info = ClassInfo(name, "used", library=self.library)
            self._classes.setdefault(name, info)
        return self._classes.get(name)

    def named(self, simple: str) -> Sequence[str]:
        """The public classes of this simple name."""
        return self._public(self._named.get(simple, ()))

    def has_package(self, name: str) -> bool:
        """Whether any class lies in this package or below it."""
        return name in self._prefixes

    def classes_in(self, package: str) -> list[str]:
        """The qualified names of the public classes directly in a package or a class."""
        return self._public(self._contents.get(package, ()))

    def packages_in(self, prefix: str) -> list[str]:
        """The segments that follow a package's name; for "", the first ones."""
        return sorted(
            simple_name(name) for name in self._prefixes if name and name.rpartition(".")[0] == prefix
        )

    def classes_starting(self, prefix: str) -> list[str]:
        """Simple names, for which `named` gives the public classes, if there are any."""
        return [simple for simple in self._named if simple.startswith(prefix)]

    def _public(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if (info := self.get(name)) and info.public]


class _Reopened(io.RawIOBase):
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
    archive = ZipFile(cast("IO[bytes]", _Reopened(path)))
    if path.suffix.lower() == ".aar" and _ANDROID_JAR in archive.namelist():
        return ZipFile(io.BytesIO(_read(archive, _ANDROID_JAR, MAX_INNER_JAR_BYTES)))
    return archive


def _read(archive: ZipFile, entry: str, limit: int) -> bytes:
    size = archive.getinfo(entry).file_size
    if size > limit:
        raise _OverLimitError(f"its {entry} is over {limit // 1_000_000} MB")
    with archive.open(entry) as file:
        return file.read(size)


def jars_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in SUFFIXES)


def open_jars(
    paths: Iterable[str | Path], library: str = "", exact: bool = True
) -> tuple[list[Jar], list[str]]:
    """The jars, where a folder stands for those in it, and a message for each that cannot be read."""
    jars, problems = [], []
    for path in map(Path, paths):
        for file in jars_in(path) if path.is_dir() else [path]:
            try:
                jars.append(_open(file, library, exact))
                if jars[-1].problem:
                    problems.append(jars[-1].problem)
            except _OverLimitError as error:
                problems.append(f"{file} is not read, since {error}")
            except _UNREADABLE:
                problems.append(f"{file} is not a jar")
            except OSError as error:
                problems.append(f"cannot read the jar {file}: {error.strerror}")
    return jars, problems


def _open(path: Path, library: str, exact: bool) -> Jar:
    return _jar(path.absolute(), library, exact, path.stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _jar(path: Path, library: str, exact: bool, _modified: int) -> Jar:
    return Jar(path, library, exact)
