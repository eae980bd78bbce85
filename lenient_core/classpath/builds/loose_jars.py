"""The jars that lie around a source root, or that VS Code's Java settings name."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from lenient_core.classpath.builds.roots import module_of
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import (
    JAR_SUFFIXES,
    files_below,
    folders_above,
    is_project,
    jars_in,
    joined,
)

_FOLDERS = ("lib", "libs", "+libs")
# The file may have comments and trailing commas, so it is not JSON.
_COMMENT = re.compile(r'("(?:\\.|[^"\n])*+"?)|//.*|/\*(?s:.*?)(?:\*/|\Z)')
_REFERENCED = re.compile(
    r'"java\.project\.referencedLibraries"\s*:\s*(?:\{[^{}]*?"include"\s*:\s*)?\[([^\]]*)'
)


def library_folders(files: Files, folder: Path) -> Iterator[Path]:
    """The jars in `lib/` and its like, or one folder down."""
    for name in files.listing(folder).folders:
        if name in _FOLDERS:
            for one in (
                folder / name,
                *(folder / name / inner for inner in files.listing(folder / name).folders),
            ):
                yield from jars_in(files, one)


def jars_around(files: Files, root: Path) -> list[Path]:
    """From the root up to the top of its project. Without a sign of one, the root stands for it."""
    above, module = folders_above(files, root), module_of(files, root)
    top = next(
        (
            at
            for at, one in enumerate(above)
            if one == module or is_project(files, one) or _referenced(files, one)
        ),
        0,
    )
    found = [
        jar
        for folder in above[: top + 1]
        for jar in (*_referenced(files, folder), *library_folders(files, folder))
    ]
    return [*found, *jars_in(files, root), *(jars_in(files, module) if module else ())]


def _referenced(files: Files, folder: Path) -> list[Path]:
    if ".vscode" not in files.listing(folder).folders:
        return []
    settings = _COMMENT.sub(lambda match: match[1] or "", files.text(folder / ".vscode/settings.json") or "")
    patterns = re.findall(r'"([^"]+)"', "".join(_REFERENCED.findall(settings)))
    return [jar for pattern in patterns for jar in _matches(files, joined(folder, pattern))]


def _matches(files: Files, pattern: Path) -> list[Path]:
    top = next(one for one in pattern.parents if "*" not in str(one) or one == one.parent)
    jars = jars_in(files, top) if top == pattern.parent else files_below(files, top, JAR_SUFFIXES)
    wanted = pattern.relative_to(top).as_posix().replace("**/", "*")
    return [one for one in jars if fnmatch(one.relative_to(top).as_posix(), wanted)]
