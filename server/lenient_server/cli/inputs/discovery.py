"""Turns the paths on the command line into the list of inputs, and names what holds no Java."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lenient_server.cli.inputs import archives, listing, submissions
from lenient_server.cli.inputs.archives import Location
from lenient_server.cli.inputs.listing import Entry, java_name

STDIN = "-"
# A folder with one of these is a project, and it is no news that its other files are not Java.
PROJECT_MARKS = {"src", "pom.xml", "build.xml", "build.gradle", "build.gradle.kts", "settings.gradle"}
_OTHER_ARCHIVE = re.compile(r".*\.(?:7z|rar|tar|tgz|tar\.\w+)", re.IGNORECASE)
DATA_SET = re.compile(r".*\.(?:(?:jsonl|ndjson)(?:\.gz)?|parquet)", re.IGNORECASE)
_CONVERTED = re.compile(r".*\.java\.(?:docx?|odt|pages|pdf|rtf|html?|png|jpe?g)", re.IGNORECASE)


class Input(NamedTuple):
    """A file to read or, with a `failure` or a reason that it is `skipped`, only to name.

    `folder` is what `--statistics` counts it under. `file` is where its author had it: with its own name, and
    in a folder of that author's alone. `neighbours` are the same author's files that are not on disk at
    such a place.
    """

    path: str
    folder: str
    location: Location
    file: str
    neighbours: Mapping[str, Location] = {}
    failure: str = ""
    skipped: str = ""


def find(paths: Sequence[str], stdin_name: str | None = None) -> list[Input]:
    """A folder or archive gives its Java files. Any other path is taken as it is.

    Standard input is read as if it were the file `stdin_name`, which need not exist.
    """
    inputs: list[Input] = []
    folders: dict[Path, dict[str, Input]] = {}
    for path in paths:
        # pathlib raises on some names.
        if path != STDIN and os.path.isdir(path):  # noqa: PTH112
            inputs += _Tree(path, list(listing.in_folder(Path(path).resolve()))).inputs()
        elif path == STDIN and stdin_name:
            inputs.append(_file(stdin_name, folders)._replace(location=(STDIN,)))
        elif DATA_SET.fullmatch(path):
            advice = "a data set, not Java source; `lenient-java batch` reads its rows"
            inputs.append(Input(path, str(Path(path).parent), (path,), path, failure=advice))
        elif archives.is_archive(path):
            inputs += _Tree(path, list(listing.in_archive(path))).inputs()
        else:
            inputs.append(_file(path, folders))
    return inputs


def unread_because(name: str) -> str:
    """For a file that may hold Java in a form that is not read."""
    if _OTHER_ARCHIVE.fullmatch(name):
        return "skipped, since only zip archives are read"
    if _CONVERTED.fullmatch(name):
        return "skipped, since it was saved as a document and not as plain text"
    return ""


def _file(path: str, folders: dict[Path, dict[str, Input]]) -> Input:
    """`folders` remembers those that have been listed."""
    parent, name = Path(path).parent, Path(path).name
    if java_name(name) and parent not in folders:
        folders[parent] = _files_in(parent)
    plain = Input(path, str(parent), (path,), str(parent / (java_name(name) or name)))
    return folders.get(parent, {}).get(name, plain)._replace(path=path, location=(path,))


def _files_in(folder: Path) -> dict[str, Input]:
    """Only the files beside one that is named can tell whether it is one student's among many."""
    entries = []
    with suppress(OSError, ValueError):
        files = (path for path in folder.iterdir() if java_name(path.name) and path.is_file())
        entries = [Entry((path.name,), (str(path),)) for path in files]
    return {Path(each.path).name: each for each in _Tree(str(folder), entries).inputs() if not each.skipped}


class _Tree:
    """The entries below one path."""

    def __init__(self, path: str, entries: list[Entry]) -> None:
        self._path, self._entries = path, entries
        files = [e for e in entries if e.parts and (not e.is_folder or archives.is_archive(e.parts[-1]))]
        self._uploads = submissions.uploads(files)
        self._sources = {e.parts: e for e in files if not e.is_folder and java_name(e.parts[-1])}
        # An archive often holds just one folder, and the students are below that.
        tops = {entry.parts[0] for entry in entries if entry.parts}
        is_wrapped = archives.is_archive(path) and len(tops) == 1 and any(len(e.parts) > 1 for e in files)
        self._level = 2 if is_wrapped else 1

    def inputs(self) -> Iterator[Input]:
        neighbours = self._neighbours()
        skipped = self._skipped()
        for entry in self._entries:
            if entry.failure:
                yield self._input(entry)._replace(failure=entry.failure)
            elif entry.parts in self._sources and not entry.is_folder:
                each = self._input(entry)
                yield each._replace(neighbours=neighbours.get(each.folder, {}))
            else:
                for parts in (entry.parts[: self._level], entry.parts):
                    if why := skipped.pop(parts, ""):
                        named = entry._replace(parts=parts, is_folder=entry.is_folder or parts != entry.parts)
                        yield self._input(named)._replace(skipped=why)

    def _input(self, entry: Entry) -> Input:
        parts = entry.parts
        is_container = entry.is_folder or not parts or archives.is_archive(parts[-1])
        folder = (parts if is_container else parts[:-1])[: self._level]
        own: list[str] = []
        for depth, name in enumerate(parts, 1):
            upload = self._uploads.get(parts[:depth])
            if upload and upload.author:
                folder = (*parts[: depth - 1], upload.author)
                own.append(upload.author)
            own.append(upload.name if upload else name)
        if own:
            own[-1] = java_name(own[-1]) or own[-1]
        shown, row, file = (str(Path(self._path, *names)) for names in (parts, folder, own))
        return Input(shown, row, entry.location, file)

    def _neighbours(self) -> dict[str, dict[str, Location]]:
        found: dict[str, dict[str, Location]] = defaultdict(dict)
        # Among uploads, a file that is nobody's is the teacher's, and every student may use it.
        owned = {parts for parts, upload in self._uploads.items() if upload.author}
        shared: dict[tuple[str, ...], dict[str, Location]] = {parts[:-1]: {} for parts in owned}
        # A later version of a file takes the place of an earlier one.
        in_order = sorted(self._sources.items(), key=lambda source: self._version(source[0]))
        for parts, entry in in_order:
            if parts not in owned and parts[:-1] in shared:
                shared[parts[:-1]][Path(self._input(entry).file).name] = entry.location
        for parts, entry in in_order:
            if parts in self._uploads or len(entry.location) > 1 or java_name(parts[-1]) != parts[-1]:
                each = self._input(entry)
                found[each.folder][each.file] = entry.location
                for name, location in shared[parts[:-1]].items() if parts in owned else ():
                    found[each.folder].setdefault(str(Path(each.folder, name)), location)
        return found

    def _version(self, parts: tuple[str, ...]) -> tuple[int, ...]:
        return self._uploads[parts].version if parts in self._uploads else ()

    def _skipped(self) -> dict[tuple[str, ...], str]:
        """What could be somebody's submission, and holds no Java, with the reason."""
        reported = [entry.parts for entry in self._entries if entry.failure or entry.parts in self._sources]
        in_use = {parts[:depth] for parts in reported for depth in range(len(parts) + 1)}
        tops = {entry.parts[self._level - 1] for entry in self._entries if len(entry.parts) >= self._level}
        is_project = not tops.isdisjoint(PROJECT_MARKS)
        found: dict[tuple[str, ...], str] = {} if in_use else {(): "no Java files here"}
        for entry in self._entries:
            parts, top = entry.parts, entry.parts[: self._level]
            if parts in in_use or any(name.startswith(".") for name in parts) or not parts:
                continue
            is_top = len(parts) >= self._level and in_use and top not in in_use and not is_project
            if why := unread_because(parts[-1]):
                found[parts] = why
            elif entry.is_folder and archives.is_archive(parts[-1]):
                found[parts] = "no Java files here"
            elif is_top and (entry.is_folder or parts != top):
                found[top] = "no Java files here"
            elif (is_top or parts in self._uploads) and not parts[-1].endswith((".class", ".ctxt")):
                is_link = len(entry.location) == 1 and Path(entry.location[0]).is_dir()
                found[parts] = (
                    f"skipped, since it is {'a link to a folder' if is_link else 'not a Java file'}"
                )
        return found
