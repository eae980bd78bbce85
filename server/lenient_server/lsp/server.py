"""The state that features share, and the way that their work is run."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from lenient_core.models.devices import DeviceError, gpu_of, using
from lenient_server import NAME, __version__
from lenient_server.lsp.client import Client
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.live_workspace import LiveWorkspace
from lenient_server.lsp.protocol import StrictProtocol, converter
from lenient_server.lsp.scheduler import IDLE, Scheduler
from lenient_server.lsp.settings import Settings
from lenient_server.lsp.wording import plain

T = TypeVar("T")
logger = logging.getLogger(__name__)
# In seconds: how long other work waits for an editor to ask for a list, and then for that list.
_TIME_TO_ASK, _TIME_TO_LIST = 0.015, 0.25


def _usable_device(snapshot: Snapshot) -> str:
    try:
        gpu_of(snapshot.settings.device)
    except DeviceError as error:
        snapshot.notices.append(f"{error}; the CPU is used instead")
        return "cpu"
    return snapshot.settings.device


class Server(LanguageServer):
    protocol: StrictProtocol

    def __init__(self) -> None:
        super().__init__(NAME, __version__, protocol_cls=StrictProtocol, converter_factory=converter)
        self.client = Client()
        self.settings = Settings()
        self.snapshots: dict[str, Snapshot] = {}
        self.live = LiveWorkspace(lambda: self.settings, self.buffers)
        # Features add their listeners. The first kind is given the URI that was opened, changed or closed.
        self.on_document: list[Callable[[str], None]] = []
        self.on_settings: list[Callable[[], None]] = []
        self.on_initialized: list[Callable[[], None]] = []
        # These are given the documents in whose project another file has changed.
        self.on_project: list[Callable[[list[str]], None]] = []
        # These are told that some file on the disk has changed.
        self.on_disk: list[Callable[[], None]] = []
        # These are given the parameters of `initialize`, before the capabilities are answered.
        self.on_initialize: list[Callable[[lsp.InitializeParams], None]] = []
        self._scheduler = Scheduler()
        self._tasks: set[asyncio.Task[None]] = set()
        self._urgent_requests: set[asyncio.Future[Any]] = set()
        self._told: set[str] = set()

    def document_request(
        self,
        method: str,
        handler: Callable[[Snapshot, Any], object],
        options: object = None,
        *,
        params_type: type | None = None,
        urgent: bool = False,
    ) -> None:
        """Answers `method` with `handler(snapshot, params)`, as `answer` or `answer_urgently` does.

        A method that LSP does not define names its `params_type`: an attrs class with a `text_document`.
        """

        async def respond(params: Any) -> object:
            answer = self.answer_urgently if urgent else self.answer
            return await answer(params.text_document.uri, lambda snapshot: handler(snapshot, params))

        self.feature(method, options)(respond)
        if params_type:
            self.protocol.params_types[method] = params_type

    async def answer(self, uri: str, work: Callable[[Snapshot], T], *, quick: bool = False) -> T | None:
        """Runs `work` off the message loop, once the document's present text is analysed.

        Gives None if the document is not open or has no analysis, and raises `JsonRpcContentModified` if it
        changes first. Work on a text that has changed never starts, which is how a burst of edits coalesces,
        and ends at its next checkpoint. Each document has a lane for syntax and one for all else, so that a
        squiggle never waits for types or for another feature. Work that is `quick` runs in the first.
        """
        snapshot = self.snapshots.get(uri)
        if snapshot is None:
            return None

        def ensure_current() -> None:
            latest = self.snapshots.get(uri)
            if latest is None or latest.lines is not snapshot.lines:
                raise JsonRpcContentModified

        def job(task: Callable[[Snapshot], T | None]) -> tuple[T | None, tuple[str, ...]]:
            with using(snapshot.once(_usable_device)):
                analysis = snapshot.try_analysis()
                ensure_current()
                if analysis is None:
                    return None, ()
                return task(snapshot), (*analysis.notices, *snapshot.notices)

        def in_lane(
            name: str, task: Callable[[Snapshot], T | None]
        ) -> Awaitable[tuple[T | None, tuple[str, ...]]]:
            lane = snapshot.document, name
            return asyncio.wrap_future(self._scheduler.submit(lane, partial(job, task), ensure_current))

        if snapshot.invites_a_list:
            await self._after_urgent_work(snapshot)
        snapshot.live = self.live
        first = work if quick else lambda _: None
        result, notices = await in_lane("syntax", first)
        if not quick:
            result, notices = await in_lane("features", work)
        for notice in notices:
            self.tell_once(notice)
        ensure_current()
        return result

    async def _after_urgent_work(self, snapshot: Snapshot) -> None:
        """The request for a list is on its way, and the repair of the half-typed line would only slow it."""
        await asyncio.sleep(_TIME_TO_ASK)
        if self._urgent_requests:
            await asyncio.wait(self._urgent_requests, timeout=_TIME_TO_LIST)
        snapshot.invites_a_list = False

    async def answer_urgently(self, uri: str, work: Callable[[Snapshot], T]) -> T | None:
        """For work that has the user waiting between two keys. All other work stands aside for it.

        It needs only some version's analysis. It is answered for the text that it was asked about, whatever
        is typed meanwhile: an editor filters the list by those keys itself, and would not ask again. So it
        ends early only if the client cancels it or closes the document.
        """
        snapshot = self.snapshots.get(uri)
        if snapshot is None:
            return None
        document, is_awaited = snapshot.document, True

        def ensure_wanted() -> None:
            latest = self.snapshots.get(uri)
            if not is_awaited or latest is None or latest.document is not document:
                raise JsonRpcContentModified

        def job() -> T | None:
            with using(snapshot.once(_usable_device)):
                return work(snapshot) if document.last_analysis or snapshot.try_analysis() else None

        snapshot.live = self.live
        if document.last_analysis is None:
            # The first analysis is under way, and need not be made twice.
            with suppress(JsonRpcContentModified):
                await self.answer(uri, lambda _: None, quick=True)
        lane = document, "urgent"
        request = asyncio.wrap_future(self._scheduler.submit(lane, job, ensure_wanted, urgent=True))
        self._urgent_requests.add(request)
        try:
            return await request
        finally:
            is_awaited = False
            self._urgent_requests.remove(request)

    def when_idle(self, job: Callable[[], T], ensure_wanted: Callable[[], None]) -> Awaitable[T]:
        """For work that nobody waits for. It stands aside for all other work."""
        return asyncio.wrap_future(self._scheduler.submit(IDLE, job, ensure_wanted))

    def buffers(self) -> dict[Path, str]:
        # The message loop may open a document meanwhile.
        snapshots = list(self.snapshots.values())
        return {path: one.text for one in snapshots if (path := one.document.path)}

    def tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            # VS Code makes a link, even to a command, of `[text](target)` in a notification.
            text = f"{NAME}: {plain(message)}".replace("](", "] (")
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, text))

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs `work` beside the message loop. A failure is logged and spoils nothing else."""

        async def guarded() -> None:
            try:
                await work
            except Exception:
                logger.exception("A background task failed")

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Logs it, where pygls would raise a pop-up for each."""
        if not isinstance(error, JsonRpcContentModified):
            logger.error("%s", getattr(error, "data", None) or error)
