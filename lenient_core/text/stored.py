"""Stored JSON that names its format."""

import json
from pathlib import Path
from typing import Any


def read_stored(path: Path, format_: int) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(path.read_bytes())
    if stored["format"] != format_:
        raise ValueError(f"{path} has format {stored['format']}; this version reads {format_}")
    return stored
