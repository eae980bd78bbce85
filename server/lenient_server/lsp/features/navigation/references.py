"""References and highlights."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import root_of
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server

if TYPE_CHECKING:
    from lenient_core.ide.navigation.search import Search


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_REFERENCES, partial(_references, server))
    server.document_request(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _highlights)


def search_of(snapshot: Snapshot) -> Search | None:
    """None where another server answers, and in Markdown."""
    from lenient_core.ide.navigation.search import Search

    if snapshot.is_left_to_another_server or snapshot.document.is_markdown:
        return None
    # Other files may have changed since this version of the document was first asked about.
    workspace, root = snapshot.live.around(snapshot.document.path), root_of(snapshot)
    environment = workspace.environment(root, snapshot.document.path)
    return Search(workspace, snapshot.text, root, environment)


def _references(server: Server, snapshot: Snapshot, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.references import occurrences

    if not (search := search_of(snapshot)):
        return None
    found = occurrences(search, snapshot.offset(params.position), in_project=not is_library(search.path))
    places = [one.place for one in found if params.context.include_declaration or not one.is_declaration]
    locations = Locations(server, snapshot)
    return [locations.of(one, search.text(one.path)) for one in places]


def _highlights(
    snapshot: Snapshot, params: lsp.DocumentHighlightParams
) -> list[lsp.DocumentHighlight] | None:
    from lenient_core.ide.navigation.references import occurrences

    if not (search := search_of(snapshot)):
        return None
    return [
        lsp.DocumentHighlight(
            snapshot.range(one.place.start, one.place.end),
            lsp.DocumentHighlightKind.Write
            if one.is_write or one.is_declaration
            else lsp.DocumentHighlightKind.Read,
        )
        for one in occurrences(search, snapshot.offset(params.position), in_project=False)
    ]
