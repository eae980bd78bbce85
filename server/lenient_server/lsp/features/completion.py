"""Completion and signature help."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from lsprotocol import types as lsp

from lenient_core import LimitError
from lenient_core.api import code_of, lexed_after
from lenient_core.text.lines import Lines
from lenient_server.lsp.client import Client
from lenient_server.lsp.documents import Document, Snapshot
from lenient_server.lsp.features.inference import environment_for, preferences_of
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.ide.kept_model import KeptModel
    from lenient_core.ide.marker import EditedText
    from lenient_core.ide.signatures import CallForm

# In seconds: how long after a file is opened its first list is prepared.
_SETTLING = 1.0
# Only a document's urgent lane uses its own.
_KEPT: WeakKeyDictionary[Document, KeptModel] = WeakKeyDictionary()
_KINDS = {
    "method": lsp.CompletionItemKind.Method,
    "field": lsp.CompletionItemKind.Field,
    "enum constant": lsp.CompletionItemKind.EnumMember,
    "class": lsp.CompletionItemKind.Class,
    "record": lsp.CompletionItemKind.Class,
    "interface": lsp.CompletionItemKind.Interface,
    "annotation": lsp.CompletionItemKind.Interface,
    "enum": lsp.CompletionItemKind.Enum,
    "type parameter": lsp.CompletionItemKind.TypeParameter,
    "keyword": lsp.CompletionItemKind.Keyword,
    "template": lsp.CompletionItemKind.Snippet,
    "element": lsp.CompletionItemKind.Property,
    "package": lsp.CompletionItemKind.Module,
}


def register(server: Server) -> None:
    seen: WeakSet[Document] = WeakSet()

    def document_changed(uri: str) -> None:
        document = server.snapshots[uri].document if uri in server.snapshots else None
        if document and document.path and document not in seen and not is_library(document.path):
            seen.add(document)
            server.spawn(_prepare(server, uri))

    server.on_document.append(document_changed)
    triggers = lsp.CompletionOptions([".", ":", "@"])
    server.document_request(lsp.TEXT_DOCUMENT_COMPLETION, _completion, triggers, urgent=True)
    server.document_request(
        lsp.TEXT_DOCUMENT_SIGNATURE_HELP, _signature_help, lsp.SignatureHelpOptions(["(", ","]), urgent=True
    )


async def _prepare(server: Server, uri: str) -> None:
    """Once a file's diagnostics are out, and while nothing else is to do."""

    def job() -> None:
        from lenient_core.ide.completion.proposals import prepare
        from lenient_core.semantics.model import Model

        snapshot = server.snapshots.get(uri)
        if snapshot and not snapshot.is_left_to_another_server and (last := snapshot.document.last_analysis):
            root = code_of(last)
            environment = server.live.get().environment(root, snapshot.document.path)
            _KEPT.setdefault(snapshot.document, prepare(Model(root, environment)))

    await asyncio.sleep(_SETTLING)
    if uri in server.snapshots:
        _prepare_messages(server)
        await server.when_idle(job, lambda: None)


def _prepare_messages(server: Server) -> None:
    """The converter writes the code for each type of message when it first meets one."""
    converter, place = server.protocol._converter, lsp.Position(0, 0)
    converter.get_structure_hook(lsp.CompletionParams)
    item = lsp.CompletionItem("", text_edit=lsp.TextEdit(lsp.Range(place, place), ""))
    converter.unstructure(lsp.CompletionList(False, [item]))


def _document(snapshot: Snapshot) -> EditedText | None:
    """It starts from the last analysis, of whichever version, since repairing half a line is no use here."""
    from lenient_core.ide.kept_model import KeptModel
    from lenient_core.ide.marker import EditedText

    last = snapshot.document.last_analysis
    if last is None or snapshot.is_left_to_another_server or snapshot.document.is_markdown:
        return None
    return EditedText(
        lexed_after(last, snapshot.text),
        last.is_snippet,
        environment_for(snapshot, code_of(last)),
        lambda text: code_of(snapshot.analyze(text, last)),
        _KEPT.setdefault(snapshot.document, KeptModel()),
    )


def _completion(snapshot: Snapshot, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    from lenient_core.codegen.imports import import_edits
    from lenient_core.codegen.placement import indent_at
    from lenient_core.ide.completion.items import escaped
    from lenient_core.ide.completion.proposals import complete

    offset = snapshot.offset(params.position)
    is_lone_colon = (
        params.context
        and params.context.trigger_character == ":"
        and not snapshot.text.endswith("::", 0, offset)
    )
    try:
        document = None if is_lone_colon else _document(snapshot)
        found = document and complete(document, offset, preferences_of(snapshot))
    except LimitError:
        return None
    if not found:
        return None
    where, indent = snapshot.range(found.start, found.end), indent_at(snapshot.text, found.start)
    items = []
    for rank, item in enumerate(found.items):
        edits = list(item.edits)
        if item.imports and found.header:
            edits += import_edits(snapshot.text, found.header, item.imports)
        # An edit at the very place of the item would land after it.
        leading = "".join([edit.text for edit in edits if edit.start == found.start])
        edits = [edit for edit in edits if edit.start != found.start]
        is_snippet = snapshot.client.takes_snippets and bool(item.snippet)
        text = escaped(leading) + item.snippet if is_snippet else leading + _indented(item.text, indent)
        items.append(
            lsp.CompletionItem(
                visible(item.label),
                kind=_KINDS.get(item.kind, lsp.CompletionItemKind.Variable),
                detail=visible(item.detail) or None,
                sort_text=f"{rank:04}",
                filter_text=item.name,
                insert_text_format=lsp.InsertTextFormat.Snippet if is_snippet else None,
                text_edit=lsp.TextEdit(where, text),
                additional_text_edits=snapshot.text_edits(edits) if edits else None,
            )
        )
    return lsp.CompletionList(found.is_partial, items)


def _indented(text: str, indent: str) -> str:
    """An editor does this itself for a snippet."""
    return text.replace("\t", "\t" if "\t" in indent else "    ").replace("\n", f"\n{indent}")


def _signature_help(snapshot: Snapshot, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    from lenient_core.ide.signatures import signatures_at

    try:
        document = _document(snapshot)
        found = document and signatures_at(
            document, snapshot.offset(params.position), preferences_of(snapshot)
        )
    except LimitError:
        return None
    if not found:
        return None
    note = "The class that has this method is a guess." if found.is_guess else None
    signatures = [_signature(one, note, snapshot.client) for one in found.overloads]
    return lsp.SignatureHelp(signatures, found.active, found.overloads[found.active].active_parameter)


def _signature(signature: CallForm, note: str | None, client: Client) -> lsp.SignatureInformation:
    """An editor marks the first match of a parameter's text, so each is given by its place where it can."""

    def units(text: str) -> int:
        return Lines(text, [0]).position(len(text), client.encoding)[1]

    label, parameters = visible(signature.head), []
    for at, text in enumerate(map(visible, signature.parameters)):
        label += f", {text}" if at else text
        place = units(label) - units(text), units(label)
        parameters.append(lsp.ParameterInformation(place if client.takes_parameter_offsets else text))
    return lsp.SignatureInformation(f"{label})", note, parameters, signature.active_parameter)
