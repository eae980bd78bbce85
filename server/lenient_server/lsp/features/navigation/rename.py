"""Rename. A refusal is an error answer, whose message the editor shows."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from lenient_core import LimitError
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain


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
    changes = {
        path: locations.text_edits(path, search.text(path), some) for path, some in renaming.edits.items()
    }
    moves = [lsp.RenameFile(locations.uri(old), new.as_uri()) for old, new in renaming.moves.items()]
    return locations.workspace_edit(changes, after=moves)
