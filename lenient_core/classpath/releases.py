"""The API index as one release of Java has it. All that reads an `Index` then follows that release."""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lenient_core.classpath.encoding import compact, decode, encode
from lenient_core.classpath.index import DATA, Frequencies, Index, shipped_index
from lenient_core.classpath.signatures import ClassInfo, MemberInfo, package_of
from lenient_core.text.limits import RELEASES, check_release

OLDEST, NEWEST = RELEASES[0], RELEASES[-1]
FORMAT = 1
HISTORY = DATA / "releases.json.gz"


class Difference(NamedTuple):
    """A class in an older release: its header, the members that differ, and the keys of those it lacks."""

    info: ClassInfo
    lacks: list[str]


class History(NamedTuple):
    """The releases that have a package or a class, where that is not all of them or all of its package's.

    `differences` has, for each class, its older versions: their releases, `lacks`, and encoded `info`.
    `previews` are the top-level classes that have changed or gone since they were a preview, and
    `withdrawn` has the other classes, encoded with their members that never got beyond one.
    """

    packages: dict[str, list[int]]
    classes: dict[str, list[int]]
    differences: dict[str, list[tuple[list[int], list[str], str]]]
    previews: list[str]
    withdrawn: dict[str, str]

    def releases_with(self, name: str) -> Collection[int]:
        return self.classes.get(name) or self.packages.get(package_of(name)) or RELEASES

    def add_difference(self, releases: list[int], difference: Difference) -> None:
        info, lacks = difference
        self.differences.setdefault(info.name, []).append((releases, lacks, encode(info)))

    def difference(self, name: str, release: int) -> Difference | None:
        versions = self.differences.get(name, ())
        return next(
            (Difference(decode(name, info), lacks) for some, lacks, info in versions if release in some), None
        )


def member_key(member: MemberInfo) -> str:
    """What tells a member from the others of its class."""
    if member.params is None:
        return member.name
    return f"{member.name}({','.join(one.name + '[]' * one.dims for one in member.params)})"


def write_history(path: Path, history: History) -> None:
    path.write_bytes(gzip.compress(compact({"format": FORMAT, **history._asdict()}).encode(), mtime=0))


@cache
def shipped_history() -> History:
    stored = json.loads(gzip.decompress(HISTORY.read_bytes()))
    if stored.pop("format") != FORMAT:
        raise ValueError(f"{HISTORY} is not a history of releases of format {FORMAT}")
    return History(**stored)


class ReleaseIndex(Index):
    """It shares the shipped index's file and caches. That one describes the newest release."""

    def __init__(self, release: int) -> None:
        self._whole = shipped_index()
        vars(self).update(vars(self._whole))
        self.release = release
        self._in_release = lru_cache(maxsize=2000)(self._read)
        if release < NEWEST:
            self.counts = lru_cache(maxsize=4000)(self._counts_in_release)

    def __reduce__(self) -> tuple[Callable[..., Index], tuple[Any, ...]]:
        return index_of, (self.release,)

    def get(self, name: str) -> ClassInfo | None:
        info = self._whole.get(name)
        return self._in_release(name) if info and info.library.startswith("jdk/") else info

    def _read(self, name: str) -> ClassInfo | None:
        info = self._whole.get(name)
        if info is None or not self._has(info):
            return None
        difference = shipped_history().difference(name, self.release) if self.release < NEWEST else None
        header, lacks = difference or (info, [])
        members = [one for overloads in info.members.values() for one in overloads]
        if not difference and not any(one.removed for one in members):
            return info
        found = replace(header, members={})
        # What has left the JDK altogether is described by its difference alone.
        for member in members if info.exact or not difference else ():
            if not member.removed and not (lacks and member_key(member) in lacks):
                found.add(member)
        names = {member_key(one): one.param_names for one in members} if difference else {}
        for overloads in header.members.values() if difference else ():
            for member in overloads:
                found.add(member._replace(param_names=names.get(member_key(member), ())))
        return found

    def _has(self, info: ClassInfo) -> bool:
        """A package that has left the JDK, as JAXB's has, may still come from a library."""
        package = package_of(info.name)
        if not info.exact and not package.startswith("java.") and not self._whole.jdk_package(package):
            return True
        return (
            info.exact
            if self.release == NEWEST
            else self.release in shipped_history().releases_with(info.name)
        )

    def _is_missing(self, name: str) -> bool:
        history = shipped_history()
        return self.release not in history.releases_with(name) and self.get(name) is None

    def _lacks_package(self, package: str) -> bool:
        releases = shipped_history().packages.get(package) if self.release < NEWEST else None
        return releases is not None and self.release < releases[0]

    def _counts_in_release(self, table: str, key: str) -> Frequencies:
        found = self._whole.counts(table, key)
        if table == "module":
            return {} if self._lacks_package(key) else found
        if table in ("class", "contents", "static", "member"):
            prefix = f"{key}." if table == "contents" else ""
            return {name: count for name, count in found.items() if not self._is_missing(prefix + name)}
        return found

    def has_package(self, name: str) -> bool:
        return self._whole.has_package(name) and not self._lacks_package(name)

    def classes_in(self, package: str) -> list[str]:
        names = self._whole.classes_in(package)
        return names if self.release == NEWEST else [name for name in names if not self._is_missing(name)]

    def packages_in(self, prefix: str) -> list[str]:
        return [one for one in self._whole.packages_in(prefix) if not self._lacks_package(f"{prefix}.{one}")]


class PreviewIndex(ReleaseIndex):
    """For a build that enables an older release's previews. Those that changed later count as unseen."""

    def __init__(self) -> None:
        super().__init__(NEWEST)
        self.previews = frozenset(shipped_history().previews)

    def __reduce__(self) -> tuple[Callable[..., Index], tuple[Any, ...]]:
        return preview_index, ()

    def get(self, name: str) -> ClassInfo | None:
        return ClassInfo(name, "used") if name in self.previews else super().get(name)

    def _read(self, name: str) -> ClassInfo | None:
        info, withdrawn = super()._read(name), shipped_history().withdrawn.get(name)
        if not info or not withdrawn:
            return info
        found = replace(info, members={})
        for overloads in (*info.members.values(), *decode(name, withdrawn).members.values()):
            for member in overloads:
                found.add(member)
        return found


@cache
def preview_index() -> PreviewIndex:
    return PreviewIndex()


@cache
def index_of(release: int) -> ReleaseIndex:
    check_release(release)
    return ReleaseIndex(release)
