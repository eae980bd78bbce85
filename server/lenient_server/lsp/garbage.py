"""Collects garbage while nobody waits.

Typing a long file leaves cycles of some 100,000 objects. Collecting them stops all threads for a good part
of a second, which must not come between a key and its diagnostics.
"""

import gc
import threading
from collections.abc import Callable
from functools import partial

# Python collects by itself only after so many new objects, as in work that never pauses.
_MOST_OBJECTS = 1_000_000
_WORTH_COLLECTING = 20_000
_QUIET_SECONDS, _RESTING_SECONDS = 1.0, 20.0
_MOST_YOUNG_COLLECTIONS = 10
# A typist who never rests gets a collection after so many pieces of work, once their last answer is out.
_MOST_ROUNDS, _ANSWERING_SECONDS = 30, 0.01


class Collector:
    """Its caller makes one call at a time."""

    def __init__(self) -> None:
        self._timer: threading.Timer | None = None
        self._rounds = 0

    def work_began(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def work_ended(self) -> None:
        new, collections, young_collections = gc.get_count()
        self._rounds += 1
        if new < _WORTH_COLLECTING and not collections:
            return
        if self._rounds < _MOST_ROUNDS:
            self._timer = _after(_QUIET_SECONDS, self._collect_young)
        else:
            self._rounds = 0
            _after(
                _ANSWERING_SECONDS,
                partial(gc.collect, 2 if young_collections > _MOST_YOUNG_COLLECTIONS else 1),
            )

    def _collect_young(self) -> None:
        """What the workspace keeps is old by now. Going through that too can wait for a longer rest."""
        gc.collect(1)
        self._rounds = 0
        self._timer = _after(
            0 if gc.get_count()[2] > _MOST_YOUNG_COLLECTIONS else _RESTING_SECONDS, gc.collect
        )


def _after(seconds: float, collect: Callable[[], object]) -> threading.Timer:
    timer = threading.Timer(seconds, collect)
    timer.daemon = True
    timer.start()
    return timer


def put_off_collections() -> None:
    """For a process that is the server's alone."""
    gc.set_threshold(_MOST_OBJECTS, 1, 1)
