"""A small editor over pytest-lsp's client. It maps positions on its own, as a check on the server's."""

import asyncio
import itertools
import re

import pytest
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities

PATIENCE = 120
_numbers = itertools.count()


class Buffer:
    """An open document."""

    def __init__(self, editor, uri, text, language):
        self.editor, self.client, self.uri, self.text, self.version = editor, editor.client, uri, text, 1
        self.id = lsp.TextDocumentIdentifier(uri)
        item = lsp.TextDocumentItem(uri, language, self.version, text)
        editor.open_buffers[uri] = self
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def position(self, offset):
        *above, line = re.split("\r\n|\r|\n", self.text[:offset])
        codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[
            self.editor.capabilities.position_encoding
        ]
        return lsp.Position(len(above), len(line.encode(codec)) // size)

    def offset(self, position):
        places = (at for at in range(len(self.text) + 1) if self.text[max(at - 1, 0) : at + 1] != "\r\n")
        return next(at for at in places if self.position(at) == position)

    def range(self, start, end):
        return lsp.Range(self.position(start), self.position(end))

    def edit(self, start, end, text):
        change = lsp.TextDocumentContentChangePartial(self.range(start, end), text)
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        target = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(target, [change]))

    def apply(self, action):
        if action.edit.document_changes:
            [change] = action.edit.document_changes
            assert (change.text_document.uri, change.text_document.version) == (self.uri, self.version)
            edits = change.edits
        else:
            edits = action.edit.changes[self.uri]
        for edit in reversed(edits):
            self.edit(self.offset(edit.range.start), self.offset(edit.range.end), edit.new_text)

    def close(self):
        self.editor.open_buffers.pop(self.uri, None)
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id))

    async def diagnostics(self):
        """Pulls them, or waits until those of this version are pushed."""
        if self.client.capabilities.text_document.diagnostic:
            report = await self.client.text_document_diagnostic_async(lsp.DocumentDiagnosticParams(self.id))
            return list(report.items)
        return await self.published(self.version)

    async def published(self, version):
        def latest():
            mine = [params for params in self.editor.published if params.uri == self.uri]
            return mine[-1] if mine and mine[-1].version == version else None

        return list((await self.editor.until(latest)).diagnostics)

    async def actions(self, start=0, end=None, only=None):
        where = self.range(start, start if end is None else end)
        params = lsp.CodeActionParams(self.id, where, lsp.CodeActionContext([], only))
        return list(await self.client.text_document_code_action_async(params) or [])

    async def request(self, method, **params):
        return await self.client.protocol.send_request_async(method, {"textDocument": self.id, **params})


class Editor:
    def __init__(self, client):
        self.client, self.capabilities, self.published = client, None, []
        self.open_buffers = {}
        features = client.protocol.fm.features
        features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self.published.append
        features.setdefault(lsp.CLIENT_REGISTER_CAPABILITY, lambda params: None)
        features.setdefault(lsp.WORKSPACE_INLAY_HINT_REFRESH, lambda params: None)

    def open(self, text, name="A.java", language="java", uri=None):
        """With `name=None` the document is untitled."""
        if uri:
            return Buffer(self, uri, text, language)
        uri = f"file:///project/{next(_numbers)}/{name}" if name else f"untitled:Untitled-{next(_numbers)}"
        return Buffer(self, uri, text, language)

    def configure(self, **settings):
        """Replaces the settings. The `editor` fixture puts the defaults back after each test."""
        section = {"lenientJava": {"mode": "auto", **settings}}
        self.client.workspace_did_change_configuration(lsp.DidChangeConfigurationParams(section))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                await asyncio.sleep(0.005)
        return result


@pytest.fixture(scope="session")
async def start_editor(command):
    """`await start_editor("neovim", options={...})` starts a new server for a pytest-lsp profile."""
    editors = []

    async def start(
        profile="visual-studio-code", *, encoding=None, options=None, configuration=None, folder=None
    ):
        editor = Editor(await ClientServerConfig([*command, "serve", "--stdio"]).start())
        editors.append(editor)
        capabilities = client_capabilities(profile)
        if encoding:
            capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        editor.client.set_configuration(configuration, section="lenientJava")
        params = lsp.InitializeParams(
            capabilities, initialization_options=options, root_uri=folder and folder.as_uri()
        )
        editor.capabilities = (await editor.client.initialize_session(params)).capabilities
        return editor

    yield start
    for editor in editors:
        await editor.client.shutdown_session()
        await editor.client.stop()


@pytest.fixture(scope="session")
async def shared_editor(start_editor):
    return await start_editor()


@pytest.fixture
def editor(shared_editor):
    """VS Code's profile: pushed diagnostics, UTF-16 and versioned edits. All tests share its server."""
    yield shared_editor
    # Each change of the settings would have the server analyse them all again.
    for buffer in list(shared_editor.open_buffers.values()):
        buffer.close()
    shared_editor.configure()
