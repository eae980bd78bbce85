"""Show each mistake with its source line and the suggested fix."""

import argparse
import sys

from lenient_core.text.lines import Lines
from lenient_server.cli import batch, formats, types
from lenient_server.cli.console import FAILED, warn
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import Counts, Tally
from lenient_server.fixing import enabled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser, list(formats.FORMATS))
    add_disable(parser)
    parser.add_argument("--imports", action="store_true", help="also report missing imports and declarations")
    types.add_type_options(parser)
    parser.add_argument(
        "--statistics", action="store_true", help="only count mistakes, by kind and by folder"
    )


def add_disable(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disable",
        action="extend",
        type=lambda codes: codes.split(","),
        default=[],
        metavar="CODE",
        help="pass over diagnostics with this code; repeat it, or list codes with commas",
    )


def run(args: argparse.Namespace) -> int:
    if args.statistics and args.format not in ("text", "json"):
        warn("--statistics goes with --format text or json")
        return FAILED
    tally = Tally()
    frame = batch.PLAIN if args.statistics else formats.SARIF_FRAME if args.format == "sarif" else None
    status = batch.run(args, _check, {"diagnostics": []}, frame=frame, tally=tally)
    if args.statistics:
        print(tally.json() if args.format == "json" else tally.table(), end="", flush=True)
    if args.format == "text":
        sys.stderr.write(tally.summary())
    return status


def _check(source: Source, args: argparse.Namespace) -> batch.Outcome:
    analysis = batch.analyze(source, args)
    found, notices = types.with_missing(source, args, analysis)
    diagnostics = enabled(found, args.disable)
    lines = Lines(source.text if diagnostics else "")
    output = "" if args.statistics else formats.FORMATS[args.format](source.path, lines, diagnostics)
    return batch.Outcome(output, Counts.of(diagnostics), notices)
