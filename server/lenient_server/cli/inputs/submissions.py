"""Tells whose a file is where a course site has put many students' files in one folder."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs import archives
from lenient_server.cli.inputs.listing import Entry, java_name

_SITES = [
    # Moodle: Ann Lee_1029_assignsubmission_file_Grades.java
    re.compile(r"(?P<author>.+_\d+)_assignsubmission_file_(?P<name>.+)"),
    # Blackboard: Lab 1_alee_attempt_2025-09-30-23-59-01_Grades.java
    re.compile(r"(?P<author>.+_attempt_[\d-]+)_(?P<name>.+)"),
    # Brightspace: 1029-88029 - Ann Lee - Sep 30, 2025 1159 PM - Grades.java
    re.compile(r"(?P<author>\d+-\d+ - .+?) - .+? - (?P<name>.+)"),
    # Canvas: leeann_1029_88029_Grades.java, or leeann_LATE_1029_88029_Grades.java
    re.compile(r"(?P<author>.+?_\d{3,})_\d{3,}_(?P<name>.+)"),
]
_SEPARATORS = "_- "
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")


class Upload(NamedTuple):
    """`name` is the one that the author gave the file."""

    author: str
    name: str


def uploads(files: Iterable[Entry]) -> dict[tuple[str, ...], Upload]:
    """By their `parts`, the files whose names were changed to say who sent them."""
    found: dict[tuple[str, ...], Upload] = {}
    # In no site's pattern, such as `ann_Grades.java`. These count where two of a folder hide the same name.
    others: dict[tuple[str, ...], dict[tuple[str, ...], Upload]] = defaultdict(dict)
    for entry in files:
        name = java_name(entry.parts[-1]) or entry.parts[-1]
        if not any(separator in name for separator in _SEPARATORS):
            continue
        stem = name.removesuffix(".java")
        classes = _classes(entry) if stem != name else []
        if stem in classes:
            continue
        if match := next(filter(None, (site.fullmatch(name) for site in _SITES)), None):
            found[entry.parts] = Upload(match["author"].replace("_LATE_", "_"), match["name"])
        elif upload := next(_around_a_class(stem, classes), None):
            others[entry.parts[:-1]][entry.parts] = upload
    for folder in others.values():
        if len({upload.name for upload in folder.values()}) < len(folder):
            found |= folder
    return found


def _classes(entry: Entry) -> list[str]:
    try:
        return _DECLARED.findall(archives.read(entry.location, MAX_CHARACTERS).decode(errors="replace"))
    except (InputError, OSError):
        return []  # It is reported when its turn comes to be read.


def _around_a_class(stem: str, classes: list[str]) -> Iterator[Upload]:
    for name in classes:
        for separator in _SEPARATORS:
            for author in (stem.removesuffix(separator + name), stem.removeprefix(name + separator)):
                if author != stem and author.strip(_SEPARATORS + "."):
                    yield Upload(author.strip(_SEPARATORS), f"{name}.java")
