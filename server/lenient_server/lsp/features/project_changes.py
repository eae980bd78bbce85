"""Keeps the open documents up to date with the other files of their project, open or on the disk."""

import asyncio

from lsprotocol import types as lsp

from lenient_core import LimitError
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server

_WATCHED = ("**/*.java", "**/pom.xml", "**/*.gradle", "**/*.gradle.kts", "**/*.jar")
# In seconds. The other documents can wait for a pause in typing.
_PAUSE = 0.3


def _has_new_declarations(snapshot: Snapshot) -> bool:
    """A change inside a method's body means nothing to other files."""
    from lenient_core.syntax.outlines import declaring_tokens

    document = snapshot.document
    old, document.declarations = document.declarations, declaring_tokens(snapshot.text)
    return old != document.declarations


def register(server: Server) -> None:
    changed: set[str] = set()
    changes = 0

    def saved_documents() -> list[str]:
        return [uri for uri, snapshot in server.snapshots.items() if snapshot.document.path]

    async def matters(uri: str) -> bool:
        snapshot = server.snapshots.get(uri)
        try:
            return snapshot is None or await asyncio.to_thread(_has_new_declarations, snapshot)
        except LimitError:
            return False

    async def after_pause(change: int) -> None:
        await asyncio.sleep(_PAUSE)
        if change != changes:
            return
        uris = list(changed)
        changed.clear()
        causes = {uri for uri in uris if await matters(uri)}
        if affected := [uri for uri in saved_documents() if causes - {uri}]:
            for listener in server.on_project:
                listener(affected)

    def file_changed(uri: str) -> None:
        nonlocal changes
        if others := [other for other in saved_documents() if other != uri]:
            for other in others:
                server.snapshots[other] = server.snapshots[other].renewed()
            changed.add(uri)
            changes += 1
            server.spawn(after_pause(changes))
        elif uri in server.snapshots:
            server.snapshots[uri].document.declarations = None

    def document_changed(uri: str) -> None:
        if uri.startswith("file:") and uri.endswith(".java"):
            file_changed(uri)

    def watch() -> None:
        if server.client.watches_files:
            method = lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES
            options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
            server.client_register_capability(
                lsp.RegistrationParams([lsp.Registration(method, method, options)])
            )

    server.on_document.append(document_changed)
    server.on_initialized.append(watch)

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change(params: lsp.DidChangeWatchedFilesParams) -> None:
        # An open file's buffer counts, whatever the disk has.
        events = [event for event in params.changes if event.uri not in server.snapshots]
        if events:
            for snapshot in server.snapshots.values():
                snapshot.document.type_memory = snapshot.document.compile_memory = None
            file_changed(events[0].uri)
