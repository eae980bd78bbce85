"""Puts work off until its cause has stopped coming."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from lenient_server.lsp.server import Server


class Debounced:
    """Starts `work` some `seconds` after the last of a run of calls. One task waits, however long the run.

    `work` is given a function that says whether it has been called for again since.
    """

    def __init__(
        self, server: Server, seconds: float, work: Callable[[Callable[[], bool]], Awaitable[None]]
    ) -> None:
        self._server, self._seconds, self._work = server, seconds, work
        self._calls = 0
        self._due: float | None = None

    def __call__(self) -> None:
        if self._due is None:
            self._server.spawn(self._wait())
        self._calls += 1
        self._due = time.monotonic() + self._seconds

    async def _wait(self) -> None:
        while self._due is not None and (left := self._due - time.monotonic()) > 0:
            await asyncio.sleep(left)
        calls, self._due = self._calls, None
        await self._work(lambda: calls != self._calls)
