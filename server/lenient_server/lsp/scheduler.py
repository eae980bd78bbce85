"""Runs jobs on threads so that no document waits for another."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from lenient_core.text.checkpoints import watched_by
from lenient_server.lsp.garbage import Collector

T = TypeVar("T")
_THREADS = 32
# In seconds. Threads share one core, so a job that is older than this stands aside for any that is not.
_YOUNG = 0.25
_NAP = 0.005
# The lane that stands aside for all others.
IDLE = object()


class Scheduler:
    """The jobs of one lane run in order, one at a time. Lanes run side by side."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "lane")
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, deque[Callable[[], None]]] = {}
        # When each running job began.
        self._began: dict[Hashable, float] = {}
        self._urgent: set[Hashable] = set()
        self._collector = Collector()

    def submit(
        self, lane: Hashable, job: Callable[[], T], ensure_wanted: Callable[[], None], *, urgent: bool = False
    ) -> Future[T]:
        """`ensure_wanted` is called before the job and at its checkpoints, and raises to end it.

        Other lanes stand aside for one that is `urgent`, unless their job is young and its own is not.
        """
        future: Future[T] = Future()
        with self._lock:
            self._collector.work_began()
            if urgent:
                self._urgent.add(lane)
            if lane not in self._waiting:
                self._waiting[lane] = deque()
                self._pool.submit(self._drain, lane)
            self._waiting[lane].append(partial(self._run, lane, job, ensure_wanted, future))
        return future

    def _drain(self, lane: Hashable) -> None:
        while True:
            with self._lock:
                if not self._waiting[lane]:
                    del self._waiting[lane]
                    self._urgent.discard(lane)
                    if not self._waiting:
                        self._collector.work_ended()
                    return
                run = self._waiting[lane].popleft()
            run()

    def _run(
        self, lane: Hashable, job: Callable[[], T], ensure_wanted: Callable[[], None], future: Future[T]
    ) -> None:
        if not future.set_running_or_notify_cancel():
            return
        self._began[lane] = time.monotonic()

        def give_way() -> None:
            ensure_wanted()
            while len(self._began) > 1 and self._is_outranked(lane):
                time.sleep(_NAP)
                ensure_wanted()

        try:
            ensure_wanted()
            with watched_by(give_way):
                future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        finally:
            del self._began[lane]

    def _is_outranked(self, lane: Hashable) -> bool:
        since = time.monotonic() - _YOUNG
        ranks = {
            one: (one is not IDLE, began > since, one in self._urgent)
            for one, began in self._began.copy().items()
        }
        return ranks[lane] < max(ranks.values())
