"""The server where there are no threads: messages and jobs take turns on the event loop."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from lenient_server.lsp import FEATURES
from lenient_server.lsp.features import closed_files, project_changes
from lenient_server.lsp.scheduler import Scheduler
from lenient_server.lsp.server import Server

T = TypeVar("T")
# In seconds. Before a job begins, the last one's answer goes out and the messages that waited come in.
_BREATH = 0.002


class _QueueScheduler(Scheduler):
    """Nothing can interrupt a job, so an urgent one only goes to the front of the queue."""

    def __init__(self, on_job: Callable[[], None]) -> None:
        super().__init__()
        self.jobs: deque[Callable[[], None]] = deque()
        self._on_job = on_job

    def submit(
        self, lane: Hashable, job: Callable[[], T], ensure_wanted: Callable[[], None], *, urgent: bool = False
    ) -> Future[T]:
        future: Future[T] = Future()
        self.jobs.insert(
            0 if urgent else len(self.jobs), partial(self._run, lane, job, ensure_wanted, future)
        )
        self._on_job()
        return future


class _MessageWriter:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send

    def write(self, data: bytes) -> None:
        self._send(data.decode())

    def close(self) -> None:
        pass


class SingleThreadServer(Server):
    """For unsaved documents, since the features that search a project start threads. It needs a loop."""

    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self._inbox: deque[str] = deque()
        self._has_work = asyncio.Event()
        self._scheduler = self._queue = _QueueScheduler(self._has_work.set)
        for feature in FEATURES:
            if feature not in (closed_files, project_changes):
                feature.register(self)
        self.protocol.set_writer(_MessageWriter(send), include_headers=False)
        self.spawn(self._serve())

    def post(self, message: str) -> None:
        self._inbox.append(message)
        self._has_work.set()

    async def _serve(self) -> None:
        """Messages go first, so that work on a text that has since changed never begins."""
        while True:
            await self._has_work.wait()
            if self._inbox:
                self.protocol.receive(json.loads(self._inbox.popleft()))
                # A request's handler must see the text as it is now.
                await asyncio.sleep(0)
            elif self._queue.jobs:
                await asyncio.sleep(_BREATH)
                if not self._inbox:
                    self._queue.jobs.popleft()()
            else:
                self._has_work.clear()
