"""The source sets of an Eclipse project, from its `.classpath`."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

from lenient_core.classpath.builds.description import (
    Artifact,
    BuildFileError,
    Dependency,
    Setup,
    SourceSet,
    release_of,
)
from lenient_core.classpath.builds.pom import read_xml
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import has_file, has_folder, joined, remembered

CLASSPATH = ".classpath"
_JRE = "org.eclipse.jdt.launching.JRE_CONTAINER"
_JUNIT = {"5": Dependency("org.junit.jupiter", "junit-jupiter"), "4": Dependency("junit", "junit")}


def _entries(files: Files, module: Path, kind: str) -> list[tuple[str, Element]]:
    with suppress(BuildFileError):
        entries = read_xml(files, module / CLASSPATH).iterfind("classpathentry")
        return [(one.get("path", ""), one) for one in entries if one.get("kind") == kind]
    return []


def modules(files: Files, module: Path) -> list[Path]:
    """The projects of an Eclipse workspace lie side by side."""
    beside = [module.parent / name for name in files.listing(module.parent).folders]
    return [module, *(one for one in beside if one != module and has_file(files, one / CLASSPATH))]


@remembered
def source_sets(files: Files, module: Path) -> list[SourceSet]:
    """`main`, and then `test`."""
    roots: dict[bool, list[Path]] = {False: [], True: []}
    for path, entry in _entries(files, module, "src"):
        if not path.startswith("/"):
            is_test = entry.find("attributes/attribute[@name='test'][@value='true']") is not None
            roots[is_test].append(joined(module, path))
    return [
        SourceSet("eclipse", module, name, tuple(roots[name == "test"]), name == "test")
        for name in ("main", "test")
    ]


def setup(files: Files, source_set: SourceSet) -> Setup:
    module = source_set.module
    sees = source_sets(files, module)[:1] if source_set.is_test else []
    try:
        read_xml(files, module / CLASSPATH)
    except BuildFileError as error:
        return Setup(tuple(sees), unread=(str(module / CLASSPATH),), notices=(str(error),))
    unread = [path for path, _ in _entries(files, module, "var")]
    projects, artifacts = [module], []
    for project in projects:
        for path, entry in (*_entries(files, project, "src"), *_entries(files, project, "lib")):
            if project != module and entry.get("exported") != "true":
                continue
            # A path that begins with a slash is the workspace's, or else the disk's.
            places = (
                (joined(module.parent, path.lstrip("/")), Path(path))
                if path[:1] == "/"
                else (joined(project, path),)
            )
            found = next((one for one in places if has_file(files, one) or has_folder(files, one)), None)
            if found is None:
                unread += [path] if path[:1] == "/" or entry.get("kind") == "lib" else []
            elif entry.get("kind") == "lib":
                artifacts.append(Artifact(found))
            elif path[:1] == "/" and found not in projects:
                projects.append(found)
                sees.append(source_sets(files, found)[0])
    containers = [path for path, _ in _entries(files, module, "con")]
    junit = tuple(_JUNIT.get(one[-1], _JUNIT["4"]) for one in containers if "JUNIT_CONTAINER" in one)
    unread += [one for one in containers if not one.startswith(_JRE) and "JUNIT_CONTAINER" not in one]
    version = re.search(r"JavaSE-([\d.]+)", " ".join(containers))
    return Setup(
        sees=tuple(sees),
        artifacts=tuple(artifacts),
        declared=junit,
        missing=junit,
        release=release_of(version[1]) if version else None,
        unread=tuple(f"`{one}` in {module / CLASSPATH}" for one in unread),
    )
