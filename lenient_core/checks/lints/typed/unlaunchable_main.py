"""A `main` that only Java 25 starts: one that is not public, not static or without parameters."""

from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.release.classes import launchable
from lenient_core.checks.uses import is_called
from lenient_core.classpath.releases import NEWEST
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.release.choice import release_of
from lenient_core.semantics.types import VOID, ArrayType, MethodSymbol, is_string
from lenient_core.syntax import ast

_HEADER = "public static void main(String[] args)"


def unlaunchable_main(subject: Subject, facts: Facts, node: ast.MethodDeclaration) -> Finding | None:
    if node.name.value != "main" or subject.model.file.loose or not node.body or node.annotations:
        return None
    release, method = release_of(subject.model.table), facts.symbol(node.name)
    if release == NEWEST or not isinstance(method, MethodSymbol) or not _is_meant_to_start(method):
        return None
    others = (one.symbol for one in find_methods(method.owner.type, "main"))
    if any(map(_starts_everywhere, others)) or is_called(node, subject.root):
        return None
    message = f"Java {release} cannot start this `main`; before Java {NEWEST} it must be `{_HEADER}`"
    return Finding(Code.WRONG_MAIN, message, [Suggestion(f"Write `{_HEADER}`", launchable(node))], node.name)


def _is_meant_to_start(method: MethodSymbol) -> bool:
    takes_arguments = all(isinstance(one, ArrayType) and is_string(one.element) for one in method.parameters)
    return method.result is VOID and len(method.parameters) < 2 and takes_arguments


def _starts_everywhere(method: MethodSymbol) -> bool:
    return (
        _is_meant_to_start(method)
        and bool(method.parameters)
        and method.is_static
        and method.access == "public"
    )
