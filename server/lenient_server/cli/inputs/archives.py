"""Reads a file on disk, or one in a zip archive. Nothing is ever unpacked to disk."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lenient_server.cli.console import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

# A path on disk, then a member's name for each archive on the way in.
Location = tuple[str, ...]

MAX_DEPTH = 3
MAX_INNER_BYTES = 100_000_000
# For one archive on disk with those inside it: the size of what is read from it, and its entries of any kind.
MAX_TOTAL_BYTES = 1_000_000_000
MAX_ENTRIES = 200_000
_ENCRYPTED = 1


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def read(location: Location, limit: int) -> bytes:
    if len(location) == 1:
        with open(location[0], "rb") as file:  # noqa: PTH123 (pathlib takes "" for ".")
            return within(limit, file.read(limit + 1))
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    archive = opened(location[:-1])
    with _damage_reported():
        info = archive.getinfo(location[-1])
        if info.flag_bits & _ENCRYPTED:
            raise InputError("needs a password")
        # The other methods unpack all that they are given, however large that turns out.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError("packed by an unusual method; unpack it first")
        with archive.open(info) as member:
            return within(limit, member.read(limit + 1))


def within(limit: int, data: bytes) -> bytes:
    if len(data) > limit:
        raise InputError(f"larger than the limit of {limit // 1_000_000} MB")
    return data


def opened(location: Location) -> ZipFile:
    if len(location) > MAX_DEPTH:
        raise InputError(f"an archive past the limit of {MAX_DEPTH} inside one another")
    status = Path(location[0]).stat()
    # A forked worker must not share its parent's place in the file.
    return _opened(location, (os.getpid(), status.st_ino, status.st_mtime_ns))


@lru_cache(maxsize=MAX_DEPTH)
def _opened(location: Location, _state: object) -> ZipFile:
    from zipfile import ZipFile

    file = location[0] if len(location) == 1 else io.BytesIO(read(location, MAX_INNER_BYTES))
    with _damage_reported():
        return ZipFile(file)


@contextmanager
def _damage_reported() -> Iterator[None]:
    import zlib
    from zipfile import BadZipFile

    try:
        yield
    except (BadZipFile, EOFError, KeyError, NotImplementedError, ValueError, zlib.error) as error:
        raise InputError("a damaged zip archive") from error
