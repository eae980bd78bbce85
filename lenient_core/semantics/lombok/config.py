"""The settings that `lombok.config` files give a folder: its own, and those of the folders above it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from lenient_core.classpath.files import Files

_SETTING = re.compile(r"(?:clear\s+(?P<cleared>\S+)|(?P<key>\S+?)\s*(?P<operator>[-+]?=)\s*(?P<value>.*))")
_IMPORT = re.compile(r"import\s+(.+)")
# A key in lower case, an operator or `clear`, and a value.
_Step = tuple[str, str, str]


class Config:
    """Keys are given without `lombok.`, and their case does not matter."""

    def __init__(self, steps: tuple[_Step, ...] = ()) -> None:
        self.steps = steps

    def texts(self, key: str) -> list[str]:
        found: list[str] = []
        for name, operator, value in self.steps:
            if name == f"lombok.{key.lower()}":
                kept = [one for one in found if one != value] if operator in ("+=", "-=") else []
                found = [*kept, value] if operator in ("=", "+=") else kept
        return found

    def text(self, key: str, default: str = "") -> str:
        return next(iter(self.texts(key)), default)

    def flag(self, key: str, *, default: bool = False) -> bool:
        return self.text(key, str(default)).lower() == "true"


def config_of(folder: Path, files: Files) -> Config:
    def read() -> Config:
        steps = tuple(_steps(folder / "lombok.config", files, set()))
        stops = [value.lower() for key, _, value in steps if key == "config.stopbubbling"]
        if stops[-1:] == ["true"] or folder.parent == folder:
            return Config(steps)
        return Config(config_of(folder.parent, files).steps + steps)

    return files.once(("lombok.config", folder), read)


def _steps(path: Path, files: Files, seen: set[Path]) -> Iterator[_Step]:
    seen.add(path)
    for line in map(str.strip, (files.text(path) or "").splitlines()):
        if imported := _IMPORT.fullmatch(line):
            other = Path(os.path.normpath(path.parent / imported[1]))
            yield from () if other in seen else _steps(other, files, seen)
        elif not line.startswith("#") and (found := _SETTING.fullmatch(line)):
            key = found["cleared"] or found["key"]
            yield key.lower(), found["operator"] or "clear", found["value"] or ""
