"""The folder for the result. It only ever holds a whole result, and nothing else in it is ever replaced."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lenient_server.cli.console import InputError
from lenient_server.cli.course.export import LITTER
from lenient_server.cli.interrupts import Interrupts

_MANIFEST, _FORMAT = ".lenient-java-course.json", 1


@contextmanager
def new_result(out: Path, inputs: Sequence[Path], interrupts: Interrupts) -> Iterator[Path]:
    """Gives an empty folder, whose files take the place of the earlier result if the block ends well."""
    folder = out.resolve()
    for one in inputs:
        if folder.is_relative_to(one.resolve()) or one.resolve().is_relative_to(folder):
            raise InputError(f"--out {out} and {one} must not lie inside one another")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out {out} is a file, not a folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Files can only be moved in one step within one file system.
    home = folder if os.path.ismount(folder) or not os.access(folder.parent, os.W_OK) else folder.parent
    home.mkdir(exist_ok=True)
    prefix = f".{folder.name[:40]}.lenient-java-unfinished."
    for killed in [one for one in home.iterdir() if one.name.startswith(prefix)]:
        _finish(killed, folder)
    _refuse_other_files(folder, out)
    stage = Path(tempfile.mkdtemp(prefix=prefix, dir=home))
    try:
        (stage / "new").mkdir()
        (stage / "begun").touch()
        yield stage / "new"
        manifest = {"format": _FORMAT, "files": dict(_checksums(stage / "new"))}
        (stage / "new" / _MANIFEST).write_text(json.dumps(manifest, indent=0), encoding="ascii")
        if not (stage / "begun").exists():
            raise InputError(f"another run has begun to write {out}")
        _refuse_other_files(folder, out, stage)
        (stage / "new").rename(stage / "whole")
    finally:
        with interrupts.held():
            _finish(stage, folder)


def _finish(stage: Path, folder: Path) -> None:
    """Moves a whole result in, and drops any other. After a kill, the next run goes on from any point."""
    if (stage / "whole").is_dir():
        folder.mkdir(exist_ok=True)
        for new in sorted((stage / "whole").iterdir()):
            if os.path.lexists(folder / new.name):
                (folder / new.name).rename(stage / f"old {new.name}")
            new.rename(folder / new.name)
    shutil.rmtree(stage, ignore_errors=True)


def _checksums(folder: Path, skipped: Path | None = None) -> Iterator[tuple[str, int | None]]:
    """A link, or anything else that no run writes, has none."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(one for one in folders if Path(parent, one) != skipped)
        for path in (Path(parent, one) for one in (*sorted(files), *folders)):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                yield name, None
            elif path.is_file():
                yield name, zlib.crc32(path.read_bytes())
            elif path.parent == folder:
                yield name, 0


def _refuse_other_files(folder: Path, shown: Path, stage: Path | None = None) -> None:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        version, written = manifest["format"], dict(manifest["files"])
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        version, written = _FORMAT, {}
    if version != _FORMAT:
        raise InputError(f"{shown} was written by a newer release; name another folder")
    for name, checksum in _checksums(folder, stage):
        if (name == _MANIFEST and written) or name.rpartition("/")[2] in LITTER:
            continue
        if name not in written or written[name] != checksum:
            what = "was changed since the last run" if name in written else "is no part of an earlier result"
            raise InputError(f"{shown / name} {what}, and would be lost; move it, or name another folder")
