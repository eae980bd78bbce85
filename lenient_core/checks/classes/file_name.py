"""Makes a problem of what the lint of this name finds, so that fixes are judged by it too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.evidence import likeness_way
from lenient_core.checks.lints.syntactic.class_file_name import misnamed, wrong_file
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Fix
from lenient_core.guess.names.usage import usage_of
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
    return Finding(Code.CLASS_FILE_NAME, found.message, _suggestions(subject, problem, found.fixes))


def has_objects(declaration: ast.ClassDeclaration) -> bool:
    """Whether it is more than a program of static methods."""
    members = (
        one for one in declaration.members if isinstance(one, ast.MethodDeclaration | ast.FieldDeclaration)
    )
    return any("static" not in one.modifiers for one in members)


def _suggestions(subject: Subject, problem: MisnamedClass, fixes: Sequence[Fix]) -> Iterator[Suggestion]:
    name, stem, usage = problem.node.value, subject.file_stem, usage_of(subject.model)
    is_numbered = any(map(str.isdigit, stem)) and not any(map(str.isdigit, name))
    evidence = {
        likeness_way(name, stem): True,
        "other files use the class": bool(usage.files_with(name)),
        "other files use the file's name": bool(usage.files_with(stem)),
        "has a package": subject.root.package is not None,
        "file's name has a number": is_numbered,
        # `Stack` says what its objects are, which `Exercise2` does not.
        "a type in a numbered file": is_numbered and has_objects(problem.declaration),
    }
    for fix in fixes:
        way = "name as its file" if fix.edits[0].text else "drop public"
        yield Suggestion(fix.title, fix.edits, way=way, evidence=evidence)
