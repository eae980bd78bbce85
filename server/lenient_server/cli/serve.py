"""Run the language server on standard input and output."""

import argparse
import sys

from lenient_server.startup import quick_imports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; accepted since editors pass it")
    # Some clients append this. The same id comes with `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    with quick_imports():
        from lenient_server.lsp import create_server, garbage, stdio

        server = create_server()
    # A keystroke passes through three threads, and would wait 5 ms at each while a fourth works on types.
    sys.setswitchinterval(0.0005)
    garbage.put_off_collections()
    stdio.serve(server)
