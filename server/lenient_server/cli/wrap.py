"""Print a snippet as a whole compilation unit."""

import argparse
import sys

import lenient_core
from lenient_server.cli import batch, types
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import Counts
from lenient_server.visible import visible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser)
    types.add_type_options(parser)


def run(args: argparse.Namespace) -> int:
    return batch.run(args, _wrap, {"text": None})


def _wrap(source: Source, args: argparse.Namespace) -> batch.Outcome:
    analysis = batch.analyze(source, args)
    text = lenient_core.wrap(
        analysis, jars=args.jar, enterprise_namespace=args.enterprise_namespace, models=args.models
    )
    # What the repairs mended is not left in the output; what they could not is there as comments.
    counts = Counts.of([found for found in analysis.diagnostics if not found.fixes])
    if args.format == "json":
        return batch.Outcome(batch.record(source.path, text=text), counts, analysis.notices)
    if text is None:
        raise InputError("not Java, so there is nothing to wrap")
    if sys.stdout.isatty():
        text = visible(text, keep="\t\r\n")
    heading = "" if args.paths == [source.path] else f"// {visible(source.path)}\n"
    return batch.Outcome(heading + text, counts, analysis.notices)
