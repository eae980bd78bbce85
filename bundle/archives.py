"""Archives that say nothing of who made them, or when."""

import gzip
import tarfile
import time
import zipfile
from pathlib import Path

# The time of every file: 2020-01-01.
EPOCH = 1_577_836_800


def _files(folder: Path, pattern: str) -> list[tuple[str, Path]]:
    return sorted(
        (path.relative_to(folder).as_posix(), path) for path in folder.rglob(pattern) if path.is_file()
    )


def write_zip(archive: Path, folder: Path, pattern: str = "*", method: int = zipfile.ZIP_DEFLATED) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, path in _files(folder, pattern):
            entry = zipfile.ZipInfo(name, time.gmtime(EPOCH)[:6])
            entry.external_attr = 0o100644 << 16
            packed.writestr(entry, path.read_bytes(), method)


def write_tar(archive: Path, folder: Path) -> None:
    with (
        gzip.GzipFile(archive, "wb", compresslevel=6, mtime=EPOCH) as stream,
        tarfile.open(fileobj=stream, mode="w") as packed,
    ):
        for name, path in _files(folder, "*"):
            entry, status = tarfile.TarInfo(name), path.stat()
            entry.size, entry.mtime, entry.mode = (
                status.st_size,
                EPOCH,
                0o755 if status.st_mode & 0o100 else 0o644,
            )
            with path.open("rb") as content:
                packed.addfile(entry, content)
