"""Keeps our products on one thread. They are too small to share, so BLAS's other threads would only spin."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

BLAS_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

# BLAS has one setting for the process, so the first thread to come changes it and the last puts it back.
_lock, _limit = Lock(), ExitStack()
_users = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """The caller's own setting is in force again afterwards."""
    global _users
    with _lock:
        if not _users and (blas := _blas()):
            _limit.enter_context(blas.limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


@cache
def _blas() -> Any:
    """None where the process was started with one thread, as the command is."""
    if all(os.environ.get(name) == "1" for name in BLAS_VARIABLES):
        return None
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
