"""Semantic tokens for names and contextual keywords. The editor's own grammar colours the rest."""

from lsprotocol import types as lsp

from lenient_core.text.checkpoints import checkpoint
from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import inference_of, root_of
from lenient_server.lsp.roles import roles
from lenient_server.lsp.server import Server

TYPES = [
    *("namespace", "type", "class", "interface", "enum", "typeParameter", "decorator"),
    *("method", "property", "enumMember", "parameter", "variable", "keyword"),
]
MODIFIERS = ["declaration", "static", "readonly"]


def register(server: Server) -> None:
    legend = lsp.SemanticTokensLegend(TYPES, MODIFIERS)
    server.document_request(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _tokens, legend)


def _tokens(snapshot: Snapshot, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
    if snapshot.document.is_markdown:
        return None
    lines, inference = snapshot.lines, inference_of(snapshot)

    def units(start: int, end: int) -> int:
        return Lines(lines.text[start:end], [0]).position(end - start, snapshot.client.encoding)[1]

    data: list[int] = []
    last_line = last_start = 0
    for token, role in roles(root_of(snapshot), inference.model if inference else None):
        checkpoint()
        start = token.end - len(token.node.text)
        line = lines.line_at(start)
        data += [
            line - last_line,
            units(max(last_start, lines.starts[line]), start),
            units(start, token.end),
            TYPES.index(role.type),
            sum(1 << MODIFIERS.index(modifier) for modifier in role.modifiers),
        ]
        last_line, last_start = line, start
    return lsp.SemanticTokens(data)
