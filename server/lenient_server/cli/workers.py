"""An ordered map over all cores that holds only a few results at a time."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from lenient_core.models.devices import GPUS, Item, Result, batched_map

# Items go to a worker in lots. Less work than two small lots does not repay starting one, and on a GPU a lot
# is a batch, which pays only when it is large.
_SMALL_LOT, _LARGE_LOT = 8, 128
_LOTS_AHEAD = 4
# So many that no worker is long left alone with its last.
_LOTS_EACH = 32


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, device: str = "cpu"
) -> Iterator[Result]:
    size = (
        _LARGE_LOT if device in GPUS else min(max(len(items) // (jobs * _LOTS_EACH), _SMALL_LOT), _LARGE_LOT)
    )
    lots = (items[at : at + size] for at in range(0, len(items), size))
    jobs = min(jobs, len(items) // size)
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
    pool = ProcessPoolExecutor(jobs, context, initializer=_follow_parent)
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
        pool.shutdown(cancel_futures=True)


def _run_lot(work: Callable[[Item], Result], items: Sequence[Item], device: str) -> list[Result]:
    return list(batched_map(work, items, device))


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
