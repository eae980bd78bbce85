"""An ordered map over all cores that holds only a few results at a time."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from itertools import takewhile
from typing import Any

from lenient_core.models.devices import GPUS, Item, Result, batched_map
from lenient_server.cli.interrupts import SIGNALS

# Items go to a worker in lots. Less work than two small lots does not repay starting one, and on a GPU a lot
# is a batch, which pays only when it is large.
_SMALL_LOT, _LARGE_LOT = 8, 128
_LOTS_AHEAD = 4
# Python refuses a larger pool there.
_MOST_ON_WINDOWS = 61
# So many that no worker is long left alone with its last.
_LOTS_EACH = 32
# In a worker: memory shared with the parent, which sets it when it wants no more results.
_is_over: Any = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, device: str = "cpu"
) -> Generator[Result, None, None]:
    size = (
        _LARGE_LOT if device in GPUS else min(max(len(items) // (jobs * _LOTS_EACH), _SMALL_LOT), _LARGE_LOT)
    )
    lots = (items[at : at + size] for at in range(0, len(items), size))
    jobs = min(jobs, len(items) // size, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs < 2:
        for lot in lots:
            yield from batched_map(work, lot, device)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # `Executor.map` would queue everything at once, and results would pile up behind a slow reader.
    pending: deque[Future[list[Result]]] = deque()
    # A fork of a process that has opened the GPU cannot use it.
    context = multiprocessing.get_context("spawn" if device in GPUS else None)
    is_over = context.RawValue("b")
    pool = ProcessPoolExecutor(jobs, context, initializer=_follow_parent, initargs=(is_over,))
    try:
        for lot in lots:
            pending.append(pool.submit(_run_lot, work, lot, device))
            if len(pending) > jobs * _LOTS_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process was killed; if memory ran out, lower --jobs") from error
    finally:
        is_over.value = True
        pool.shutdown(cancel_futures=True)


def _run_lot(work: Callable[[Item], Result], items: Sequence[Item], device: str) -> list[Result]:
    return list(takewhile(lambda _: not _is_over.value, batched_map(work, items, device)))


def _follow_parent(is_over: Any) -> None:
    """Leaves Ctrl-C to the parent, and ends this worker if the parent is killed."""
    import multiprocessing
    import threading

    global _is_over
    _is_over = is_over

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for number in SIGNALS:
        # A broken pool ends its workers with SIGTERM.
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
