"""Reads a file as text, and writes it back with no other byte changed."""

import codecs
import errno
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_core.text.decoding import BOM, NotTextError, decode
from lenient_core.text.lazy import LazyMapping
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs import archives
from lenient_server.cli.inputs.discovery import STDIN, Input

MAX_BYTES = MAX_CHARACTERS


class Source(NamedTuple):
    """`text` has no byte-order mark, and its line ends are as they were saved."""

    input: Input
    text: str
    data: bytes
    encoding: str
    is_guessed: bool = False

    @property
    def path(self) -> str:
        return self.input.path

    @property
    def is_piped(self) -> bool:
        return self.input.location == (STDIN,)

    @property
    def name(self) -> str | None:
        return None if self.path == STDIN else Path(self.input.file).name

    @property
    def file(self) -> Path | None:
        """Its place in its author's project, if it is a `.java` file. Nothing need be on disk there."""
        return Path(self.input.file).absolute() if self.input.file.endswith(".java") else None

    def neighbours(self, encoding: str | None = None) -> Mapping[Path, str]:
        """The texts of that project's files that are not on disk at their places."""
        places = self.input.neighbours.items()
        return LazyMapping({Path(file).absolute(): partial(_text_at, at, encoding) for file, at in places})

    @property
    def archive(self) -> str | None:
        """The name of the archive on disk that holds it."""
        return Path(self.input.location[0]).name if len(self.input.location) > 1 else None


def _text_at(location: archives.Location, encoding: str | None) -> str:
    """Empty where it cannot be read."""
    try:
        return decode(archives.read(location, MAX_BYTES), encoding).text
    except (InputError, NotTextError, OSError):
        return ""


def read(each: Input, encoding: str | None) -> Source:
    if each.location == (STDIN,):
        data = archives.within(MAX_BYTES, sys.stdin.buffer.read(MAX_BYTES + 1))
    else:
        data = archives.read(each.location, MAX_BYTES)
    try:
        text, used, is_guessed = decode(data, encoding)
    except NotTextError as error:
        raise InputError(str(error)) from None
    return Source(each, text, data, used, is_guessed)


def encode(source: Source, text: str) -> bytes:
    """`text` in the encoding, byte order and byte-order mark that give back the source's own bytes."""
    family = codecs.lookup(source.encoding).name.removesuffix("-sig")
    orders = ("-le", "-be") if family in ("utf-16", "utf-32") else ("",)
    for order in orders:
        for mark in ("", BOM):
            with suppress(UnicodeError):
                if (mark + source.text).encode(family + order) == source.data:
                    return (mark + text).encode(family + order)
    raise InputError(f"left as it is, since it cannot be written back exactly in {source.encoding}")


def write(source: Source, text: str) -> None:
    """Replaces the file in one step, so that a full disk or a kill leaves the old one whole."""
    import shutil
    import tempfile

    data = encode(source, text)
    target = Path(source.path).resolve()
    if not target.is_file():
        raise InputError("not a regular file; pipe it to `fix -` instead")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".lenient-java-", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if sys.platform != "win32":
            # Anyone may keep the group if they belong to it, but only root may keep another's ownership.
            for owner in ((-1, target.stat().st_gid), (target.stat().st_uid, -1)):
                with suppress(OSError):
                    os.chown(draft, *owner)
        shutil.copystat(target, draft)
        os.utime(draft)
        if target.read_bytes() != source.data:
            raise InputError("left as it is, since it changed while it was being fixed")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
