"""The code action that makes a compilation unit of a snippet."""

from lsprotocol import types as lsp

from lenient_core.api import wrap_unit
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import environment_of_snapshot, preferences_of

WRAP = "refactor.rewrite.wrap"


def wrap_snippet(snapshot: Snapshot, start: int, end: int) -> list[lsp.CodeAction]:
    return snapshot.once(_wrap_snippet)


def _wrap_snippet(snapshot: Snapshot) -> list[lsp.CodeAction]:
    if snapshot.document.is_markdown or not snapshot.analysis.is_snippet:
        return []
    from lenient_core.text.diff import edits_between

    unit = wrap_unit(snapshot.analysis, environment_of_snapshot(snapshot), preferences_of(snapshot))
    if unit is None or unit.text.split() == snapshot.text.split():
        return []
    edit = snapshot.workspace_edit(edits_between(snapshot.text, unit.text))
    return [lsp.CodeAction("Wrap the snippet in a class", WRAP, edit=edit)]
