"""Print a snippet as a whole compilation unit."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from lenient_core.diagnostics.codes import Code
from lenient_server.cli import options, runner, types
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import MistakeCounts
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.records.reading import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_paths(parser)
    options.add_type_options(parser)
    options.add_block(parser)


def run(args: argparse.Namespace) -> int:
    return runner.run(args, _wrap, {"text": None, "verdict": None, "invented": []})


def _wrap(source: Source, args: argparse.Namespace) -> runner.Outcome:
    from lenient_core.snippets.extraction import code_in, each_block, name_of_code

    def read(code: str) -> Reading:
        file = source.input.file if code == source.text else name_of_code(source.input.file) or ""
        block = source._replace(input=source.input._replace(file=file), text=code)
        return types.reading(source, args, runner.analyze(block, args))

    whole = read(code_in(source.text, args.block))
    blocks = [read(code) for code in each_block(source.text)] if args.block == "all" else []
    # What was repaired is not left in the output. What could not be is there as comments.
    counts = MistakeCounts.of([found for found in whole.analysis.diagnostics if not found.fixes])
    if whole.unit and whole.unit.lost_code and not counts.errors:
        counts = counts._replace(codes=(*counts.codes, Code.STRAY_TEXT), errors=1)
    if args.format == "json":
        more = {"blocks": [_fields(block) for block in blocks]} if blocks else {}
        return runner.Outcome(
            runner.record(source.path, **_fields(whole), **more), counts, whole.analysis.notices
        )
    if not whole.unit:
        raise InputError("not Java, so there is nothing to wrap")
    text = "\n".join(filter(None, (each.wrapped() for each in blocks or [whole])))
    if sys.stdout.isatty():
        text = visible(text, keep="\t\r\n")
    return runner.Outcome(runner.heading(source, args, "// {}") + text, counts, whole.analysis.notices)


def _fields(reading: Reading) -> dict[str, object]:
    return {"text": reading.wrapped(), "verdict": reading.verdict(), "invented": reading.invented()}
