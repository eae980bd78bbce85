"""Lets whoever started long work pause it or end it, with no code between the two having to know."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from itertools import count

from lenient_core.text.limits import LimitError

_watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


def checkpoint() -> None:
    """Long work calls this often, and only where an exception leaves all that it shares in order."""
    if watcher := _watcher.get():
        watcher()


@contextmanager
def watched_by(watcher: Callable[[], None]) -> Iterator[None]:
    """Each `checkpoint` of this thread calls `watcher`, which may wait or raise."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def limited_to(budget: int, message: str) -> AbstractContextManager[None]:
    """Raises `LimitError` at the first checkpoint past the `budget`."""
    steps = count(1)

    def spend() -> None:
        if next(steps) > budget:
            raise LimitError(message)

    return watched_by(spend)
