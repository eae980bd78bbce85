"""Run the language server on standard input and output."""

import argparse
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; accepted since editors pass it")
    # Some clients append this. The same id comes with `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


@contextmanager
def _quick_imports() -> Iterator[None]:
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


def run(args: argparse.Namespace) -> int:
    with _quick_imports():
        from lenient_server.lsp import create_server, garbage, stdio

        server = create_server()
    # A keystroke passes through three threads, and would wait 5 ms at each while a fourth works on types.
    sys.setswitchinterval(0.0005)
    garbage.put_off_collections()
    stdio.serve(server)
