"""`.gitignore` files.

pathspec also matches a pattern against all that lies below a match, where git decides each entry by the last
pattern for that entry itself. So pathspec gets one name at a time.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

# None stands for `**`, which is any number of names.
_Segment = Callable[[str], bool] | None


class Rule(NamedTuple):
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


def is_ignored(path: Path, is_folder: bool, rules: Sequence[Rule]) -> bool:
    return next((rule.ignores for rule in reversed(rules) if rule.matches(path, is_folder)), False)


def rules_in(folder: Path) -> list[Rule]:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").split("\n")
    except OSError:
        return []
    rules = []
    for line in lines:
        try:
            if line.strip() and not line.startswith("#"):
                rules.append(_rule(folder, line if line.endswith("\\ ") else line.rstrip(" ")))
        except ValueError:
            continue  # git passes over a malformed pattern too.
    return rules


def _rule(base: Path, line: str) -> Rule:
    from pathspec import GitIgnoreSpec

    pattern = line.removeprefix("!").removesuffix("/")
    globs = pattern.removeprefix("/").split("/") if "/" in pattern else ["**", pattern]
    if globs[-1] == "**":
        globs.append("*")
    segments = [None if glob == "**" else GitIgnoreSpec.from_lines([f"/{glob}"]).match_file for glob in globs]
    return Rule(base, segments, ignores=not line.startswith("!"), folders_only=line.endswith("/"))


def rules_above(root: Path) -> list[Rule]:
    """Those in `root`'s repository, less the files that would hide the folder that was asked for."""
    found: list[Rule] = []
    for parent in root.parents:
        rules = rules_in(parent)
        way_down = [root, *root.parents][: len(root.parts) - len(parent.parts)]
        if not any(is_ignored(folder, True, rules) for folder in way_down):
            found = rules + found
        if (parent / ".git").exists():
            return found
    return []
