"""Print each name's type and the imports that are missing."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lenient_core import Analysis, Diagnostic
from lenient_core.records.record import BLOCKS
from lenient_core.text.lines import Lines
from lenient_server.cli import runner
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import Counts
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.records.reading import Reading
    from lenient_core.types import Inference
from lenient_server.fixing import with_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runner.add_arguments(parser)
    add_type_options(parser)


def add_jars(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jar",
        action="append",
        type=_jar,
        default=[],
        metavar="PATH",
        help="also know the classes of this jar, or of a folder of jars; may be repeated",
    )
    parser.add_argument(
        "--class-path",
        type=_class_path,
        metavar="PATH",
        help="the exact class path, or a file that holds it, in place of the libraries that the build names",
    )


def add_type_options(parser: argparse.ArgumentParser) -> None:
    add_jars(parser)
    parser.add_argument(
        "--enterprise-namespace",
        choices=("auto", "javax", "jakarta"),
        default="auto",
        help="where to import Java EE classes from (default: as the text does, else jakarta)",
    )


def _jar(path: str) -> str:
    from lenient_core.classpath.jars import open_jars

    for problem in open_jars([path])[1]:
        raise argparse.ArgumentTypeError(visible(problem))
    return path


def add_block(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--block",
        choices=BLOCKS,
        default="final",
        help="which of an answer's fenced blocks to read; `all` also gives each its own result "
        "(default: those that no later one replaces)",
    )


def _class_path(text: str) -> tuple[Path, ...]:
    from lenient_core.classpath.jars import class_path_entries

    return class_path_entries(text, Path.cwd())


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
    return runner.Outcome(output, Counts.of(analysis.diagnostics), (*analysis.notices, *inference.notices))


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
