"""The `lenient-java` command.

A command is a module with a docstring (its help), `add_arguments(parser)` and `run(args)`, which gives the
exit status. All are imported at start-up, so they import anything heavy only when they run.
"""

import argparse
import io
import os
import sys

from lenient_server import NAME, __version__
from lenient_server.cli import batch, check, course, explain, fix, parse, schema, serve, types, wrap
from lenient_server.cli.console import FAILED, warn
from lenient_server.cli.tuning import tune_process

COMMANDS = [
    check,
    fix,
    parse,
    types,
    wrap,
    course,
    batch,
    explain,
    schema,
    serve,
]

_EPILOG = """\
examples:
  lenient-java check Main.java           show each mistake and its fix
  lenient-java fix --diff src            preview the safe fixes for a folder
  lenient-java course hw1.zip --out hw1  repair a class's submissions, and write their feedback

exit status: 0 no errors left, 1 errors left, 2 the tool could not do its job"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=NAME,
        description="Finds and repairs syntax mistakes in Java files and snippets.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{NAME} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in COMMANDS:
        about = module.__doc__ or ""
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=about.partition("\n")[0], description=about, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Users' text keeps its own line ends, and a terminal's narrow locale must not stop a report.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="")
    tune_process()
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            warn(error.strerror or str(error))
        # Python would otherwise fail again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    return status
