"""What a check is: a function that words one kind of semantic problem, and suggests fixes for it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from lenient_core.codegen.imports import Import
from lenient_core.codegen.speller import Speller
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related, Severity
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import Symbol, Type
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

P = TypeVar("P", bound=Problem)


class Suggestion(NamedTuple):
    """A fix that is not yet verified. Its edits may use `\\n`, and leave its `imports` to be added.

    `is_sure` says that it has no rival, which is half of what makes a fix safe. A `last_resort` merely
    silences the compiler. One that `is_stand_in` writes what the author must still write, and it throws.
    One that `is_evident` gives a name its plain meaning, so the problems that then show are further mistakes.
    One that `is_lossless` removes nothing that its author would miss, whatever tokens go.

    The chooser gives it its confidence. It has weights for each `way` of fixing that it was trained on, and
    for that way's `evidence`. Without a way it counts as a check's plain remedy, the earlier as the likelier.
    `meant` is what a wrong name is changed to.
    """

    title: str
    edits: Sequence[Edit] = ()
    imports: Sequence[Import] = ()
    is_sure: bool = False
    last_resort: bool = False
    is_evident: bool = False
    is_stand_in: bool = False
    # It changes what code that compiles does, so only its author may pick it.
    is_doubtful: bool = False
    is_lossless: bool = False
    # Other files use what it changes, so it adds a problem that verifying this text cannot see.
    breaks_others: bool = False
    way: str = ""
    evidence: Mapping[str, float] = MappingProxyType({})
    meant: Symbol | None = None


class Finding(NamedTuple):
    """A generator of `suggestions` is run only if fixes are wanted.

    The error is shown on `node`, or else on the problem's own.
    """

    code: Code
    message: str
    suggestions: Iterable[Suggestion] = ()
    node: ast.Ast | None = None
    related: Sequence[Related] = ()
    # Without one, a check gives an error and a lint a warning.
    severity: Severity | None = None


@dataclass
class Subject:
    """The text that is being checked. `model` is exact, and `models` is the user's folder of weights."""

    text: str
    model: Model
    file_stem: str = ""
    models: str | None = None
    memory: Memory | None = None
    groups: dict[Problem, list[Problem]] = field(default_factory=dict)

    @property
    def root(self) -> ast.Root:
        return self.model.root

    def group(self, problem: P) -> list[P]:
        """The problem and the later ones of its class that are the same mistake."""
        return [one for one in self.groups.get(problem, [problem]) if isinstance(one, type(problem))]

    def facts(self, node: ast.Ast) -> Facts:
        return self.model.facts_around(node)

    def type_of(self, node: ast.Ast) -> Type:
        return self.model.type_of(node)

    def scope(self, node: ast.Ast) -> Scope:
        return self.model.scope_at(node.start)

    def spell(self, type_: Type, node: ast.Ast) -> tuple[str, list[Import]]:
        """How to write a type at a node, and what to import for that. Empty if it cannot be written."""
        speller = Speller()
        return speller.spell(type_, self.scope(node)) or "", speller.imports

    def is_here(self, node: ast.Ast) -> bool:
        """Whether a declaration is in this text, where a fix can change it."""
        return self.root in node.ancestors()


class Check(NamedTuple):
    run: Callable[[Subject, Any], Finding | None]
    when: Callable[[Any], bool] | None
    same: Callable[[Any], Hashable]


_CHECKS: dict[type[Problem], list[Check]] = {}
Run = Callable[[Subject, P], Finding | None]


def check(
    problem_class: type[P],
    *,
    when: Callable[[P], bool] | None = None,
    same: Callable[[P], Hashable] = lambda problem: problem,
) -> Callable[[Run[P]], Run[P]]:
    """Makes a function the check of those problems of a class that pass `when`, or else of the rest.

    Problems with one `same` key, whatever their classes, are one mistake. The check of the first of them is
    run, and the others become related places. A check that gives None reports none of them.
    """

    def register(run: Run[P]) -> Run[P]:
        checks = _CHECKS.setdefault(problem_class, [])
        checks.append(Check(run, when, same))
        checks.sort(key=lambda one: one.when is None)
        return run

    return register


def check_of(problem: Problem) -> Check | None:
    return next(
        (one for one in _CHECKS.get(type(problem), ()) if one.when is None or one.when(problem)), None
    )
