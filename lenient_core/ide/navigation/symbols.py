"""Finds the classes and members of a workspace by a part of their name."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.files import MOST_FOLDERS
from lenient_core.ide.navigation.workspace import Place, TreeReader
from lenient_core.syntax import ast
from lenient_core.syntax.outlines import outline

MOST_RESULTS = 200
_NOT_SOURCES = ("node_modules", "build", "target", "out")


class Found(NamedTuple):
    """`kind` is a class's keyword, `method`, `constructor`, `field` or `constant`."""

    name: str
    kind: str
    container: str
    place: Place


def java_files(folder: Path) -> Iterator[Path]:
    """Hidden folders are left out, and so is what a build tool writes beside its build file."""
    for parent, folders, files in islice(os.walk(folder), MOST_FOLDERS):
        has_build = any(name.startswith(("pom.xml", "build.", "package.json")) for name in files)
        folders[:] = sorted(
            one for one in folders if one[0] != "." and not (has_build and one in _NOT_SOURCES)
        )
        yield from (Path(parent, name) for name in sorted(files) if name.endswith(".java"))


def search(query: str, texts: Iterable[tuple[Path | None, str]], read: TreeReader) -> list[Found]:
    """The names that hold the query's letters in order, in any case. Those that begin with it come first."""
    letters = re.compile(
        "".join(rf"{re.escape(one)}[^\W{re.escape(after)}]*+" for one, after in _pairs(query)), re.IGNORECASE
    )
    found: list[Found] = []
    for path, text in texts:
        if letters.search(text):
            root = outline(text) or read(text, path)
            found += [one for one in _declared(root, path, "") if letters.search(one.name)]
        if not query and len(found) >= MOST_RESULTS:
            break
    found.sort(key=lambda one: (not one.name.lower().startswith(query.lower()), len(one.name)))
    return found[:MOST_RESULTS]


def _pairs(query: str) -> Iterator[tuple[str, str]]:
    """Each letter with the next, which ends what may stand between them."""
    return zip(query, f"{query[1:]} ", strict=False)


def _declared(body: ast.Body, path: Path | None, container: str) -> Iterator[Found]:
    def found(name: ast.Name, kind: str) -> list[Found]:
        return (
            []
            if name.is_invented
            else [Found(name.value, kind, container, Place(path, name.start, name.end))]
        )

    for member in body.members:
        if isinstance(member, ast.ClassDeclaration):
            yield from found(member.name, member.keyword)
            yield from _declared(member, path, member.name.value)
        elif isinstance(member, ast.MethodDeclaration):
            yield from found(member.name, "method" if member.result else "constructor")
        elif isinstance(member, ast.EnumConstantDeclaration):
            yield from found(member.name, "constant")
        elif isinstance(member, ast.FieldDeclaration):
            yield from (one for declarator in member.declarators for one in found(declarator.name, "field"))
