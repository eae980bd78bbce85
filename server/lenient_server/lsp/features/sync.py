"""Keeps each open document's text."""

from dataclasses import replace

from lsprotocol import types as lsp

from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Document, Snapshot
from lenient_server.lsp.server import Server


def register(server: Server) -> None:
    def announce(uri: str) -> None:
        for listener in server.on_document:
            listener(uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: lsp.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        document = Document(item.uri, item.language_id)
        server.snapshots[item.uri] = Snapshot(
            document, item.version, Lines(item.text), server.settings, server.client
        )
        announce(item.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: lsp.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if uri not in server.snapshots:
            return
        snapshot = replace(server.snapshots[uri], version=params.text_document.version)
        for change in params.content_changes:
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                snapshot.lines = snapshot.lines.replace(*snapshot.span(change.range), change.text)
                snapshot.invites_a_list = change.text == "."
            else:
                snapshot.lines = Lines(change.text)
        server.snapshots[uri] = snapshot
        announce(uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: lsp.DidCloseTextDocumentParams) -> None:
        if server.snapshots.pop(params.text_document.uri, None):
            announce(params.text_document.uri)
