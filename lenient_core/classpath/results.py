"""Remembers results with what each of them read, and works one out again only when that has changed."""

import threading
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
# For each thing that was read, how to read it again and what it gave.
Reads = dict[Hashable, tuple[Callable[[], Any], Any]]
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


class _Result(NamedTuple):
    value: Any
    trace: _Trace
    checked: Revision


class _Reading(threading.local):
    """The trace of the computation that this thread is in."""

    trace: _Trace | None = None


class Results:
    """Threads may share it. Two that ask for one result at once may both work it out."""

    def __init__(self) -> None:
        self.revision = Revision(next(_moments), next(_moments))
        self._recent: dict[Hashable, _Result] = {}
        self._older: dict[Hashable, _Result] = {}
        self._reading = _Reading()

    def copy(self) -> "Results":
        other = Results()
        other._recent, other._older = self._recent.copy(), self._older.copy()
        return other

    def files_changed(self) -> None:
        self.revision = self.revision._replace(files=next(_moments))

    def buffers_changed(self) -> None:
        self.revision = self.revision._replace(buffers=next(_moments))

    def note(self, key: Hashable, read: Callable[[], T], value: T, *, is_buffer: bool = False) -> T:
        """Says that the computation under way, if there is one, got `value` from `read`."""
        if trace := self._reading.trace:
            (trace.of_buffers if is_buffer else trace.of_files).setdefault(key, (read, value))
        return value

    def get(self, key: Hashable, compute: Callable[[], T], again: Callable[[], T]) -> T:
        """`again` repeats this very call, for the results that are made from this one."""
        result = self._recent.get(key) or self._older.get(key)
        if result is None or result.checked != self.revision:
            result = self._renewed(result, compute)
        if len(self._recent) > _MOST_RESULTS:
            self._recent, self._older = {}, self._recent
        self._recent[key] = result
        value: T = result.value
        return self.note(key, again, value, is_buffer=bool(result.trace.of_buffers))

    def _renewed(self, old: _Result | None, compute: Callable[[], object]) -> _Result:
        revision, outer = self.revision, self._reading.trace
        trace = self._reading.trace = _Trace({}, {})
        try:
            if old and old.checked.files == revision.files:
                if _still_hold(old.trace.of_buffers):
                    return _Result(old.value, old.trace, revision)
            elif old and _still_hold(old.trace.of_files) and _still_hold(old.trace.of_buffers):
                return _Result(old.value, trace, revision)
            trace = self._reading.trace = _Trace({}, {})
            value = compute()
        except Exception:
            # A caller that catches this depends on what led to it.
            if outer:
                outer.of_files.update(trace.of_files)
                outer.of_buffers.update(trace.of_buffers)
            raise
        finally:
            self._reading.trace = outer
        # An equal value stays the same object, and what was made from it stays valid.
        return _Result(old.value if old and old.value == value else value, trace, revision)


def _still_hold(reads: Reads) -> bool:
    try:
        return all((now := read()) is value or now == value for read, value in reads.values())
    except (OSError, ValueError):
        return False
