"""Remembers results with what each of them read, and works one out again only when that has changed."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple

# How to read something again, and what it gave.
Read = tuple[Callable[[], Any], Any]
Ask = Callable[[Hashable, Callable[[], Any]], Any]
Reads = dict[Hashable, Read]
# A result that goes unused while so many others are used is forgotten.
_MOST_RESULTS = 50_000
_moments = count()


class Revision(NamedTuple):
    """When the disk or the set of open files last changed, and when a buffer's text did."""

    files: int
    buffers: int


class _Trace(NamedTuple):
    """After a keystroke, only the reads that lead to a buffer have to be repeated."""

    of_files: Reads
    of_buffers: Reads


class _Cached(NamedTuple):
    """All the results that are made from this one share its `key` and `read`."""

    key: Hashable
    read: Read
    trace: _Trace
    checked: Revision


class _CurrentTrace(threading.local):
    """The trace of the computation that this thread is in."""

    trace: _Trace | None = None


class ResultCache:
    """Threads may share it. Two that ask for one result at once may both work it out."""

    def __init__(self) -> None:
        self.revision = Revision(next(_moments), next(_moments))
        self._recent: dict[Hashable, _Cached] = {}
        self._older: dict[Hashable, _Cached] = {}
        self._reading = _CurrentTrace()

    def copy(self) -> "ResultCache":
        other = ResultCache()
        other._recent, other._older = self._recent.copy(), self._older.copy()
        return other

    def files_changed(self) -> None:
        self.revision = self.revision._replace(files=next(_moments))

    def buffers_changed(self) -> None:
        self.revision = self.revision._replace(buffers=next(_moments))

    def note(self, key: Hashable, read: Read, *, is_buffer: bool = False) -> None:
        """Says that the computation under way, if there is one, has read something."""
        if trace := self._reading.trace:
            (trace.of_buffers if is_buffer else trace.of_files).setdefault(key, read)

    def get(self, key: Hashable, compute: Callable[[], Any], ask: Ask) -> Any:
        """`ask(key, compute)` repeats this very call."""
        result = self._recent.get(key)
        if result is None or result.checked is not self.revision:
            result = self._renewed(key, result or self._older.get(key), compute, ask)
            if len(self._recent) > _MOST_RESULTS:
                self._recent, self._older = {}, self._recent
            self._recent[key] = result
        self.note(result.key, result.read, is_buffer=bool(result.trace.of_buffers))
        return result.read[1]

    @contextmanager
    def recording(self, reads: Reads, *, counts: bool) -> Iterator[None]:
        """Adds what is read in here to `reads`. It also `counts` for the computation under way, or not."""
        outer, trace = self._reading.trace, _Trace({}, {})
        self._reading.trace = trace
        try:
            yield
        finally:
            self._reading.trace = outer
            reads |= trace.of_files | trace.of_buffers
            if counts:
                _add(outer, trace)

    def _renewed(self, key: Hashable, old: _Cached | None, compute: Callable[[], Any], ask: Ask) -> _Cached:
        revision, outer = self.revision, self._reading.trace
        trace = self._reading.trace = _Trace({}, {})
        try:
            if old and old.checked.files == revision.files:
                if still_hold(old.trace.of_buffers):
                    return _Cached(old.key, old.read, old.trace, revision)
            elif old and still_hold(old.trace.of_files) and still_hold(old.trace.of_buffers):
                return _Cached(old.key, old.read, trace, revision)
            trace = self._reading.trace = _Trace({}, {})
            value = compute()
            # An equal value stays the same object, and what was made from it stays valid.
            read = old.read if old and old.read[1] == value else (partial(ask, key, compute), value)
            return _Cached(key, read, trace, revision)
        except Exception:
            # A caller that catches this depends on what led to it.
            _add(outer, trace)
            raise
        finally:
            self._reading.trace = outer


def _add(outer: _Trace | None, inner: _Trace) -> None:
    if outer:
        outer.of_files.update(inner.of_files)
        outer.of_buffers.update(inner.of_buffers)


def still_hold(reads: Reads) -> bool:
    try:
        return all((now := read()) is value or now == value for read, value in reads.values())
    except (OSError, ValueError):
        return False
