"""Lays out what a student sent as it was on their machine, with the latest upload of each file."""

import errno
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lenient_server.cli.console import InputError, reason
from lenient_server.cli.course.drafts import JavaDraft
from lenient_server.cli.course.export import Sent
from lenient_server.cli.course.names import safe_name
from lenient_server.cli.inputs import archives, sources
from lenient_server.cli.inputs.archives import Location
from lenient_server.cli.inputs.discovery import Input, unread_because
from lenient_server.cli.inputs.listing import java_name
from lenient_server.uploads import declared_classes

_MOST_BYTES, _MOST_FILES = 200_000_000, 5000


class Omission(NamedTuple):
    """Why a file was left out. It `is_grave` if the file may have held code."""

    file: str
    cause: str
    is_grave: bool = True

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}" if self.file else self.cause


class Unpacked(NamedTuple):
    drafts: list[JavaDraft]
    others: dict[PurePosixPath, Location]
    problems: list[Omission]


def unpack(files: Sequence[Sent], encoding: str | None) -> Unpacked:
    """Reads the Java files, and gives the others their places."""
    found = Unpacked([], {}, [])
    latest: dict[tuple[str, ...], Sent] = {}
    drafts: dict[PurePosixPath, tuple[JavaDraft, Sent]] = {}
    failed: dict[PurePosixPath, Omission] = {}
    for path, sent in sorted(_placed(files), key=lambda pair: pair[1].version):
        # A later upload makes up for one that could not be read, but an earlier one does not.
        failed.pop(path, None)
        drafts.pop(path, None)
        try:
            if sent.failure:
                raise InputError(sent.failure)
            # A link could bring in a classmate's work, or any file of the teacher's.
            if Path(sent.location[0]).is_symlink():
                cause = "left out, since it is a link"
                failed[path] = Omission(str(path), cause, is_grave=path.suffix == ".java")
            elif path.suffix == ".java":
                source = sources.read(Input(str(path), "", sent.location, str(path)), encoding)
                draft = JavaDraft(path, source, source.text)
                if source.text.strip():
                    drafts[path], latest[draft.key] = (draft, sent), sent
                else:
                    failed[path] = Omission(str(path), "the file is empty", is_grave=False)
            else:
                found.others[path] = sent.location
        except (InputError, OSError) as error:
            failed[path] = Omission(str(path), reason(error))
    found.drafts.extend(one for one, sent in drafts.values() if sent.version == latest[one.key].version)
    found.drafts.sort(key=lambda draft: draft.path)
    # A stale class could be run in place of the repaired source. One that has no source is a library.
    declared = {name for one in found.drafts for name in (one.path.stem, *declared_classes(one.text))}
    for path in [one for one in found.others if one.suffix == ".class"]:
        if path.stem.partition("$")[0] in declared:
            del found.others[path]
    found.problems.extend(failed.values())
    unread = ((path, unread_because(path.name)) for path in found.others)
    found.problems.extend(Omission(str(path), why, is_grave=not drafts) for path, why in unread if why)
    return found


def _placed(files: Sequence[Sent]) -> Iterator[tuple[PurePosixPath, Sent]]:
    """An archive with Java in it is unpacked where it lies, and any other is a file like the rest."""
    with_java = {
        one.location[:depth]
        for one in files
        if _is_java(one) or one.failure or unread_because(one.parts[-1])
        for depth in range(1, len(one.location))
    }
    listed = {one.location for one in files}
    kept = [
        one
        for one in files
        if one.location not in with_java
        and (one.location[:-1] in with_java or one.location[:-1] not in listed)
    ]
    if len(kept) > _MOST_FILES:
        raise InputError(f"the submission has more than the limit of {_MOST_FILES:,} files")
    plain = [[part for part in one.parts[:-1] if not archives.is_archive(part)] for one in kept]
    java = [(tuple(folder), one.parts[-1]) for folder, one in zip(plain, kept, strict=True) if _is_java(one)]
    # Two archives of different names with the same files are two programs.
    names = {one.parts for one in kept if _is_java(one) and not one.version[1:]}
    are_apart = len(set(java)) < len(names)
    for folder, one in zip(plain, kept, strict=True):
        steps = [re.sub(r"(?i)\.zip$", "", part) for part in one.parts[:-1]] if are_apart else folder
        yield PurePosixPath(*map(safe_name, (*steps, java_name(one.parts[-1]) or one.parts[-1]))), one


def _is_java(sent: Sent) -> bool:
    return (java_name(sent.parts[-1]) or "").endswith(".java")


def without_wrapper(found: Unpacked) -> Unpacked:
    """Drops the folders that hold everything, as when a student zips the folder and not its files."""
    if not found.drafts:
        return found
    folders = [*(one.root.parts for one in found.drafts), *(path.parent.parts for path in found.others)]
    shared = list(os.path.commonprefix(folders))
    wrapper = PurePosixPath(*shared[: [*shared, "src"].index("src")])
    for draft in found.drafts:
        draft.path = draft.path.relative_to(wrapper)
    return found._replace(others={path.relative_to(wrapper): one for path, one in found.others.items()})


def copy_others(found: Unpacked, folder: Path) -> None:
    room = _MOST_BYTES
    for path, location in found.others.items():
        try:
            if (size := _size(location)) > room:
                raise InputError(f"left out, past the limit of {_MOST_BYTES // 1_000_000} MB for a student")
            room -= size
            write_new(folder / path, archives.read(location, size))
        except (InputError, OSError) as error:
            if is_of_the_disk(error):
                raise
            found.problems.append(Omission(str(path), reason(error), is_grave=False))


def _size(location: Location) -> int:
    if len(location) == 1:
        return Path(location[0]).stat().st_size
    return archives.opened(location[:-1]).getinfo(location[-1]).file_size


def is_of_the_disk(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


def write_new(path: Path, data: bytes) -> None:
    """Never over another file, whose name may differ only in case."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
