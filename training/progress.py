"""Progress on standard error, as plain lines that also suit a log."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")
_SECONDS_APART = 10


def counted(items: Iterable[T], label: str, total: int = 0, note: Callable[[], str] = str) -> Iterator[T]:
    """Gives the items, and now and then says how far it is, with whatever `note` adds."""
    total = len(items) if isinstance(items, Sized) else total
    began = shown = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - shown >= _SECONDS_APART or done == total:
            shown = now
            count = f"{done:,} of {total:,}" if total else f"{done:,}"
            print(f"{label}: {count} in {now - began:,.0f} s {note()}".rstrip(), file=sys.stderr, flush=True)
