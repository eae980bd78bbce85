"""Lets whoever started long work pause it or end it, with no code between the two having to know."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
