"""Source roots that no build file names: which of them belong together."""

import re
from pathlib import Path

from lenient_core.classpath.builds.description import Artifact, Setup, SourceSet, is_test_name, release_of
from lenient_core.classpath.builds.loose_jars import jars_around
from lenient_core.classpath.builds.roots import module_of, roots_below
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import (
    declared_package,
    folders_above,
    folders_below,
    has_file,
    is_project,
    remembered,
)

_REQUIRED = re.compile(r"(?m)^[ \t]*+requires\s+(?:(?:transitive|static)\s+)*(\w[\w.]*)\s*;")
# NetBeans keeps the level in a file of properties, and Ant on its `javac` task.
_LEVELS = {
    "nbproject/project.properties": re.compile(r"(?m)^javac\.source=(\S+)"),
    "build.xml": re.compile(r'<javac\b[^<>]*?\b(?:release|source)="([^"]*)'),
}


def source_set_at(files: Files, root: Path, top: Path) -> SourceSet:
    """`top` is the outermost folder in which the rest of its project may lie."""
    module = module_of(files, root)
    names = root.relative_to(module or root.parent).parts
    is_test = any(map(is_test_name, names)) if module else root.name in ("test", "tests", "javatests")
    return SourceSet("", top, "/".join(names), (root,), is_test)


@remembered
def _required_names(files: Files, root: Path) -> list[str]:
    path = files.sources(root).get("module-info")
    return ["java.base", *_REQUIRED.findall(files.text(path) or "")] if path else []


def _required_modules(files: Files, root: Path) -> list[Path]:
    """Where each module is a folder of its name, as on javac's module source path."""
    found = [root]
    for module in found:
        beside = [root.parent / name for name in dict.fromkeys(_required_names(files, module))]
        found += [one for one in beside if one not in found and files.sources(one)]
    return found[1:]


def _of_one_module(files: Files, root: Path) -> list[Path]:
    """`src` and `test`, or `src/main/java` and `src/test/java`. The main ones come first."""
    module = module_of(files, root)
    names = (
        [name for name in files.listing(module).folders if name in ("src", "main") or is_test_name(name)]
        if module
        else []
    )
    roots = [one for name in names if module for one in roots_below(files, module / name) or ()]
    return sorted(
        (one for one in roots if module_of(files, one) == module),
        key=lambda one: ("main" not in one.parts[-2:], one),
    )


@remembered
def _classes(files: Files, root: Path) -> frozenset[tuple[tuple[str, ...], str]]:
    """The package and the name of each class that is in a package."""
    found = set()
    for folder in folders_below(files, root)[1:]:
        sources, package = files.sources(folder), folder.relative_to(root).parts
        if sources and declared_package(files, next(iter(sources.values()))) == ".".join(package):
            found |= {(package, stem) for stem in sources if stem.isidentifier()}
    return frozenset(found)


@remembered
def _one_program(files: Files, folder: Path) -> list[Path] | None:
    """The roots with packages in a folder. None if two have the same class, as a course's students do."""
    roots = roots_below(files, folder)
    owners: dict[tuple[tuple[str, ...], str], Path] = {}
    for root in roots or ():
        module = module_of(files, root) or root
        if any(owners.setdefault(one, module) != module for one in _classes(files, root)):
            return None
    return None if roots is None else [one for one in roots if _classes(files, one)]


def _of_one_program(files: Files, root: Path, top: Path) -> list[Path]:
    found: list[Path] = []
    for folder in (root, *root.parents):
        roots = _one_program(files, folder) if folder.is_relative_to(top) and top != root else None
        if roots is None:
            break
        found = roots
    return found


def roots_next_door(files: Files, source_set: SourceSet) -> list[Path]:
    """Those of the modules beside a lone `src`, where no folder is known to hold them all."""
    module = source_set.module
    is_lone = not source_set.tool and module_of(files, source_set.roots[0]) == module
    around = folders_above(files, module)[1:2] if is_lone and not is_project(files, module) else []
    roots = (one for folder in around for one in _one_program(files, folder) or ())
    return [one for one in roots if not one.is_relative_to(module)]


def companions(files: Files, source_set: SourceSet) -> list[Path]:
    """The other roots that may see this one."""
    [root] = source_set.roots
    beside = (
        [root.parent / name for name in files.listing(root.parent).folders]
        if _required_names(files, root)
        else []
    )
    modules = [one for one in beside if _required_names(files, one)]
    return [*_of_one_module(files, root), *_of_one_program(files, root, source_set.module), *modules]


def setup(files: Files, source_set: SourceSet) -> Setup:
    [root], top = source_set.roots, source_set.module

    def visible(roots: list[Path]) -> tuple[SourceSet, ...]:
        sets = [source_set_at(files, one, top) for one in dict.fromkeys(roots) if one != root]
        return tuple(one for one in sets if source_set.is_test or not one.is_test)

    near = [*_required_modules(files, root), *_of_one_module(files, root)]
    far = [one for one in _of_one_program(files, root, top) if one not in (root, *near)]
    packages = {package for package, _ in _classes(files, root)} if far else set()
    near += [one for one in far if any(package in packages for package, _ in _classes(files, one))]
    module = module_of(files, root) or top
    levels = (
        pattern.findall(files.text(module / name) or "")
        for name, pattern in _LEVELS.items()
        if has_file(files, module / name)
    )
    releases = [release_of(one) for some in levels for one in some]
    return Setup(
        sees=visible(near),
        beside=visible([one for one in far if one not in near]),
        # A root that is not on the disk has no classes, and would only keep symbols from being shared.
        artifacts=tuple(map(Artifact, (*jars_around(files, root), *([root] if files.stamp(root) else [])))),
        release=max(filter(None, releases)) if releases and all(releases) else None,
    )
