"""Fixes for a member that exists, though not where it was looked for."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.names import project
from lenient_core.guess.names.slots import slot_of
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.members import find_field, find_methods
from lenient_core.semantics.types import ClassType, Type
from lenient_core.syntax import ast

Uses = Sequence[ast.Name]


def through(uses: Sequence[ast.Ast], value: str, name: str, way: str) -> Suggestion:
    """Makes a value or class stand before the dot of each use."""
    changes = [
        edits.replace(old, value) if (old := qualifier_of(use)) else edits.before(use, f"{value}.")
        for use in uses
    ]
    return Suggestion(
        f"Write `{value}.{name}`",
        changes,
        way=way,
        evidence={"instead of another": bool(qualifier_of(uses[0]))},
    )


def qualifier_of(use: ast.Ast) -> ast.Ast | None:
    return ast.receiver_of(ast.expression_of(use)) if isinstance(use, ast.Name) else None


def other_variables(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """A variable in scope whose class has the member. It cannot replace code that does something."""
    if all(isinstance(qualifier_of(use), ast.Name | None) for use in uses):
        for variable in visible_variables(subject.scope(uses[0])):
            # Many of a library's classes share their members' names.
            is_common = isinstance(variable.type, ClassType) and bool(variable.type.symbol.library)
            if _has(subject, variable.type, uses[0]):
                way = "through a library's object" if is_common else "through a variable"
                yield through(uses, variable.symbol.name, uses[0].value, way)


def other_classes(subject: Subject, uses: Uses) -> Iterator[Suggestion]:
    """A static member that has moved to another class."""
    if slot_of(subject.model, uses[0]).is_static:
        for owner in project.owners_of_static(subject.model, [uses[0].value])[:2]:
            spelled, imports = subject.spell(ClassType(owner), uses[0])
            yield through(uses, spelled, uses[0].value, "through another class")._replace(imports=imports)


def subclasses(subject: Subject, uses: Uses, receiver: Type) -> Iterator[Suggestion]:
    """A cast, where only a subclass has the member."""
    if not isinstance(receiver, ClassType) or slot_of(subject.model, uses[0]).is_static:
        return
    for one in project.classes_that_mention(subject.model, [uses[0].value]):
        if receiver.symbol in one.ancestors and _has(subject, ClassType(one), uses[0]):
            spelled, imports = subject.spell(ClassType(one), uses[0])
            values = filter(None, map(qualifier_of, uses))
            changes = [edit for value in values for edit in edits.wrap(value, f"(({spelled}) ", ")")]
            yield Suggestion(f"Cast to `{spelled}`", changes, imports)


def _has(subject: Subject, type_: Type, use: ast.Name) -> bool:
    is_call = isinstance(ast.expression_of(use), ast.MethodInvocation)
    found = find_methods(type_, use.value) if is_call else filter(None, [find_field(type_, use.value)])
    # That every object has a method says nothing for this one.
    if is_call and find_methods(subject.model.table.object, use.value):
        return False
    return any(is_accessible(one.symbol, subject.scope(use)) and not one.symbol.is_static for one in found)
