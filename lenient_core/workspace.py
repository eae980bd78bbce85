"""The one long-lived way to a project's files, classes and typed bodies.

It keeps texts, source sets and declarations between edits, and each of them only until what it was read from
changes. So every answer is that of a workspace which has just been opened.
"""

import time
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

from lenient_core.classpath.builds.roots import OUTPUT_FOLDERS
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import BUILD_FILES, folders_above, is_project, remembered
from lenient_core.classpath.jars import open_jars
from lenient_core.classpath.outlines import Outlines, ReadText, outline_of
from lenient_core.classpath.project import Project, ProjectSettings, project_of
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast

_MOST_FOLDERS = 20_000
# Looking for changes on the disk may take this share of the time.
_SHARE_FOR_LOOKING = 0.05


class Workspace:
    def __init__(self, read: ReadText, files: Files, settings: ProjectSettings) -> None:
        self.files = files
        self.settings = settings
        self.outlines = Outlines(files, read)
        self._read = read
        self._next_look = 0.0

    def refresh(self, *, unless_recent: bool = False) -> bool:
        """Takes in what has changed on the disk, and says whether anything has."""
        began = time.monotonic()
        if unless_recent and began < self._next_look:
            return False
        changed = self.files.refresh()
        self._next_look = began + (time.monotonic() - began) / _SHARE_FOR_LOOKING
        return bool(changed)

    def project_of(self, file: Path, package: str) -> Project:
        return project_of(file, package, self.files, self.settings)

    def environment(self, root: ast.Root, file: Path | None) -> Environment:
        """What a text can see, if it is saved as `file`. It need not be what that file holds."""
        settings, files = self.settings, self.files
        plain = Environment(None, (), files, settings=settings, outlines=self.outlines)
        if file is None:
            jars, notices = open_jars([*settings.jars, *(settings.class_path or ())], files)
            return replace(plain, jars=jars, notices=notices)
        project = self.project_of(file, root.package_name)
        return replace(
            plain,
            file=file.absolute(),
            jars=project.jars,
            libraries=project.libraries,
            notices=project.notices,
        )

    def tree(self, text: str, file: Path | None, *, is_snippet: bool = False) -> ast.Root:
        return self._read(text, file.name if file else "", is_snippet).root

    def model(self, file: Path, words: Collection[str] = ()) -> Model:
        """A file's meaning. Given `words`, it may leave out the bodies in which none of them stands."""
        text = self.files.text(file) or ""
        outline = outline_of(text, words) if words and "\\u" not in text else None
        root = outline.root if outline else self.tree(text, file)
        return Model(root, self.environment(root, file))

    def sources(self, suffixes: tuple[str, ...] = (".java",)) -> list[Path]:
        """The files in the workspace's folders, whichever projects they belong to."""
        return [path for top in self.settings.folders for path in _sources_below(self.files, top, suffixes)]

    def top_around(self, file: Path) -> Path | None:
        """A file's repository or build, or else the workspace folder that holds it."""
        projects = [one for one in folders_above(self.files, file.parent) if is_project(self.files, one)]
        opened = sorted(one for one in self.settings.folders if file.is_relative_to(one))
        return next(iter(projects[-1:] or opened), None)

    def folders_in(self, top: Path) -> list[tuple[Path, bool]]:
        """Each with whether its Java files are sources, and not resources."""
        sources = dict.fromkeys(_folders_below(self.files, top, False), True)
        return [*(dict.fromkeys(_folders_below(self.files, top, True), False) | sources).items()]


@remembered
def _sources_below(files: Files, top: Path, suffixes: tuple[str, ...]) -> list[Path]:
    folders = _folders_below(files, top, False)
    return [one / name for one in folders for name in files.listing(one).files if name.endswith(suffixes)]


@remembered
def _folders_below(files: Files, top: Path, with_resources: bool) -> list[Path]:
    """Without hidden ones and a build's output. Resources lie beside a source set's Java."""
    queue = [top]
    for folder in islice(queue, _MOST_FOLDERS):
        listing = files.listing(folder)
        left_out = {"node_modules", *(() if BUILD_FILES.isdisjoint(listing.files) else OUTPUT_FOLDERS)}
        if not with_resources and folder.parent.name == "src" and "java" in listing.folders:
            left_out.add("resources")
        queue += [folder / name for name in listing.folders if name[0] != "." and name not in left_out]
    return queue[:_MOST_FOLDERS]
