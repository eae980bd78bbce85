"""Run the language server on standard input and output."""

import argparse
import gc


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; accepted since editors pass it")
    # Some clients append this. The same id comes with `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    # The protocol's types are a great many objects that live for ever: collecting among them is time lost.
    gc.disable()
    from lenient_server.lsp import create_server, stdio

    server = create_server()
    gc.freeze()
    gc.enable()
    stdio.serve(server)
