"""The quick-fixes that write a missing method or class in another file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from lenient_core.diagnostics.codes import Code
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.diagnostics import found_in, to_lsp
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.server import Server

if TYPE_CHECKING:
    from lenient_core.ide.creation import Creation

_CODES = (Code.UNKNOWN_METHOD, Code.UNKNOWN_CLASS, Code.UNKNOWN_VARIABLE, Code.BAD_IMPORT)


def quick_fixes(server: Server, snapshot: Snapshot, start: int, end: int) -> Iterator[lsp.CodeAction]:
    """Offered anywhere on the error's line. A course site's uploads are not a project to add to."""
    from lenient_core.ide.creation import creation_for
    from lenient_core.ide.navigation.identity import name_at

    line_at = snapshot.lines.line_at
    errors = [
        one
        for one in snapshot.once(found_in)
        if one.code in _CODES and line_at(start) <= line_at(one.start) <= line_at(end)
    ]
    search = search_of(snapshot) if errors and not snapshot.upload else None
    if search is None:
        return
    for error in errors:
        name = name_at(search.model.root, error.end - 1)
        creation = creation_for(name, search.model, snapshot.text) if name else None
        if creation and (creation.text is not None or snapshot.client.creates_files):
            edit = _workspace_edit(
                creation, Locations(server, snapshot), versioned=snapshot.client.versioned_edits
            )
            yield lsp.CodeAction(
                creation.title, lsp.CodeActionKind.QuickFix, [to_lsp(snapshot, error)], edit=edit
            )


def _workspace_edit(creation: Creation, locations: Locations, *, versioned: bool) -> lsp.WorkspaceEdit:
    path, uri, opened = creation.path, locations.uri(creation.path), locations.snapshot(creation.path)
    edits = [
        lsp.TextEdit(locations.range(path, creation.text or "", one.start, one.end), one.text)
        for one in creation.edits
    ]
    if creation.text is not None and not versioned:
        return lsp.WorkspaceEdit(changes={uri: edits})
    target = lsp.OptionalVersionedTextDocumentIdentifier(uri=uri, version=opened.version if opened else None)
    made = [lsp.CreateFile(uri)] if creation.text is None else []
    return lsp.WorkspaceEdit(document_changes=[*made, lsp.TextDocumentEdit(target, edits)])
