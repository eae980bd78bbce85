"""Shortens the language server's start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def quick_imports() -> Iterator[None]:
    """Most of start-up goes on defining the protocol's hundreds of classes. This spares a fifth of it."""
    import attrs

    define = attrs.define
    # attrs builds a class with slots twice over, and compiles a `__repr__` that nothing here uses.
    attrs.define = partial(define, slots=False, repr=False)
    # These objects live for ever, so collecting among them is time lost.
    gc.disable()
    try:
        yield
    finally:
        attrs.define = define
        gc.freeze()
        gc.enable()
