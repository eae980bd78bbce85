"""One request's way from a document to the other files that it concerns."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.folders import declared_package
from lenient_core.classpath.project import Project
from lenient_core.ide.library.cache import is_library_file
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast
from lenient_core.text.checkpoints import checkpoint
from lenient_core.workspace import Workspace


class FileSpan(NamedTuple):
    """`path` is None in a document that is not saved."""

    path: Path | None
    start: int
    end: int


class Search:
    """`model` is the document's. Those of other files are not kept, since there may be thousands."""

    def __init__(self, workspace: Workspace, text: str, root: ast.Root, environment: Environment) -> None:
        self.workspace = workspace
        self.path = environment.file
        self.model = Model(root, environment)
        self._text = text

    def text(self, path: Path | None) -> str:
        return self._text if path is None or path == self.path else self.workspace.files.text(path) or ""

    def where(self, place: FileSpan) -> str:
        line, path = self.text(place.path).count("\n", 0, place.start) + 1, place.path
        return f"on line {line}" if path is None or path == self.path else f"on line {line} of {path.name}"

    def model_of(self, path: Path | None, words: Collection[str] = ()) -> Model:
        """With `words`, only the code around those counts."""
        return self.model if path is None or path == self.path else self.workspace.model(path, words)

    def project_of(self, path: Path | None) -> Project | None:
        if path is None or path == self.path:
            return None if self.model.root.is_snippet else self.model.table.project
        return self.workspace.project_of(path, declared_package(self.workspace.files, path))

    def users_of(self, path: Path | None, package: str) -> list[Path | None]:
        """The files that could use a class which a file declares, in any module. The document is first."""
        if self.path and is_library_file(self.path):
            # A library may have thousands of files, which are not on the disk.
            return [self.path]
        project = self.project_of(path)
        found: list[Path | None] = [self.path, path]
        for one in project.users() if project else ():
            # Nothing can import from the unnamed package, so the folders below loose programs are left out.
            is_loose = not package and not one.source_set.tool
            found += one.paths_in(package) if is_loose else [*one.paths_in(package), *one.paths()]
        return list(dict.fromkeys(found))

    def mentioning(self, words: Collection[str], paths: Iterable[Path | None]) -> list[Path | None]:
        """With the files whose Unicode escapes may spell one of the words."""
        pattern, found = word_pattern(words), []
        for path in paths:
            checkpoint()
            text = self.text(path)
            if (any(word in text for word in words) and pattern.search(text)) or has_escaped_letters(text):
                found.append(path)
        return found

    def extending(self, names: Collection[str], paths: Iterable[Path | None]) -> list[Path | None]:
        """The files in which a class may have a direct supertype of one of these simple names."""
        header = re.compile(rf"\b(?:extends|implements)\b[^{{;]*?{word_pattern(names).pattern}")
        return [path for path in self.mentioning(names, paths) if header.search(self.text(path))]


def word_pattern(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w$])(?:{'|'.join(map(re.escape, words))})(?![\w$])")


def has_escaped_letters(text: str) -> bool:
    """Whether a name may be written with a Unicode escape. Most escapes are in literals, and do not count."""
    return "\\u" in text and any(match[1] for match in _LITERAL_OR_ESCAPE.finditer(text))


_LITERAL_OR_ESCAPE = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(\\u)""")
