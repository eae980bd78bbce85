"""The folder of results: parts that appear whole, and a note of what they were made from."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from lenient_server.cli.console import InputError

FORMAT = 1
# Readers of a folder of Parquet files pass over names that start with `_` or `.`.
_NOTE, _DRAFTS = "_batch.json", ".draft-"


class PartFolder:
    """Refuses a folder whose parts were not made from the same `recipe`."""

    def __init__(self, path: Path, recipe: Mapping[str, object]) -> None:
        self._path = path
        wanted = json.loads(json.dumps({"format": FORMAT, **recipe}))
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path}: cannot be the folder for the results: {error.strerror}") from error
        if any(path.glob("*.parquet")):
            self._compare(wanted)
        else:
            with self._replacing(path / _NOTE) as file:
                file.write(json.dumps(wanted, indent=1).encode())
        for draft in path.glob(f"{_DRAFTS}*"):
            draft.unlink(missing_ok=True)

    def _compare(self, wanted: Mapping[str, object]) -> None:
        try:
            noted = dict(json.loads((self._path / _NOTE).read_bytes()))
        except (OSError, TypeError, ValueError):
            raise InputError(f"{self._path} holds other Parquet files; name a new folder") from None
        if changed := [name for name in wanted if noted.get(name) != wanted[name]]:
            raise InputError(
                f"{self._path} holds the results of another run ({', '.join(changed)} changed); "
                "name a new folder, or delete that one"
            )

    def part(self, file: int, number: int) -> Path:
        """Names sort in the order of the rows."""
        return self._path / f"part-{file:05}-{number:06}.parquet"

    def write(self, part: Path, table: pa.Table) -> None:
        with self._replacing(part) as file:
            pq.write_table(table, file, compression="zstd")

    @contextmanager
    def _replacing(self, target: Path) -> Iterator[BinaryIO]:
        draft = self._path / f"{_DRAFTS}{os.getpid()}"
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
