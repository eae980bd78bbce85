"""Errors in the workspace's files that are not open. They are looked for while nobody types."""

from __future__ import annotations

import asyncio
import gc
import itertools
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified
from pygls.uris import to_fs_path

from lenient_core.text.lines import Lines
from lenient_server.fixing import enabled
from lenient_server.lsp.debounce import Debounced
from lenient_server.lsp.documents import Document, Snapshot
from lenient_server.lsp.features import compile_errors
from lenient_server.lsp.features.diagnostics import to_lsp
from lenient_server.lsp.server import Server
from lenient_server.lsp.settings import Settings
from lenient_server.uploads import upload_named

if TYPE_CHECKING:
    from lenient_core.workspace import Workspace

# In seconds: how long after the last change a round begins, and after how long it shows its progress.
_QUIET, _NOTICEABLE = 1.0, 1.0
# A course's folder has more files and more mistakes than anyone reads in a list of problems.
_MOST_FILES, _MOST_WITH_MISTAKES = 3000, 200
# The id of a report that has no mistakes.
_NONE = "none"
_TOO_MANY = "Not all closed files were checked, since {}. `lenient-java check --compile` checks them all."


def _in_order(workspace: Workspace, opened: list[Path]) -> list[Path]:
    """First those that name an open file's class, and then the rest of its project, and then all others."""
    from lenient_core.classpath.folders import declared_package

    files = workspace.files
    others = dict.fromkeys(
        one for one in workspace.sources() if one not in opened and not upload_named(one.name)
    )
    projects = {workspace.project_of(path, declared_package(files, path)) for path in opened}
    users = {user for project in projects for user in project.users()}
    near = sorted({path for user in users for path in user.paths() if path in others})[:_MOST_FILES]
    near.sort(key=lambda path: not any(one.stem in (files.text(path) or "") for one in opened))
    return list(dict.fromkeys([*near, *others]))


def _mistakes(server: Server, settings: Settings, workspace: Workspace, path: Path) -> list[lsp.Diagnostic]:
    """The workspace keeps them until the file changes, or a declaration that it looked up."""

    def check() -> list[lsp.Diagnostic]:
        text = workspace.files.text(path) or ""
        snapshot = Snapshot(Document(path.as_uri(), "java"), 0, Lines(text), settings, server.client)
        snapshot.live = server.live
        found = (
            enabled(compile_errors.diagnostics(snapshot), settings.disabled_codes)
            if snapshot.try_analysis()
            else []
        )
        return [to_lsp(snapshot, one) for one in found if one.is_mistake]

    found = workspace.files.once((_mistakes, settings, path), check)
    # Left to pile up, a file's garbage would be collected in the middle of some keystroke.
    gc.collect(0)
    return found


class _ClosedFiles:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._reports: dict[str, list[lsp.Diagnostic]] = {}
        # Each report's number, for a client that pulls. It has been sent nothing once it has asked.
        self._result_ids: dict[str, str] = {}
        self._numbers = itertools.count()
        self._is_pulled = False
        self._news = asyncio.Event()
        self._begin_round = Debounced(server, _QUIET, self._round)
        # The state of the workspace after the last whole round.
        self._checked: object = None

    def changed(self, uri: str = "") -> None:
        """Ends the round that is under way, and begins another after a pause."""
        if (snapshot := self._server.snapshots.get(uri)) and snapshot.document.path:
            self._report(snapshot.document.path.as_uri(), [], is_open=True)
        self._begin_round()

    async def _round(self, is_overtaken: Callable[[], bool]) -> None:
        server, settings = self._server, self._server.settings

        def ensure_wanted() -> None:
            if is_overtaken() or server.protocol.is_shut_down:
                raise JsonRpcContentModified

        with suppress(JsonRpcContentModified):
            ensure_wanted()
            is_on = settings.closed_files and settings.show_errors and settings.folders
            state, paths = await server.when_idle(self._plan, ensure_wanted) if is_on else (None, [])
            if state and state == self._checked:
                return
            self._checked, found = None, set()
            with self._progress(min(len(paths), _MOST_FILES)) as step:
                for path in paths[:_MOST_FILES]:
                    mistakes = await server.when_idle(partial(self._check, settings, path), ensure_wanted)
                    ensure_wanted()
                    self._report(path.as_uri(), mistakes)
                    found |= {path.as_uri()} if mistakes else set()
                    await step()
                    if len(found) == _MOST_WITH_MISTAKES:
                        server.tell_once(_TOO_MANY.format(f"{len(found)} of them have mistakes already"))
                        break
            if len(paths) > _MOST_FILES:
                server.tell_once(_TOO_MANY.format(f"there are over {_MOST_FILES:,}"))
            ensure_wanted()
            for uri in self._reports.keys() - found:
                self._report(uri, [])
            self._checked = state

    def _plan(self) -> tuple[object, list[Path]]:
        """An edit that leaves this state as it was, such as one in a body, concerns no other file."""
        workspace, opened = self._server.live.get(), list(self._server.buffers())
        state = workspace, workspace.files.revision.files, list(map(workspace.outlines.declarations, opened))
        return state, [] if state == self._checked else _in_order(workspace, opened)

    def _check(self, settings: Settings, path: Path) -> list[lsp.Diagnostic]:
        return _mistakes(self._server, settings, self._server.live.get(), path)

    @contextmanager
    def _progress(self, total: int) -> Iterator[Callable[[], Awaitable[None]]]:
        server, loop = self._server, asyncio.get_running_loop()
        token, began, done, shown = f"closed-files-{next(self._numbers)}", loop.time(), 0, -1

        async def step() -> None:
            nonlocal done, shown
            done += 1
            share = 100 * done // total
            if server.client.shows_progress and loop.time() - began > _NOTICEABLE and share > shown:
                if shown < 0:
                    await server.work_done_progress.create_async(token)
                    server.work_done_progress.begin(
                        token, lsp.WorkDoneProgressBegin("Checking Java files", percentage=0)
                    )
                shown = share
                report = lsp.WorkDoneProgressReport(message=f"{done:,} of {total:,}", percentage=share)
                server.work_done_progress.report(token, report)

        try:
            yield step
        finally:
            if shown >= 0 and not server.protocol.is_shut_down:
                server.work_done_progress.end(token, lsp.WorkDoneProgressEnd())
                server.work_done_progress.tokens.pop(token, None)

    def _report(self, uri: str, mistakes: list[lsp.Diagnostic], *, is_open: bool = False) -> None:
        if self._reports.get(uri, []) == mistakes:
            return
        if mistakes:
            self._reports[uri], self._result_ids[uri] = mistakes, str(next(self._numbers))
        else:
            del self._reports[uri], self._result_ids[uri]
            # A file may be opened and closed again before the workspace has heard of either.
            self._checked = None
        self._news.set()
        # An open document's own diagnostics take the place of these, unless they go another way.
        is_replaced = is_open and not self._server.client.pulls_diagnostics
        if not self._is_pulled and not is_replaced:
            self._push(uri, mistakes)

    def _push(self, uri: str, mistakes: list[lsp.Diagnostic]) -> None:
        self._server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, mistakes))

    async def pull(self, params: lsp.WorkspaceDiagnosticParams) -> lsp.WorkspaceDiagnosticReport:
        """It waits for news, as the protocol suggests, since a client asks again at once."""
        for uri in () if self._is_pulled else self._reports:
            self._push(uri, [])
        self._is_pulled = True
        told = (one for one in params.previous_result_ids if one.value != _NONE)
        known = {Path(path).as_uri(): one.value for one in told if (path := to_fs_path(one.uri))}
        while known == self._result_ids:
            self._news.clear()
            await self._news.wait()
        return lsp.WorkspaceDiagnosticReport(
            [
                lsp.WorkspaceFullDocumentDiagnosticReport(
                    uri, self._reports.get(uri, []), result_id=self._result_ids.get(uri, _NONE)
                )
                for uri in sorted(known.keys() | self._result_ids.keys())
                if known.get(uri) != self._result_ids.get(uri)
            ]
        )


def register(server: Server) -> None:
    closed = _ClosedFiles(server)
    server.on_initialized.append(closed.changed)
    server.on_settings.append(closed.changed)
    server.on_document.append(closed.changed)
    server.on_disk.append(closed.changed)

    async def pull(params: lsp.WorkspaceDiagnosticParams) -> lsp.WorkspaceDiagnosticReport:
        return await closed.pull(params)

    def offer_pull(params: lsp.InitializeParams) -> None:
        # Once it may pull these, Neovim no longer pulls an open document's own again on a refresh.
        if not (params.client_info and params.client_info.name == "Neovim"):
            server.feature(lsp.WORKSPACE_DIAGNOSTIC)(pull)

    server.on_initialize.append(offer_pull)
