"""Writes the file that `lenient_core.classpath.index` reads."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from lenient_core.classpath.encoding import compact, encode
from lenient_core.classpath.index import FORMAT, Frequencies
from lenient_core.classpath.signatures import ClassInfo

_BLOCK_BYTES = 24_000


def write_index(
    path: Path, classes: Iterable[ClassInfo], tables: Mapping[str, Mapping[str, Frequencies]]
) -> None:
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"""
            PRAGMA page_size = 1024;
            PRAGMA user_version = {FORMAT};
            CREATE TABLE blocks (name TEXT, first TEXT, lines BLOB, PRIMARY KEY (name, first));
        """)
        _store(database, "api", {info.name: encode(info) for info in classes})
    replace_tables(path, tables)


def replace_tables(path: Path, tables: Mapping[str, Mapping[str, Frequencies]]) -> None:
    with closing(sqlite3.connect(path)) as database:
        for name, table in tables.items():
            _store(database, name, {key: compact(row) for key, row in table.items()})


def _store(database: sqlite3.Connection, name: str, table: Mapping[str, str]) -> None:
    with database:
        database.execute("DELETE FROM blocks WHERE name = ?", (name,))
        database.executemany("INSERT INTO blocks VALUES (?, ?, ?)", ((name, *one) for one in _blocks(table)))


def _blocks(table: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    first, lines = "", ""
    for count, (key, value) in enumerate(sorted(table.items()), 1):
        first = first if lines else key
        lines += f"\n{key}\t{value}"
        if len(lines) > _BLOCK_BYTES or count == len(table):
            yield first, zlib.compress(f"{lines}\n".encode(), 9)
            lines = ""
