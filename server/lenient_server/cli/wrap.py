"""Print a snippet as a whole compilation unit."""

import argparse
import sys

from lenient_core.api import code_of, wrap_unit
from lenient_core.diagnostics.codes import Code
from lenient_server.cli import runner, types
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import Counts
from lenient_server.visible import visible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runner.add_arguments(parser)
    types.add_type_options(parser)


def run(args: argparse.Namespace) -> int:
    return runner.run(args, _wrap, {"text": None, "verdict": None})


def _wrap(source: Source, args: argparse.Namespace) -> runner.Outcome:
    from lenient_core.guess.stages import Preferences

    analysis = runner.analyze(source, args)
    environment = runner.environment(source, args, code_of(analysis))
    unit = wrap_unit(analysis, environment, Preferences(args.enterprise_namespace, args.models))
    text = unit.text if unit else None
    # What was repaired is not left in the output. What could not be is there as comments.
    counts = Counts.of([found for found in analysis.diagnostics if not found.fixes])
    if unit and unit.lost_code and not counts.errors:
        counts = counts._replace(codes=(*counts.codes, Code.STRAY_TEXT), errors=1)
    if args.format == "json":
        return runner.Outcome(
            runner.record(source.path, text=text, verdict=analysis.verdict), counts, analysis.notices
        )
    if text is None:
        raise InputError("not Java, so there is nothing to wrap")
    if sys.stdout.isatty():
        text = visible(text, keep="\t\r\n")
    heading = "" if args.paths == [source.path] else f"// {visible(source.path)}\n"
    return runner.Outcome(heading + text, counts, analysis.notices)
