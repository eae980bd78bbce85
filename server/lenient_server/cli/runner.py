"""What the commands that read PATHs share: the run over all inputs, and the exit status.

Such a command gives `run` a module-level function from a `Source` to an `Outcome`. It may be called in
another process, so it prints and writes nothing itself, and raises `InputError` to refuse an input.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import lenient_core
from lenient_core import Analysis, LimitError
from lenient_core.models.devices import DeviceError, gpu_of
from lenient_core.text.limits import MOST_COMPILE_ERRORS
from lenient_server.cli import workers
from lenient_server.cli.console import CLEAN, ERRORS_LEFT, FAILED, InputError, Progress, plural, reason, warn
from lenient_server.cli.inputs import discovery, doubt, sources
from lenient_server.cli.inputs.sources import Source
from lenient_server.cli.interrupts import Interrupted, Interrupts
from lenient_server.cli.tally import FLAWS, MistakeCounts, Tally
from lenient_server.cli.tuning import collect_garbage
from lenient_server.fixing import enabled
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.semantics.model import Environment
    from lenient_core.syntax.ast import Root
    from lenient_core.workspace import Workspace


class Outcome(NamedTuple):
    """`output` is this input's share of standard output; in a JSON format, its elements of the array.

    `rewrite` is a file with its new text. The process that reports it also writes it, so that a run which is
    stopped has listed every file that it changed.
    """

    output: str | bytes = ""
    counts: MistakeCounts = MistakeCounts()
    notices: tuple[str, ...] = ()
    failure: str = ""
    skipped: str = ""
    rewrite: tuple[Source, str] | None = None


class _Shared(NamedTuple):
    neighbours: object
    workspace: "Workspace"
    uses: Iterator[int]


_INPUTS_PER_WORKSPACE = 2000
Work = Callable[[Source, argparse.Namespace], Outcome]


class Frame(NamedTuple):
    """What stands before, between and after the inputs' outputs. `closing` is given the failures."""

    opening: str
    separator: str
    closing: Callable[[Mapping[str, str]], str]


PLAIN = Frame("", "", lambda failures: "")
JSON_ARRAY = Frame("[", ",\n ", lambda failures: "]\n")


def analyze(
    source: Source,
    args: argparse.Namespace,
    previous: Analysis | None = None,
    most_errors: int = MOST_COMPILE_ERRORS,
) -> Analysis:
    analysis = lenient_core.analyze(
        source.text,
        name=source.name,
        mode=args.mode,
        models=args.models,
        previous=previous,
        environment=partial(environment, source, args),
    )
    return doubt.marked(
        _compiled(analysis, source, args, most_errors) if args.compile or args.release else analysis, source
    )


def _compiled(analysis: Analysis, source: Source, args: argparse.Namespace, most_errors: int) -> Analysis:
    from lenient_core.api import check_in, check_syntax_in
    from lenient_core.syntax import ast

    root = ast.view(analysis.tree)
    check = partial(check_in, most_errors=most_errors) if args.compile else check_syntax_in
    return check(environment(source, args, root), analysis, root, args.models)


def environment(source: Source, args: argparse.Namespace, root: "Root") -> "Environment":
    """Inputs in a row with the same neighbours share a workspace, up to a number that bounds its memory."""
    from lenient_core.api import open_workspace
    from lenient_core.classpath.files import Files
    from lenient_core.classpath.project import ProjectSettings

    neighbours = source.input.neighbours or None
    last: _Shared | None = getattr(args, "shared", None)
    if last is None or last.neighbours is not neighbours or next(last.uses) > _INPUTS_PER_WORKSPACE:
        folders = last.workspace.settings.folders if last else _folders(args.paths)
        jars = tuple(Path(one).absolute() for one in args.jar)
        settings = ProjectSettings(folders, jars, args.class_path, args.release)
        workspace = open_workspace(
            Files(source.neighbours(args.encoding), args.encoding), settings, args.models
        )
        last = args.shared = _Shared(neighbours, workspace, count())
    return last.workspace.environment(root, source.file)


def _folders(paths: Sequence[str]) -> tuple[Path, ...]:
    return tuple(one.absolute() for one in map(Path, paths) if one.is_dir())


def counted(source: Source, args: argparse.Namespace, analysis: Analysis, fixed: int = 0) -> MistakeCounts:
    """What the summary and the exit status say of this analysis."""
    flaw = analysis.verdict if analysis.verdict in FLAWS and analysis.verdict not in args.disable else ""
    # A project may keep a file that is empty or all comments, and javac does not mind.
    if (
        flaw == "empty"
        and source.file
        and not source.is_piped
        and (source.text.strip() or not _is_named(source.input, args))
    ):
        flaw = ""
    # The summary must not promise a fix that `--all` leaves out.
    diagnostics = enabled(doubt.without_doubted_fixes(analysis, source).diagnostics, args.disable)
    return MistakeCounts.of(diagnostics, fixed)._replace(flaw=flaw, unchecked=analysis.unchecked)


def _is_named(each: discovery.Input, args: argparse.Namespace) -> bool:
    """As opposed to found in a folder or an archive."""
    return each.location[-1] in args.paths


def heading(source: Source, args: argparse.Namespace, form: str) -> str:
    """A line with the input's path, where there may be others."""
    return "" if source.input.location == tuple(args.paths) else form.format(visible(source.path)) + "\n"


def record(path: str, **fields: object) -> str:
    """One input's object in `--format json`."""
    return json.dumps({"path": path, **fields})


def run(
    args: argparse.Namespace,
    work: Work,
    blank: Mapping[str, object],
    *,
    frame: Frame | None = None,
    tally: Tally | None = None,
) -> int:
    """Streams the outcomes in the inputs' order. `blank` gives the JSON keys of an input that failed."""
    try:
        gpu_of(args.device)
    except DeviceError as error:
        warn(str(error))
        return FAILED
    if args.stdin_filename and discovery.STDIN not in args.paths:
        warn("--stdin-filename goes with the PATH -")
        return FAILED
    inputs = discovery.find(args.paths, args.stdin_filename)
    # Only this process can read standard input.
    jobs = 1 if discovery.STDIN in args.paths else args.jobs or workers.cores()
    frame = frame or (JSON_ARRAY if args.format == "json" else PLAIN)
    outcomes = workers.ordered_map(partial(_attempt, work, args), inputs, jobs, args.device)
    report = _OutcomePrinter(
        len(inputs),
        frame,
        blank if args.format == "json" and frame == JSON_ARRAY else None,
        tally,
        args.compile,
    )
    _write(frame.opening)
    try:
        with Interrupts() as interrupts, closing(outcomes):
            for each, outcome in zip(inputs, outcomes, strict=True):
                with interrupts.held():
                    report.add(each, _saved(outcome))
    except Interrupted as interrupt:
        report.progress.clear()
        warn(f"stopped after {report.done:,} of {plural(len(inputs), 'file')}")
        report.status = interrupt.status
    finally:
        report.progress.clear()
    _write(frame.closing(report.failures))
    return report.status


class _OutcomePrinter:
    """Prints each outcome, and keeps the exit status. If it `is_strict`, a flaw counts as an error."""

    def __init__(
        self,
        total: int,
        frame: Frame,
        blank: Mapping[str, object] | None,
        tally: Tally | None,
        is_strict: bool,
    ) -> None:
        self.progress, self.status, self.done = Progress(total), CLEAN, 0
        self._frame, self._blank, self._tally, self._is_strict = frame, blank, tally, is_strict
        self.failures: dict[str, str] = {}
        self._separator = ""
        self._noticed: set[str] = set()

    def add(self, each: discovery.Input, outcome: Outcome) -> None:
        output = outcome.output
        messages = [notice for notice in dict.fromkeys(outcome.notices) if notice not in self._noticed]
        self._noticed.update(messages)
        if problem := outcome.failure or outcome.skipped:
            messages.append(f"{each.path}: {problem}")
        if outcome.failure:
            self.failures[each.path] = outcome.failure
        if outcome.failure and self._blank is not None:
            output = record(each.path, **self._blank, error=outcome.failure)
        if self._tally and problem:
            self._tally.skip(each.folder)
        elif self._tally:
            self._tally.add(each.folder, outcome.counts)
        if output or messages:
            self.progress.clear()
        for message in messages:
            warn(message)
        if output:
            _write(self._separator)
            _write(output)
            self._separator = self._frame.separator
        errors = (
            outcome.counts.errors + outcome.counts.unwritten + bool(self._is_strict and outcome.counts.flaw)
        )
        self.status = max(self.status, FAILED if outcome.failure else ERRORS_LEFT if errors else CLEAN)
        self.done += 1
        self.progress.show(self.done)


def _attempt(work: Work, args: argparse.Namespace, each: discovery.Input) -> Outcome:
    if each.failure or each.skipped:
        return Outcome(failure=each.failure, skipped=each.skipped)
    collect_garbage()
    try:
        source = sources.read(each, args.encoding)
        is_empty = not source.text.strip() and not _is_named(each, args)
        outcome = work(source, args)
        # The summary must not say that `fix` would repair these.
        counts = outcome.counts._replace(safe=0, guesses=0) if source.archive else outcome.counts
        notices = (*outcome.notices, *doubt.about_output(source, outcome.output))
        return outcome._replace(
            counts=counts, notices=notices, skipped="the file is empty" if is_empty else ""
        )
    except (DeviceError, InputError, LimitError, OSError) as error:
        return Outcome(failure=reason(error))
    except Exception as error:
        return Outcome(failure=f"internal error: {error!r}")


def _saved(outcome: Outcome) -> Outcome:
    try:
        if outcome.rewrite:
            sources.write(*outcome.rewrite)
    except InputError as error:
        return Outcome(failure=str(error))
    except OSError as error:
        return Outcome(failure=f"left as it is, since it could not be written: {error.strerror}")
    return outcome


def _write(output: str | bytes) -> None:
    if isinstance(output, bytes):
        sys.stdout.buffer.write(output)
    else:
        sys.stdout.write(output)
    sys.stdout.flush()
