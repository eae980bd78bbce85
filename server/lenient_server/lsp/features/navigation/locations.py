"""Places in other files as LSP locations. A file that is open keeps the URI that the client gave it."""

from pathlib import Path

from lsprotocol import types as lsp

from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server


class Locations:
    """A path of None stands for the `document` that was asked about."""

    def __init__(self, server: Server, document: Snapshot | None = None) -> None:
        self._encoding = server.client.encoding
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
        first, last = (lsp.Position(*self._lines[path].position(at, self._encoding)) for at in (start, end))
        return lsp.Range(first, last)
