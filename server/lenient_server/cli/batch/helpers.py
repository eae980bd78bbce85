"""Has texts read in helper processes, so that one which crashes or hangs costs its own row and no other.

A thread of this machine and one of a Dask worker each take a helper in the same way. So the threads of one
process do run side by side, and the scheduler never sees a failure that it would have to retry.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from lenient_core.records.record import RecordOptions, failed
from lenient_core.records.schema import arrow_schema
from lenient_server.cli.console import InputError

Record = dict[str, Any]


class Unreadable(NamedTuple):
    """Stands for the text of a row that has none."""

    reason: str


class Order(NamedTuple):
    """What to do with each text. `options` are `record`'s."""

    options: dict[str, Any]
    device: str
    timeout: int


class _Helper:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lenient_server.cli.batch.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )

    def records(self, texts: Sequence[str], order: Order) -> Iterator[Record]:
        """Fewer than the texts where the process dies."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with suppress(OSError):
            requests.write(json.dumps([order, texts]).encode() + b"\n")
            requests.flush()
        for _ in texts:
            if not (line := answers.readline()).endswith(b"\n"):
                return
            if isinstance(answer := json.loads(line), str):
                raise InputError(answer)
            yield answer

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


_idle: list[_Helper] = []
_busy: set[_Helper] = set()
# Those that were killed on purpose, whose texts are not to be tried again.
_dismissed: set[_Helper] = set()
_lock = Lock()


def _attempt(texts: Sequence[str], order: Order) -> list[Record]:
    """The records of the texts before the one at which the helper died, if it did."""
    with _lock:
        helper = _idle.pop() if _idle else _Helper()
        _busy.add(helper)
    found: list[Record] = []
    try:
        found += helper.records(texts, order)
    finally:
        with _lock:
            _busy.remove(helper)
            is_sound = len(found) == len(texts) and helper not in _dismissed
            _idle.extend([helper] if is_sound else [])
        if not is_sound:
            helper.close()
    if helper in _dismissed:
        raise InputError("the run was stopped")
    return found


def records_of(texts: Sequence[str | Unreadable], order: Order) -> list[Record]:
    """After a death each text that is left goes alone, so only one that kills a second helper is blamed."""
    readable, options = [text for text in texts if isinstance(text, str)], RecordOptions(**order.options)
    found = _attempt(readable, order) if readable else []
    for text in readable[len(found) :]:
        began = time.monotonic()
        if not (alone := _attempt([text], order)):
            is_late = time.monotonic() - began >= order.timeout
            if not is_late and not _attempt([""], order):
                raise InputError("no worker process can be started")
            reason = (
                f"it took more than {order.timeout} s"
                if is_late
                else "its worker died, perhaps out of memory"
            )
            alone = [failed(reason, options)]
        found += alone
    answers = iter(found)
    return [next(answers) if isinstance(text, str) else failed(text.reason, options) for text in texts]


def table_of(texts: Sequence[str | Unreadable], order: Order) -> Any:
    import pyarrow as pa

    return pa.Table.from_pylist(records_of(texts, order), arrow_schema(RecordOptions(**order.options).keys))


def close_helpers(*, busy_too: bool = True) -> None:
    """On a cluster, the busy ones may be working for someone else."""
    with _lock:
        while _idle:
            _idle.pop().close()
        for helper in _busy if busy_too else ():
            _dismissed.add(helper)
            helper.kill()
