"""Chooses among overloads, in the three phases of JLS 15.12.2.

A parameter that mentions the method's own type variables is compared by its erasure. Inference is tried only
where that leaves a choice.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from lenient_core.semantics.answers import MAYBE, NO, YES, Answer
from lenient_core.semantics.members import Method
from lenient_core.semantics.subtyping import as_super, is_subtype
from lenient_core.semantics.typer.core import Operand, Poly, fits, rough_type
from lenient_core.semantics.typer.inference import Solver, is_proper
from lenient_core.semantics.types import (
    UNKNOWN,
    ArrayType,
    ClassType,
    Type,
    Wildcard,
    components,
    erasure,
    is_captured,
    is_known,
    is_object,
    substitute,
)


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
    """Those that the call may mean: none where none applies, and several where too little is known.

    Where only inference rules them all out, one is given, so that its conflict can be named.
    """
    count = len(arguments)
    fixed = [Overload(one, False) for one in candidates if len(one.parameters) == count]
    spread = [Overload(one, True) for one in candidates if one.symbol.is_varargs and one.symbol.takes(count)]
    for overload in fixed:
        if not overload.method.type_parameters and all(
            given == wanted != UNKNOWN
            for given, wanted in zip(arguments, overload.method.parameters, strict=True)
        ):
            return [overload]
    has_rivals = len({one.method for one in (*fixed, *spread)}) > 1
    possible: list[Overload] = []
    refuted: list[Overload] = []
    for overloads, boxing in ((fixed, False), (fixed, True), (spread, True)):
        answers = {one: _applies(one, arguments, boxing=boxing) for one in overloads}
        for one, applies in answers.items() if has_rivals else ():
            if applies is not NO and one.method.type_parameters:
                answers[one] = min(applies, _infers(one, arguments))
                refuted += [one] if answers[one] is NO else []
        certain = [one for one, applies in answers.items() if applies is YES]
        doubtful = [one for one, applies in answers.items() if applies is MAYBE]
        if certain:
            # What a surely applicable overload beats is out, whether it applies or not.
            rivals = [*certain, *doubtful]
            left = [one for one in rivals if not any(_beats(other, one, arguments) for other in certain)]
            return [*dict.fromkeys([*left, *possible])]
        possible += doubtful
    return list(dict.fromkeys(possible)) or refuted[:1]


def is_ambiguous(overloads: Sequence[Overload], arguments: Sequence[Operand]) -> bool:
    """Whether `choose` gave several although all is known."""
    if len(overloads) < 2 or len({one.is_spread for one in overloads}) > 1:
        return False
    if not all(one.is_judged_by_shape if isinstance(one, Poly) else is_known(one) for one in arguments):
        return False
    if not all(is_known(parameter) for one in overloads for parameter in one.method.parameters):
        return False
    strict = {_applies(one, arguments, boxing=False) for one in overloads}
    loose = {min(_applies(one, arguments, boxing=True), _infers(one, arguments)) for one in overloads}
    if loose != {YES} or (strict not in ({YES}, {NO}) and not overloads[0].is_spread):
        return False
    return all(_is_as_specific(a, b, len(arguments)) is NO for a, b in permutations(overloads, 2))


def has_rival(method: Method, candidates: Sequence[Method], arguments: Sequence[Operand]) -> bool:
    """Whether another overload might be called if this one turned out not to apply."""
    return bool(choose([one for one in candidates if one is not method], arguments))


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


def _infers(overload: Overload, arguments: Sequence[Operand]) -> Answer:
    """Whether type arguments can be found, by what is known of the arguments without a target."""
    method, parameters = overload.method, overload.parameters(len(arguments))
    free = [one for one in method.type_parameters if is_object(one.bound)]
    if len(free) == len(method.type_parameters) and all(
        one in free or one == erasure(one) for one in parameters
    ):
        return YES
    inference = Solver(method.symbol.owner.table)
    bindings = inference.open(method.type_parameters, method.bindings)
    for argument, parameter in zip(map(rough_type, arguments), parameters, strict=True):
        target = substitute(parameter, bindings)
        if argument != UNKNOWN and not is_proper(target) and not is_unchecked(argument, target):
            inference.compatible(argument.bound if is_captured(argument) else argument, target)
    return _outcome(inference)


def _outcome(inference: Solver) -> Answer:
    return NO if inference.take_conflict() else MAYBE if inference.has_failed else YES


def is_unchecked(argument: Operand, parameter: Type) -> bool:
    """Whether a raw type is passed for a generic one, which erases the call's result (JLS 15.12.2.6)."""
    if not isinstance(parameter, ClassType) or isinstance(argument, Poly):
        return False
    if all(one == Wildcard() for one in parameter.arguments):
        return False
    seen = as_super(argument, parameter.symbol)
    return seen is not None and seen.is_raw


def _beats(one: Overload, other: Overload, arguments: Sequence[Operand]) -> bool:
    count = len(arguments)
    if one is other or _is_as_specific(one, other, count) is not YES:
        return False
    return _is_as_specific(other, one, count) is not YES


def _is_as_specific(one: Overload, other: Overload, count: int) -> Answer:
    count = max(count, len(one.method.parameters), len(other.method.parameters))
    pairs = list(zip(one.parameters(count), other.parameters(count), strict=True))
    found = min((is_subtype(one.method.erase(a), other.method.erase(b)) for a, b in pairs), default=YES)
    if found is NO or all(b == erasure(b) for _, b in pairs):
        return found
    inference = Solver(other.method.symbol.owner.table)
    bindings = inference.open(other.method.type_parameters, other.method.bindings)
    for a, b in pairs:
        inference.subtype(a, substitute(b, bindings))
    # The bounds of one method's variables may mention its class's, which are not filled in here.
    is_plain = not one.method.bindings or all(is_object(it.bound) for it in one.method.type_parameters)
    return NO if _outcome(inference) is NO and is_plain else found
