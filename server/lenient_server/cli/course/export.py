"""Sorts an export's files by the student who sent them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lenient_server.cli.console import InputError
from lenient_server.cli.course.names import unused_name
from lenient_server.cli.inputs import archives, listing, submissions
from lenient_server.cli.inputs.archives import Location
from lenient_server.cli.inputs.discovery import PROJECT_MARKS
from lenient_server.cli.inputs.listing import Entry, java_name
from lenient_server.uploads import Upload, sender_named, upload_named

# A file manager leaves these in any folder that it shows.
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


class Sent(NamedTuple):
    """One file. `parts` are its real path, in which an archive counts as a folder.

    Of two with one name, the one with the greater `version` was sent later.
    """

    parts: tuple[str, ...]
    location: Location
    version: tuple[tuple[int, ...], ...] = ()
    failure: str = ""


class Student(NamedTuple):
    """`id` is the site's. `folder` names the student's folder and page, and nobody else's."""

    id: str
    name: str
    folder: str
    files: list[Sent]


class Export(NamedTuple):
    """`loose` are the files that carry nobody's name."""

    students: list[Student]
    loose: list[Sent]


class _Submitter(NamedTuple):
    """`key` tells students apart. One who `has_prefix` has the assignment's title before the `id`."""

    key: str
    id: str
    name: str
    folder: str
    has_prefix: str = ""


def files_in(path: Path) -> list[Sent]:
    """Those of a folder or an archive that is one person's."""
    entries = _entries(path)
    uploads = submissions.uploads(one for one in entries if not one.is_folder)
    return [_sent(one, {key: copy for key, copy in uploads.items() if not copy.author}) for one in entries]


def read_export(path: Path, *, is_single: bool) -> Export:
    if is_single:
        name = _stem(path.resolve().name)
        return Export([Student(name, name, unused_name(name, set()), _files(files_in(path)))], [])
    entries = _unwrapped(_entries(path), is_archive=not path.is_dir())
    uploads = submissions.uploads(one for one in entries if not one.is_folder or len(one.parts) == 1)
    # Below a student's own folder, a name that looks like a site's is only a name.
    uploads = {key: one for key, one in uploads.items() if len(key) == 1 or not one.author}
    folders = {one.parts[0] for one in entries if _is_in_folder(one)}
    clones = {one.parts[0] for one in entries if len(one.parts) == 1 and _is_clone(one)}
    owners: dict[str, _Submitter] = {}
    files: defaultdict[str, list[Sent]] = defaultdict(list)
    loose = []
    for entry in entries:
        top, sent = entry.parts[0], _sent(entry, uploads)
        owner = _owner(top, uploads.get((top,)), is_folder=top in folders, is_clone=top in clones)
        if owner is None:
            loose += [] if top.startswith(".") else _files([sent])
            continue
        owners.setdefault(owner.key, owner)
        sender, upload = sender_named(top), uploads.get((top,))
        # A folder that stands for the student is no part of a path, and a site's receipt is no upload.
        is_own_file = upload and upload.author and (top not in folders or archives.is_archive(top))
        parts = sent.parts if is_own_file else sent.parts[1:] or sent.parts[: bool(sent.failure)]
        version = (sender.time if sender else (), *sent.version)
        files[owner.key] += _files([sent._replace(parts=parts, version=version)])
    if not owners or (_is_one_program(entries) and any(top in PROJECT_MARKS for top in folders)):
        raise InputError(
            f"{path} has no folder, archive or upload for each student; if it is one student's, add --single"
        )
    taken: set[str] = set()
    ordered = sorted(_without_prefixes(list(owners.values())), key=lambda one: (one.name.casefold(), one.key))
    students = [Student(one.id, one.name, unused_name(one.folder, taken), files[one.key]) for one in ordered]
    return Export(students, loose)


def _entries(path: Path) -> list[Entry]:
    if path.is_dir():
        entries = list(listing.in_folder(path.resolve()))
    elif archives.is_archive(path.name) or not path.exists():
        entries = list(listing.in_archive(str(path.resolve())))
    else:
        raise InputError(f"{path} is neither a folder nor a zip archive")
    if entries[0].failure:
        raise InputError(f"{path}: {entries[0].failure}")
    return [one for one in entries[1:] if one.parts[-1] not in LITTER]


def _is_in_folder(entry: Entry) -> bool:
    """Or is one. An archive counts, though it may be damaged."""
    return len(entry.parts) > 1 or entry.is_folder or archives.is_archive(entry.parts[0])


def _sent(entry: Entry, uploads: dict[tuple[str, ...], Upload]) -> Sent:
    """A folder gets no `location`, unless it is an archive."""
    steps = [
        uploads.get(entry.parts[:depth]) or Upload("", name) for depth, name in enumerate(entry.parts, 1)
    ]
    is_plain_folder = entry.is_folder and not archives.is_archive(entry.parts[-1]) and not entry.failure
    return Sent(
        tuple(step.name for step in steps),
        () if is_plain_folder else entry.location,
        tuple(step.version for step in steps if step.version),
        entry.failure,
    )


def _files(found: Sequence[Sent]) -> list[Sent]:
    return [one for one in found if one.parts and one.location]


def _stem(name: str) -> str:
    return name[: -len(".zip")] if archives.is_archive(name) else name


def _is_clone(entry: Entry) -> bool:
    return entry.is_folder and Path(entry.location[0], ".git").exists()


def _owner(top: str, upload: Upload | None, *, is_folder: bool, is_clone: bool) -> _Submitter | None:
    # A Java file that is named after its class is no upload, whatever its name looks like.
    if (sender := sender_named(top)) and (upload or not java_name(top)):
        if sender.name:
            return _Submitter(f"site {sender.id}", sender.id, sender.name, f"{sender.name}_{sender.id}")
        is_titled = "_attempt_" in top
        name = sender.id if is_titled else f"anon_{sender.id}"
        return _Submitter(f"site {sender.id}", sender.id, name, name, "_" * is_titled)
    if upload and upload.author:
        return _Submitter(f"upload {upload.author}", upload.author, upload.author, upload.author)
    if not is_folder or top.startswith("."):
        return None
    # GitHub Classroom names a repository `ASSIGNMENT-LOGIN`.
    return _Submitter(f"folder {top}", _stem(top), _stem(top), _stem(top), "-" * is_clone)


def _without_prefixes(owners: list[_Submitter]) -> Iterator[_Submitter]:
    titles = {
        mark: os.path.commonprefix([one.id for one in owners if one.has_prefix == mark]).rpartition(mark)[0]
        for mark in "_-"
    }
    for one in owners:
        title = titles.get(one.has_prefix)
        own = one.id.removeprefix(f"{title}{one.has_prefix}") if title else one.id
        yield one._replace(id=own, name=own, folder=own) if one.has_prefix == "_" else one._replace(id=own)


def _unwrapped(entries: list[Entry], *, is_archive: bool) -> list[Entry]:
    """Goes into a lone folder or archive that holds the class. A class of one student looks much the same."""
    inner = entries
    while len(tops := {one.parts[0] for one in inner if _is_in_folder(one) and one.parts[0][0] != "."}) == 1:
        top = tops.pop()
        if sender_named(top) or any(len(one.parts) == 1 and _is_submitted(one) for one in inner):
            break
        inner = [one._replace(parts=one.parts[1:]) for one in inner if one.parts[0] == top and one.parts[1:]]
        if not _is_one_program(inner) or (is_archive and not _has_own_files(inner)):
            return _unwrapped(inner, is_archive=False)
    return entries


def _is_submitted(entry: Entry) -> bool:
    return bool(sender_named(entry.parts[0]) or (java_name(entry.parts[0]) and upload_named(entry.parts[0])))


def _has_own_files(entries: Sequence[Entry]) -> bool:
    return any(one.parts[0] in PROJECT_MARKS or java_name(one.parts[0]) for one in entries)


def _is_one_program(entries: Sequence[Entry]) -> bool:
    """A class shows in a site's names, or in files of one name in several folders."""
    if any(sender_named(top) for top in {one.parts[0] for one in entries}):
        return False
    if any(one.parts[0] in PROJECT_MARKS for one in entries):
        return True
    places = {(one.parts[0], name) for one in entries if (name := java_name(one.parts[-1]))}
    return max(Counter(name for _, name in places).values(), default=0) < 2
