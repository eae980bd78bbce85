"""Rename. A refusal is an error answer, whose message the editor shows."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from lenient_core import LimitError
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain

if TYPE_CHECKING:
    from lenient_core.ide.navigation.rename import Renaming
    from lenient_core.ide.navigation.search import Search


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_PREPARE_RENAME, _prepare)
    server.document_request(lsp.TEXT_DOCUMENT_RENAME, partial(_rename, server), lsp.RenameOptions(True))


@contextmanager
def _refusals_as_errors() -> Iterator[None]:
    from lenient_core.ide.navigation.rename import Refusal

    try:
        yield
    except (Refusal, LimitError) as refusal:
        raise JsonRpcException(plain(str(refusal)), lsp.LSPErrorCodes.RequestFailed.value) from None


def _refuse_in_library(snapshot: Snapshot) -> None:
    from lenient_core.ide.navigation.rename import Refusal

    if is_library(snapshot.document.path):
        raise Refusal("This is a library's source, which is only for reading.")


def _prepare(snapshot: Snapshot, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    from lenient_core.ide.navigation.rename import renamable_name

    if not (search := search_of(snapshot)):
        return None
    with _refusals_as_errors():
        _refuse_in_library(snapshot)
        name = renamable_name(search, snapshot.offset(params.position))
    return snapshot.range(name.start, name.end)


def _rename(server: Server, snapshot: Snapshot, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    from lenient_core.ide.navigation.rename import Refusal, rename

    locations = Locations(server, snapshot)
    server.live.expect_change()
    if not (search := search_of(snapshot)):
        return None
    with _refusals_as_errors():
        _refuse_in_library(snapshot)
        renaming = rename(search, snapshot.offset(params.position), params.new_name.strip())
        if renaming.moves and not snapshot.client.renames_files:
            raise Refusal(
                "The class's file must be renamed with it, and this editor cannot be asked to do that."
            )
    return _workspace_edit(renaming, search, locations, versioned=snapshot.client.versioned_edits)


def _workspace_edit(
    renaming: Renaming, search: Search, locations: Locations, *, versioned: bool
) -> lsp.WorkspaceEdit:
    changes = {
        path: [
            lsp.TextEdit(locations.range(path, search.text(path), one.start, one.end), one.text)
            for one in edits
        ]
        for path, edits in renaming.edits.items()
    }
    if not versioned and not renaming.moves:
        return lsp.WorkspaceEdit(changes={locations.uri(path): edits for path, edits in changes.items()})
    steps: list[lsp.TextDocumentEdit | lsp.CreateFile | lsp.RenameFile | lsp.DeleteFile] = []
    for path, edits in changes.items():
        snapshot = locations.snapshot(path)
        target = lsp.OptionalVersionedTextDocumentIdentifier(
            uri=locations.uri(path), version=snapshot.version if snapshot else None
        )
        steps.append(lsp.TextDocumentEdit(target, edits))
    steps += [lsp.RenameFile(locations.uri(old), new.as_uri()) for old, new in renaming.moves.items()]
    return lsp.WorkspaceEdit(document_changes=steps)
