"""A public class in a file of another name."""

from collections.abc import Iterator
from dataclasses import dataclass

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.types import MethodSymbol
from lenient_core.syntax import ast


@dataclass(frozen=True, eq=False)
class MisnamedClass(Problem):
    """The semantic layer cannot find this one, since a text may have a file's name and no project."""

    declaration: ast.ClassDeclaration


def misnamed_classes(root: ast.Root, file_stem: str) -> Iterator[MisnamedClass]:
    classes = [one for one in root.members if isinstance(one, ast.ClassDeclaration)]
    # The classes of a compact source file are members of one that is not written.
    if file_stem and not root.is_snippet and len(classes) == len(root.members):
        for one in classes:
            if "public" in one.modifiers and one.name.value != file_stem and "\\" not in one.name.value:
                yield MisnamedClass(one.name, one)


@check(MisnamedClass)
def class_file_name(subject: Subject, problem: MisnamedClass) -> Finding:
    kind, name = problem.declaration.keyword, problem.node.value
    message = (
        f"the public {kind} `{name}` must be in `{name}.java`, but this file is `{subject.file_stem}.java`"
    )
    return Finding(Code.CLASS_FILE_NAME, message, _suggestions(subject, problem.declaration))


def _suggestions(subject: Subject, declaration: ast.ClassDeclaration) -> Iterator[Suggestion]:
    name, stem, model = declaration.name.value, subject.file_stem, subject.model
    symbol = model.file.declared[declaration]

    def is_use(one: ast.Name) -> bool:
        found = subject.facts(one).symbol(one)
        return found is symbol or (isinstance(found, MethodSymbol) and found.is_constructor)

    if stem.isidentifier() and stem not in model.file.classes:
        uses = [one for one in subject.root.descendants(ast.Name) if one.value == name and is_use(one)]
        yield Suggestion(f"Rename `{name}` to `{stem}`", [edits.replace(one, stem) for one in uses])
    if public := edits.modifier_token(declaration, "public"):
        yield Suggestion("Remove `public`", [edits.remove(subject.text, public)])
