"""Applies overloads to arguments, for calls, creations and method references alike (JLS 15.12.2, 18.5)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import boxed, is_assignable
from lenient_core.semantics.facts import Resolution
from lenient_core.semantics.members import Method
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.type_names import read_type
from lenient_core.semantics.typer.core import Operand, Poly, Typer, rough_type
from lenient_core.semantics.typer.inference import Placeholder, Solver, is_proper, placeholders, sketch
from lenient_core.semantics.typer.overloads import Overload, choose, has_rival, is_ambiguous, is_unchecked
from lenient_core.semantics.types import (
    UNKNOWN,
    ClassType,
    Primitive,
    Type,
    UnknownType,
    components,
    erasure,
    is_captured,
    substitute,
)
from lenient_core.syntax import ast

# Records a call's final result, with the method if that is known.
Finish = Callable[[Type, Method | None], None]


@dataclass(slots=True)
class CallSite:
    """A call. `is_complete` says that it has no overloads but the `candidates`."""

    node: ast.Call
    scope: Scope
    candidates: list[Method]
    is_complete: bool
    finish: Finish
    # An anonymous class and `super(…)` may call a protected constructor.
    is_from_subclass: bool = False


def apply(typer: Typer, site: CallSite) -> Operand:
    node, scope = site.node, site.scope
    nodes = node.arguments
    arguments = [typer.operand(one, scope) for one in nodes]
    explicit = [read_type(one, scope, typer.facts) for one in node.type_arguments]
    candidates = (
        [with_type_arguments(one, explicit) for one in site.candidates] if explicit else site.candidates
    )
    if explicit and site.is_complete:
        generic = [one for one in site.candidates if one.symbol.takes(len(nodes))]
        if len(generic) == 1 and generic[0].symbol.type_parameters == generic[0].type_parameters != ():
            _check_type_arguments(typer, node, generic[0], explicit)
    overloads = _choose(typer, site, candidates, arguments)
    is_sure = site.is_complete or not typer.table.exact or _cannot_be_bettered(overloads, arguments)
    if is_sure and len({one.method for one in overloads}) == 1:
        return _call(typer, site, overloads, list(zip(nodes, arguments, strict=True)))
    for at, (argument, operand) in enumerate(zip(nodes, arguments, strict=True)):
        wanted = {_plain(one.method, one.parameters(len(nodes))[at]) for one in overloads}
        typer.deliver(argument, operand, wanted.pop() if is_sure and len(wanted) == 1 else UNKNOWN, None)
    methods = [*dict.fromkeys(one.method for one in overloads)]
    # Where no overload fits, a guess may still go on with the result that they all have.
    results = {_rough(one, one.result) for one in methods or (() if typer.table.exact else candidates)}
    throws = {tuple(_plain(one, thrown) for thrown in one.throws) for one in methods}
    result = results.pop() if is_sure and len(results) == 1 else UNKNOWN
    typer.facts.calls[node] = Resolution(
        candidates, methods, throws.pop() if is_sure and len(throws) == 1 else (UNKNOWN,)
    )
    site.finish(result, None)
    return typer.facts.types.get(node, result)


def _choose(
    typer: Typer, site: CallSite, candidates: list[Method], arguments: list[Operand]
) -> list[Overload]:
    usable = [
        one
        for one in candidates
        if is_accessible(one.symbol, site.scope)
        or (site.is_from_subclass and one.symbol.access == "protected")
    ]
    overloads = choose(usable, arguments)
    if site.is_complete and is_ambiguous(overloads, arguments):
        typer.report(problems.AmbiguousCall(site.node, tuple(one.method for one in overloads)))
    if overloads or not candidates:
        return overloads
    hidden = choose(candidates, arguments) if len(usable) < len(candidates) else []
    if site.is_complete and hidden:
        place = site.node.name if isinstance(site.node, ast.MethodInvocation) else site.node
        typer.report(problems.Inaccessible(place, hidden[0].method.symbol))
    elif site.is_complete:
        types = tuple(map(rough_type, arguments))
        typer.report(problems.WrongArguments(site.node, tuple(usable or candidates), types, site.scope))
    return hidden


def _cannot_be_bettered(overloads: list[Overload], arguments: list[Operand]) -> bool:
    """Whether no method of a supertype that cannot be seen could beat or override the one that was found."""
    if len(overloads) != 1 or list(overloads[0].method.parameters) != arguments or UNKNOWN in arguments:
        return False
    owner = overloads[0].method.symbol.owner
    return not owner.is_complete and not owner.is_interface


def _plain(method: Method, type_: Type) -> Type:
    """The type, unless it depends on inference."""
    return UNKNOWN if any(one in method.type_parameters for one in components(type_)) else type_


def _rough(method: Method, type_: Type) -> Type:
    """The type, with what depends on inference unknown."""
    return substitute(type_, dict.fromkeys(method.type_parameters, UNKNOWN))


def with_type_arguments(method: Method, arguments: Sequence[Type]) -> Method:
    if len(arguments) != len(method.type_parameters):
        return method
    return _substituted(method, dict(zip(method.type_parameters, arguments, strict=True)))


def _substituted(method: Method, bindings: dict[Type, Type]) -> Method:
    return replace(
        method,
        parameters=tuple([substitute(one, bindings) for one in method.parameters]),
        result=substitute(method.result, bindings),
        throws=tuple([substitute(one, bindings) for one in method.throws]),
        type_parameters=(),
    )


def opened(method: Method, inference: Solver) -> Method:
    """The method with a placeholder for each of its type variables."""
    found = _substituted(method, inference.open(method.type_parameters, method.bindings))
    for thrown in found.throws:
        if isinstance(thrown, Placeholder):
            thrown.is_thrown = True
    return found


def _check_type_arguments(typer: Typer, node: ast.Call, method: Method, explicit: Sequence[Type]) -> None:
    variables = method.type_parameters
    if len(variables) != len(explicit):
        typer.breaks(Rule.TYPE_ARGUMENT_COUNT, node.type_arguments[0], method.symbol, str(len(variables)))
        return
    bindings = dict(method.bindings)
    bindings.update(zip(variables, explicit, strict=True))
    for written, argument, variable in zip(node.type_arguments, explicit, variables, strict=True):
        if is_subtype(argument, bound := substitute(variable.bound, bindings)) is NO:
            typer.breaks(Rule.OUTSIDE_BOUND, written, argument, variable, bound)


def _call(
    typer: Typer, site: CallSite, overloads: list[Overload], arguments: list[tuple[ast.Ast, Operand]]
) -> Operand:
    declared, operands = overloads[0].method, [operand for _, operand in arguments]
    inference = Solver(typer.table) if declared.type_parameters else None
    method = opened(declared, inference) if inference else declared
    if inference and len(site.candidates) > 1 and any(isinstance(one, Poly) for one in operands):
        # Such an argument was compared only roughly, so where it does not fit another overload may be meant.
        inference.is_sure = not has_rival(declared, site.candidates, operands)
    parameters = Overload(method, overloads[0].is_spread).parameters(len(arguments))
    if len(overloads) > 1:
        # The last argument may be the array or one of its elements.
        parameters[-1] = UNKNOWN
        if inference:
            inference.forget(method.parameters[-1])
    result, throws, is_erased = method.result, method.throws, False
    for (node, operand), parameter in zip(arguments, parameters, strict=True):
        is_raw = is_unchecked(operand, parameter)
        typer.deliver(node, operand, erasure(parameter) if is_raw and inference else parameter, inference)
        is_erased |= is_raw and bool(inference or not declared.symbol.is_constructor)
    resolution = typer.facts.calls[site.node] = Resolution(
        site.candidates, [declared], throws, tuple(parameters)
    )
    if inference is None:
        site.finish(erasure(result) if is_erased else result, declared)
        return typer.facts.types.get(site.node, result)

    def finish(solved: Solver) -> None:
        resolution.throws = tuple(map(solved.resolved, throws))
        resolution.parameters = tuple(map(solved.resolved, parameters))
        site.finish(erasure(solved.resolved(result)) if is_erased else solved.resolved(result), declared)

    inference.afterwards.append(finish)
    if is_erased or is_proper(result) or _is_settled(result, inference):
        inference.solve()
        return typer.facts.types[site.node]
    return _GenericCall(typer, site.node, result, inference)


def _is_settled(result: Type, inference: Solver) -> bool:
    """Whether the result is a type variable that the arguments decide, so that no target could change it."""
    if not isinstance(result, Placeholder) or inference.postponed:
        return False
    bounds = [one for one in (*result.equal, *result.lower) if not isinstance(one, Placeholder)]
    return bool(bounds) and all(is_proper(one) and not is_captured(one) for one in bounds)


class _GenericCall(Poly):
    def __init__(self, typer: Typer, node: ast.Ast, result: Type, inference: Solver) -> None:
        self._typer = typer
        self._node = node
        self._result = result
        self._inference = inference

    @property
    def rough_type(self) -> Type:
        found = self._result
        if isinstance(found, Placeholder):
            found = next((one for one in found.equal if isinstance(one, ClassType)), UNKNOWN)
        found = substitute(found, dict.fromkeys(placeholders(found), UNKNOWN))
        return UNKNOWN if isinstance(found, UnknownType) else found

    def deliver(self, target: Type | None, inference: Solver) -> None:
        inference.adopt(self._inference)
        if target is None:
            return
        result = self._result
        if is_proper(target) and is_assignable(self.rough_type, target) is NO:
            inference.afterwards.append(lambda _: self._report(target))
        elif isinstance(target, Primitive):
            self._unbox(target, inference)
        else:
            inference.subtype(result, target)
            if conflict := inference.take_conflict():
                found = sketch(result, rather_than=target)
                is_plain = is_proper(target) and is_assignable(found, target) is NO
                self._typer.report(
                    problems.IncompatibleTypes(self._node, found, target)
                    if is_plain
                    else problems.Uninferable(self._node, found, *conflict)
                )

    def _unbox(self, target: Primitive, inference: Solver) -> None:
        result = self._result
        if isinstance(result, Placeholder) and not (result.equal or result.lower or inference.can_go_on):
            inference.is_sure = False
            inference.subtype(result, boxed(target, inference.table))
            return

        def check(solved: Solver) -> None:
            found = solved.resolved(result)
            if (
                isinstance(result, Placeholder)
                and found in result.lower
                and is_assignable(found, target) is NO
            ):
                self._report(target)

        inference.afterwards.append(check)

    def _report(self, target: Type) -> None:
        found = self._typer.facts.types.get(self._node, self.rough_type)
        self._typer.report(problems.IncompatibleTypes(self._node, found, target))
