"""Makes one class of all the descriptions of each, and chooses the classes to keep."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from zipfile import ZipFile

from lenient_core.classpath.classfile import class_name, read_class
from lenient_core.classpath.index import Frequencies
from lenient_core.classpath.signatures import ClassInfo, MemberInfo, package_of
from training.index.libraries import Artifact

_INTERNAL = re.compile(
    r"\b(?:internal|shaded?|thirdparty|repackaged|devtools|aot|springframework\.(?:asm|cglib|objenesis))\b"
)


class Catalog(Mapping[str, ClassInfo]):
    """All the classes that anything describes. Most are never wanted, so each is read on first need.

    Pasted code may be of any age, so a class keeps the members that its older versions had. Its newest
    description must be added first.
    """

    def __init__(self) -> None:
        self._readers: dict[str, list[Callable[[], ClassInfo]]] = {}
        self._read: dict[str, ClassInfo] = {}
        # The classes of the packages that are taken whole.
        self.whole: set[str] = set()

    def add_classes(self, classes: Iterable[ClassInfo]) -> None:
        for info in classes:
            self._readers.setdefault(info.name, []).append(partial(lambda one: one, info))
            if info.exact or not _INTERNAL.search(package_of(info.name)):
                self.whole.add(info.name)

    def add_jar(self, artifact: Artifact, jar: ZipFile, library: str = "") -> None:
        for entry in jar.namelist():
            if (name := class_name(entry)) and (package := package_of(name)):
                read = partial(exported_class, jar, entry, library or artifact.coordinate)
                self._readers.setdefault(name, []).append(read)
                if artifact.takes_whole(package) and not _INTERNAL.search(package):
                    self.whole.add(name)

    def __getitem__(self, name: str) -> ClassInfo:
        if name not in self._read:
            newest, *older = self._readers[name]
            info = self._read[name] = newest()
            for read in () if info.exact else older:
                _add_older_members(info, read())
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)

    def worth_keeping(self, popularity: Frequencies) -> dict[str, ClassInfo]:
        """The whole packages, what the corpus imports with its member classes, and their supertypes."""
        imported = popularity.keys() & self._readers.keys()
        names = self.whole | imported | {name for name in self if name.rpartition(".")[0] in imported}
        queue = [info for name in sorted(names) if (info := self[name]).public or info.exact]
        kept = {info.name: info for info in queue}
        for info in queue:
            for name in (info.name.rpartition(".")[0], *(parent.name for parent in info.supers)):
                if name in self and name not in kept:
                    kept[name] = self[name]
                    queue.append(self[name])
        return kept


def exported_class(jar: ZipFile, entry: str, library: str) -> ClassInfo:
    """Without the members that other packages cannot use."""
    info = read_class(jar.read(entry), library)
    keep_members(info, lambda member: member.access in ("public", "protected") and "$" not in member.name)
    return info


def keep_members(info: ClassInfo, is_kept: Callable[[MemberInfo], bool]) -> None:
    members = {name: list(filter(is_kept, overloads)) for name, overloads in info.members.items()}
    info.members = {name: overloads for name, overloads in members.items() if overloads}


def _add_older_members(info: ClassInfo, older: ClassInfo) -> None:
    for name, overloads in older.members.items():
        known = set(map(erased, info.members.get(name, ())))
        for member in overloads:
            if erased(member) not in known:
                info.add(member._replace(abstract=False, required=False))


def erased(member: MemberInfo) -> tuple[str, ...] | None:
    return None if member.params is None else tuple(param.label for param in member.params)


def split_versions(classes: Iterable[ClassInfo], newest: Mapping[str, str]) -> dict[str, Frequencies]:
    """Takes the version off each class's `library`, and gives the index's table of versions.

    `newest` has the first release that is listed for each `group:artifact`.
    """
    table: dict[str, Frequencies] = {}
    for info in classes:
        if info.library.count(":") == 2:
            info.library, _, version = info.library.rpartition(":")
            table[info.library] = {newest.get(info.library, version): 1}
            if version not in table[info.library]:
                table[info.name] = {version: 1}
    return table
