"""The API index: sorted tables of JSON values, in compressed blocks, in an SQLite file.

The table `api` describes each class. The others map a key to weighted values, heaviest first. These tell
what exists:

    contents   package -> the simple names of its public classes
    described  package -> "", if the package's classes are all there
    module     exported package of the JDK -> its module
    exports    module of the JDK -> the packages that importing it brings
    version    Maven coordinate -> the release that is described; class -> its release, if that is another

These count what a corpus of real code does:

    class      simple name -> qualified names; "" stands for authors' own classes of that name
    static     member -> the classes that it is statically imported from
    member     member -> the types that it is used on
    declarers  member -> further classes that have it, with how often each is imported
    uses       type -> the members that are used on it, inherited ones too
    variable   variable name -> its declared types
    word       last word of a variable name -> its declared types
    package    package -> the packages imported beside it, itself included; "" -> all files
"""

import json
import re
import sqlite3
import threading
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import urlsplit

from lenient_core.classpath.encoding import decode
from lenient_core.classpath.signatures import ClassInfo

FORMAT = 2
DATA = Path(__file__).parent / "data"
_SHIPPED = DATA / "api.sqlite"
Frequencies = Mapping[str, float]
_OWN = re.compile(r'"":[\d.]+')


def connect(path: PurePath) -> sqlite3.Connection:
    """Opens a database to read. SQLite takes a network share's host only as part of the path."""
    uri = urlsplit(path.as_uri())
    share = f"//{uri.netloc}" if uri.netloc else ""
    return sqlite3.connect(f"file://{share}{uri.path}?immutable=1", uri=True, check_same_thread=False)


class Index:
    """Several threads may share one. It pickles as its path."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._lock = threading.Lock()
        self._database = connect(self._path)
        if self._query("PRAGMA user_version")[0] != FORMAT:
            raise ValueError(f"{path} is not an API index of format {FORMAT}")
        # Most names that are asked for are no class. Kept apart, they do not crowd out the costly ones.
        self._exists = lru_cache(maxsize=30_000)(lambda name: bool(self._value("api", name)))
        self._class = lru_cache(maxsize=2000)(lambda name: decode(name, self._value("api", name)))
        self.counts = lru_cache(maxsize=20_000)(self._counts)
        self._block = lru_cache(maxsize=800)(self._read_block)
        self._has_package = lru_cache(maxsize=4000)(self._read_has_package)
        self._firsts = cache(self._read_firsts)
        self._packages_in = lru_cache(maxsize=200)(self._read_packages_in)

    def __reduce__(self) -> tuple[Callable[..., "Index"], tuple[Path, ...]]:
        return (shipped_index, ()) if self._path == _SHIPPED.resolve() else (Index, (self._path,))

    def _query(self, query: str, *values: str) -> list[Any]:
        # From Python 3.12 on, threads that share a connection get each other's cached statements.
        with self._lock:
            return [value for (value,) in self._database.execute(query, values)]

    def _read_firsts(self, table: str) -> list[str]:
        return self._query("SELECT first FROM blocks WHERE name = ? ORDER BY first", table)

    def _read_block(self, table: str, first: str) -> str:
        [lines] = self._query("SELECT lines FROM blocks WHERE name = ? AND first = ?", table, first)
        return zlib.decompress(lines).decode()

    def _rows(self, table: str, prefix: str) -> Iterator[tuple[str, str]]:
        """The keys that start with `prefix`, in order, with their values."""
        firsts = self._firsts(table)
        for first in firsts[max(bisect_right(firsts, prefix) - 1, 0) :]:
            if first > prefix and not first.startswith(prefix):
                break
            yield from re.findall(rf"\n({re.escape(prefix)}[^\t\n]*)\t(.*)", self._block(table, first))

    def _value(self, table: str, key: str) -> str:
        firsts = self._firsts(table)
        at = bisect_right(firsts, key)
        block = self._block(table, firsts[at - 1]) if at else ""
        start = block.find(f"\n{key}\t")
        return "" if start < 0 else block[start + len(key) + 2 : block.index("\n", start + 1)]

    def get(self, name: str) -> ClassInfo | None:
        return self._class(name) if self._exists(name) else None

    def _counts(self, table: str, key: str) -> Frequencies:
        counts: Frequencies = json.loads(self._value(table, key) or "{}")
        return counts

    def has_package(self, name: str) -> bool:
        """Whether any known class lies in this package or below it."""
        return self._has_package(name)

    def _read_has_package(self, name: str) -> bool:
        return bool(self._value("contents", name)) or any(self._rows("contents", f"{name}."))

    def jdk_package(self, name: str) -> bool:
        """Whether the JDK exports this package, so that its public classes are all here."""
        return self.module_of(name) is not None

    def classes_in(self, package: str) -> list[str]:
        """The qualified names of a package's public classes, the most used first; or of a class's own."""
        if self._exists(package):
            names = (
                name for name, _ in self._rows("api", f"{package}.") if name.rpartition(".")[0] == package
            )
            return [name for name in names if self._class(name).public]
        return [f"{package}.{simple}" for simple in self.counts("contents", package)]

    def packages_in(self, prefix: str) -> list[str]:
        """The segments that follow a package's name, such as `util` for `java`; for "", the first ones."""
        return list(self._packages_in(f"{prefix}." if prefix else ""))

    def _read_packages_in(self, prefix: str) -> list[str]:
        names = (name for name, classes in self._rows("contents", prefix) if classes != "{}")
        return sorted({name.removeprefix(prefix).partition(".")[0] for name in names})

    def classes_starting(self, prefix: str) -> list[str]:
        """The simple names of public classes. `counts("class", name)` gives the classes behind each."""
        return [name for name, classes in self._rows("class", prefix) if "." in _OWN.sub("", classes)]

    def statics_starting(self, prefix: str) -> list[str]:
        """The members that are imported statically. `counts("static", name)` gives their classes."""
        return [name for name, _ in self._rows("static", prefix)]

    def module_of(self, package: str) -> str | None:
        return next(iter(self.counts("module", package)), None)

    def module_packages(self, module: str) -> list[str]:
        """The packages that `import module` brings; none if the module is not the JDK's."""
        return list(self.counts("exports", module))

    def version_of(self, library: str, name: str = "") -> str | None:
        """The release of a `group:artifact` that the index describes, where that is known.

        The class `name` may be in an older one only.
        """
        return next(iter(self.counts("version", name) or self.counts("version", library)), None)


@cache
def shipped_index() -> Index:
    return Index(_SHIPPED)
