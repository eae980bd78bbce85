"""Collects garbage while nobody waits.

Typing a long file leaves cycles of some 100,000 objects. Collecting them stops all threads for a good part
of a second, which must not come between a key and its diagnostics.
"""

import gc
import threading
from collections.abc import Callable

# Python collects by itself only after so many new objects, as in work that never pauses.
_MOST_OBJECTS = 1_000_000
_WORTH_COLLECTING = 20_000
_QUIET_SECONDS, _RESTING_SECONDS = 1.0, 20.0
_MOST_YOUNG_COLLECTIONS = 10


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
            self._after(_QUIET_SECONDS, self._collect_young)

    def _collect_young(self) -> None:
        """What the workspace keeps is old by now. Going through that too can wait for a longer rest."""
        gc.collect(1)
        self._after(0 if gc.get_count()[2] > _MOST_YOUNG_COLLECTIONS else _RESTING_SECONDS, gc.collect)

    def _after(self, seconds: float, collect: Callable[[], object]) -> None:
        self._timer = threading.Timer(seconds, collect)
        self._timer.daemon = True
        self._timer.start()


def put_off_collections() -> None:
    """For a process that is the server's alone."""
    gc.set_threshold(_MOST_OBJECTS, 1, 1)
