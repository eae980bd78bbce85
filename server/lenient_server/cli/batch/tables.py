"""The input files as Arrow tables of one schema, a part at a time."""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lenient_server.cli.batch import shapes
from lenient_server.cli.batch.helpers import Unreadable
from lenient_server.cli.batch.lines import row_of, text_of
from lenient_server.cli.console import InputError, reason
from lenient_server.cli.inputs.discovery import DATA_SET


class Rows(NamedTuple):
    table: pa.Table
    texts: list[str | Unreadable]


class DataFile:
    """It is read through once for its `digest`, its `schema` and its `count` of rows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._failures():
            if not path.is_file() and path.exists():
                raise InputError(f"{path}: not a regular file; pipe it to `batch -` instead")
            self._stamp = self._stamp_now()
            with path.open("rb") as file:
                start = file.read(4)
                file.seek(0)
                self.digest = hashlib.file_digest(file, "sha256").hexdigest()
            self._is_parquet, self._is_packed = start == b"PAR1", start.startswith(b"\x1f\x8b")
            self._shapes: dict[str, shapes.Shape] = {}
            if self._is_parquet:
                with pq.ParquetFile(path) as parquet:
                    self.schema, self.count = (
                        parquet.schema_arrow.remove_metadata(),
                        parquet.metadata.num_rows,
                    )
            else:
                self.count = self._survey()
                self.schema = pa.schema({name: shapes.arrow_type(one) for name, one in self._shapes.items()})

    def _survey(self) -> int:
        """A column's type is known only after its last value, and every part must have the same."""
        count = 0
        for _, line in self._lines():
            count += 1
            if isinstance(row := row_of(line), dict):
                for name, value in row.items():
                    self._shapes[name] = shapes.widened(self._shapes.get(name), value)
        return count

    def parts(self, size: int, column: str, wanted: Sequence[int]) -> Iterator[Rows]:
        """Those with the `wanted` numbers, in order."""
        numbers = set(wanted)
        with self._failures():
            pieces = self._batches(size) if self._is_parquet else _chunks(self._lines(), size)
            for number, piece in enumerate(islice(pieces, max(numbers, default=-1) + 1)):
                if self._stamp != self._stamp_now():
                    raise InputError(f"{self.path}: it changed while it was being read")
                if number in numbers:
                    yield (
                        self._parquet_rows(piece, column)
                        if self._is_parquet
                        else self._json_rows(piece, column)
                    )

    def _batches(self, size: int) -> Iterator[pa.Table]:
        """pyarrow's own batches may end early, and a part's rows must not depend on that."""
        with pq.ParquetFile(self.path, buffer_size=1 << 20, pre_buffer=False) as parquet:
            held = self.schema.empty_table()
            for batch in parquet.iter_batches(size, use_threads=False):
                held = pa.concat_tables([held, pa.Table.from_batches([batch])])
                if len(held) >= size:
                    yield held.slice(0, size)
                    held = held.slice(size)
            if len(held):
                yield held

    def _parquet_rows(self, table: pa.Table, column: str) -> Rows:
        return Rows(table, [text_of(value, column) for value in table[column].to_pylist()])

    def _lines(self) -> Iterator[tuple[int, str]]:
        with gzip.open(self.path) if self._is_packed else self.path.open("rb") as file:
            encoding = json.detect_encoding(file.read(4))
            file.seek(0)
            lines = io.TextIOWrapper(file, encoding, "surrogateescape", newline="\n")
            yield from ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())

    def _json_rows(self, lines: list[tuple[int, str]], column: str) -> Rows:
        rows: list[dict[str, Any]] = []
        texts: list[str | Unreadable] = []
        for number, line in lines:
            row = row_of(line)
            rows.append({} if isinstance(row, Unreadable) else row)
            texts.append(
                Unreadable(f"{self.path.name}:{number}: {row.reason}")
                if isinstance(row, Unreadable)
                else text_of(row.get(column), column)
            )
        columns = {
            name: shapes.array([row.get(name) for row in rows], one) for name, one in self._shapes.items()
        }
        return Rows(pa.table(columns), texts)

    def _stamp_now(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, UnicodeError, zlib.error, pa.ArrowException) as error:
            raise InputError(f"{self.path}: {reason(error)}") from error


def _chunks(items: Iterator[Any], size: int) -> Iterator[list[Any]]:
    return iter(lambda: list(islice(items, size)), [])


def data_files(inputs: Sequence[str], column: str, out: Path) -> list[DataFile]:
    """A folder gives the data files below it, in the order of their names."""
    paths: list[Path] = []
    for path in map(Path, inputs):
        found = sorted(filter(_is_data, path.rglob("*"))) if path.is_dir() else [path]
        found = [each for each in found if each == path or out.resolve() not in each.resolve().parents]
        if not found:
            raise InputError(f"{path}: no .jsonl, .jsonl.gz or .parquet files here, outside of --out")
        paths += found
    files = [DataFile(path) for path in paths]
    for file in files:
        if file.count and not file.schema.names:
            raise InputError(f"{file.path}: neither Parquet nor JSON Lines, which has an object on each line")
        if file.count and column not in file.schema.names:
            raise InputError(f"{file.path}: no column `{column}`; it has {', '.join(file.schema.names[:20])}")
    types = [file.schema.field(column).type for file in files if file.count]
    if types and all(map(_is_no_text, types)):
        raise InputError(f"the column `{column}` holds {types[0]}, where each row needs one text")
    return files


def _is_no_text(type_: pa.DataType) -> bool:
    return bool(pa.types.is_nested(type_) or (pa.types.is_primitive(type_) and not pa.types.is_null(type_)))


def _is_data(path: Path) -> bool:
    return bool(DATA_SET.fullmatch(path.name)) and not path.name.startswith(".") and path.is_file()


def common_schema(files: Sequence[DataFile]) -> pa.Schema:
    try:
        schema = pa.unify_schemas([file.schema for file in files], promote_options="permissive")
    except pa.ArrowException as error:
        raise InputError(f"the inputs' columns differ, so give each its own --out: {error}") from error
    return pa.schema([field.with_nullable(True) for field in schema])


def conformed(table: pa.Table, schema: pa.Schema) -> list[pa.ChunkedArray]:
    try:
        return [
            table[one.name].cast(one.type)
            if one.name in table.column_names
            else pa.nulls(len(table), one.type)
            for one in schema
        ]
    except pa.ArrowException as error:
        raise InputError(f"the inputs' columns differ, so give each its own --out: {error}") from error
