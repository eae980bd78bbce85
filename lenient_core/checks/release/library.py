"""Problems that another release would not have, since its JDK has what the code uses."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from lenient_core.checks.check import Finding, Subject
from lenient_core.checks.release.older_calls import older_calls
from lenient_core.classpath.releases import NEWEST, OLDEST, ReleaseIndex, index_of, shipped_history
from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics import problems
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.types import ClassType
from lenient_core.syntax import ast


class OtherReleases:
    """The same text as other releases of the JDK judge it, each worked out on first need."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._models: dict[int, Model] = {}
        self._found: dict[tuple[int, ast.Ast], list[Problem]] = {}

    def finding(self, problem: Problem) -> Finding | None:
        """None where the release is not the cause."""
        table, name = self._subject.model.table, _name_in(problem.node)
        if not isinstance(table.index, ReleaseIndex) or isinstance(problem, problems.NewerSyntax):
            return None
        own = table.index.release
        what = f"`{name}`" if name else "this"
        if own < NEWEST and self._accepts(NEWEST, problem):
            later = range(own + 1, NEWEST + 1)
            since = later[bisect_left(later, True, key=lambda release: self._accepts(release, problem))]
            what = "this call" if isinstance(problem, problems.WrongArguments) else what
            message = f"{what} needs Java {since}, and this code is for Java {own}"
            # A build that sets only the level of the source compiles it with a newer JDK.
            is_certain = not (table.project and table.project.release) or bool(table.project.api_release)
            return Finding(
                Code.JAVA_RELEASE,
                message,
                older_calls(self._subject, problem),
                severity="error" if is_certain else "warning",
            )
        for last in sorted(_last_releases(problem, name, own), reverse=True):
            if self._accepts(last, problem):
                message = f"{what} was removed in Java {last + 1}, and this code is for Java {own}"
                return Finding(Code.JAVA_RELEASE, message)
        return None

    def _accepts(self, release: int, problem: Problem) -> bool:
        """Whether that release finds no fault in the same place."""
        model = self._subject.model
        piece = model.piece_around(problem.node)
        if piece is None:
            return False
        if release not in self._models:
            environment = replace(model.environment, index=index_of(release))
            self._models[release] = Model(model.root, environment, exact=True)
        if (release, piece) not in self._found:
            self._found[release, piece] = self._models[release].problems(piece)
        around = {problem.node, problem.node.parent}
        others = [one for one in self._found[release, piece] if not isinstance(one, problems.NewerSyntax)]
        return not any(one.node in around for one in others)


def _name_in(node: ast.Ast) -> str:
    if isinstance(node, ast.MethodInvocation):
        return node.name.value
    return node.dotted if isinstance(node, ast.AnyName) else ""


def _last_releases(problem: Problem, name: str, own: int) -> set[int]:
    """The earlier releases after which something of this name may have left the JDK."""
    history, simple = shipped_history(), name.rpartition(".")[2]
    found: list[list[int]] = []
    if isinstance(problem, problems.UnknownInPackage):
        found.append([*history.releases_with(f"{problem.package}.{problem.simple_name or 'Any'}")])
    elif isinstance(problem, problems.UnknownName):
        found.append([*history.releases_with(f"java.lang.{simple}")])
    quoted = f'"{simple or CONSTRUCTOR}"'
    for owner in _owners(problem):
        found += [some for some, _, encoded in history.differences.get(owner, ()) if quoted in encoded]
    return {some[-1] for some in found if OLDEST <= some[-1] < own}


def _owners(problem: Problem) -> Iterator[str]:
    if isinstance(problem, problems.UnknownMember) and isinstance(problem.receiver, ClassType):
        yield from (one.name for one in problem.receiver.symbol.ancestors)
    elif isinstance(problem, problems.WrongArguments):
        yield from (one.symbol.owner.name for one in problem.candidates)
