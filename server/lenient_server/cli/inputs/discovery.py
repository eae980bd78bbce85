"""Turns the paths on the command line into the list of inputs, in a stable order."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

STDIN = "-"
SUFFIXES = (".java", ".jsh")


class Input(NamedTuple):
    """`folder` is what `--statistics` counts it under: the first level below the folder that was named."""

    path: str
    folder: str


class _Ignores(NamedTuple):
    base: Path
    spec: GitIgnoreSpec


def find(path: str) -> list[Input]:
    """A folder gives its Java files. Anything else is taken as it is, and reading it tells what is wrong."""
    if path == STDIN or not path or not os.path.isdir(path):  # noqa: PTH112 (pathlib raises on some names)
        return [Input(path, str(Path(path).parent))]
    root = Path(path).resolve()
    inputs = []
    for found in _walk(root):
        parts = found.relative_to(root).parts
        inputs.append(Input(str(Path(path, *parts)), str(Path(path, *parts[:-1][:1]))))
    return inputs


def _walk(root: Path) -> Iterator[Path]:
    stack: list[tuple[Path, list[_Ignores] | None]] = [(root, _inherited(root))]
    while stack:
        path, ignores = stack.pop()
        if ignores is None:
            yield path
            continue
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name, reverse=True)
        except OSError:
            yield path  # Reading it fails for the same reason, which is then reported in its turn.
            continue
        names = {entry.name for entry in entries}
        if ".git" in names:
            ignores = []  # As in git, a nested repository answers to its own rules alone.
        if ".gitignore" in names:
            ignores = ignores + _read_ignores(path)
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            wanted = entry.name != ".git" if is_folder else _is_java(entry)
            if wanted and not _is_ignored(path / entry.name, is_folder, ignores):
                stack.append((path / entry.name, ignores if is_folder else None))


def _is_java(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.name.endswith(SUFFIXES) and entry.is_file()
    except OSError:
        return True


def _inherited(root: Path) -> list[_Ignores]:
    """The rules from above `root` in its repository, less those that would hide the folder asked for."""
    found: list[_Ignores] = []
    for parent in root.parents:
        found = [rules for rules in _read_ignores(parent) if not _is_ignored(root, True, [rules])] + found
        if (parent / ".git").exists():
            return found
    return []


def _read_ignores(folder: Path) -> list[_Ignores]:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError:
        return []
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:
            continue  # git passes over a malformed pattern too.
    return [_Ignores(folder, GitIgnoreSpec(patterns))]


def _is_ignored(path: Path, is_folder: bool, ignores: list[_Ignores]) -> bool:
    for base, spec in reversed(ignores):
        verdict = spec.check_file(path.relative_to(base).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False
