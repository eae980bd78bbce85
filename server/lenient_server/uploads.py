"""The names that course sites and browsers give to students' files, which say whose each is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from time import strptime
from typing import NamedTuple

# Canvas numbers each file that it is sent, and adds `-1` to the name of one that it has had before.
_CANVAS_FILE = r"_(?P<number>\d{3,})_(?P<name>.+?)(?:-(?P<again>\d{1,3}))?(?P<suffix>\.java)?"
_SITES = [
    # Moodle: Ann Lee_1029_assignsubmission_file_Grades.java
    re.compile(r"(?P<author>.+_\d+)_assignsubmission_file_(?P<name>.+)"),
    # Blackboard: Lab 1_alee_attempt_2025-09-30-23-59-01_Grades.java
    re.compile(r"(?P<author>.+_attempt_[\d-]+)_(?P<name>.+)"),
    # Brightspace: 1029-88029 - Ann Lee - Sep 30, 2025 1159 PM - Grades.java
    re.compile(r"(?P<author>\d+-\d+ - .+?) - .+? - (?P<name>.+)"),
    # Canvas with anonymous grading: anon_aB3xZ_88029_Grades.java
    re.compile(r"(?:LATE_)?(?P<author>anon_[A-Za-z0-9]+)(?:_LATE)?" + _CANVAS_FILE),
    # Canvas: leeann_1029_88029_Grades.java, or leeann_LATE_1029_88029_Grades-1.java
    re.compile(r"(?P<author>.+?_\d{3,})" + _CANVAS_FILE),
]
# A browser's second download, and Moodle's second upload: Stats (1).java
_COPY = re.compile(r"(?<=\S) ?\((\d{1,3})\)(?=(?:-\d{1,3})?\.java$)")
# The start of all that one student sent: of a file's name, or a folder's whole name.
_SENDERS = [
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_.*)?"),
    re.compile(r"(?P<id>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5}).*"),
    re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}[^-]*?)(?: - .+)?"),
    re.compile(r"(?:LATE_)?anon_(?P<id>[A-Za-z0-9]+)(?:_LATE)?_(?:\d{3,}_.+|(?:text|link)\.html)"),
    re.compile(r"(?P<name>.+?)(?:_LATE)?_(?P<id>\d{3,})_(?:\d{3,}_.+|(?:text|link)\.html)"),
]
_TIMES = ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %b %Y %H%M")
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")


class Upload(NamedTuple):
    """`name` is the one that the author gave the file. A later version of it has a greater `version`.

    `author` is empty where the name says only that this is a copy.
    """

    author: str
    name: str
    version: tuple[int, ...] = ()


def upload_named(name: str) -> Upload | None:
    copy = _COPY.search(name)
    name, copies = _COPY.sub("", name), int(copy[1]) if copy else 0
    match = next(filter(None, (site.fullmatch(name) for site in _SITES)), None)
    if not match:
        return Upload("", name, (0, 0, copies)) if copy else None
    parts = match.groupdict("")
    version = (int(parts.get("number") or 0), int(parts.get("again") or 0), copies)
    return Upload(parts["author"].replace("_LATE_", "_"), parts["name"] + parts.get("suffix", ""), version)


class Sender(NamedTuple):
    """`id` is the site's. Blackboard gives no `name`, and puts the assignment's title before the `id`."""

    id: str
    name: str
    time: tuple[int, ...]


def sender_named(name: str) -> Sender | None:
    """Who sent a file or a folder of an export and, where the site says so, when."""
    match = next(filter(None, (site.fullmatch(name) for site in _SENDERS)), None)
    if not match:
        return None
    parts = match.groupdict("")
    for form in _TIMES if "time" in parts else ():
        with suppress(ValueError):
            return Sender(parts["id"], parts.get("name", ""), tuple(strptime(parts["time"], form)[:6]))
    return Sender(parts["id"], parts.get("name", ""), ())


def files_seen_by(author: str, names: Iterable[str]) -> dict[str, str]:
    """Among `names`, the latest of each file that is this author's or nobody's, by its own name."""
    uploads = sorted((upload_named(name) or Upload("", name), name) for name in names)
    return {upload.name: name for upload, name in uploads if upload.author in ("", author)}


def declared_classes(text: str) -> list[str]:
    """A file that is named after one of these is no upload, whatever its name looks like."""
    return _DECLARED.findall(text)
