"""The files that may use a name, though no search of its project's Java could tell."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from lenient_core.classpath.folders import declared_package
from lenient_core.classpath.languages import OTHER_LANGUAGES
from lenient_core.ide.navigation.family import Relative
from lenient_core.ide.navigation.kotlin import class_edits
from lenient_core.ide.navigation.search import Search, word_pattern
from lenient_core.text.edits import Edit

_ACCESSOR = re.compile(r"(?:get|set)([A-Z])(\w*)")


def kotlin_edits(search: Search, family: Collection[Relative], new: str) -> dict[Path, list[Edit]]:
    """For a top-level class, in those of the Kotlin files built with it that leave no doubt."""
    first, found = next(iter(family), None), {}
    if first is None or first.holder is None or first.path is None:
        return {}
    (package, old), project = first.holder, search.project_of(first.path)
    if project is None or any(one.name != old for one in family):
        return {}
    built_with = [path for one in project.users() for path in one.other_sources() if path.suffix == ".kt"]
    for path in search.mentioning({old}, built_with):
        if (
            path
            and _names(search, path, package, old)
            and not _has_own(search, path, package, old, first.path)
        ):
            is_in_package = declared_package(search.workspace.files, path) == package
            edits = class_edits(search.text(path), package, old, new, is_in_package=is_in_package)
            if edits is not None:
                found[path] = edits
    return found


def doubts(search: Search, family: Collection[Relative], searched: Collection[Path | None]) -> Iterator[str]:
    """Why a rename could be incomplete. Each reason names a file."""
    files = search.workspace.files
    for path in searched:
        if path and path != search.path and files.text(path) is None:
            yield f"{path.name} cannot be read, and may use the name."
    shared = [one for one in family if one.holder and one.path]
    project = search.project_of(shared[0].path) if shared else None
    if project is None or shared[0].path is None:
        return
    words = {word for one in shared for word in _spellings(one.name)}
    holders = {one.holder: one.path for one in shared if one.holder and one.path}
    is_class = all(one.holder and one.name == one.holder[1] for one in shared)
    built_with = [path for one in project.users() for path in one.other_sources()]
    around = search.workspace.sources_around(shared[0].path, (".java", *OTHER_LANGUAGES))
    for path in search.mentioning(words, [one for one in (*built_with, *around) if one not in searched]):
        assert path
        named = [holder for holder in holders if _names(search, path, *holder)]
        if path.suffix != ".java":
            if named or (path in built_with and not (is_class and all(package for package, _ in holders))):
                yield f"{path.name} may use the name, and cannot be changed safely from here."
        elif any(not _has_own(search, path, *holder, holders[holder]) for holder in named):
            yield f"{path.name} uses the name, but no build file says that it is compiled with this code."


def _spellings(name: str) -> list[str]:
    """Kotlin and Groovy call `getTotal()` as `total`."""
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
