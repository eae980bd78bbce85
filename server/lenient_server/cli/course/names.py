"""Turns students' names, and those of their files, into names that any file system takes."""

import re
import unicodedata
from pathlib import PurePosixPath

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|[. ]$')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 120


def safe_name(name: str) -> str:
    """Never empty, `.` or `..`, and never more than one step of a path."""
    name = "".join(one if one.isprintable() else "_" for one in unicodedata.normalize("NFC", name))
    if len(name.encode()) > _MOST_BYTES:
        name = name.encode()[: _MOST_BYTES - 20].decode(errors="ignore") + PurePosixPath(name).suffix[:5]
    name = _FORBIDDEN.sub("_", name) or "_"
    return f"_{name}" if _DEVICE.match(name) else name


def unused_name(name: str, taken: set[str]) -> str:
    """A name for a student's folder, which is added to `taken`. Windows and macOS ignore case."""
    # A shell would hide the one, and a command would take the other for an option.
    found = name = re.sub(r"^[.-]", "_", safe_name(name))
    number = 1
    while found.casefold() in taken:
        number += 1
        found = f"{name}-{number}"
    taken.add(found.casefold())
    return found
