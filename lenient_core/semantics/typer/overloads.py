"""Chooses among overloads, in the three phases of JLS 15.12.2.

A parameter that mentions the method's own type variables is compared by its erasure.
"""

from collections.abc import Sequence
from itertools import chain, permutations
from typing import NamedTuple

from lenient_core.semantics.answers import MAYBE, NO, YES, Answer
from lenient_core.semantics.members import Method
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.typer.core import Operand, Poly, fits
from lenient_core.semantics.types import UNKNOWN, ArrayType, Type, components, is_known


class Overload(NamedTuple):
    """`is_spread` says that the last arguments go into the array of a variable-arity method."""

    method: Method
    is_spread: bool

    def parameters(self, count: int) -> list[Type]:
        """The type that each of so many arguments is passed as."""
        declared = list(self.method.parameters)
        if not self.is_spread:
            return declared
        last = declared.pop()
        return declared + [last.element if isinstance(last, ArrayType) else UNKNOWN] * (count - len(declared))


def choose(candidates: Sequence[Method], arguments: Sequence[Operand]) -> list[Overload]:
    """Those that the call may mean: none where none applies, and several where too little is known."""
    count = len(arguments)
    fixed = [Overload(one, False) for one in candidates if len(one.parameters) == count]
    spread = [Overload(one, True) for one in candidates if one.symbol.is_varargs and one.symbol.takes(count)]
    for overload in fixed:
        if all(
            given == wanted != UNKNOWN
            for given, wanted in zip(arguments, overload.method.parameters, strict=True)
        ):
            return [overload]
    possible: list[Overload] = []
    for overloads, boxing in ((fixed, False), (fixed, True), (spread, True)):
        answers = [(one, _applies(one, arguments, boxing=boxing)) for one in overloads]
        certain = [one for one, applies in answers if applies is YES]
        doubtful = [one for one, applies in answers if applies is MAYBE]
        if certain:
            # What a surely applicable overload beats is out, whether it applies or not.
            rivals = [*certain, *doubtful]
            beaten = [one for one in rivals if any(_beats(other, one, count) for other in certain)]
            return [*dict.fromkeys([*(one for one in rivals if one not in beaten), *possible])]
        possible += doubtful
    return list(dict.fromkeys(possible))


def is_ambiguous(overloads: Sequence[Overload], arguments: Sequence[Operand]) -> bool:
    """Whether `choose` gave several although all is known. Generic and varargs methods are left out."""
    if len(overloads) < 2 or any(one.is_spread or one.method.type_parameters for one in overloads):
        return False
    shapes = [one.method.parameters for one in overloads]
    if any(isinstance(one, Poly) or not is_known(one) for one in (*arguments, *chain(*shapes))):
        return False
    strict = {_applies(one, arguments, boxing=False) for one in overloads}
    loose = {_applies(one, arguments, boxing=True) for one in overloads}
    if loose != {YES} or strict not in ({YES}, {NO}):
        return False
    erased = [one.method.erased_parameters() for one in overloads]
    return all(NO in map(is_subtype, one, other) for one, other in permutations(erased, 2))


def _applies(overload: Overload, arguments: Sequence[Operand], *, boxing: bool) -> Answer:
    method, found = overload.method, YES
    for argument, parameter in zip(arguments, overload.parameters(len(arguments)), strict=True):
        if method.type_parameters and any(one in method.type_parameters for one in components(parameter)):
            if isinstance(argument, Poly) and parameter in method.type_parameters:
                found = min(found, max(MAYBE, argument.fits(method.erase(parameter), boxing=boxing)))
                continue
            parameter = method.erase(parameter)
        found = min(found, fits(argument, parameter, boxing=boxing))
        if found is NO:
            break
    return found


def _beats(one: Overload, other: Overload, count: int) -> bool:
    return _is_as_specific(one, other, count) and not _is_as_specific(other, one, count)


def _is_as_specific(one: Overload, other: Overload, count: int) -> bool:
    count = max(count, len(one.method.parameters), len(other.method.parameters))
    pairs = zip(one.parameters(count), other.parameters(count), strict=True)
    return all(is_subtype(one.method.erase(a), other.method.erase(b)) is YES for a, b in pairs)
