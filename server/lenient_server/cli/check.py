"""Show each mistake with its source line and the suggested fix."""

import argparse
import sys

from lenient_core.text.lines import Lines
from lenient_server.cli import formats, options, runner, sarif, types
from lenient_server.cli.console import FAILED, warn
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import REPORTS, Tally
from lenient_server.fixing import enabled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_paths(parser, [*formats.FORMATS, "csv"])
    options.add_compile(parser)
    options.add_disable(parser)
    parser.add_argument("--imports", action="store_true", help="also report missing imports and declarations")
    options.add_type_options(parser)
    parser.add_argument(
        "--statistics", action="store_true", help="only count mistakes, by kind and by folder"
    )


def run(args: argparse.Namespace) -> int:
    if args.statistics and args.format not in REPORTS:
        warn("--statistics goes with --format text, json or csv")
        return FAILED
    if not args.statistics and args.format not in formats.FORMATS:
        warn(f"--format {args.format} goes with --statistics")
        return FAILED
    tally = Tally()
    frame = runner.PLAIN if args.statistics else sarif.frame() if args.format == "sarif" else None
    status = runner.run(args, _check, {"diagnostics": [], "verdict": None}, frame=frame, tally=tally)
    if args.statistics:
        print(REPORTS[args.format](tally), end="", flush=True)
    if args.format == "text":
        sys.stderr.write(tally.summary(compiled=args.compile))
    return status


def _check(source: Source, args: argparse.Namespace) -> runner.Outcome:
    analysis = runner.analyze(source, args)
    found, notices = types.with_missing(source, args, analysis)
    diagnostics = enabled(found, args.disable)
    lines = Lines(source.text if diagnostics else "")
    if args.statistics:
        output = ""
    elif args.format == "json":
        more = {"unchecked": [one._asdict() for one in analysis.unchecked]} if args.compile else {}
        output = formats.as_json(source.path, lines, diagnostics, verdict=analysis.verdict, **more)
    else:
        output = formats.FORMATS[args.format](source.path, lines, diagnostics)
    return runner.Outcome(output, runner.counted(source, args, analysis), notices)
