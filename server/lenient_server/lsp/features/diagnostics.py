"""Diagnostics: pulled by a client that can, and pushed to any other.

Those on syntax take milliseconds and go out at once. The slow ones, on types, follow if they add anything.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified

from lenient_core import Diagnostic
from lenient_server import NAME
from lenient_server.fixing import enabled
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import imports
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain

_MISTAKES = (lsp.DiagnosticSeverity.Error, lsp.DiagnosticSeverity.Warning)
# These follow the analysis's own. The fixes of whatever they give are offered as quick-fixes.
SLOW_SOURCES: list[Callable[[Snapshot], Iterable[Diagnostic]]] = [
    imports.diagnostics,
]


class Report(NamedTuple):
    """An early report is news only if it has a mistake to show or to clear. Else the complete one will do."""

    items: list[lsp.Diagnostic]
    is_complete: bool = True
    is_news: bool = True


def _slow(snapshot: Snapshot) -> list[Diagnostic]:
    found = [diagnostic for source in SLOW_SOURCES for diagnostic in source(snapshot)]
    snapshot.document.last_slow = snapshot.text, found
    return found


def _carried_over(snapshot: Snapshot) -> Iterator[Diagnostic]:
    """The last slow diagnostics that the edits did not touch, so that they do not blink at each key."""
    (old, diagnostics), new = snapshot.document.last_slow, snapshot.text
    growth = len(new) - len(old)
    for found in diagnostics:
        if new.startswith(old[: found.end]):
            yield found
        elif new.endswith(old[found.start :]):
            yield replace(found, start=found.start + growth, end=found.end + growth)


def found_in(snapshot: Snapshot) -> list[Diagnostic]:
    return enabled([*snapshot.analysis.diagnostics, *snapshot.once(_slow)], snapshot.settings.disabled_codes)


def to_lsp(snapshot: Snapshot, diagnostic: Diagnostic) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(
            lsp.Location(snapshot.document.uri, snapshot.range(place.start, place.end)), plain(place.message)
        )
        for place in diagnostic.related
        if snapshot.client.related_information
    ]
    return lsp.Diagnostic(
        range=snapshot.range(diagnostic.start, diagnostic.end),
        message=plain(diagnostic.message),
        severity=lsp.DiagnosticSeverity[diagnostic.severity.title()],
        code=diagnostic.code,
        source=NAME,
        related_information=related or None,
    )


def _shown(snapshot: Snapshot, found: Iterable[Diagnostic]) -> list[lsp.Diagnostic]:
    # Another Java server underlines errors only in saved files, so ours stay in all other documents.
    hide_errors = not snapshot.settings.show_errors and (snapshot.document.name or "").endswith(".java")
    return [to_lsp(snapshot, d) for d in found if not (hide_errors and d.severity == "error")]


def _complete(snapshot: Snapshot) -> Report:
    return Report(_shown(snapshot, snapshot.once(found_in)))


def _early(snapshot: Snapshot) -> Report:
    if snapshot.has(found_in):
        return _complete(snapshot)
    own = snapshot.analysis.diagnostics
    found = enabled([*own, *_carried_over(snapshot)], snapshot.settings.disabled_codes)
    is_news = snapshot.document.shows_mistakes or any(diagnostic.severity != "hint" for diagnostic in own)
    return Report(_shown(snapshot, found), is_complete=False, is_news=is_news)


def _not_checked(snapshot: Snapshot) -> Diagnostic:
    """Stands in for the diagnostics, since a document without any looks free of mistakes."""
    if snapshot.failure:
        return Diagnostic("limit", "warning", f"not checked: {snapshot.failure}", 0, 0)
    return Diagnostic("limit", "information", f"not checked: {snapshot.refusal}", 0, 0)


def register(server: Server) -> None:
    publishing: set[str] = set()

    async def latest(uri: str, stage: Callable[[Snapshot], Report]) -> Report:
        """The diagnostics of the document as it is when this returns."""
        while snapshot := server.snapshots.get(uri):
            with suppress(JsonRpcContentModified):
                report = await server.answer(uri, stage, quick=stage is _early)
                if server.snapshots.get(uri) is not snapshot:
                    continue
                if snapshot.refusal or snapshot.failure:
                    snapshot.document.shows_mistakes = True
                    return Report([to_lsp(snapshot, _not_checked(snapshot))])
                report = report or Report([])
                snapshot.document.shows_mistakes = any(item.severity in _MISTAKES for item in report.items)
                return report
        return Report([])

    async def follow_up(snapshot: Snapshot, early: Report, tell: Callable[[Report], object]) -> None:
        """Tells the complete diagnostics if they are news, unless the document moves on first."""
        uri = snapshot.document.uri
        with suppress(JsonRpcContentModified):
            report = await server.answer(uri, _complete) if server.snapshots.get(uri) is snapshot else None
            is_news = report and (not early.is_news or report.items != early.items)
            if report and is_news and server.snapshots.get(uri) is snapshot:
                tell(report)

    def send(uri: str, report: Report) -> None:
        version = server.snapshots[uri].version if uri in server.snapshots else None
        if not server.protocol.is_shut_down:
            server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, report.items, version))

    async def publish(uri: str) -> None:
        try:
            report = await latest(uri, _early)
        finally:
            publishing.remove(uri)
        if report.is_news:
            send(uri, report)
        if not report.is_complete:
            await follow_up(server.snapshots[uri], report, partial(send, uri))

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
        uri = params.text_document.uri
        report = await latest(uri, _early)
        # A client that cannot be told to ask again has to get everything in one answer.
        if not report.is_news or not server.client.refreshes_diagnostics:
            report = await latest(uri, _complete)
        if not report.is_complete:
            server.spawn(
                follow_up(server.snapshots[uri], report, lambda _: server.workspace_diagnostic_refresh(None))
            )
        return lsp.RelatedFullDocumentDiagnosticReport(report.items)
