"""An ordered map over all cores that holds only a few results at a time."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items go to a worker this many at a time. Less work than two such lots does not repay starting one.
_LOT = 8
_LOTS_AHEAD = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    jobs = min(jobs, len(items) // _LOT)
    if jobs < 2:
        yield from map(work, items)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # `Executor.map` would queue everything at once, and results would pile up behind a slow reader.
    pending: deque[Future[list[Result]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        for at in range(0, len(items), _LOT):
            pending.append(pool.submit(_run_lot, work, items[at : at + _LOT]))
            if len(pending) > jobs * _LOTS_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process was killed; if memory ran out, lower --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run_lot(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [work(item) for item in items]


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this worker if the parent is killed."""
    import multiprocessing
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
