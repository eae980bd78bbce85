"""Ctrl-C and requests to terminate, which stop a run only where it leaves nothing half done."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        # As a shell reports it.
        self.status = 128 + number


class Interrupts:
    """Within `with`, each signal raises `Interrupted`."""

    def __init__(self) -> None:
        self._is_held = False
        self._waiting: Interrupted | None = None

    def __enter__(self) -> "Interrupts":
        # Only the main thread gets signals, and one that `nohup` or a shell has switched off stays off.
        is_main = threading.current_thread() is threading.main_thread()
        numbers = [number for number in SIGNALS if is_main and signal.getsignal(number) != signal.SIG_IGN]
        self._before = {number: signal.signal(number, self._receive) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _receive(self, number: int, _frame: object) -> None:
        if not self._is_held or self._waiting:
            raise Interrupted(number)
        self._waiting = Interrupted(number)

    @contextmanager
    def held(self) -> Iterator[None]:
        """A first signal waits for the end of the block. A second does not, in case the block is stuck."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
        if self._waiting:
            raise self._waiting
