"""Print the lenient tree, with Eclipse JDT's node names."""

import argparse
import json

from lenient_core.records.plain import json_tree
from lenient_server import trees
from lenient_server.cli import options, runner
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import MistakeCounts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_paths(parser)


def run(args: argparse.Namespace) -> int:
    return runner.run(args, _parse, {"tree": None})


def _parse(source: Source, args: argparse.Namespace) -> runner.Outcome:
    analysis = runner.analyze(source, args)
    if args.format == "json":
        output = f'{{"path": {json.dumps(source.path)}, "tree": {json_tree(analysis.tree)}}}'
    else:
        heading = runner.heading(source, args, "; {}")
        output = heading + trees.s_expression(analysis.tree)
    return runner.Outcome(output, MistakeCounts.of(analysis.diagnostics), analysis.notices)
