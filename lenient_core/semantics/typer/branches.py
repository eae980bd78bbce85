"""The type of an expression that takes one of several values: `?:` and `switch` (JLS 15.25, 15.28.1)."""

from collections.abc import Sequence

from lenient_core.semantics.answers import MAYBE, YES, Answer
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.conversions import boxed, constant_fits, is_opaque, promoted, unboxed
from lenient_core.semantics.subtyping import NUMBERS, least_upper_bound
from lenient_core.semantics.typer.core import Operand, Poly, Typer, fits, rough_type
from lenient_core.semantics.typer.inference import Solver
from lenient_core.semantics.types import BOOLEAN, BYTE, CHAR, INT, SHORT, UNKNOWN, VOID, Type
from lenient_core.syntax import ast

Branch = tuple[ast.Ast, Operand]


class Branches(Poly):
    """Each branch goes to the target by itself."""

    def __init__(self, typer: Typer, node: ast.Ast, branches: Sequence[Branch]) -> None:
        self._typer = typer
        self._node = node
        self._branches = branches

    @property
    def rough_type(self) -> Type:
        return joined(self._typer, [(node, rough_type(operand)) for node, operand in self._branches])

    def fits(self, target: Type, *, boxing: bool) -> Answer:
        return min((fits(operand, target, boxing=boxing) for _, operand in self._branches), default=MAYBE)

    def deliver(self, target: Type | None, inference: Solver) -> None:
        for node, operand in self._branches:
            self._typer.deliver(node, operand, target, inference)
        inference.afterwards.append(self._record)

    def _record(self, _: Solver) -> None:
        types = self._typer.facts.types
        types[self._node] = joined(
            self._typer, [(node, types.get(node, UNKNOWN)) for node, _ in self._branches]
        )


def joined(typer: Typer, branches: Sequence[tuple[ast.Ast, Type]]) -> Type:
    """The type where there is no target."""
    types = [type_ for _, type_ in branches]
    if len(set(types)) == 1:
        return types[0]
    if not types or VOID in types or any(map(is_opaque, types)):
        known = [one for one in types if one != UNKNOWN]
        is_enough = not typer.table.exact and known and UNKNOWN in types and unboxed(known[0]) not in NUMBERS
        return known[0] if is_enough else _shared_unknown(typer, types)
    plain = list(map(unboxed, types))
    if set(plain) == {BOOLEAN}:
        return BOOLEAN
    if all(one in NUMBERS for one in plain):
        return _joined_numbers(typer, [(node, unboxed(type_)) for node, type_ in branches])
    return least_upper_bound([boxed(one, typer.table) for one in types], typer.table)


def _shared_unknown(typer: Typer, types: list[Type]) -> Type:
    return (
        UNKNOWN
        if not types or VOID in types
        else least_upper_bound([boxed(one, typer.table) for one in types], typer.table)
    )


def _joined_numbers(typer: Typer, branches: list[tuple[ast.Ast, Type]]) -> Type:
    """An `int` constant that fits takes the narrower type of the others."""
    others = {type_ for _, type_ in branches if type_ is not INT}
    narrow = SHORT if others == {BYTE, SHORT} else next(iter(others)) if len(others) == 1 else None
    if narrow in (BYTE, SHORT, CHAR) and narrow:
        ints = [constant_in(node, typer.facts) for node, type_ in branches if type_ is INT]
        all_fit = min((constant_fits(one, narrow) for one in ints), default=YES)
        return narrow if all_fit is YES else UNKNOWN if all_fit is MAYBE else INT
    return promoted(type_ for _, type_ in branches) or UNKNOWN
