"""A document and the other files of its project, each typed on first need."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.files import Files
from lenient_core.classpath.project import Project
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast

# Gives the repaired tree of a file's text.
TreeReader = Callable[[str, Path | None], ast.Root]


class Place(NamedTuple):
    """`path` is None in a document that is not saved."""

    path: Path | None
    start: int
    end: int


class Workspace:
    def __init__(self, text: str, root: ast.Root, environment: Environment, read: TreeReader) -> None:
        self.path = environment.file.absolute() if environment.file else None
        self.files = environment.files or Files()
        self.environment = replace(environment, files=self.files)
        self.read = read
        self.model = Model(root, self.environment)
        self._text = text
        self._models = {self.path: self.model}

    def text(self, path: Path | None) -> str:
        return self._text if path is None or path == self.path else self.files.text(path) or ""

    def model_of(self, path: Path | None) -> Model:
        if path not in self._models:
            self._models[path] = Model(self.read(self.text(path), path), replace(self.environment, file=path))
        return self._models[path]

    def users_of(self, package: str) -> list[Path | None]:
        """The files that could use a class of this package, tests included. The document is first."""
        project = self.model.table.project
        if project is None or self.model.root.is_snippet:
            return [self.path]
        projects = project.users()
        # Nothing can import from the unnamed package, so a folder of loose programs is not searched below.
        paths = [path for one in projects for path in (one.paths() if package else one.paths_in(""))]
        return list(dict.fromkeys([self.path, *paths]))

    def mentioning(self, words: set[str], paths: list[Path | None]) -> list[Path | None]:
        word = re.compile(rf"(?<![\w$])(?:{'|'.join(map(re.escape, words))})(?![\w$])")
        return [path for path in paths if word.search(self.text(path))]

    def after(self, texts: Mapping[Path | None, str], moves: Mapping[Path, Path]) -> "Workspace":
        """The workspace once files have these texts, and some have new paths."""
        buffers = {moves.get(path, path): text for path, text in texts.items() if path}
        buffers |= dict.fromkeys(moves, "")
        path = moves.get(self.path, self.path) if self.path else None
        text = texts.get(self.path, self._text)
        environment = replace(
            self.environment, file=path, files=Files({**self.files._state.buffers, **buffers})
        )
        return Workspace(text, self.read(text, path), environment, self.read)

    @property
    def project(self) -> Project | None:
        return self.model.table.project
