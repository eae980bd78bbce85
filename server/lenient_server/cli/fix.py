"""Write the safe fixes, and show the mistakes that are left.

Standard input is repaired to standard output.
"""

import argparse
import re
import sys
from itertools import count
from pathlib import Path

from lenient_core import Analysis
from lenient_core.text.limits import MOST_COMPILE_ERRORS
from lenient_core.text.lines import Lines
from lenient_server.cli import formats, options, runner
from lenient_server.cli.console import paint
from lenient_server.cli.inputs import doubt, sources
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.tally import Tally
from lenient_server.fixing import Applied, apply_fixes, count_errors, enabled
from lenient_server.visible import visible

_GROWTH = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_paths(parser)
    options.add_compile(parser)
    options.add_disable(parser)
    options.add_jars(parser)
    parser.add_argument("--all", action="store_true", help="also apply the likely fixes")
    parser.add_argument(
        "--stand-ins",
        action="store_true",
        help="as --all, and write stubs that throw for what is still missing",
    )
    parser.add_argument("--diff", action="store_true", help="write nothing, and print a patch")


def run(args: argparse.Namespace) -> int:
    args.all |= args.stand_ins
    tally = Tally()
    status = runner.run(
        args, _fix, {"diagnostics": [], "fixed": 0, "changes": [], "verdict": None}, tally=tally
    )
    if args.format == "text":
        sys.stderr.write(tally.summary("would be fixed" if args.diff else "fixed", compiled=args.compile))
    return status


def _analyze(
    source: Source, args: argparse.Namespace, previous: Analysis | None = None, round_: int = 0
) -> Analysis:
    """Each round reads the whole file, so each takes on more compile errors, and the rounds are few."""
    analysis = runner.analyze(source, args, previous, MOST_COMPILE_ERRORS * _GROWTH**round_)
    return doubt.without_doubted_fixes(analysis, source) if args.all else analysis


def _fix(source: Source, args: argparse.Namespace) -> runner.Outcome:
    before = _analyze(source, args)
    notices, rounds = before.notices, count(1)
    applied = apply_fixes(
        before,
        lambda text: _analyze(source._replace(text=text), args, before, next(rounds)),
        args.disable,
        guesses=args.all,
        stand_ins=args.stand_ins,
    )
    if source.archive and (applied is None or applied.edits):
        notices += (f"{source.archive}: left as it is, since it is an archive; unpack it to fix its files",)
        applied = Applied([], [], before)
    if applied is None:
        notices += (f"{source.path}: left as it is, since its fixes together would add errors",)
        applied = Applied([], [], before)
    text, left = applied.analysis.text, enabled(applied.analysis.diagnostics, args.disable)
    counts = runner.counted(source, args, applied.analysis, len(applied.fixed))
    rewrite = None
    if args.diff:
        # Nothing is written, so for the exit status the errors are all still there.
        flaw = runner.counted(source, args, before).flaw
        counts = counts._replace(unwritten=count_errors(applied.fixed), flaw=flaw)
    elif applied.edits and not source.is_piped:
        rewrite = source, text
    output: str | bytes
    if args.format == "json":
        unwritten = {"text": text} if args.diff or source.is_piped else {}
        output = formats.as_json(
            source.path,
            Lines(text),
            left,
            fixed=len(applied.fixed),
            verdict=before.verdict,
            changes=_changes(source, applied),
            **unwritten,
        )
    elif args.diff:
        output = _patch(source, text) if applied.edits else ""
    elif source.is_piped:
        output = visible(text, keep="\t\r\n") if sys.stdout.isatty() else sources.encode(source, text)
    else:
        output = _list_fixed(source, applied) + formats.as_text(source.path, Lines(text), left)
    return runner.Outcome(output, counts, notices, rewrite=rewrite)


def _changes(source: Source, applied: Applied) -> list[dict[str, object]]:
    """Each at the place of its mistake, in the text as it was given."""
    lines, found = Lines(source.text), []
    for mistake in applied.fixed:
        fix, (line, column) = mistake.fixes[0], lines.position(mistake.start)
        found.append(
            {"kind": fix.kind, "title": fix.title, "confidence": fix.confidence, "code": mistake.code}
            | {"start": mistake.start, "end": mistake.end, "line": line + 1, "column": column + 1}
        )
    return found


def _list_fixed(source: Source, applied: Applied) -> str:
    lines = Lines(source.text)
    return "".join(
        f"{paint('fixed', 'added')} {visible(source.path)}:{lines.line_at(fix.edits[0].start) + 1}: "
        f"{visible(fix.title)}{' (a stand-in, which throws)' if fix.is_stand_in else ''}\n"
        for fix in (diagnostic.fixes[0] for diagnostic in applied.fixed)
    )


def _patch(source: Source, text: str) -> str | bytes:
    """A unified diff: for a terminal as text, and otherwise in the bytes that `patch` finds in the file."""
    import difflib

    # `patch` cannot read UTF-16, so that is shown as UTF-8.
    as_text = sys.stdout.isatty() or b"\0" in source.data
    old, new = (
        re.findall(rb"[^\n]*\n|[^\n]+", version.encode() if as_text else sources.encode(source, version))
        for version in (source.text, text)
    )
    # The tab tells `patch` where a name with spaces ends.
    name = (visible(Path(source.path).as_posix()) + "\t" * (" " in source.path)).encode()
    rows = [
        row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n"
        for row in difflib.diff_bytes(difflib.unified_diff, old, new, name, name)
    ]
    if not sys.stdout.isatty():
        return b"".join(rows)
    styles = {"+": "added", "-": "removed", "@": "margin"}
    shown = [visible(row.decode().rstrip("\r\n"), keep="\t\n") for row in rows]
    return "".join((paint(row, styles[row[0]]) if row[0] in styles else row) + "\n" for row in shown)
