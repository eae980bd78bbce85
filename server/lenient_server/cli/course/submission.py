"""One student's submission, from the files as they were sent to those that are written."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lenient_core import LimitError
from lenient_core.api import open_workspace
from lenient_core.classpath.files import Files
from lenient_core.classpath.project import ProjectSettings
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import parse
from lenient_server.cli.console import InputError, reason
from lenient_server.cli.course import matching, unpacking
from lenient_server.cli.course.drafts import JavaDraft
from lenient_server.cli.course.export import Student
from lenient_server.cli.course.program import Mismatch, Rules, programs_of
from lenient_server.cli.course.stand_ins import write_stand_ins
from lenient_server.cli.course.unpacking import Omission, Unpacked, is_of_the_disk
from lenient_server.conforming import JavaFile

_TEST = re.compile(r"\borg\.(?:junit|testng)\.|\bjunit\.framework\.")


class Submission(NamedTuple):
    student: Student
    drafts: list[JavaDraft]
    mismatches: list[Mismatch]
    problems: list[Omission]


def repair_submission(
    student: Student, given: Sequence[JavaFile], rules: Rules, encoding: str | None, folder: Path
) -> Submission:
    """Writes it into `folder`. Only a failure of the disk is raised, which is no student's fault."""
    try:
        return _repaired(student, given, rules, encoding, folder)
    except (InputError, LimitError, OSError) as error:
        if is_of_the_disk(error):
            raise
        cause = reason(error)
    except Exception as error:
        cause = f"internal error: {error!r}"
    shutil.rmtree(folder, ignore_errors=True)
    return Submission(student, [], [], [Omission("", cause)])


def _repaired(
    student: Student, given: Sequence[JavaFile], rules: Rules, encoding: str | None, folder: Path
) -> Submission:
    found = unpacking.without_wrapper(unpacking.unpack(student.files, encoding))
    unpacking.copy_others(found, folder)
    own = [one for one in found.drafts if _is_own(one, given, found)]
    drafts: list[JavaDraft] = []
    results: list[list[Mismatch]] = []
    if own:
        rules = rules._replace(settings=_with_build(rules.settings, own, folder))
    for program in programs_of(own, given, rules) if own else ():
        if all(_is_readable(one) for one in program.drafts):
            matching.name_files(program)
            if program.given:
                matching.match_tests(program)
        program.repair(program.drafts)
        if rules.stand_ins:
            write_stand_ins(program)
        program.note_twins()
        drafts += program.drafts
        results.append(list(program.mismatches()))
    for draft in drafts:
        # javac reads UTF-8, and takes a byte-order mark for a mistake.
        unpacking.write_new(folder / draft.path, draft.text.encode(errors="replace"))
    if not drafts and not any(one.is_grave for one in found.problems):
        cause = "only the starter code, unchanged" if found.drafts else "no Java code"
        found.problems.append(Omission("", cause if student.files else "nothing was sent", is_grave=False))
    # Of several programs, the tests are for the one that suits them best.
    return Submission(student, drafts, min(results, key=len, default=[]), found.problems)


def _is_readable(draft: JavaDraft) -> bool:
    """Whether the text is within the parser's limits. Repair reports one that is not."""
    try:
        parse(lex(draft.text))
    except LimitError:
        return False
    return True


def _is_own(draft: JavaDraft, given: Sequence[JavaFile], found: Unpacked) -> bool:
    """A copy of the teacher's file is not, and nor is a changed copy of a test."""
    namesakes = [one for one in given if one.name == draft.path.name]
    if any(one.text.split() == draft.text.split() for one in namesakes):
        return False
    if is_test := any(_TEST.search(one.text) for one in namesakes):
        cause = "left out, since the assignment's own test of this name counts"
        found.problems.append(Omission(str(draft.path), cause, is_grave=False))
    return not is_test


def _with_build(settings: ProjectSettings, drafts: Sequence[JavaDraft], folder: Path) -> ProjectSettings:
    """Adds the release and the libraries of the student's own build, whose files are in `folder` by now."""
    # The mark of a repository ends the search for a build, which must not find one around the result.
    texts = {folder / ".git": "", **{folder / one.path: one.text for one in drafts}}
    workspace = open_workspace(Files(texts), ProjectSettings((folder,)))
    projects = [workspace.project_of(folder / one.path, ".".join(one.package)) for one in drafts]
    named = dict.fromkeys(one.path for project in projects for one in project.setup.artifacts if one.exact)
    # A class path of the student's own keeps the JDK's symbols from being shared with the next student.
    jars = [one for one in named if one.is_file() or any(one.rglob("*.class"))]
    release = settings.release or projects[0].release
    return replace(settings, jars=tuple(dict.fromkeys([*settings.jars, *jars])), release=release)
