"""The code action that makes a compilation unit of a snippet."""

from lsprotocol import types as lsp

import lenient_core
from lenient_server.lsp.documents import Snapshot

WRAP = "refactor.rewrite.wrap"


def wrap_snippet(snapshot: Snapshot, start: int, end: int) -> list[lsp.CodeAction]:
    return snapshot.once(_wrap_snippet)


def _wrap_snippet(snapshot: Snapshot) -> list[lsp.CodeAction]:
    if snapshot.document.is_markdown or not snapshot.analysis.is_snippet:
        return []
    from lenient_core.text.diff import edits_between

    settings = snapshot.settings
    text = lenient_core.wrap(
        snapshot.analysis,
        jars=settings.jars,
        enterprise_namespace=settings.enterprise_namespace,
        models=settings.models or None,
    )
    if text is None or text.split() == snapshot.text.split():
        return []
    edit = snapshot.workspace_edit(edits_between(snapshot.text, text))
    return [lsp.CodeAction("Wrap the snippet in a class", WRAP, edit=edit)]
