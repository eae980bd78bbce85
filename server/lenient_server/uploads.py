"""The names that course sites give to students' files, which say whose each is."""

import re
from typing import NamedTuple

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
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")


class Upload(NamedTuple):
    """`name` is the one that the author gave the file."""

    author: str
    name: str


def upload_named(name: str) -> Upload | None:
    match = next(filter(None, (site.fullmatch(name) for site in _SITES)), None)
    return Upload(match["author"].replace("_LATE_", "_"), match["name"]) if match else None


def declared_classes(text: str) -> list[str]:
    """A file that is named after one of these is no upload, whatever its name looks like."""
    return _DECLARED.findall(text)
