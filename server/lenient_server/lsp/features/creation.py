"""The quick-fixes that write a missing method or class in another file."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types as lsp

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.diagnostics import found_in, to_lsp
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.server import Server


def quick_fixes(server: Server, snapshot: Snapshot, start: int, end: int) -> Iterator[lsp.CodeAction]:
    """Offered anywhere on the error's line. A course site's uploads are not a project to add to."""
    from lenient_core.ide.creation import CREATABLE, creation_for
    from lenient_core.ide.navigation.identity import name_at

    line_at = snapshot.lines.line_at
    errors = [
        one
        for one in snapshot.once(found_in)
        if one.code in CREATABLE and line_at(start) <= line_at(one.start) <= line_at(end)
    ]
    search = search_of(snapshot) if errors and not snapshot.upload else None
    if search is None:
        return
    for error in errors:
        name = name_at(search.model.root, error.end - 1)
        creation = creation_for(name, search.model, snapshot.text) if name else None
        if creation and (creation.text is not None or snapshot.client.creates_files):
            locations, path = Locations(server, snapshot), creation.path
            made = [lsp.CreateFile(locations.uri(path))] if creation.text is None else []
            edits = locations.text_edits(path, creation.text or "", creation.edits)
            edit = locations.workspace_edit({path: edits}, before=made)
            yield lsp.CodeAction(
                creation.title, lsp.CodeActionKind.QuickFix, [to_lsp(snapshot, error)], edit=edit
            )
