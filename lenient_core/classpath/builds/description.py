"""A build in the terms that all tools share."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import has_file
from lenient_core.text.limits import RELEASES

MAX_BUILD_FILE_BYTES = 2_000_000
Tool = Literal["maven", "gradle", "eclipse", ""]
# Each part of a coordinate becomes a folder's name, so it must not lead out of the cache.
_PART = re.compile(r"\w[\w.+-]*+(?<!\+)", re.ASCII)
_TEST = re.compile(r"(?:.*[-_])?tests?|tests?(?:[-A-Z].*|_?src)|.*Tests?|javatests|it")
_RELEASE = re.compile(r"(?:1[._])?(\d\d?)(?:\.0)?")


class Dependency(NamedTuple):
    """`version` is empty where the build files do not give just one."""

    group: str
    artifact: str
    version: str = ""

    @property
    def library(self) -> str:
        return f"{self.group}:{self.artifact}"


class Artifact(NamedTuple):
    """A jar or a folder of classes. It is not `exact` if the build may use another version."""

    path: Path
    library: str = ""
    exact: bool = True


class SourceSet(NamedTuple):
    """Sources that are compiled together. No `tool` names those that were found from their packages."""

    tool: Tool
    module: Path
    name: str
    roots: tuple[Path, ...]
    is_test: bool = False


class Setup(NamedTuple):
    """What a source set is compiled with."""

    sees: tuple[SourceSet, ...] = ()
    # Nothing says that these belong to the project, so only a name with its package leads to them.
    beside: tuple[SourceSet, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    declared: tuple[Dependency, ...] = ()
    # The dependencies, parents and BOMs that are not on this machine.
    missing: tuple[Dependency, ...] = ()
    processors: tuple[str, ...] = ()
    # The plugins and steps that make sources.
    generators: tuple[str, ...] = ()
    release: int | None = None
    # Whether newer API is an error too, as with javac's `--release` but not with its `-source`.
    limits_api: bool = False
    # Whether it enables preview features, in a release that is not known to be the newest.
    has_older_previews: bool = False
    # What a build file says in a way that only running it would tell.
    unread: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    is_android: bool = False
    # Whether `artifacts` are sure to be the whole class path.
    is_complete: bool = False

    def with_previews(self) -> "Setup":
        """A preview has the syntax and the classes of later releases, so no release is applied."""
        return self._replace(release=None, limits_api=False, has_older_previews=self.release != RELEASES[-1])


class BuildFileError(ValueError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"cannot read {path}: {reason}")


def build_file_text(files: Files, path: Path) -> str:
    """Empty if there is no such file."""
    if not has_file(files, path):
        return ""
    text = files.text(path)
    if text is None:
        raise BuildFileError(path, "it cannot be opened as text")
    if len(text) > MAX_BUILD_FILE_BYTES:
        raise BuildFileError(path, f"it is over {MAX_BUILD_FILE_BYTES // 1_000_000} MB")
    return text


def dependency(group: str, artifact: str, version: str) -> Dependency | None:
    if not (_PART.fullmatch(group) and _PART.fullmatch(artifact)):
        return None
    is_fixed = _PART.fullmatch(version) and not version.lower().startswith(("latest", "release"))
    return Dependency(group, artifact, version if is_fixed else "")


def version_order(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,18}", version)]


def release_of(version: str) -> int | None:
    """For `17` or `1.8`. One that is older or newer than we know counts as the nearest that we do."""
    found = _RELEASE.fullmatch(version)
    return min(max(int(found[1]), RELEASES[0]), RELEASES[-1]) if found else None


def is_test_name(name: str) -> bool:
    """For the name of a source set, or of a folder above its root."""
    return bool(_TEST.fullmatch(name))


def squeezed(name: str) -> str:
    """In lower case and without separators, since build tools change both in the names that they derive."""
    return re.sub(r"[\W_]", "", name).lower()
