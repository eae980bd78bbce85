"""The sources of libraries that are on this machine: a JDK's `src.zip`, and sources jars."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, cast
from zipfile import ZipFile

from lenient_core.classpath.folders import home_folder
from lenient_core.classpath.jars import UNREADABLE, Reopened
from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_core.text.decoding import NotTextError, decode

# A module's folder, as in `src.zip`, and a class's file. No part of it can lead out of a folder.
_ENTRY = re.compile(r"(?:(\w+(?:\.\w+)+)/)?((?:[\w$]+/)*[\w$]+\.java)")
_VERSION = re.compile(r'JAVA_VERSION="(?:1\.)?(\d+)')
_INSTALLED = (
    ("/usr/lib/jvm", "*"),
    ("/Library/Java/JavaVirtualMachines", "*/Contents/Home"),
    ("/opt/homebrew/opt", "openjdk*/libexec/openjdk.jdk/Contents/Home"),
    ("C:/Program Files", "*/jdk*"),
    ("~/Library/Java/JavaVirtualMachines", "*/Contents/Home"),
    ("~/.jdks", "*"),
    ("~/.sdkman/candidates/java", "*"),
)


class SourceArchive:
    """`modules` gives each file, such as `java/util/List.java`, its module's folder, which may be empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._zip = ZipFile(cast("IO[bytes]", Reopened(path)))
        entries = filter(None, map(_ENTRY.fullmatch, self._zip.namelist()))
        self.modules = {entry[2]: entry[1] or "" for entry in entries}

    def text(self, file: str) -> str | None:
        """None where it is not there, or cannot be read."""
        with suppress(OSError, NotTextError, *UNREADABLE):
            with self._zip.open(f"{self.modules[file]}/{file}".lstrip("/")) as entry:
                data = entry.read(MAX_CHARACTERS + 1)
            return decode(data).text if len(data) <= MAX_CHARACTERS else None
        return None


def open_sources(path: Path) -> SourceArchive | None:
    with suppress(OSError, *UNREADABLE):
        return _open(path, path.stat().st_mtime_ns)
    return None


@lru_cache(maxsize=16)
def _open(path: Path, _modified: int) -> SourceArchive:
    return SourceArchive(path)


def sources_of_jar(jar: Path) -> list[Path]:
    """Maven keeps them beside the jar, and Gradle in a folder beside the jar's. A jar may hold its own."""
    name = f"{jar.stem}-sources.jar"
    in_gradle = (
        sorted(folder / name for folder in jar.parent.parent.glob("*/")) if "files-2.1" in jar.parts else []
    )
    return [path for path in dict.fromkeys([jar.with_name(name), *in_gradle, jar]) if path.is_file()]


def sources_of_jdks(release: int | None) -> list[Path]:
    """That of the release comes first; then `JAVA_HOME`'s, that on the PATH, and the others, newest first."""
    program = shutil.which("java")
    chosen = [os.environ.get("JAVA_HOME"), program and Path(program).resolve().parent.parent]
    homes = [*map(Path, filter(None, chosen)), *sorted(_installed_jdks(), key=_version, reverse=True)]
    homes.sort(key=lambda home: _version(home) != release)
    paths = (path for home in homes for path in (home / "lib" / "src.zip", home / "src.zip"))
    return list(dict.fromkeys(path.resolve() for path in paths if os.access(path, os.R_OK)))


def _installed_jdks() -> Iterator[Path]:
    for written, pattern in _INSTALLED:
        folder = home_folder() / written[2:] if written.startswith("~/") else Path(written)
        with suppress(OSError):
            yield from sorted(folder.glob(pattern)) if folder.is_absolute() else ()


def _version(home: Path) -> int:
    with suppress(OSError):
        if found := _VERSION.search((home / "release").read_text("latin-1")):
            return int(found[1])
    return 0
