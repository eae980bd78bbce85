"""Collects garbage while nobody waits.

Typing a long file leaves cycles of some 100,000 objects. Collecting them stops all threads for a good part
of a second, which must not come between a key and its diagnostics.
"""

import gc
import threading

# Python collects by itself only after so many new objects, as in work that never pauses.
_MOST_OBJECTS = 1_000_000
_WORTH_COLLECTING = 20_000
_QUIET_SECONDS = 1.0


class Collector:
    """Its caller makes one call at a time."""

    def __init__(self) -> None:
        self._timer: threading.Timer | None = None

    def work_began(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def work_ended(self) -> None:
        new, collections, _ = gc.get_count()
        if new > _WORTH_COLLECTING or collections:
            self._timer = threading.Timer(_QUIET_SECONDS, gc.collect)
            self._timer.daemon = True
            self._timer.start()


def put_off_collections() -> None:
    """For a process that is the server's alone."""
    gc.set_threshold(_MOST_OBJECTS, 1, 1)
