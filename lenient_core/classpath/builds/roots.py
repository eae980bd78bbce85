"""Finds source roots from the packages that files declare."""

from itertools import islice
from pathlib import Path

from lenient_core.classpath.builds.description import is_test_name
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import declared_package, folders_above, has_folder, is_project, remembered

MOST_FOLDERS_SEARCHED = 2000
OUTPUT_FOLDERS = frozenset({"build", "target", "out", "bin"})
_LANGUAGES = ("java", "kotlin", "groovy", "scala")
_DEEPEST_UNDER_SRC = 4


def root_by_package(folder: Path, package: str) -> Path | None:
    """None unless the folder's path ends in the package's."""
    segments = tuple(package.split(".")) if package else ()
    is_its_folder = (
        len(segments) < len(folder.parts) and folder.parts[len(folder.parts) - len(segments) :] == segments
    )
    return (folder, *folder.parents)[len(segments)] if is_its_folder else None


def root_of(files: Files, folder: Path, package: str) -> Path:
    """Where the package does not tell, the usual names of folders do."""
    if found := package and root_by_package(folder, package):
        return found
    above = folders_above(files, folder)
    for one in above:
        if one.name.startswith(_LANGUAGES) and one.parent.parent.name == "src":
            return one
    for one in above[:_DEEPEST_UNDER_SRC]:
        if module_of(files, one):
            return one
        if is_project(files, one):
            break
    return folder


def module_of(files: Files, root: Path) -> Path | None:
    """That around a usual root: `src`, `src/main`, `src/main/java`, `main/java`, or `test` beside `src`."""
    if root.name == "java" and root.parent.name in ("main", "test") and root.parent.parent.name != "src":
        return root.parent.parent
    inner = root.parent if root.name.startswith(_LANGUAGES) and root.parent.parent.name == "src" else root
    if inner.parent.name == "src" and (
        inner != root or root.name in ("main", "java") or is_test_name(root.name)
    ):
        return inner.parent.parent
    is_usual = root.name == "src" or (is_test_name(root.name) and has_folder(files, root.parent / "src"))
    return root.parent if is_usual and root.parent in folders_above(files, root) else None


def usual_roots(files: Files, source_set: Path) -> list[Path]:
    """`src/main/java` for `src/main`, and the folders of the other languages that are there."""
    names = files.listing(source_set).folders
    return [source_set / name for name in _LANGUAGES if name == "java" or name in names]


@remembered
def roots_below(files: Files, top: Path) -> list[Path] | None:
    """Other projects and a build's output are left out. None if there are too many folders to tell."""
    found: dict[Path, None] = {}
    queue = [top]
    for folder in islice(queue, MOST_FOLDERS_SEARCHED):
        if folder != top and is_project(files, folder):
            continue
        listing = files.listing(folder)
        if path := next((path for stem, path in listing.sources.items() if stem != "module-info"), None):
            package = declared_package(files, path)
            found[root_of(files, folder, package)] = None
            if package and root_by_package(folder, package):
                continue
        elif listing.sources and folder.parent.parent.name == "src":
            # Such as `src/main/java9`, with only the module's declaration.
            found[folder] = None
        skipped = OUTPUT_FOLDERS if "src" in listing.folders or is_project(files, folder) else frozenset()
        names = [name for name in listing.folders if name[0] != "." and name != "node_modules"]
        queue += [folder / name for name in names if name not in skipped]
    return [one for one in found if one.is_relative_to(top)] if len(queue) <= MOST_FOLDERS_SEARCHED else None


def generated_roots(files: Files, folder: Path, is_test: bool) -> list[Path]:
    """Those in Gradle's `build/generated`, which has the tests' and the others' together."""
    roots = roots_below(files, folder) or []
    return [one for one in roots if any(map(is_test_name, one.relative_to(folder).parts)) == is_test]
