"""Diagnostics: pulled by a client that can, and pushed to any other."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified

from lenient_core import Diagnostic
from lenient_server import NAME
from lenient_server.fixing import enabled
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import imports
from lenient_server.lsp.server import Server

# The fixes of whatever these give are offered as quick-fixes.
SOURCES: list[Callable[[Snapshot], Iterable[Diagnostic]]] = [
    lambda snapshot: snapshot.analysis.diagnostics,
    imports.diagnostics,
]


def found_in(snapshot: Snapshot) -> list[Diagnostic]:
    found = (diagnostic for source in SOURCES for diagnostic in source(snapshot))
    return enabled(found, snapshot.settings.disabled_codes)


def to_lsp(snapshot: Snapshot, diagnostic: Diagnostic) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(
            lsp.Location(snapshot.document.uri, snapshot.range(place.start, place.end)), place.message
        )
        for place in diagnostic.related
        if snapshot.client.related_information
    ]
    return lsp.Diagnostic(
        range=snapshot.range(diagnostic.start, diagnostic.end),
        message=diagnostic.message,
        severity=lsp.DiagnosticSeverity[diagnostic.severity.title()],
        code=diagnostic.code,
        source=NAME,
        related_information=related or None,
    )


def _shown(snapshot: Snapshot) -> list[lsp.Diagnostic]:
    # Another Java server underlines errors only in saved files, so ours stay in all other documents.
    hide_errors = not snapshot.settings.show_errors and (snapshot.document.name or "").endswith(".java")
    return [
        to_lsp(snapshot, d) for d in snapshot.once(found_in) if not (hide_errors and d.severity == "error")
    ]


def register(server: Server) -> None:
    publishing: set[str] = set()

    async def latest(uri: str) -> list[lsp.Diagnostic]:
        """The diagnostics of the document as it is when this returns."""
        while snapshot := server.snapshots.get(uri):
            with suppress(JsonRpcContentModified):
                items = await server.answer(uri, _shown)
                if server.snapshots.get(uri) is not snapshot:
                    continue
                if snapshot.refusal:
                    refusal = Diagnostic("limit", "information", f"not checked: {snapshot.refusal}", 0, 0)
                    return [to_lsp(snapshot, refusal)]
                return items or []
        return []

    async def publish(uri: str) -> None:
        try:
            items = await latest(uri)
        finally:
            publishing.remove(uri)
        version = server.snapshots[uri].version if uri in server.snapshots else None
        if not server.protocol.is_shut_down:
            server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, items, version))

    def push(uri: str) -> None:
        if uri not in publishing:
            publishing.add(uri)
            server.spawn(publish(uri))

    def document_changed(uri: str) -> None:
        if not server.client.pulls_diagnostics:
            push(uri)

    def settings_changed() -> None:
        if server.client.pulls_diagnostics and server.client.refreshes_diagnostics:
            server.workspace_diagnostic_refresh(None)
        for uri in server.snapshots:
            document_changed(uri)

    server.on_document.append(document_changed)
    server.on_settings.append(settings_changed)
    options = lsp.DiagnosticOptions(
        identifier=NAME, inter_file_dependencies=False, workspace_diagnostics=False
    )

    @server.feature(lsp.TEXT_DOCUMENT_DIAGNOSTIC, options)
    async def pull(params: lsp.DocumentDiagnosticParams) -> lsp.RelatedFullDocumentDiagnosticReport:
        return lsp.RelatedFullDocumentDiagnosticReport(await latest(params.text_document.uri))
