"""`lenientJava/tree`: the document's lenient tree as an S-expression."""

import attrs
from lsprotocol import types as lsp

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.server import Server
from lenient_server.trees import s_expression


@attrs.define
class TreeParams:
    text_document: lsp.TextDocumentIdentifier


def register(server: Server) -> None:
    server.document_request("lenientJava/tree", _tree, params_type=TreeParams)


def _tree(snapshot: Snapshot, params: TreeParams) -> dict[str, str]:
    return {"text": s_expression(snapshot.analysis.tree)}
