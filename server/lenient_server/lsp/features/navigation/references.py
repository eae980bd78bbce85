"""Definition, references and highlights."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

import lenient_core
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import environment_of_snapshot, root_of
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.server import Server

if TYPE_CHECKING:
    from lenient_core.ide.navigation.workspace import Place, Workspace
    from lenient_core.syntax import ast


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_DEFINITION, partial(_definition, server))
    server.document_request(lsp.TEXT_DOCUMENT_REFERENCES, partial(_references, server))
    server.document_request(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _highlights)


def read_file(text: str, path: Path | None) -> ast.Root:
    from lenient_core.syntax import ast

    return ast.view(lenient_core.analyze(text, name=path.name if path else None).tree)


def workspace_of(snapshot: Snapshot) -> Workspace | None:
    """None where another server answers, and in Markdown."""
    from lenient_core.classpath.files import Files
    from lenient_core.ide.navigation.workspace import Workspace
    from lenient_core.syntax import ast

    def read(text: str, path: Path | None) -> ast.Root:
        return ast.view(snapshot.analyze(text).tree) if path is None else read_file(text, path)

    if snapshot.is_left_to_another_server or snapshot.document.is_markdown:
        return None
    # Other files may have changed since this version of the document was first asked about.
    environment = replace(environment_of_snapshot(snapshot), files=Files(snapshot.buffers()))
    return Workspace(snapshot.text, root_of(snapshot), environment, read)


def _located(places: list[Place], workspace: Workspace, locations: Locations) -> list[lsp.Location]:
    return [
        lsp.Location(locations.uri(path), locations.range(path, workspace.text(path), start, end))
        for path, start, end in places
    ]


def _definition(
    server: Server, snapshot: Snapshot, params: lsp.DefinitionParams
) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.references import definitions

    if not (workspace := workspace_of(snapshot)):
        return None
    places = definitions(workspace, snapshot.offset(params.position))
    return _located(places, workspace, Locations(server, snapshot))


def _references(server: Server, snapshot: Snapshot, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.references import occurrences

    if not (workspace := workspace_of(snapshot)):
        return None
    found = occurrences(workspace, snapshot.offset(params.position), in_project=True)
    places = [one.place for one in found if params.context.include_declaration or not one.is_declaration]
    return _located(places, workspace, Locations(server, snapshot))


def _highlights(
    snapshot: Snapshot, params: lsp.DocumentHighlightParams
) -> list[lsp.DocumentHighlight] | None:
    from lenient_core.ide.navigation.references import occurrences

    if not (workspace := workspace_of(snapshot)):
        return None
    return [
        lsp.DocumentHighlight(
            snapshot.range(one.place.start, one.place.end),
            lsp.DocumentHighlightKind.Write
            if one.is_write or one.is_declaration
            else lsp.DocumentHighlightKind.Read,
        )
        for one in occurrences(workspace, snapshot.offset(params.position), in_project=False)
    ]
