"""Diagnostics: pulled by a client that can, and pushed to any other.

Those on syntax go out at once. The slow ones, which need types, follow if they add anything.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified

from lenient_core import Diagnostic
from lenient_server import NAME
from lenient_server.fixing import enabled, with_notes
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import compile_errors, imports
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.lsp.wording import plain

# In seconds. Where keys come faster than types are found, that work would only slow the next key's errors.
_TYPING_PAUSE = 0.2


class Report(NamedTuple):
    """An early report is news only if it shows or clears a syntax mistake. Else the complete one does."""

    items: list[lsp.Diagnostic]
    is_complete: bool = True
    is_news: bool = True
    has_syntax_mistakes: bool = False


def _carried_over(snapshot: Snapshot) -> Iterator[Diagnostic]:
    """The last slow diagnostics that the edits did not touch, so that they do not blink at each key."""
    (old, diagnostics), new = snapshot.document.last_slow, snapshot.text
    growth = len(new) - len(old)
    for found in (replace(one, related=()) for one in diagnostics):
        if new.startswith(old[: found.end]):
            yield found
        elif new.endswith(old[found.start :]):
            yield replace(found, start=found.start + growth, end=found.end + growth)


def found_in(snapshot: Snapshot) -> list[Diagnostic]:
    """All that are enabled. `compile_errors.fixes_of` gives their fixes."""
    mistakes = enabled(compile_errors.diagnostics(snapshot), snapshot.settings.disabled_codes)
    # The notes need guesses, which take longer than all the checks.
    notes = [] if compile_errors.explain_all_names(snapshot) else imports.diagnostics(snapshot)
    found = with_notes(mistakes, enabled(notes, snapshot.settings.disabled_codes))
    own = set(map(id, snapshot.analysis.diagnostics))
    snapshot.document.last_slow = snapshot.text, [one for one in found if id(one) not in own]
    return found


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
        tags=[lsp.DiagnosticTag.Unnecessary] if diagnostic.code.startswith("unused-") else None,
        related_information=related or None,
    )


def _shown(snapshot: Snapshot, found: Iterable[Diagnostic]) -> list[lsp.Diagnostic]:
    hide_errors = snapshot.is_left_to_another_server
    return [to_lsp(snapshot, d) for d in found if not (hide_errors and d.severity == "error")]


def _complete(snapshot: Snapshot) -> Report:
    items = _shown(snapshot, snapshot.once(found_in))
    return Report(items, has_syntax_mistakes=_has_mistakes(snapshot.analysis.diagnostics))


def _has_mistakes(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(one.is_mistake for one in diagnostics)


def _early(snapshot: Snapshot) -> Report:
    if snapshot.has(found_in):
        return _complete(snapshot)
    own, carried = snapshot.analysis.diagnostics, list(_carried_over(snapshot))

    def is_confirmed(warning: Diagnostic) -> bool:
        """Whether a compile error has taken its place."""
        return any(one.severity == "error" and one.message == warning.message for one in carried)

    kept = [one for one in own if one.severity != "warning" or not is_confirmed(one)]
    items = _shown(snapshot, enabled([*kept, *carried], snapshot.settings.disabled_codes))
    is_news = snapshot.document.shows_syntax_mistakes or any(one.severity != "hint" for one in own)
    # Where only other files or the settings have changed, the client has this version's syntax mistakes.
    published = snapshot.document.published
    is_news = is_news and not (published and published.version == snapshot.version)
    return Report(items, is_complete=False, is_news=is_news, has_syntax_mistakes=_has_mistakes(own))


def _not_checked(snapshot: Snapshot) -> Diagnostic:
    """Stands in for the diagnostics, since a document without any looks free of mistakes."""
    if snapshot.failure:
        return Diagnostic("limit", "warning", f"not checked: {snapshot.failure}", 0, 0)
    return Diagnostic("limit", "information", f"not checked: {snapshot.refusal}", 0, 0)


def register(server: Server) -> None:
    publishing: set[str] = set()

    async def latest(uri: str, stage: Callable[[Snapshot], Report]) -> Report:
        """The diagnostics of the document as it is when this returns."""
        while (snapshot := server.snapshots.get(uri)) and not is_library(snapshot.document.path):
            with suppress(JsonRpcContentModified):
                report = await server.answer(uri, stage, quick=stage is _early)
                if server.snapshots.get(uri) is not snapshot:
                    continue
                if snapshot.refusal or snapshot.failure:
                    snapshot.document.shows_syntax_mistakes = True
                    return Report([to_lsp(snapshot, _not_checked(snapshot))])
                report = report or Report([])
                snapshot.document.shows_syntax_mistakes = report.has_syntax_mistakes
                return report
        return Report([])

    async def follow_up(snapshot: Snapshot, early: Report, tell: Callable[[Report], object]) -> None:
        """Tells the complete diagnostics if they are news, unless the text or the settings change first."""
        uri = snapshot.document.uri

        def is_current() -> bool:
            now = server.snapshots.get(uri)
            return now is not None and now.lines is snapshot.lines and now.settings is snapshot.settings

        if snapshot.document.outruns_types:
            await asyncio.sleep(_TYPING_PAUSE)
        if not is_current():
            return
        with suppress(JsonRpcContentModified):
            snapshot.document.outruns_types = True
            report = await server.answer(uri, _complete)
            snapshot.document.outruns_types = False
            is_news = report and (not early.is_news or report.items != early.items)
            if report and is_news and is_current():
                tell(report)

    def send(uri: str, report: Report) -> None:
        """Tells the client nothing that it has been told."""
        snapshot = server.snapshots.get(uri)
        params = lsp.PublishDiagnosticsParams(uri, report.items, snapshot.version if snapshot else None)
        if snapshot:
            if snapshot.document.published == params:
                return
            snapshot.document.published = params
        if not server.protocol.is_shut_down:
            server.text_document_publish_diagnostics(params)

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

    def refresh(uris: Iterable[str]) -> None:
        if server.client.pulls_diagnostics and server.client.refreshes_diagnostics:
            server.workspace_diagnostic_refresh(None)
        for uri in uris:
            document_changed(uri)

    server.on_document.append(document_changed)
    server.on_settings.append(lambda: refresh(server.snapshots))
    server.on_project.append(refresh)
    options = lsp.DiagnosticOptions(
        identifier=NAME, inter_file_dependencies=True, workspace_diagnostics=False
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
