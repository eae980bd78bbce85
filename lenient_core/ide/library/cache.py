"""The read-only files in the user's cache folder that definitions in libraries lead to.

Each library has a folder, whose `library.json` says where its files come from. A file is written when a
definition leads to it, and again whenever it is lost or differs, so the whole cache may be deleted.
"""

import hashlib
import json
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from lenient_core.classpath.source_archives import open_sources
from lenient_core.text.lazy import LazyMapping

FORMAT = 1
_DESCRIPTION = "library.json"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("lenient-java", appauthor=False).resolve() / "library-sources"


def is_library_file(path: Path) -> bool:
    return path.is_relative_to(cache_folder())


class Library(NamedTuple):
    """`jars` are the class path of the project that last led here. Outlines have no `archive`."""

    folder: Path
    archive: Path | None
    module: str
    jars: tuple[Path, ...]

    def keep(self, path: Path, text: str) -> None:
        """Makes sure that one of its files is on the disk. Raises `OSError`."""
        archive, jars = self.archive and str(self.archive), list(map(str, self.jars))
        description = {"format": FORMAT, "archive": archive, "module": self.module, "jars": jars}
        _write(self.folder / _DESCRIPTION, json.dumps(description, indent=1))
        _write(path, text)


def folder_for(label: str, origin: str) -> Path:
    """`label` is for the reader, and `origin` tells apart the libraries that share one."""
    digest = hashlib.sha256(origin.encode(errors="replace")).hexdigest()[:8]
    return cache_folder() / "-".join([*re.findall(r"\w[\w.]*", label)[:8], digest])


def library_of(path: Path) -> Library | None:
    """That of a file in the cache. None for any other, and where the description is lost or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        folder = cache_folder() / path.relative_to(cache_folder()).parts[0]
        stored = json.loads((folder / _DESCRIPTION).read_bytes())
        if stored["format"] == FORMAT:
            archive = Path(stored["archive"]) if stored["archive"] else None
            return Library(folder, archive, str(stored["module"]), tuple(map(Path, stored["jars"])))
    return None


def archive_texts(library: Library) -> Mapping[Path, str | None]:
    """All of a library's sources, by the paths that they get in the cache. Each is read when asked for."""
    if not (archive := library.archive and open_sources(library.archive)):
        return {}
    files = [file for file, module in archive.modules.items() if module == library.module]
    return LazyMapping({library.folder / file: partial(archive.text, file) for file in files})


def _write(path: Path, text: str) -> None:
    """In one step, since other editors' servers share the cache."""
    data = text.encode(errors="replace")
    with suppress(OSError):
        if path.read_bytes() == data:
            return
        # Windows does not replace a read-only file.
        path.chmod(stat.S_IREAD | stat.S_IWRITE)
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(data)
    Path(draft.name).replace(path).chmod(stat.S_IREAD)
