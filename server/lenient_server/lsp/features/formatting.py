"""Formatting a document or a range, which re-indents it and changes nothing else."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from lenient_core.diagnostics.codes import Code
from lenient_core.syntax import ast
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server

if TYPE_CHECKING:
    from lenient_core.ide.indentation import IndentStyle


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_FORMATTING, _format)
    server.document_request(lsp.TEXT_DOCUMENT_RANGE_FORMATTING, _format)


def style_from(options: lsp.FormattingOptions) -> IndentStyle:
    from lenient_core.ide.indentation import IndentStyle

    size = max(1, options.tab_size)
    return IndentStyle(size, not options.insert_spaces, size)


def _format(
    snapshot: Snapshot, params: lsp.DocumentFormattingParams | lsp.DocumentRangeFormattingParams
) -> list[lsp.TextEdit] | None:
    from lenient_core.ide.indentation import reindent

    if is_library(snapshot.document.path):
        return None
    analysis = snapshot.analysis
    if snapshot.document.is_markdown or any(found.code == Code.NOT_JAVA for found in analysis.diagnostics):
        return None
    lines = None
    if isinstance(params, lsp.DocumentRangeFormattingParams):
        start, end = snapshot.span(params.range)
        # A selection of whole lines ends at the start of the next.
        lines = range(snapshot.lines.line_at(start), snapshot.lines.line_at(max(start, end - 1)) + 1)
    edits = reindent(snapshot.text, ast.view(analysis.tree), style_from(params.options), lines)
    return snapshot.text_edits(edits)
