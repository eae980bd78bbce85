"""Reads a file as text, and writes it back with no other byte changed."""

import codecs
import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lenient_core.syntax.incremental import MAX_CHARACTERS
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs.discovery import STDIN

MAX_BYTES = MAX_CHARACTERS
_BOM = "\ufeff"
# Unicode and the Windows code pages. With every encoding allowed, a short file is often taken for a rare one.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp932", "cp949", "cp950", "gb18030"),
    *(f"cp{number}" for number in range(1250, 1259)),
]

# The bell, colour escapes, and the Ctrl-Z that ends a DOS file. A few of them make a short file look binary.
_CONTROLS_IN_TEXT = bytes.maketrans(b"\a\x1b\x1a", b"   ")


class Source(NamedTuple):
    """`text` has no byte-order mark, and its line ends are as they were saved."""

    path: str
    text: str
    data: bytes
    encoding: str
    is_guessed: bool = False

    @property
    def name(self) -> str | None:
        return None if self.path == STDIN else Path(self.path).name


def read(path: str, encoding: str | None) -> Source:
    with open(sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 1_000_000} MB")
    used = encoding or _detect(data)
    try:
        text = data.decode(used).removeprefix(_BOM)
    except UnicodeError:
        raise InputError(f"not valid {used} text; name its encoding with --encoding") from None
    return Source(path, text, data, used, is_guessed=not encoding and not used.startswith(("ascii", "utf")))


def _detect(data: bytes) -> str:
    import chardet

    plain = data.translate(_CONTROLS_IN_TEXT)
    found = chardet.detect(plain, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise InputError("a binary file, not text")
    return found["encoding"]


def encode(source: Source, text: str) -> bytes:
    """`text` in the encoding, byte order and byte-order mark that give back the source's own bytes."""
    family = codecs.lookup(source.encoding).name.removesuffix("-sig")
    orders = ("-le", "-be") if family in ("utf-16", "utf-32") else ("",)
    for order in orders:
        for mark in ("", _BOM):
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
