"""`lenientJava/paste`: pasted text repaired, with its imports moved to the document's."""

import attrs
from lsprotocol import types as lsp

from lenient_core import LimitError
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import options_of
from lenient_server.lsp.server import Server


@attrs.define
class PasteParams:
    text_document: lsp.TextDocumentIdentifier
    range: lsp.Range
    text: str


@attrs.define
class PasteResult:
    insert_text: str
    additional_edits: list[lsp.TextEdit]


def register(server: Server) -> None:
    server.document_request("lenientJava/paste", _paste, params_type=PasteParams)


def _paste(snapshot: Snapshot, params: PasteParams) -> PasteResult | None:
    from lenient_core.ide.paste import paste

    if snapshot.document.is_markdown:
        return None
    try:
        found = paste(
            snapshot.text, *snapshot.span(params.range), params.text, snapshot.analyze, options_of(snapshot)
        )
    except LimitError:
        return None
    return found and PasteResult(found.text, snapshot.text_edits(found.edits))
