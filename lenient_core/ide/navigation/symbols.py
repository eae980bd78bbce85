"""Finds the classes and members of a workspace by a part of their name."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.search import FileSpan
from lenient_core.syntax import ast
from lenient_core.workspace import Workspace

MOST_RESULTS = 200


class Found(NamedTuple):
    """`kind` is a class's keyword, `method`, `constructor`, `field` or `constant`."""

    name: str
    kind: str
    container: str
    place: FileSpan


def symbols_named(query: str, paths: Iterable[Path], workspace: Workspace) -> list[Found]:
    """The names that hold the query's letters in order, in any case. Those that begin with it come first."""
    letters = re.compile(
        "".join(rf"{re.escape(one)}[^\W{re.escape(after)}]*+" for one, after in _pairs(query)), re.IGNORECASE
    )
    found: list[Found] = []
    for path in paths:
        if letters.search(workspace.files.text(path) or "") and (outline := workspace.outlines.of(path)):
            found += [one for one in _declared(outline.root, path, "") if letters.search(one.name)]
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
            else [Found(name.value, kind, container, FileSpan(path, name.start, name.end))]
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
