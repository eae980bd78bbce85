"""A test is the specification: it is never changed in bulk to suit the code that it tests."""

from collections.abc import Iterator, Sequence

from lenient_core.checks.check import Subject, Suggestion
from lenient_core.semantics.members import Member
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.types import ClassType, Symbol, erasure
from lenient_core.syntax import ast

_TEST_MARKS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory")


def is_test(subject: Subject) -> bool:
    """It lies among a project's tests, or has test methods."""
    project = subject.model.table.project
    methods = (one for one in subject.model.pieces if isinstance(one, ast.MethodDeclaration))
    return bool(project and project.is_test) or any(
        mark.simple_name in _TEST_MARKS for method in methods for mark in method.annotations
    )


def is_under_test(subject: Subject, symbol: Symbol | None) -> bool:
    """Whether a symbol that a test uses is the project's, and not of the tests themselves."""
    declaration, project = (
        symbol.declaration if isinstance(symbol, Member) else None,
        subject.model.table.project,
    )
    if declaration is None or declaration.path is None or subject.is_here(declaration.node):
        return False
    test_roots = project.source_set.roots if project and project.is_test else ()
    return not any(map(declaration.path.is_relative_to, test_roots))


def bends_to_the_code(subject: Subject, mistake: Sequence[Problem], suggestion: Suggestion) -> bool:
    """Whether a fix rewrites what a test says about the code under test. An import says nothing."""
    if not suggestion.edits or not mistake:
        return False
    symbols = [suggestion.meant, *_concerned(subject, mistake[0].node)]
    return any(is_under_test(subject, one) for one in symbols)


def _concerned(subject: Subject, node: ast.Ast) -> Iterator[Symbol | None]:
    for name in node.descendants(ast.Name):
        if reference := subject.model.reference(name):
            receiver = erasure(reference.receiver) if reference.receiver else None
            yield reference.symbol
            yield receiver.symbol if isinstance(receiver, ClassType) else None
