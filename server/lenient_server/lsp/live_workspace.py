"""The server's one workspace, which follows the buffers, the settings and the disk."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lenient_core.api import open_workspace
from lenient_server.lsp.settings import Settings

if TYPE_CHECKING:
    from lenient_core.ide.library.cache import Library
    from lenient_core.workspace import Workspace


def is_library(path: Path | None) -> bool:
    """Whether it is a library's read-only file, which a definition has led to."""
    # Nearly all paths are told apart without loading anything.
    if path is None or "library-sources" not in path.parts:
        return False
    from lenient_core.ide.library.cache import is_library_file

    return is_library_file(path)


@lru_cache(maxsize=4)
def _library_workspace(library: Library) -> Workspace:
    from lenient_core.classpath.files import Files
    from lenient_core.classpath.project import ProjectSettings
    from lenient_core.ide.library.cache import archive_texts

    return open_workspace(
        Files(archive_texts(library)), ProjectSettings((library.folder,), class_path=library.jars)
    )


class LiveWorkspace:
    """It is opened on first need, so that the first syntax errors do not wait for the semantic layer."""

    def __init__(self, settings: Callable[[], Settings], buffers: Callable[[], dict[Path, str]]) -> None:
        self._settings, self._buffers = settings, buffers
        self._lock = threading.Lock()
        self._opened: tuple[Settings, Workspace] | None = None
        self._expects_change = False
        # Called on any thread, when a look at the disk has found a change.
        self.on_change: Callable[[], object] = lambda: None

    @property
    def is_open(self) -> bool:
        return self._opened is not None

    def expect_change(self) -> None:
        """The next `get` looks at the disk, however recently one has."""
        self._expects_change = True

    def get(self) -> Workspace:
        """Not every editor reports changes on the disk, so this looks for them as often as that is cheap."""
        with self._lock:
            settings = self._settings()
            if self._opened is None or self._opened[0] is not settings:
                self._opened = settings, self._open(settings)
            workspace = self._opened[1]
            workspace.files.set_buffers(self._buffers())
            is_expected, self._expects_change = self._expects_change, False
            has_changed = workspace.refresh(unless_recent=not is_expected)
        if has_changed:
            self.on_change()
        return workspace

    def around(self, file: Path | None) -> Workspace:
        """A library's file belongs to no project of the user's, but to a workspace of that library's own."""
        if file and is_library(file):
            from lenient_core.ide.library.cache import library_of

            if library := library_of(file):
                return _library_workspace(library)
        return self.get()

    def _open(self, settings: Settings) -> Workspace:
        from lenient_core.classpath.jars import class_path_entries
        from lenient_core.classpath.project import ProjectSettings

        own = ProjectSettings(
            tuple(map(Path, settings.folders)),
            tuple(Path(one).absolute() for one in settings.jars),
            class_path_entries(settings.class_path, Path()) or None,
            settings.release,
        )
        return open_workspace(self._opened and self._opened[1].files, own, settings.models or None)
