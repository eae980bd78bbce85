"""`.gitignore` files.

pathspec also matches a pattern against all that lies below a match, where git decides each entry by the last
pattern for that entry itself. So pathspec gets one name at a time.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

# None stands for `**`, which is any number of names.
_Segment = Callable[[str], bool] | None


class IgnoreRule(NamedTuple):
    base: Path
    segments: Sequence[_Segment]
    ignores: bool
    folders_only: bool

    def matches(self, path: Path, is_folder: bool) -> bool:
        if self.folders_only and not is_folder:
            return False
        names = path.parts[len(self.base.parts) :]
        matched = {0}
        for segment in self.segments:
            if segment is None:
                matched = set(range(min(matched), len(names) + 1))
            else:
                matched = {count + 1 for count in matched if count < len(names) and segment(names[count])}
            if not matched:
                return False
        return len(names) in matched


def is_ignored(path: Path, is_folder: bool, rules: Sequence[IgnoreRule]) -> bool:
    return next((rule.ignores for rule in reversed(rules) if rule.matches(path, is_folder)), False)


class Tracked:
    """What git tracks, which no pattern hides. git is asked only once something is hidden."""

    def __init__(self) -> None:
        self._by_repository: dict[Path | None, set[Path] | None] = {}

    def has(self, path: Path, *, in_ignored_folder: bool) -> bool:
        """Whether it is a tracked Java file, or a folder with one."""
        repository = next((folder for folder in path.parents if (folder / ".git").exists()), None)
        if repository not in self._by_repository:
            self._by_repository[repository] = _tracked_in(repository) if repository else None
        tracked = self._by_repository[repository]
        return (in_ignored_folder or _is_a_package(path)) if tracked is None else path in tracked


def _is_a_package(path: Path) -> bool:
    """Where git cannot say, as in a downloaded copy: `build/` does not mean the package `acme.build`."""
    if not path.is_dir():
        return False
    declaration = re.compile(rb"(?m)^package [\w.]*\b" + re.escape(os.fsencode(path.name)) + b";")
    try:
        return any(declaration.search(file.read_bytes()) for file in path.glob("*.java") if file.is_file())
    except OSError:
        return False


def _tracked_in(repository: Path) -> set[Path] | None:
    import subprocess

    # A repository's own settings could name a monitor, which git would run.
    command = ["git", "-c", "core.fsmonitor=", "-C", str(repository), "ls-files", "-z", ":(icase)*.java"]
    try:
        listed = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    files = [repository / os.fsdecode(name) for name in listed.split(b"\0") if name]
    return {
        *files,
        *(above for folder in {file.parent for file in files} for above in (folder, *folder.parents)),
    }


def rules_in(folder: Path) -> list[IgnoreRule]:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").split("\n")
    except OSError:
        return []
    rules = []
    for line in lines:
        try:
            if line.strip() and not line.startswith("#"):
                rules.append(_rule(folder, line if line.endswith("\\ ") else line.rstrip(" ")))
        except (ValueError, re.error):
            continue  # git passes over a malformed pattern too.
    return rules


def _rule(base: Path, line: str) -> IgnoreRule:
    from pathspec import GitIgnoreSpec

    pattern = line.removeprefix("!").removesuffix("/")
    globs = pattern.removeprefix("/").split("/") if "/" in pattern else ["**", pattern]
    if globs[-1] == "**":
        globs.append("*")
    segments = [None if glob == "**" else GitIgnoreSpec.from_lines([f"/{glob}"]).match_file for glob in globs]
    return IgnoreRule(base, segments, ignores=not line.startswith("!"), folders_only=line.endswith("/"))


def rules_above(root: Path) -> list[IgnoreRule]:
    """Those in `root`'s repository, less the files that would hide the folder that was asked for."""
    found: list[IgnoreRule] = []
    for parent in root.parents:
        rules = rules_in(parent)
        way_down = [root, *root.parents][: len(root.parts) - len(parent.parts)]
        if not any(is_ignored(folder, True, rules) for folder in way_down):
            found = rules + found
        if (parent / ".git").exists():
            return found
    return []
