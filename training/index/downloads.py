"""Packages from registries, each fetched once."""

import subprocess
from pathlib import Path


def downloaded(folder: Path, command: list[str]) -> Path:
    """The one file that `command` leaves in the folder where it runs."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return next(folder.iterdir())
