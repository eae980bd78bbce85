"""The run over a whole class. A worker writes a student's files, and hands back only a summary."""

import argparse
import sys
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.project import ProjectSettings
from lenient_core.text.lines import Lines
from lenient_server.cli import workers
from lenient_server.cli.console import CLEAN, ERRORS_LEFT, InputError, Progress, plural, warn
from lenient_server.cli.course import results
from lenient_server.cli.course.class_list import with_absent
from lenient_server.cli.course.export import Sent, Student, files_in, read_export
from lenient_server.cli.course.output import new_result
from lenient_server.cli.course.pages.class_page import ClassPage, examples_of
from lenient_server.cli.course.pages.student_page import student_page
from lenient_server.cli.course.program import Rules
from lenient_server.cli.course.results import STATES, StudentResult
from lenient_server.cli.course.submission import repair_submission
from lenient_server.cli.course.unpacking import unpack
from lenient_server.cli.interrupts import Interrupts
from lenient_server.cli.tally import MistakeCounts, Tally
from lenient_server.cli.tuning import collect_garbage
from lenient_server.conforming import JavaFile, analysis_of
from lenient_server.visible import visible


class _MarkingOrder(NamedTuple):
    given: list[JavaFile]
    rules: Rules
    encoding: str | None
    hints: bool
    folder: Path


class _MarkedStudent(NamedTuple):
    result: StudentResult
    counts: list[MistakeCounts]
    examples: dict[str, str]


def mark_course(args: argparse.Namespace, interrupts: Interrupts) -> int:
    export = read_export(args.export, is_single=args.single)
    students = with_absent(export.students, args.class_list) if args.class_list else export.students
    shared, notes = _loose_files(export.loose, args.encoding)
    given, test_jars = _teachers_files(args.tests, args.encoding) if args.tests else ([], [])
    jars = (*(Path(one).absolute() for one in args.jar), *test_jars)
    settings = ProjectSettings((), jars, args.class_path, args.release)
    rules = Rules(shared, settings, args.models, tuple(args.disable), args.errors_only, args.stand_ins)
    for note in notes:
        warn(note)
    tally, rows = Tally(), []
    page, progress = ClassPage(args.export.resolve().name, tally, notes), Progress(len(students), "student")
    with new_result(args.out, [one for one in (args.export, args.tests) if one], interrupts) as folder:
        for name in ("feedback", "repaired"):
            (folder / name).mkdir()
        work = partial(_mark, _MarkingOrder(given, rules, args.encoding, args.hints, folder))
        with closing(
            workers.ordered_map(work, students, args.jobs or workers.cores(), args.device)
        ) as marked:
            try:
                progress.show(0)
                for result, counts, examples in marked:
                    rows.append(result)
                    page.add(result, examples)
                    for one in counts:
                        tally.add(result.folder, one)
                    for problem in result.problems:
                        progress.clear()
                        warn(f"{result.folder}: {problem}")
                    progress.show(len(rows))
            finally:
                progress.clear()
        (folder / "index.html").write_bytes(page.html().encode())
        (folder / "results.csv").write_bytes(results.as_csv(rows))
        (folder / "results.json").write_bytes(results.as_json(rows, tally))
    states = Counter(one.state for one in rows)
    counted = ", ".join(f"{states[one]:,} {label.lower()}" for one, label in STATES.items() if states[one])
    sys.stderr.writelines(f"{line}\n" for line in tally.not_checked())
    print(f"{plural(len(rows), 'student')}: {counted}.")
    print(f"The class page is {visible(str(args.out / 'index.html'))}")
    return ERRORS_LEFT if states["broken"] or states["unreadable"] else CLEAN


def _mark(order: _MarkingOrder, student: Student) -> _MarkedStudent:
    collect_garbage()
    folder = order.folder / "repaired" / student.folder
    submission = repair_submission(student, order.given, order.rules, order.encoding, folder)
    result = results.result_of(submission)
    page = student_page(submission, result, hints=order.hints)
    (order.folder / "feedback" / f"{student.folder}.html").write_bytes(page.encode())
    return _MarkedStudent(result, results.counts_of(submission), examples_of(submission))


def _teachers_files(path: Path, encoding: str | None) -> tuple[list[JavaFile], list[Path]]:
    """Its Java files and its jars. A mistake in these would be held against every student."""
    found = unpack([one for one in files_in(path) if one.location], encoding)
    if grave := [one for one in found.problems if one.is_grave]:
        raise InputError(f"--tests {path}: {grave[0]}")
    if not found.drafts:
        raise InputError(f"--tests {path} holds no Java files")
    files = [JavaFile(one.path.name, one.text) for one in found.drafts]
    for draft, file in zip(found.drafts, files, strict=True):
        for error in analysis_of(file).syntax_errors[:1]:
            line = Lines(file.text).line_at(error.start) + 1
            raise InputError(f"{path / draft.path}:{line}: {error.message}; mend your own files first")
    jars = [Path(one[0]) for name, one in found.others.items() if name.suffix == ".jar" and len(one) == 1]
    return files, jars


def _loose_files(loose: list[Sent], encoding: str | None) -> tuple[list[JavaFile], list[str]]:
    """Java that carries nobody's name is shared, if it parses. A note names each loose file."""
    found = unpack(loose, encoding)
    files = [JavaFile(one.path.name, one.text) for one in found.drafts]
    given = [one for one in files if not analysis_of(one).syntax_errors]
    left = [*map(str, found.others), *(one.file for one in found.problems)]
    left += [one.name for one in files if one not in given]
    notes = [f"{one.name} carries no student's name, so all students' code may use it" for one in given]
    return given, notes + [f"{name} carries no student's name, so it is left out" for name in left]
