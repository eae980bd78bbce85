"""A dependency that a build file declares, and its files in the local Maven and Gradle caches."""

import io
import os
import re
from pathlib import Path
from typing import NamedTuple

MAX_BUILD_FILE_BYTES = 2_000_000
# Each part of a coordinate becomes a folder's name, so it must not lead out of the cache.
_PART = re.compile(r"\w[\w.-]*", re.ASCII)
_LOCAL_REPOSITORY = re.compile(r"<!--.*?-->|<localRepository>([^<]+)<", re.DOTALL)


class Dependency(NamedTuple):
    """`version` is empty where the build files do not give just one."""

    group: str
    artifact: str
    version: str = ""

    @property
    def library(self) -> str:
        return f"{self.group}:{self.artifact}"


def dependency(group: str, artifact: str, version: str) -> Dependency | None:
    if not (_PART.fullmatch(group) and _PART.fullmatch(artifact)):
        return None
    is_fixed = _PART.fullmatch(version) and not version.lower().startswith(("latest", "release"))
    return Dependency(group, artifact, version if is_fixed else "")


def version_order(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,18}", version)]


def build_file_bytes(path: Path) -> bytes:
    """Empty if there is no such file. Raises OSError if it cannot be read."""
    if not path.is_file():
        return b""
    if path.stat().st_size > MAX_BUILD_FILE_BYTES:
        raise OSError(None, f"it is over {MAX_BUILD_FILE_BYTES // 1_000_000} MB")
    return path.read_bytes()


def build_file_text(path: Path) -> str:
    return io.TextIOWrapper(io.BytesIO(build_file_bytes(path)), "utf-8-sig", "replace").read()


def home_folder() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 (`Path.home` raises for a user without one)


class Caches:
    def __init__(self) -> None:
        home = home_folder()
        settings = "".join(_LOCAL_REPOSITORY.findall(build_file_text(home / ".m2/settings.xml")))
        self._maven = Path(settings.strip().replace("${user.home}", str(home)) or home / ".m2/repository")
        self._gradle = Path(
            os.environ.get("GRADLE_USER_HOME") or home / ".gradle", "caches/modules-2/files-2.1"
        )

    def _folders(self, wanted: Dependency) -> tuple[Path, Path]:
        return (
            self._maven.joinpath(*wanted.group.split("."), wanted.artifact),
            self._gradle / wanted.group / wanted.artifact,
        )

    def file(self, wanted: Dependency, *suffixes: str) -> Path | None:
        maven, gradle = (folder / wanted.version for folder in self._folders(wanted))
        # Gradle keeps each file in a folder that is named after its checksum.
        folders = [maven, *(gradle / name for name in _names(gradle))]
        names = [f"{wanted.artifact}-{wanted.version}{suffix}" for suffix in suffixes]
        return next(
            (folder / name for folder in folders for name in names if (folder / name).is_file()), None
        )

    def jars(self, wanted: Dependency) -> dict[str, Path]:
        """The jar of each version that is at hand, the newest first."""
        versions = {name for folder in self._folders(wanted) for name in _names(folder)}
        files = {
            version: self.file(wanted._replace(version=version), ".jar", ".aar")
            for version in sorted(
                versions, key=lambda version: (version_order(version), version), reverse=True
            )
        }
        return {version: file for version, file in files.items() if file}


def _names(folder: Path) -> list[str]:
    return sorted(each.name for each in folder.iterdir() if each.is_dir()) if folder.is_dir() else []
