"""Beginners' compile mistakes, seeded in a valid file. A seeder lists each way to make its mistake."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from lenient_core.checks import edits
from lenient_core.checks.check import Subject
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import Symbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit
from training.names.wrong_names import Renamer

A = TypeVar("A", bound=ast.Ast)


class Variant(NamedTuple):
    """A mistake in a program that differs from the valid file.

    `wrong` are the edits that give the broken text, and `right` those that give what was meant. Where they
    are the same, no fix is right. With a `stem`, the file is saved under that name.
    """

    wrong: Sequence[Edit]
    right: Sequence[Edit] = ()
    stem: str = ""


Mistakes = Iterator[Sequence[Edit] | Variant]


@dataclass
class ValidFile:
    subject: Subject
    renamer: Renamer
    chance: Random

    @property
    def facts(self) -> Facts:
        return self.subject.model.facts

    def nodes(self, view_class: type[A]) -> Iterator[A]:
        return self.subject.root.descendants(view_class)

    def uses(self, symbol: Symbol | None) -> list[ast.Name]:
        """Without its declaration, in order."""
        references = self.facts.references.items() if symbol else ()
        found = [name for name, one in references if one.symbol is symbol and one.status != "declaration"]
        return sorted(found, key=lambda name: name.start)

    def remove(self, node: ast.Ast) -> Edit:
        return edits.remove(self.subject.text, node)


class Seeder(NamedTuple):
    """`weight` says how common the mistake is. With `may_move`, a fix may put what was lost elsewhere."""

    run: Callable[[ValidFile], Mistakes]
    weight: float
    may_move: bool


SEEDERS: list[Seeder] = []
Run = Callable[[ValidFile], Mistakes]


def seeder(weight: float, *, may_move: bool = False) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        SEEDERS.append(Seeder(run, weight, may_move))
        return run

    return register
