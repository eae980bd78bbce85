"""Print each name's type and the imports that are missing."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lenient_core import Analysis, Diagnostic
from lenient_core.text.lines import Lines
from lenient_server.cli import options, runner
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import MistakeCounts
from lenient_server.fixing import with_notes
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.records.reading import Reading
    from lenient_core.types import Inference


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_paths(parser)
    options.add_type_options(parser)


def reading(source: Source, args: argparse.Namespace, analysis: Analysis) -> Reading:
    """What the fields of the input's JSON come from."""
    from lenient_core.guess.stages import Preferences
    from lenient_core.records.reading import Reading

    preferences = Preferences(args.enterprise_namespace, args.models)
    return Reading(analysis, lambda root: (runner.environment(source, args, root), preferences), args.models)


def with_missing(
    source: Source, args: argparse.Namespace, analysis: Analysis
) -> tuple[Sequence[Diagnostic], tuple[str, ...]]:
    """The diagnostics and notices of `check`, which has those on types only with `--imports`."""
    if not args.imports:
        return analysis.diagnostics, analysis.notices
    from lenient_core.checks.names.notes import notes

    inference = reading(source, args, analysis).inference
    return with_notes(analysis.diagnostics, notes(inference)), (*analysis.notices, *inference.notices)


def run(args: argparse.Namespace) -> int:
    return runner.run(args, _types, {"imports": [], "staticImports": [], "names": []})


def _types(source: Source, args: argparse.Namespace) -> runner.Outcome:
    analysis = runner.analyze(source, args)
    read = reading(source, args, analysis)
    inference = read.inference
    if args.format == "json":
        output = runner.record(
            source.path, imports=read.imports(), staticImports=read.static_imports(), names=read.names()
        )
    else:
        output = runner.heading(source, args, "{}:") + _table(inference)
    return runner.Outcome(
        output, MistakeCounts.of(analysis.diagnostics), (*analysis.notices, *inference.notices)
    )


def _table(inference: Inference) -> str:
    """The missing imports, then a row for each name where it first has each type."""
    lines = Lines(inference.text)
    rows: dict[tuple[str, str], tuple[str, ...]] = {}
    for token, mention, guesses in map(inference.name, inference.tokens):
        line, column = lines.position(token.start)
        name = f"{token.value}()" if mention.role == "method" else token.value
        type_, origin = "?", "unknown"
        for guess in guesses[:1]:
            type_ = str(guess.type)
            origin = f"guess, {guess.confidence:.0%}" if guess.source == "model" else guess.source
        rows.setdefault((name, type_), (f"{line + 1}:{column + 1}", name, origin, type_))
    widths = [min(max(map(len, column)), 30) for column in zip(*rows.values(), strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows.values()]
    imports = [str(import_) for import_ in inference.imports()]
    return "".join(visible(line) + "\n" for line in ([*imports, "", *table] if imports else table))
