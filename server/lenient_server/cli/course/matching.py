"""Mends the names of a student's files, classes, methods and packages to match the teacher's code."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from lenient_core import Edit, Fix
from lenient_core.api import code_of
from lenient_core.checks.evidence import likeness_way
from lenient_core.checks.lints.syntactic.class_file_name import misnamed
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.names.usage import words_of
from lenient_core.syntax import ast
from lenient_core.text.diff import edits_between
from lenient_server.cli.course.drafts import NAME_MISMATCH, JavaDraft
from lenient_server.cli.course.names import safe_name
from lenient_server.cli.course.program import Program
from lenient_server.conforming import JavaFile, analysis_of, conform_to_tests
from lenient_server.uploads import declared_classes

# These changes are checked by their result, and not by a model, so they have no confidence of their own.
_UNRATED = 0.0


def name_files(program: Program) -> None:
    """Renames a file after its public class, if the teacher uses that name or the file's is no name."""
    words = {word for one in program.given for word in re.findall(r"[\w$]+", one.text)}
    for draft in program.drafts:
        stem = draft.path.stem
        if stem in declared_classes(draft.text) or stem in words:
            continue
        public = misnamed(code_of(analysis_of(JavaFile(draft.path.name, draft.text))), stem)
        name = public[0].name.value if len(public) == 1 else ""
        path = draft.path.with_name(safe_name(f"{name}.java"))
        is_free = all(one.path != path for one in program.drafts)
        if name and is_free and (name in words or not stem.isidentifier()):
            message = (
                f"the public class `{name}` must be in `{path.name}`, but this file is `{draft.path.name}`"
            )
            mark = Edit(public[0].name.start, public[0].name.end, name)
            fix = Fix(f"Rename the file to `{path.name}`", (mark,), _UNRATED, safe=True)
            draft.change(Code.CLASS_FILE_NAME, message, fix)
            draft.path = path
    program.refresh()


def match_tests(program: Program) -> None:
    files = [JavaFile(one.path.name, one.text) for one in program.drafts]
    given = [one for one in program.given if not any(_is_written_anew(one, file, files) for file in files)]
    for mend in conform_to_tests(files, given, program.rules.settings.jars).changes:
        changed = [
            pair for pair in zip(program.drafts, mend.files, strict=True) if pair[0].text != pair[1].text
        ]
        # The file that is renamed holds the declaration, and the others only follow it.
        changed.sort(key=lambda pair: pair[0].path.name == pair[1].name)
        for number, (draft, file) in enumerate(changed):
            fix = Fix(mend.title, tuple(_word_edits(draft.text, file.text)), _UNRATED)
            _change(draft, fix, file.name, is_echo=number > 0)
    program.refresh()


def _is_written_anew(skeleton: JavaFile, file: JavaFile, files: Sequence[JavaFile]) -> bool:
    """Whether a student's file is starter code under a misspelled name, which the tests would pass over."""
    name, written = (one.name.removesuffix(".java") for one in (skeleton, file))
    if name == written or likeness_way(written, name) != "respell":
        return False
    # Who uses the teacher's class means another one by a like name, as `Shapes` is beside `Shape`.
    is_used = any(name in words_of(one.text).counts for one in files)
    wanted, declared = _methods_of(skeleton), _methods_of(file)
    return not is_used and 2 * len(wanted & declared) >= len(wanted)


def _methods_of(file: JavaFile) -> set[str]:
    methods = code_of(analysis_of(file)).descendants(ast.MethodDeclaration)
    return {one.name.value for one in methods if one.result}


def _change(draft: JavaDraft, fix: Fix, name: str, *, is_echo: bool) -> None:
    root, package = draft.root, draft.package
    draft.change(NAME_MISMATCH, "the assignment's code expects another name here", fix, is_echo=is_echo)
    if draft.package != package:
        is_in_place = draft.package and root.parts[-len(draft.package) :] == draft.package
        draft.path = root.joinpath(*map(safe_name, () if is_in_place else draft.package), draft.path.name)
    draft.path = draft.path.with_name(safe_name(name))


def _word_edits(old: str, new: str) -> Iterator[Edit]:
    """So that a mark stands on the name, and not on its whole line."""
    for edit in edits_between(old, new):
        before, after = (re.findall(r"(?s)[\w$]+|.", one) for one in (old[edit.start : edit.end], edit.text))
        starts = list(accumulate(map(len, before), initial=edit.start))
        for change, first, stop, new_first, new_stop in SequenceMatcher(
            None, before, after, False
        ).get_opcodes():
            if change != "equal":
                yield Edit(starts[first], starts[stop], "".join(after[new_first:new_stop]))
