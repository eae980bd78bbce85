"""The API index: sorted tables of JSON values, in compressed blocks, in an SQLite file.

The table `api` describes each class, and `described` lists the packages whose classes are all there. The
others count what a corpus of real code does. Each maps a key to weighted values, heaviest first:

    class      simple name -> qualified names; "" stands for authors' own classes of that name
    static     member -> the classes that it is statically imported from
    member     member -> the types that it is used on
    variable   variable name -> its declared types
    word       last word of a variable name -> its declared types
    package    package -> the packages imported beside it, itself included; "" -> all files
"""

import json
import sqlite3
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lenient_core.classpath.signatures import ClassInfo, Member, Type, parse_type

FORMAT = 1
DATA = Path(__file__).parent / "data"
Counts = Mapping[str, float]
_BLOCK_BYTES = 24_000
# What the end of a member's row stands for where it is left out: flags, parameter names, type variables.
_OMITTED: list[Any] = [0, (), ()]


class Index:
    def __init__(self, path: Path) -> None:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        if self._database.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
            raise ValueError(f"{path} is not an API index of format {FORMAT}")
        # Most names that are asked for are no class. Kept apart, they do not crowd out the costly ones.
        self._exists = lru_cache(maxsize=30_000)(lambda name: bool(self._value("api", name)))
        self._class = lru_cache(maxsize=2000)(lambda name: decode(name, self._value("api", name)))
        self.counts = lru_cache(maxsize=4000)(self._counts)
        self._block = lru_cache(maxsize=200)(self._read_block)
        self._firsts = cache(self._read_firsts)

    def _read_firsts(self, table: str) -> list[str]:
        query = "SELECT first FROM blocks WHERE name = ? ORDER BY first"
        return [first for (first,) in self._database.execute(query, (table,))]

    def _read_block(self, table: str, first: str) -> str:
        query = "SELECT lines FROM blocks WHERE name = ? AND first = ?"
        return zlib.decompress(self._database.execute(query, (table, first)).fetchone()[0]).decode()

    def _value(self, table: str, key: str) -> str:
        firsts = self._firsts(table)
        at = bisect_right(firsts, key)
        block = self._block(table, firsts[at - 1]) if at else ""
        start = block.find(f"\n{key}\t")
        return "" if start < 0 else block[start + len(key) + 2 : block.index("\n", start + 1)]

    def get(self, name: str) -> ClassInfo | None:
        return self._class(name) if self._exists(name) else None

    def _counts(self, table: str, key: str) -> Counts:
        counts: Counts = json.loads(self._value(table, key) or "{}")
        return counts


@cache
def shipped_index() -> Index:
    return Index(DATA / "api.sqlite")


def write_index(path: Path, classes: Iterable[ClassInfo], tables: Mapping[str, Mapping[str, Counts]]) -> None:
    values = {name: {key: _compact(row) for key, row in table.items()} for name, table in tables.items()}
    values["api"] = {info.name: encode(info) for info in classes}
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"""
            PRAGMA page_size = 1024;
            PRAGMA user_version = {FORMAT};
            CREATE TABLE blocks (name TEXT, first TEXT, lines BLOB, PRIMARY KEY (name, first));
        """)
        for name, table in values.items():
            database.executemany(
                "INSERT INTO blocks VALUES (?, ?, ?)", ((name, *block) for block in _blocks(table))
            )
        database.commit()


def _blocks(table: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    first, lines = "", ""
    for count, (key, value) in enumerate(sorted(table.items()), 1):
        first = first if lines else key
        lines += f"\n{key}\t{value}"
        if len(lines) > _BLOCK_BYTES or count == len(table):
            yield first, zlib.compress(f"{lines}\n".encode(), 9)
            lines = ""


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def encode(info: ClassInfo) -> str:
    def variables(pairs: tuple[tuple[str, Type], ...]) -> list[tuple[str, str]]:
        return [(name, str(bound)) for name, bound in pairs]

    def row(member: Member) -> list[object]:
        params = None if member.params is None else list(map(str, member.params))
        flags = member.static | member.abstract << 1 | member.varargs << 2
        optional = [flags, member.param_names, variables(member.variables)]
        while optional and not optional[-1]:
            optional.pop()
        return [member.name, str(member.type), params, *optional]

    members = [row(member) for overloads in info.members.values() for member in overloads]
    supers = list(map(str, info.supers))
    return _compact([info.library, int(info.public), info.kind, variables(info.variables), supers, members])


def decode(name: str, text: str) -> ClassInfo:
    def variables(pairs: Iterable[tuple[str, str]]) -> tuple[tuple[str, Type], ...]:
        return tuple([(name, parse_type(bound)) for name, bound in pairs])

    library, public, kind, pairs, supers, members = json.loads(text)
    info = ClassInfo(name, kind, variables(pairs), tuple(map(parse_type, supers)), {}, library, bool(public))
    for member, returned, params, *optional in members:
        flags, names, pairs = optional + _OMITTED[len(optional) :]
        info.add(
            Member(
                member,
                parse_type(returned),
                None if params is None else tuple(map(parse_type, params)),
                bool(flags & 1),
                bool(flags & 2),
                bool(flags & 4),
                variables(pairs) if pairs else (),
                tuple(names),
            )
        )
    return info
