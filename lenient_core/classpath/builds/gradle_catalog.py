"""Gradle's version catalogs, such as `gradle/libs.versions.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Any

from lenient_core.classpath.builds.description import BuildFileError, build_file_text
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import remembered

_SUFFIX = ".versions.toml"


@remembered
def read_catalogs(files: Files, root: Path) -> dict[str, list[str]]:
    """The strings that each accessor, such as `libs.junit` or `libs.plugins.boot`, stands for."""
    found: dict[str, list[str]] = {}
    for name in files.listing(root / "gradle").files:
        if name.endswith(_SUFFIX):
            path = root / "gradle" / name
            text = build_file_text(files, path)
            try:
                found |= _catalog(name.removesuffix(_SUFFIX), tomllib.loads(text))
            except (AttributeError, TypeError, ValueError, RecursionError):
                raise BuildFileError(path, "it is not a valid version catalog") from None
    return found


def _catalog(name: str, tables: dict[str, Any]) -> dict[str, list[str]]:
    def accessor(*parts: str) -> str:
        return re.sub("[-_]", ".", ".".join((name, *parts)))

    versions = {alias: _version(one, {}) for alias, one in tables.get("versions", {}).items()}
    found = {accessor("versions", alias): [one] for alias, one in versions.items()}
    for table, prefix in (("libraries", ()), ("plugins", ("plugins",))):
        found |= {
            accessor(*prefix, alias): [_notation(one, versions)]
            for alias, one in tables.get(table, {}).items()
        }
    for alias, members in tables.get("bundles", {}).items():
        found[accessor("bundles", alias)] = [
            one for member in members for one in found.get(accessor(member), ())
        ]
    return found


def _notation(entry: str | dict[str, Any], versions: dict[str, str]) -> str:
    if isinstance(entry, str):
        return entry
    name = entry.get("id") or entry.get("module") or f"{entry.get('group', '')}:{entry.get('name', '')}"
    return f"{name}:{_version(entry.get('version', ''), versions)}"


def _version(entry: str | dict[str, Any], versions: dict[str, str]) -> str:
    if isinstance(entry, str):
        return entry
    return str(
        versions.get(entry.get("ref", ""))
        or entry.get("prefer")
        or entry.get("strictly")
        or entry.get("require", "")
    )
