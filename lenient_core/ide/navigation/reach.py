"""What a rename means for the files that may use a name, though no search of its Java could tell."""

import re
from collections.abc import Collection, Iterable, Iterator
from os.path import commonpath
from pathlib import Path

from lenient_core.classpath.folders import declared_package
from lenient_core.classpath.languages import OTHER_LANGUAGES
from lenient_core.ide.navigation import resources
from lenient_core.ide.navigation.family import Relative
from lenient_core.ide.navigation.kotlin import class_edits
from lenient_core.ide.navigation.resources import ClassName, ResourceMention
from lenient_core.ide.navigation.search import FileSpan, Search, word_pattern
from lenient_core.semantics.types import ClassSymbol
from lenient_core.text.checkpoints import checkpoint
from lenient_core.text.edits import Edit

_ACCESSOR = re.compile(r"(?:get|set)([A-Z])(\w*)")


class Reach:
    """Other languages, unconnected Java, resources and strings, around the file that declares a name.

    `searched` are the Java files whose uses are known. Each of the `doubts` names a file.
    """

    def __init__(self, search: Search, declaring: Path, searched: Collection[Path | None]) -> None:
        self.edits: dict[Path | None, set[Edit]] = {}
        self.moves: dict[Path, Path] = {}
        self.doubts: list[str] = []
        self._search, self._declaring, self._searched = search, declaring, dict.fromkeys(searched)
        project, files = search.project_of(declaring), search.workspace.files
        users = project.users() if project else []
        self._built_with = dict.fromkeys(path for one in users for path in one.other_sources())
        self._sources, self._resources = dict(self._built_with), list[Path]()
        top = search.workspace.top_around(declaring) if project else None
        for folder, holds_sources in search.workspace.folders_in(top) if top else ():
            names = files.listing(folder).files
            if holds_sources:
                found = (name for name in names if name.endswith((".java", *OTHER_LANGUAGES)))
                self._sources |= dict.fromkeys(folder / name for name in found)
            if top and not resources.is_prose(folder.relative_to(top)):
                self._resources += resources.resources_in(folder, names)

    def follow_class(self, symbol: ClassSymbol, family: Collection[Relative], new: str) -> None:
        name = _name_of(symbol)
        is_plain = not symbol.outer and all(one.name == symbol.simple_name for one in family)
        self._follow_in_sources(family, new if is_plain else None)
        for path in [*self._searched, *self.edits]:
            self._edit(path, resources.mentions_in_strings(self._search.text(path), name), new)
        for path in self._resources:
            self._edit(path, self._mentions(path, name), new)
            if resources.lists_services(path.parent):
                self._follow_service(path, name, new)
            elif self._is_found_by_name(path, name):
                self.doubts.append(f"{path.name} may be found by the class's name. Rename that file first.")

    def follow_member(self, owner: ClassSymbol, family: Collection[Relative]) -> None:
        self._follow_in_sources(family, None)
        words = {word for one in family for word in _spellings(one.name)}
        owners = {
            _name_of(owner),
            *(ClassName(one.holder[0], one.holder[1:]) for one in family if one.holder),
        }
        for path in self._search.mentioning(words, self._resources):
            assert path
            at = resources.member_mention(self._search.text(path), words)
            if at is not None and any(any(self._mentions(path, one)) for one in owners):
                self._doubt(FileSpan(path, at, at))

    # Sources

    def _follow_in_sources(self, family: Collection[Relative], new_class: str | None) -> None:
        """A top-level class is renamed in those of the Kotlin files built with it that leave no doubt."""
        search, shared = self._search, [one for one in family if one.holder and one.path]
        words = {word for one in shared for word in _spellings(one.name)}
        holders = {one.holder: one.path for one in shared if one.holder and one.path}
        needs_import = all(one.holder and one.holder[0] and one.name == one.holder[1] for one in shared)
        unsearched = [one for one in self._sources if shared and one not in self._searched]
        for path in search.mentioning(words, unsearched):
            assert path
            named = [holder for holder in holders if _names(search, path, *holder)]
            ours = [one for one in named if not _has_own(search, path, *one, holders[one])]
            if path.suffix == ".java":
                reason = "uses the name, but no build file says that it is compiled with this code"
                self.doubts += [f"{path.name} {reason}."] if ours else []
            elif ours and new_class and (edits := self._in_kotlin(path, *ours[0], new_class)) is not None:
                self.edits[path] = set(edits)
            elif named or (path in self._built_with and not needs_import):
                self.doubts.append(f"{path.name} may use the name, and cannot be changed safely from here.")

    def _in_kotlin(self, path: Path, package: str, old: str, new: str) -> list[Edit] | None:
        if path.suffix != ".kt" or path not in self._built_with:
            return None
        is_in_package = declared_package(self._search.workspace.files, path) == package
        return class_edits(self._search.text(path), package, old, new, is_in_package=is_in_package)

    # Resources

    def _edit(self, path: Path | None, mentions: Iterable[ResourceMention], new: str) -> None:
        for one in mentions:
            if one.is_certain:
                self.edits.setdefault(path, set()).add(Edit(one.start, one.end, new))
            else:
                self._doubt(FileSpan(path, one.start, one.end))

    def _doubt(self, place: FileSpan) -> None:
        self.doubts.append(f"The name may be used {self._search.where(place)}. Change it there first.")

    def _mentions(self, path: Path, name: ClassName) -> Iterator[ResourceMention]:
        checkpoint()
        for one in resources.mentions(self._search.text(path), path, name):
            if (lead := self._lead(path, name, one)) >= 0:
                yield one._replace(is_certain=one.is_certain and lead > 0)

    def _lead(self, path: Path, name: ClassName, mention: ResourceMention) -> int:
        """By how many folders our class is nearer to a resource than any other that the mention fits."""

        def fits(other: Path) -> bool:
            dotted = name._replace(package=declared_package(self._search.workspace.files, other)).dotted
            return dotted == mention.written or (not mention.is_whole and dotted.endswith(mention.written))

        def nearness(other: Path) -> int:
            return len(Path(commonpath([path, other])).parts)

        namesakes = (one for one in self._sources if one.stem == name.nesting[0] and one != self._declaring)
        return nearness(self._declaring) - max(map(nearness, filter(fits, namesakes)), default=0)

    def _follow_service(self, path: Path, name: ClassName, new: str) -> None:
        if path.name != name.binary and not path.name.startswith(f"{name.binary}$"):
            return
        lead = self._lead(path, name, ResourceMention(0, 0, name.dotted, is_whole=True, is_certain=True))
        renamed = name._replace(nesting=(*name.nesting[:-1], new)).binary
        moved = path.with_name(renamed + path.name.removeprefix(name.binary))
        if lead == 0 or (lead > 0 and moved in self._resources):
            self.doubts.append(f"The list of services {path.name} cannot be renamed safely from here.")
        elif lead > 0:
            self.moves[path] = moved

    def _is_found_by_name(self, path: Path, name: ClassName) -> bool:
        """As a mapper's XML is, in its class's package, unless some file says where it lies."""
        if not name.package or path.name.partition(".")[0] != name.nesting[-1]:
            return False
        whole = ResourceMention(0, 0, name.dotted, is_whole=True, is_certain=True)
        if not path.parent.match(name.package.replace(".", "/")) or self._lead(path, name, whole) < 0:
            return False
        written = re.compile(rf"[\"/]{re.escape(path.name)}|\"{re.escape(path.stem)}\"")
        return not any(written.search(self._search.text(one)) for one in (*self._searched, *self._resources))


def _name_of(symbol: ClassSymbol) -> ClassName:
    outer = _name_of(symbol.outer).nesting if symbol.outer else ()
    return ClassName(symbol.package, (*outer, symbol.simple_name))


def _spellings(name: str) -> list[str]:
    """Kotlin, Groovy and resources call `getTotal()` as `total`."""
    accessor = _ACCESSOR.fullmatch(name)
    return [name, accessor[1].lower() + accessor[2]] if accessor else [name]


def _names(search: Search, path: Path, package: str, simple: str) -> bool:
    """Whether a file writes a class's name, in its package or with an import that may bring it."""
    text = search.text(path)
    if not package or not word_pattern([simple]).search(text):
        return False
    reaches = rf"\b{re.escape(package)}\.(?:{re.escape(simple)}\b|[*_{{])"
    return declared_package(search.workspace.files, path) == package or bool(re.search(reaches, text))


def _has_own(search: Search, path: Path, package: str, simple: str, ours: Path) -> bool:
    """Whether a file's project has another class of that name, as a classmate's or an example's has."""
    project = search.project_of(path)
    if project is None:
        return False
    found = [project.file_named(package, simple), *project.files_mentioning(package, simple)]
    if ours in found:
        return False
    return any(found) or any(jar.get(f"{package}.{simple}") for jar in project.jars)
