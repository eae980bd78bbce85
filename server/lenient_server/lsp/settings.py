"""The `lenientJava` settings section."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from lenient_core.models.devices import Device
from lenient_core.text.limits import RELEASES

SECTION = "lenientJava"


@dataclass(frozen=True)
class Settings:
    """Each field is the setting of the same name in camel case."""

    mode: Literal["auto", "file", "snippet"] = "auto"
    markdown: bool = False
    show_errors: bool = True
    compile_errors: bool = True
    closed_files: bool = True
    # None leaves it to the build file.
    release: int | None = None
    disabled_codes: tuple[str, ...] = ()
    models: str = ""
    device: Device = "auto"
    inlay_hints: bool = False
    jars: tuple[str, ...] = ()
    class_path: str = ""
    enterprise_namespace: Literal["auto", "javax", "jakarta"] = "auto"
    # The workspace's, which are no setting.
    folders: tuple[str, ...] = ()


def section_of(given: object) -> Mapping[str, Any]:
    """Clients send the section either bare or under its name."""
    section = given.get(SECTION, given) if isinstance(given, dict) else None
    return section if isinstance(section, dict) else {}


def read(section: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """The settings, and a complaint for each bad value, which then keeps its default."""
    values, complaints = {}, []
    for field in (one for one in fields(Settings) if one.name != "folders"):
        first, *rest = field.name.split("_")
        key = first + "".join(word.title() for word in rest)
        value = section.get(key)
        # Lua cannot tell an empty list from an empty object.
        if value is None or value == {}:
            continue
        if isinstance(field.default, tuple):
            valid = isinstance(value, list) and all(isinstance(item, str) for item in value)
            expected = "a list of strings"
        elif field.name == "release":
            valid, expected = (
                type(value) is int and value in RELEASES,
                f"a number from {RELEASES[0]} to {RELEASES[-1]}",
            )
        elif choices := get_args(field.type):
            valid, expected = value in choices, "one of " + ", ".join(choices)
        else:
            valid = type(value) is field.type
            expected = "true or false" if field.type is bool else "a string"
        if valid:
            values[field.name] = tuple(value) if isinstance(value, list) else value
        else:
            complaints.append(f"The setting {SECTION}.{key} must be {expected}, so its default is used.")
    return Settings(**values), complaints  # type: ignore[arg-type]
