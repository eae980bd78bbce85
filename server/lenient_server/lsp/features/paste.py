"""`lenientJava/paste`: a pasted snippet repaired and indented, with its imports moved to the document's."""

import attrs
from lsprotocol import types as lsp

from lenient_core import LimitError
from lenient_core.api import paste
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.formatting import style_from
from lenient_server.lsp.features.inference import environment_of_snapshot, preferences_of
from lenient_server.lsp.server import Server


@attrs.define
class PasteParams:
    text_document: lsp.TextDocumentIdentifier
    range: lsp.Range
    text: str
    options: lsp.FormattingOptions | None = None


@attrs.define
class PasteResult:
    insert_text: str
    additional_edits: list[lsp.TextEdit]


def register(server: Server) -> None:
    server.document_request("lenientJava/paste", _paste, params_type=PasteParams)


def _paste(snapshot: Snapshot, params: PasteParams) -> PasteResult | None:
    if snapshot.document.is_markdown:
        return None
    style = style_from(params.options) if params.options else None
    try:
        found = paste(
            snapshot.text,
            *snapshot.span(params.range),
            params.text,
            snapshot.analyze,
            environment_of_snapshot(snapshot),
            preferences_of(snapshot),
            style,
        )
    except LimitError:
        return None
    return found and PasteResult(found.text, snapshot.text_edits(found.edits))
