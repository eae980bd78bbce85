"""The libraries of the project around a file: the jars in `lib/`, and what its build file declares.

Build files are read as text and never run, and nothing is downloaded.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath import gradle
from lenient_core.classpath.dependencies import Caches, Dependency, home_folder, version_order
from lenient_core.classpath.jars import Jar, jars_in, open_jars
from lenient_core.classpath.maven import read_pom
from lenient_core.classpath.signatures import ClassInfo

MAX_JARS = 400
_POM = "pom.xml"
_BUILD_FILES = (_POM, *gradle.SCRIPTS)
# Under these groups, one artifact says nothing of the others.
_UMBRELLAS = ("org.apache.commons", "com.google", "org.apache")
# The first version of each group that is for `jakarta`. The `jakarta` groups too began with `javax` classes.
_JAKARTA_SINCE = {
    "org.springframework.boot": 3,
    "org.springframework": 6,
    "jakarta.platform": 9,
    "jakarta.servlet": 5,
    "jakarta.persistence": 3,
    "jakarta.ws.rs": 3,
    "jakarta.validation": 3,
    "org.hibernate": 6,
    "jakarta.xml.bind": 3,
    "jakarta.annotation": 2,
    "jakarta.inject": 2,
}


class Libraries(NamedTuple):
    """`problems` are messages on what could not be read. Two values are equal while nothing has changed."""

    jars: tuple[Jar, ...] = ()
    declared: tuple[Dependency, ...] = ()
    problems: tuple[str, ...] = ()

    def declares(self, info: ClassInfo) -> bool:
        """Whether the build file names this class's library, or another part of the same product."""
        group = info.library.partition(":")[0]
        return any(
            each.library == info.library
            or (each.group not in _UMBRELLAS and (each.group == group or _is_under(info, each.group)))
            for each in self.declared
        )

    @property
    def namespace(self) -> str | None:
        """`javax` or `jakarta`, if the build file tells which of them has its Java EE classes."""
        for group, since in _JAKARTA_SINCE.items():
            for each in self.declared:
                if each.group == group and (numbers := version_order(each.version)):
                    return "jakarta" if numbers[0] >= since else "javax"
        firsts = {each.group.partition(".")[0] for each in self.declared}
        return next((name for name in ("jakarta", "javax") if name in firsts), None)


def _is_under(info: ClassInfo, group: str) -> bool:
    """Without a coordinate there is only the package, which most libraries name after their group."""
    return not info.library and info.name.startswith(f"{group}.")


def project_libraries(file: Path, package: str = "") -> Libraries:
    """`package` is the file's own. Only files that have changed are read again."""
    try:
        return _libraries(_folders_above(file), package)
    except OSError as error:
        return Libraries(problems=(f"cannot look for libraries in {error.filename}: {error.strerror}",))


def _libraries(folders: list[Path], package: str) -> Libraries:
    top = next((at for at, folder in enumerate(folders) if _is_project(folder, folders)), None)
    # Without a sign of a project, the file's source root stands for it.
    within = folders[: (len(package.split(".")) if package else 0) + 1] if top is None else folders[: top + 1]
    paths = [jar for folder in within for name in ("lib", "libs") for jar in _jars_under(folder / name)]
    jars, problems = open_jars(paths[:MAX_JARS])
    if len(paths) > MAX_JARS:
        problems.append(f"only the first {MAX_JARS} of the project's {len(paths)} jars are read")
    declared: tuple[Dependency, ...] = ()
    for at, folder in enumerate(folders if top is not None else ()):
        if build := _build_file(folder):
            try:
                caches = Caches()
                declared = _declared(build, tuple(folders[at:]), _stamp(folders[at:]))[:MAX_JARS]
                for each in declared:
                    found, unread = _cached_jar(each, caches, is_gradle=build.name != _POM)
                    jars += found
                    problems += unread
            except (OSError, ValueError) as error:
                problems.append(f"cannot read {build}: {getattr(error, 'strerror', error)}")
            break
    return Libraries(tuple(jars), declared, tuple(problems))


def _folders_above(file: Path) -> list[Path]:
    """From the file's own folder to the top of its repository. A home folder is nobody's project."""
    folders: list[Path] = []
    home = home_folder()
    for folder in file.resolve().parents:
        if folders and folder in (home, folder.parent):
            break
        folders.append(folder)
        if (folder / ".git").exists():
            break
    return folders


def _is_project(folder: Path, folders: Sequence[Path]) -> bool:
    return folder / "src" in folders or bool(_build_file(folder)) or (folder / ".git").exists()


def _build_file(folder: Path) -> Path | None:
    return next((folder / name for name in _BUILD_FILES if (folder / name).is_file()), None)


def _jars_under(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return [jar for each in (folder, *sorted(folder.glob("*/"))) for jar in jars_in(each)]


def _stamp(folders: Sequence[Path]) -> tuple[tuple[Path, int], ...]:
    files = (
        folder / name for folder in folders for name in (*_BUILD_FILES, gradle.PROPERTIES, gradle.CATALOG)
    )
    return tuple((file, file.stat().st_mtime_ns) for file in files if file.is_file())


@lru_cache(maxsize=64)
def _declared(build: Path, folders: tuple[Path, ...], _stamp: object) -> tuple[Dependency, ...]:
    return tuple(read_pom(build, Caches()) if build.name == _POM else gradle.read_script(build, folders))


def _cached_jar(wanted: Dependency, caches: Caches, *, is_gradle: bool) -> tuple[list[Jar], list[str]]:
    """The declared version's jar, or else the newest, whose classes are then not exact."""
    at_hand = caches.jars(wanted)
    if not at_hand:
        return [], []
    newest = next(iter(at_hand))
    # Gradle takes a newer version if any other dependency asks for one.
    exact = wanted.version == newest if is_gradle else wanted.version in at_hand
    return open_jars([at_hand.get(wanted.version, at_hand[newest])], wanted.library, exact)
