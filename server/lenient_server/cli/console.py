"""Exit statuses, colour, and what goes to standard error."""

import os
import sys
import time
from functools import cache

from lenient_server import NAME
from lenient_server.visible import visible

CLEAN, ERRORS_LEFT, FAILED = 0, 1, 2

_STYLES = {
    "error": "1;31",
    "warning": "1;33",
    "information": "1;36",
    "hint": "1;36",
    "margin": "1;34",
    "strong": "1",
    "added": "32",
    "removed": "31",
}


class InputError(Exception):
    """Why one input could not be handled, in a line. The other inputs go on."""


def reason(error: Exception) -> str:
    """Without the number and path that an `OSError` adds."""
    return getattr(error, "strerror", None) or str(error)


@cache
def _has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if text and _has_colour() else text


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def warn(message: str) -> None:
    print(f"{NAME}: {visible(message)}", file=sys.stderr)


class Progress:
    """A bar on the terminal's last line, redrawn at most ten times a second."""

    def __init__(self, total: int, noun: str = "file") -> None:
        self._total, self._noun, self._began = total, noun, time.monotonic()
        self._active = total > 1 and sys.stderr.isatty()
        self._shown = ""
        self._due = 0.0

    def show(self, done: int) -> None:
        if self._active and (not self._shown or time.monotonic() >= self._due):
            self._shown, self._due = self._line(done).ljust(len(self._shown)), time.monotonic() + 0.1
            print(f"\r{self._shown}", end="", file=sys.stderr, flush=True)

    def _line(self, done: int) -> str:
        spent = time.monotonic() - self._began
        minutes, seconds = divmod(round(spent * (self._total - done) / max(done, 1)), 60)
        left = f", {minutes // 60}:{minutes % 60:02}:{seconds:02} left" if spent > 5 else ""
        return f"[{'#' * (20 * done // self._total):20}] {done:,}/{self._total:,} {self._noun}s{left}"

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""
