"""What the client can do, read once from its capabilities."""

from dataclasses import dataclass
from functools import reduce
from typing import Any, cast

from lsprotocol import types as lsp
from pygls.capabilities import ServerCapabilitiesBuilder


@dataclass(frozen=True)
class Client:
    encoding: str = "utf-16"
    pulls_diagnostics: bool = False
    refreshes_diagnostics: bool = False
    refreshes_inlay_hints: bool = False
    markdown_hovers: bool = False
    related_information: bool = False
    versioned_edits: bool = False
    renames_files: bool = False
    creates_files: bool = False
    takes_snippets: bool = False
    takes_parameter_offsets: bool = False
    nested_symbols: bool = False
    gives_configuration: bool = False
    registers_configuration: bool = False
    watches_files: bool = False
    shows_progress: bool = False


def describe(capabilities: lsp.ClientCapabilities) -> Client:
    def get(path: str) -> Any:
        return reduce(lambda part, name: getattr(part, name, None), path.split("."), cast(Any, capabilities))

    return Client(
        encoding=lsp.PositionEncodingKind(
            ServerCapabilitiesBuilder.choose_position_encoding(capabilities)
        ).value,
        pulls_diagnostics=get("text_document.diagnostic") is not None,
        refreshes_diagnostics=bool(get("workspace.diagnostics.refresh_support")),
        refreshes_inlay_hints=bool(get("workspace.inlay_hint.refresh_support")),
        markdown_hovers="markdown" in (get("text_document.hover.content_format") or ()),
        related_information=bool(get("text_document.publish_diagnostics.related_information")),
        versioned_edits=bool(get("workspace.workspace_edit.document_changes")),
        renames_files="rename" in (get("workspace.workspace_edit.resource_operations") or ()),
        creates_files="create" in (get("workspace.workspace_edit.resource_operations") or ()),
        takes_snippets=bool(get("text_document.completion.completion_item.snippet_support")),
        takes_parameter_offsets=bool(
            get(
                "text_document.signature_help.signature_information.parameter_information.label_offset_support"
            )
        ),
        nested_symbols=bool(get("text_document.document_symbol.hierarchical_document_symbol_support")),
        gives_configuration=bool(get("workspace.configuration")),
        registers_configuration=bool(get("workspace.did_change_configuration.dynamic_registration")),
        shows_progress=bool(get("window.work_done_progress")),
        watches_files=bool(get("workspace.did_change_watched_files.dynamic_registration")),
    )
