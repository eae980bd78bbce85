"""The dependencies in a `build.gradle` or `build.gradle.kts`, as far as patterns can read them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lenient_core.classpath.dependencies import Dependency, build_file_text, dependency

SCRIPTS = ("build.gradle", "build.gradle.kts")
PROPERTIES = "gradle.properties"
CATALOG = "gradle/libs.versions.toml"
_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|//.*|/\*(?s:.*?)(?:\*/|\Z)""")
_DECLARATION = re.compile(
    r"\b(?:api|implementation|compile|compileOnly|providedCompile|\w+(?:Api|Implementation|Compile|CompileOnly))\b"
    r"[ \t]*(?:\(\s*)?((?:,\s*|[^;\n])+)"
)
_STRING = re.compile(r"""["']([^"':\s]+):([^"':\s]+)(?::([^"':@\s]*))?(?:@\w+)?["']""")
_NAMED = re.compile(r"""\b(group|name|version)\s*[:=]\s*(?:["']([^"'\n]*)["']|([\w.]+))""")
_ALIAS = re.compile(r"libs\.([\w.]+)")
_ASSIGNMENT = re.compile(r"""\b(\w+)[ \t]*=[ \t]*["']([\w.-]+)["']""")
_PROPERTY = re.compile(r"(?m)^[ \t]*(\w+)[ \t]*=[ \t]*([\w.-]+)")
_VARIABLE = re.compile(r"\$\{(?:\w+\.)*(\w+)\}|\$(?:(?:rootProject|project|ext)\.)*(\w+)")
_SPRING_BOOT = re.compile(r"""["']org\.springframework\.boot["']\)?\s+version[\s(]+["']([^"'\n]+)""")


def read_script(path: Path, folders: Sequence[Path]) -> list[Dependency]:
    """`folders` are the script's own and those above it, which may hold its variables and its catalog."""
    variables: dict[str, str] = {}
    catalog: dict[str, list[Dependency]] = {}
    for folder in reversed(folders):
        variables.update(_PROPERTY.findall(build_file_text(folder / PROPERTIES)))
        for name in SCRIPTS:
            variables.update(_ASSIGNMENT.findall(_code(folder / name)))
        catalog |= _catalog(folder / CATALOG)
    code = _VARIABLE.sub(lambda match: variables.get(match[1] or match[2], match[0]), _code(path))
    found = [each for text in _DECLARATION.findall(code) for each in _declared(text, variables, catalog)]
    found += [dependency("org.springframework.boot", "spring-boot", v) for v in _SPRING_BOOT.findall(code)]
    return list(dict.fromkeys(filter(None, found)))


def _code(path: Path) -> str:
    return _COMMENT.sub(lambda match: match[1] or " ", build_file_text(path))


def _declared(
    text: str, variables: dict[str, str], catalog: dict[str, list[Dependency]]
) -> Iterator[Dependency | None]:
    if alias := _ALIAS.match(text):
        yield from catalog.get(alias[1], ())
    elif strings := _STRING.findall(text):
        yield from (dependency(*parts) for parts in strings)
    else:
        named = {key: value or variables.get(variable, "") for key, value, variable in _NAMED.findall(text)}
        yield dependency(*(named.get(key, "") for key in ("group", "name", "version")))


def _catalog(path: Path) -> dict[str, list[Dependency]]:
    """What each name after `libs.` stands for."""
    try:
        tables = tomllib.loads(build_file_text(path))
        found = {
            _accessor(alias): list(filter(None, [_entry(entry, tables.get("versions", {}))]))
            for alias, entry in tables.get("libraries", {}).items()
        }
        for alias, members in tables.get("bundles", {}).items():
            bundle = [each for member in members for each in found.get(_accessor(member), ())]
            found[f"bundles.{_accessor(alias)}"] = bundle
    except (AttributeError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a valid version catalog") from error
    return found


def _accessor(alias: str) -> str:
    return re.sub("[-_]", ".", alias)


def _entry(entry: str | dict[str, Any], versions: dict[str, Any]) -> Dependency | None:
    if isinstance(entry, str):
        return dependency(*[*entry.split(":"), "", ""][:3])
    group, _, artifact = entry.get("module", "").partition(":")
    version = entry.get("version")
    if isinstance(version, dict):
        version = versions.get(version.get("ref", ""))
    version = version if isinstance(version, str) else ""
    return dependency(entry.get("group", group), entry.get("name", artifact), version)
