"""Makes a problem of what the lint of this name finds, so that fixes are judged by it too."""

from collections.abc import Iterator
from dataclasses import dataclass

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.lints.syntactic.class_file_name import misnamed, wrong_file
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import Problem
from lenient_core.syntax import ast


@dataclass(frozen=True, eq=False)
class MisnamedClass(Problem):
    """The semantic layer cannot find this one, since a text may have a file's name and no project."""

    declaration: ast.ClassDeclaration


def misnamed_classes(root: ast.Root, file_stem: str) -> Iterator[MisnamedClass]:
    return (MisnamedClass(one.name, one) for one in misnamed(root, file_stem))


@check(MisnamedClass)
def class_file_name(subject: Subject, problem: MisnamedClass) -> Finding:
    found = wrong_file(subject.text, subject.root, problem.declaration, subject.file_stem)
    return Finding(
        Code.CLASS_FILE_NAME, found.message, [Suggestion(one.title, one.edits) for one in found.fixes]
    )
