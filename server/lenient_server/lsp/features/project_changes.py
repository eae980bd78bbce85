"""Keeps the open documents up to date with the other files of their project, open or on the disk."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types as lsp

from lenient_server.lsp.debounce import Debounced
from lenient_server.lsp.server import Server

_WATCHED = (
    "**/*.{java,jar,aar,class,kt,groovy,scala,gradle,kts,toml,properties}",
    "**/{pom.xml,.classpath,lombok.config,AndroidManifest.xml}",
)
# In seconds. The other documents can wait for a pause in typing.
_PAUSE = 0.3
# No editor reports a change outside its folders, such as a jar that Maven has just fetched. So the disk is
# also looked at after these times, counted from the last change, and then no more.
_LOOKS = (2, 2, 4, 8, 15, 30, 30, 30, 60, 60)


def register(server: Server) -> None:
    changed: set[str] = set()

    def saved_documents() -> list[str]:
        return [uri for uri, snapshot in server.snapshots.items() if snapshot.document.path]

    def declarations_of(path: Path) -> object:
        return server.live.get().outlines.declarations(path)

    async def matters(uri: str) -> bool:
        """A change inside a method's body means nothing to other files."""
        document = snapshot.document if (snapshot := server.snapshots.get(uri)) else None
        if document is None or document.path is None:
            return True
        old, document.declarations = (
            document.declarations,
            await asyncio.to_thread(declarations_of, document.path),
        )
        return old is not document.declarations

    async def catch_up(is_overtaken: Callable[[], bool]) -> None:
        uris = list(changed)
        changed.clear()
        causes = {uri for uri in uris if saved_documents() != [uri] and await matters(uri)}
        if affected := [uri for uri in saved_documents() if causes - {uri}]:
            for listener in server.on_project:
                listener(affected)
        for seconds in _LOOKS:
            await asyncio.sleep(seconds)
            if is_overtaken() or not server.live.is_open:
                return
            await asyncio.to_thread(server.live.get)

    catch_up_later = Debounced(server, _PAUSE, catch_up)

    def file_changed(uri: str = "") -> None:
        """With no `uri`, it is some file on the disk."""
        for other in saved_documents():
            if other != uri:
                server.snapshots[other] = server.snapshots[other].renewed()
        if saved_documents() == [uri]:
            server.snapshots[uri].document.declarations = None
        for listener in () if uri else server.on_disk:
            listener()
        changed.add(uri)
        catch_up_later()

    def document_changed(uri: str) -> None:
        if uri.startswith("file:") and uri.endswith(".java"):
            file_changed(uri)

    def watch() -> None:
        loop = asyncio.get_running_loop()
        server.live.on_change = lambda: loop.call_soon_threadsafe(file_changed)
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
        if any(event.uri not in server.snapshots for event in params.changes):
            server.live.expect_change()
            file_changed()
