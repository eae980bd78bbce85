"""Walks over folders and reads package lines, in a way that `Files` remembers."""

import os
import re
from collections.abc import Callable, Hashable
from functools import partial, wraps
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

from lenient_core.classpath.files import MOST_FOLDERS, Files

BUILD_FILES = frozenset(
    "pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts build.xml build.sbt".split()
)
JAR_SUFFIXES = (".jar", ".aar")
_PACKAGE = re.compile(
    r"(?:\s++|//.*+|/\*(?s:.*?)\*/|@[\w.:]++(?:\([^)]*+\))?)*+package\s+([\w$.]+)"
    r"|(?s:.*?)^package ([\w$.]+);",
    re.MULTILINE,
)
F = TypeVar("F", bound=Callable[..., Any])


def remembered(function: F) -> F:
    """For a function whose first argument is a `Files` or has one as `files`. All must be hashable."""

    @wraps(function)
    def ask(first: Any, *others: Hashable) -> Any:
        files = first if isinstance(first, Files) else first.files
        return files.once((function, first, *others), partial(function, first, *others))

    return cast("F", ask)


def package_declared_in(text: str) -> str:
    """Read without parsing."""
    found = _PACKAGE.match(text)
    return (found[1] or found[2]) if found else ""


@remembered
def declared_package(files: Files, path: Path) -> str:
    return package_declared_in(files.text(path) or "")


def home_folder() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 (`Path.home` raises for a user without one)


def joined(folder: Path, relative: str) -> Path:
    """With no `..` left, so that a folder has one name."""
    return Path(os.path.normpath(folder / relative.replace("\\", "/")))


def has_file(files: Files, path: Path) -> bool:
    return path.name in files.listing(path.parent).files


def has_folder(files: Files, path: Path) -> bool:
    return path.name in files.listing(path.parent).folders


def jars_in(files: Files, folder: Path) -> list[Path]:
    return [folder / name for name in files.listing(folder).files if name.lower().endswith(JAR_SUFFIXES)]


def is_repository(files: Files, folder: Path) -> bool:
    listing = files.listing(folder)
    return ".git" in listing.folders or ".git" in listing.files


def is_project(files: Files, folder: Path) -> bool:
    return is_repository(files, folder) or not BUILD_FILES.isdisjoint(files.listing(folder).files)


@remembered
def folders_above(files: Files, start: Path) -> list[Path]:
    """From a folder itself to the top of its repository. A home folder is nobody's project."""
    found, home = [start], home_folder()
    for folder in start.parents:
        if is_repository(files, found[-1]) or home in (folder, start) or folder == folder.parent:
            break
        found.append(folder)
    return found


@remembered
def folders_below(files: Files, top: Path) -> list[Path]:
    """Outermost first. A loose file, such as one in a home folder, has other projects below it."""
    queue, found = [top], []
    for folder in islice(queue, MOST_FOLDERS):
        if folder == top or not is_project(files, folder):
            found.append(folder)
            names = files.listing(folder).folders
            queue += [folder / name for name in names if name[0] != "." and name != "node_modules"]
    return found


def files_below(files: Files, top: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return [
        folder / name
        for folder in folders_below(files, top)
        for name in files.listing(folder).files
        if name.endswith(suffixes)
    ]


@remembered
def sources_by_stem(files: Files, top: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for folder in folders_below(files, top):
        for stem, path in files.sources(folder).items():
            found.setdefault(stem, []).append(path)
    return found
