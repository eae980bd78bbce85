"""Method references (JLS 15.13)."""

from collections.abc import Sequence
from dataclasses import replace

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible, is_protected_from
from lenient_core.semantics.answers import MAYBE, NO, Answer, answer
from lenient_core.semantics.conversions import boxed, is_assignable
from lenient_core.semantics.facts import Reference, Resolution
from lenient_core.semantics.lookup import instance_of
from lenient_core.semantics.members import Method
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.subtyping import as_super, capture, is_complete, is_subtype
from lenient_core.semantics.type_names import read_type
from lenient_core.semantics.typer.application import opened, with_type_arguments
from lenient_core.semantics.typer.calls import methods_of
from lenient_core.semantics.typer.core import Poly, Typer, expression_rule
from lenient_core.semantics.typer.creations import constructors_of
from lenient_core.semantics.typer.functions import Function
from lenient_core.semantics.typer.inference import Solver, instantiated, is_proper, sketch
from lenient_core.semantics.typer.names import assumed_result, receiver_of, unknown_member
from lenient_core.semantics.typer.overloads import Overload, choose, is_unchecked
from lenient_core.semantics.types import (
    INT,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    erasure,
    is_captured,
)
from lenient_core.syntax import ast


@expression_rule(ast.MethodReference)
def _method_reference(typer: Typer, node: ast.MethodReference, scope: Scope) -> Poly:
    return _ReferenceFunction(typer, node, scope)


class _ReferenceFunction(Function):
    node: ast.MethodReference

    def __init__(self, typer: Typer, node: ast.MethodReference, scope: Scope) -> None:
        super().__init__(typer, node, scope)
        self.receiver, is_type_name = receiver_of(typer, node, scope)
        # `String::length` may take its receiver as the first parameter.
        self.is_unbound = is_type_name and node.name is not None
        self.explicit = [read_type(one, scope, typer.facts) for one in node.type_arguments]
        self.candidates = self._candidates(self.receiver)
        self.is_raw = is_type_name and isinstance(self.receiver, ClassType) and self.receiver.is_raw
        if node.name and not self.candidates:
            unknown_member(typer, node.name, "method", self.receiver, scope)
        elif not node.name and isinstance(self.receiver, ClassType):
            self._check_creation(self.receiver)

    def _check_creation(self, created: ClassType) -> None:
        symbol = created.symbol
        if symbol.is_abstract or symbol.kind == "enum":
            self.typer.breaks(Rule.REFERENCE_TO_ABSTRACT, self.node, symbol)
            self.candidates = []
        elif symbol.is_inner and symbol.outer and not instance_of(symbol.outer, self.scope):
            self.typer.breaks(Rule.NO_ENCLOSING_INSTANCE, self.node, symbol, symbol.outer)
        elif self.explicit and self.is_raw:
            self.typer.breaks(Rule.DIAMOND_WITH_ARGUMENTS, self.node)

    def _candidates(self, receiver: Type) -> list[Method]:
        name = self.node.name
        if name:
            found = methods_of(receiver, name.value, self.typer.table)
        else:
            found = constructors_of(receiver, diamond=isinstance(receiver, ClassType) and receiver.is_raw)
        found = [one for one in found if is_accessible(one.symbol, self.scope)] or found
        return [with_type_arguments(one, self.explicit) for one in found] if self.explicit else found

    @property
    def _creates_array(self) -> bool:
        return isinstance(self.receiver, ArrayType) and not self.node.name

    @property
    def is_unseen(self) -> bool:
        return not self._creates_array and (not self.candidates or not is_complete(self.receiver))

    @property
    def is_judged_by_shape(self) -> bool:
        return len({len(one.parameters) for one in self.candidates}) > 1 and self._has_one_owner

    @property
    def _has_one_owner(self) -> bool:
        return len({one.symbol.owner for one in self.candidates}) == 1

    def suits(self, function: Method) -> Answer:
        count = len(function.parameters)
        if self._creates_array:
            return answer(count == 1)
        if self.is_unseen:
            return MAYBE
        return answer(any(self._takes(one, count) for one in self.candidates))

    def _takes(self, method: Method, count: int) -> bool:
        takes_receiver = self.is_unbound and not method.symbol.is_static
        return count > 0 and method.symbol.takes(count - 1) if takes_receiver else method.symbol.takes(count)

    @property
    def _is_exact(self) -> bool:
        """Whether its meaning does not depend on the types of the arguments."""
        if len(self.candidates) != 1:
            return False
        (method,) = self.candidates
        return not (
            method.symbol.is_varargs
            or method.type_parameters
            or (self.is_raw and not method.symbol.is_static)
        )

    def inputs(self, function: Method) -> Sequence[Type]:
        return () if self._is_exact or self._creates_array else function.parameters

    def implement(self, function: Method | None, inference: Solver) -> None:
        name = self.node.name
        self.forget_thrown(function, inference)
        # A generic function's own variables are not matched with the method's.
        is_followed = function and not (function.type_parameters and self.typer.table.exact)
        method = self._select(function, inference) if function and is_followed else None
        result = method.result if method else assumed_result(name, self.scope) if name else self.receiver
        if not name and not method and isinstance(result, ClassType) and result.is_raw:
            result = UNKNOWN
        if method:
            self._check_use(method)
        if function and function.result is not VOID:
            self._give(result, function.result, inference)

        def finish(solved: Solver) -> None:
            throws = tuple(map(solved.resolved, method.throws)) if method else (UNKNOWN,)
            self.typer.facts.calls[self.node] = Resolution(
                self.candidates, [method] if method else self.candidates, throws
            )
            if name and self.candidates:
                only = method or (self.candidates[0] if self._is_exact else None)
                seen = solved.resolved(only.result if only else result)
                reference = Reference(
                    "method", "found", only.symbol if only else None, seen, self.scope, self.receiver
                )
                self.typer.facts.references[name] = reference

        inference.afterwards.append(finish)

    def _check_use(self, method: Method) -> None:
        typer, node, symbol = self.typer, self.node, method.symbol
        is_hidden = not node.is_super and node.name and is_protected_from(symbol, self.receiver, self.scope)
        if is_hidden or not is_accessible(symbol, self.scope):
            typer.report(problems.Inaccessible(node.name or node, symbol))
        elif node.is_super and symbol.is_abstract:
            typer.breaks(Rule.ABSTRACT_THROUGH_SUPER, node, symbol, symbol.owner)
        elif symbol.is_static and not (
            self.is_unbound and not isinstance(node.receiver, ast.ParameterizedType)
        ):
            typer.breaks(Rule.STATIC_REFERENCE, node, symbol, symbol.owner)

    def _give(self, result: Type, wanted: Type, inference: Solver) -> None:
        if is_proper(wanted) and is_proper(result):
            is_wrong = is_assignable(result, wanted) is NO and wanted != UNKNOWN
        elif isinstance(wanted, Primitive):
            return
        else:
            inference.compatible(result, wanted)
            is_wrong = inference.take_conflict() is not None
        if is_wrong and result is VOID:
            self.typer.breaks(Rule.REFERENCE_WITHOUT_RESULT, self.node, self.node)
        elif is_wrong:
            found = sketch(result, rather_than=wanted)
            self.typer.breaks(Rule.REFERENCE_RESULT, self.node, self.node, found, sketch(wanted, found))

    def _refuse(self, arguments: Sequence[Type]) -> None:
        self.typer.breaks(Rule.REFERENCE_ARGUMENTS, self.node, self.node, tuple(map(sketch, arguments)))

    def _pass(self, arguments: Sequence[Type], parameters: Sequence[Type], inference: Solver) -> bool:
        """Gives the arguments to a method that is not generic, and says whether it may take them."""
        for given, wanted in zip(map(instantiated, arguments), parameters, strict=False):
            if not is_proper(given):
                # A type that is settled by now may still widen to a primitive one.
                inference.is_sure &= not isinstance(wanted, Primitive)
                inference.subtype(given, boxed(wanted, inference.table))
            if inference.take_conflict() or (is_proper(given) and is_assignable(given, wanted) is NO):
                self._refuse(arguments)
                return False
        return True

    def _select(self, function: Method, inference: Solver) -> Method | None:
        """The method that is meant, with placeholders for its type variables."""
        if self._creates_array:
            self._pass(function.parameters, [INT], inference)
            return None
        if not self.candidates or (self.typer.table.exact and not is_complete(self.receiver)):
            return None
        if self._is_exact:
            (method,) = self.candidates
            receivers = [self.receiver] if self.is_unbound and not method.symbol.is_static else []
            if not self._pass(function.parameters, [*receivers, *method.parameters], inference):
                return None
            is_raw = any(map(is_unchecked, function.parameters[len(receivers) :], method.parameters))
            return replace(method, result=erasure(method.result)) if is_raw else method
        arguments = [inference.resolved(one) for one in function.parameters]
        found = [(one, arguments) for one in choose(self._bound_candidates(), arguments)]
        if self.is_unbound and arguments and is_subtype(arguments[0], erasure(self.receiver)) is not NO:
            found += [
                (one, arguments[1:]) for one in choose(self._unbound_candidates(arguments[0]), arguments[1:])
            ]
        if not found and inference.is_sure:
            self._refuse(arguments)
        return self._applied(*found[0], inference) if len(found) == 1 else None

    def _applied(self, overload: Overload, arguments: Sequence[Type], inference: Solver) -> Method | None:
        method = opened(overload.method, inference)
        parameters = Overload(method, overload.is_spread).parameters(len(arguments))
        for argument, parameter in zip(arguments, parameters, strict=True):
            if is_unchecked(argument, parameter):
                method = replace(
                    method, result=erasure(method.result) if is_proper(method.result) else UNKNOWN
                )
            elif not is_proper(parameter):
                # javac may take a captured argument for its bound.
                inference.compatible(
                    UNKNOWN if is_captured(argument) and inference.table.exact else argument, parameter
                )
        if inference.take_conflict():
            self._refuse(arguments)
            return None
        return method

    def _bound_candidates(self) -> list[Method]:
        return [one for one in self.candidates if one.symbol.is_static or not self.is_unbound]

    def _unbound_candidates(self, first: Type) -> list[Method]:
        """A raw receiver takes its type arguments from the first parameter."""
        receiver = self.receiver
        if self.is_raw and isinstance(receiver, ClassType):
            unknown = ClassType(receiver.symbol, (UNKNOWN,) * len(receiver.symbol.type_parameters))
            receiver = as_super(capture(first), receiver.symbol) or unknown
        return [one for one in self._candidates(receiver) if not one.symbol.is_static]
