"""The files of dependencies, in the local Maven repository and in Gradle's cache."""

import os
import re
from pathlib import Path

from lenient_core.classpath.builds.description import Dependency, version_order
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import home_folder, remembered

_LOCAL_REPOSITORY = re.compile(r"<!--.*?(?:-->|\Z)|<localRepository>([^<]+)<", re.DOTALL)
_RANGE = re.compile(r"([\[(])([^,\[\]()]*+)(,?)([^,\[\]()]*+)([\])])")


@remembered
def _caches(files: Files) -> tuple[Path, Path]:
    home = home_folder()
    chosen = "".join(_LOCAL_REPOSITORY.findall(files.text(home / ".m2/settings.xml") or ""))
    maven = Path(chosen.strip().replace("${user.home}", str(home)) or home / ".m2/repository")
    return maven, Path(os.environ.get("GRADLE_USER_HOME") or home / ".gradle", "caches/modules-2/files-2.1")


def _folders(files: Files, wanted: Dependency) -> tuple[Path, Path]:
    maven, gradle = _caches(files)
    return maven.joinpath(*wanted.group.split("."), wanted.artifact), gradle / wanted.group / wanted.artifact


def cached_file(files: Files, wanted: Dependency, *endings: str) -> Path | None:
    """An ending is what follows the version, such as `.pom` or `-tests.jar`."""
    if not wanted.version:
        return None
    maven, gradle = (folder / wanted.version for folder in _folders(files, wanted))
    names = [f"{wanted.artifact}-{wanted.version}{ending}" for ending in endings]

    def among(folders: list[Path]) -> Path | None:
        return next(
            (one / name for one in folders for name in names if name in files.listing(one).files), None
        )

    # Gradle keeps each file in a folder that is named after its checksum.
    return among([maven]) or among([gradle / name for name in files.listing(gradle).folders])


def cached_versions(files: Files, wanted: Dependency) -> list[str]:
    """The newest first."""
    versions = {name for folder in _folders(files, wanted) for name in files.listing(folder).folders}
    return sorted(versions, key=lambda version: (version_order(version), version), reverse=True)


def is_range(version: str) -> bool:
    return version.startswith(("[", "("))


def is_in_range(version: str, ranges: str) -> bool:
    """For Maven's ranges, such as `[1.2,2)`."""
    own = _comparable(version)
    for opening, low, comma, high, closing in _RANGE.findall(ranges):
        least, most = _comparable(low), _comparable(high if comma else low)
        is_above = not least or own > least or (own == least and opening == "[")
        if is_above and (not most or own < most or (own == most and closing == "]")):
            return True
    return False


def _comparable(version: str) -> list[int]:
    numbers = version_order(version)
    return numbers and [*numbers, 0, 0, 0][:4]
