"""Places in other files as LSP locations. A file that is open keeps the URI that the client gave it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lsprotocol import types as lsp

from lenient_core import Edit
from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server


class Locations:
    """A path of None stands for the `document` that was asked about."""

    def __init__(self, server: Server, document: Snapshot | None = None) -> None:
        self._client = server.client
        self._open = {one.document.path: one for one in list(server.snapshots.values()) if one.document.path}
        self._document = document
        self._lines: dict[Path | None, Lines] = {}

    def snapshot(self, path: Path | None) -> Snapshot | None:
        document = self._document
        if path is None or (document and path == document.document.path):
            return document
        return self._open.get(path)

    def uri(self, path: Path | None) -> str:
        snapshot = self.snapshot(path)
        return snapshot.document.uri if snapshot else path.as_uri() if path else ""

    def of(self, place: tuple[Path | None, int, int], text: str) -> lsp.Location:
        path, start, end = place
        return lsp.Location(self.uri(path), self.range(path, text, start, end))

    def range(self, path: Path | None, text: str, start: int, end: int) -> lsp.Range:
        if path not in self._lines:
            self._lines[path] = Lines(text)
        first, last = (
            lsp.Position(*self._lines[path].position(at, self._client.encoding)) for at in (start, end)
        )
        return lsp.Range(first, last)

    def text_edits(self, path: Path | None, text: str, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
        return [lsp.TextEdit(self.range(path, text, one.start, one.end), one.text) for one in edits]

    def workspace_edit(
        self,
        changes: Mapping[Path | None, list[lsp.TextEdit]],
        *,
        before: Sequence[lsp.CreateFile] = (),
        after: Sequence[lsp.RenameFile] = (),
    ) -> lsp.WorkspaceEdit:
        """Tied to the open files' versions where the client allows."""
        if not (self._client.versioned_edits or before or after):
            return lsp.WorkspaceEdit(changes={self.uri(path): edits for path, edits in changes.items()})
        steps = []
        for path, edits in changes.items():
            snapshot = self.snapshot(path)
            version = snapshot.version if snapshot else None
            target = lsp.OptionalVersionedTextDocumentIdentifier(uri=self.uri(path), version=version)
            steps.append(lsp.TextDocumentEdit(target, edits))
        return lsp.WorkspaceEdit(document_changes=[*before, *steps, *after])
