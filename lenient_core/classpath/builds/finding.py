"""Finds a file's source set, and asks the right reader about it."""

from pathlib import Path

from lenient_core.classpath.builds import eclipse, gradle, maven, plain
from lenient_core.classpath.builds.description import Artifact, Setup, SourceSet, Tool
from lenient_core.classpath.builds.gradle_project import SCRIPTS, SETTINGS, script_in
from lenient_core.classpath.builds.loose_jars import library_folders
from lenient_core.classpath.builds.pom import POM
from lenient_core.classpath.builds.roots import module_of, root_of, roots_below
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import folders_above, has_file, is_project, remembered

_SOURCE_SETS = {"maven": maven.source_sets, "gradle": gradle.source_sets, "eclipse": eclipse.source_sets}
_SETUPS = {"maven": maven.setup, "gradle": gradle.setup, "eclipse": eclipse.setup}
_MODULES = {"maven": maven.modules, "gradle": gradle.modules, "eclipse": eclipse.modules}


@remembered
def _module_around(files: Files, start: Path) -> tuple[Tool, Path] | None:
    for folder in folders_above(files, start):
        if has_file(files, folder / POM):
            return "maven", folder
        if script_in(files, folder, (*SCRIPTS, *SETTINGS)):
            # A project need not have a script of its own.
            projects = set(gradle.modules(files, folder))
            return "gradle", next(one for one in (start, *start.parents) if one in projects)
        if has_file(files, folder / eclipse.CLASSPATH):
            return "eclipse", folder
    return None


def _declared_sets(files: Files, folder: Path) -> list[SourceSet]:
    module = _module_around(files, folder)
    return _SOURCE_SETS[module[0]](files, module[1]) if module else []


def _declaring(sets: list[SourceSet], folder: Path) -> SourceSet | None:
    """The one with the innermost root around a folder."""
    around = [(len(root.parts), one) for one in sets for root in one.roots if folder.is_relative_to(root)]
    return max(around, key=lambda pair: pair[0])[1] if around else None


@remembered
def source_set_of(files: Files, folder: Path, package: str, workspace: tuple[Path, ...]) -> SourceSet:
    """That of the files in a folder which declare a package."""
    if found := _declaring(_declared_sets(files, folder), folder):
        return found
    root = root_of(files, folder, package)
    module = _module_around(files, root)
    projects = (one for one in folders_above(files, root) if is_project(files, one))
    opened = sorted(one for one in workspace if root.is_relative_to(one))
    top = (
        module[1]
        if module
        else next(projects, None) or next(iter(opened), None) or module_of(files, root) or root
    )
    return plain.source_set_at(files, root, top)


@remembered
def setup_of(files: Files, source_set: SourceSet) -> Setup:
    if source_set.tool:
        found = _SETUPS[source_set.tool](files, source_set)
        # What the build declares comes first, and it may be another version than a leftover in `lib/`.
        named = {one.path for one in found.artifacts}
        left = [
            Artifact(one, exact=False)
            for one in library_folders(files, source_set.module)
            if one not in named
        ]
        return found._replace(artifacts=(*found.artifacts, *left))
    found = plain.setup(files, source_set)
    declared = _declared_sets(files, source_set.module)
    if not declared:
        return found
    # Such as `src/main/java17`, or one of Android's flavours. It may use all that the module's tests may.
    widest = setup_of(files, declared[-1])
    own = [one for one in declared if source_set.is_test or not one.is_test]
    sees = [one for one in (*own, *widest.sees) if source_set.is_test or not one.is_test]
    return widest._replace(
        sees=tuple(
            dict.fromkeys([*sees, *(one for one in found.sees if not _declaring(declared, one.roots[0]))])
        ),
        beside=tuple(one for one in found.beside if not _declaring(declared, one.roots[0])),
        artifacts=(*widest.artifacts, *found.artifacts),
        release=None,
        is_complete=False,
    )


@remembered
def sets_of_module(files: Files, module: Path) -> list[SourceSet]:
    """Those that its build declares, and then the other roots in its folder."""
    declared = _declared_sets(files, module)
    others = (
        [one for one in (roots_below(files, module) or ()) if not _declaring(declared, one)]
        if declared
        else []
    )
    return [
        *declared,
        *(
            plain.source_set_at(files, one, module)
            for one in others
            if _module_around(files, one) == _module_around(files, module)
        ),
    ]


@remembered
def sets_of_build(files: Files, source_set: SourceSet) -> list[SourceSet]:
    """All that are built with it, itself included."""
    if module := _module_around(files, source_set.module):
        modules = _MODULES[module[0]](files, module[1])
        found = [one for folder in modules for one in sets_of_module(files, folder)]
    else:
        found = [
            plain.source_set_at(files, one, source_set.module) for one in plain.companions(files, source_set)
        ]
    return list(dict.fromkeys([source_set, *found]))
