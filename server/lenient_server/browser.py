"""Starts the language server inside a web page's worker, where Python is Pyodide."""

import os
from collections.abc import Callable

from lenient_core import analyze
from lenient_core.models.threads import BLAS_VARIABLES
from lenient_server.startup import quick_imports


def start(send: Callable[[str], object]) -> Callable[[str], None]:
    """Takes what receives the server's messages, and returns what takes the client's. Both are JSON."""
    # With these set, nothing looks for a BLAS whose threads it could limit.
    os.environ.update(dict.fromkeys(BLAS_VARIABLES, "1"))
    # The first parse raises Python's recursion limit, and Pyodide loses a rise that is made inside a task.
    analyze("")
    with quick_imports():
        from lenient_server.lsp.single_thread import SingleThreadServer

        server = SingleThreadServer(send)
    return server.post
