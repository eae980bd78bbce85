"""Lambdas and method references (JLS 15.13, 15.27)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lenient_core.semantics import problems
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.facts import Reference, Resolution
from lenient_core.semantics.members import Method, function_of
from lenient_core.semantics.scopes import Scope, VariableScope
from lenient_core.semantics.subtyping import as_super, capture, is_complete, is_subtype
from lenient_core.semantics.type_names import is_inferred, read_type, variable_type
from lenient_core.semantics.typer.application import is_unchecked, opened, with_type_arguments
from lenient_core.semantics.typer.calls import methods_of
from lenient_core.semantics.typer.core import Poly, Results, Typer, expression_rule
from lenient_core.semantics.typer.creations import constructors_of
from lenient_core.semantics.typer.inference import Placeholder, Postponed, Solver, instantiated, is_proper
from lenient_core.semantics.typer.names import assumed_result, receiver_of, unknown_member
from lenient_core.semantics.typer.overloads import Overload, choose
from lenient_core.semantics.types import (
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    erasure,
)
from lenient_core.syntax import ast


class _Function(Poly):
    def __init__(self, typer: Typer, node: ast.Ast, scope: Scope) -> None:
        self.typer = typer
        self.node = node
        self.scope = scope

    @abstractmethod
    def suits(self, function: Method) -> Answer:
        """Whether it has the right shape: the number of parameters, and a result or none."""

    @abstractmethod
    def inputs(self, function: Method) -> Sequence[Type]:
        """The types that must be inferred before it can be typed."""

    @abstractmethod
    def implement(self, function: Method | None, inference: Solver) -> None: ...

    @property
    def is_unseen(self) -> bool:
        """Whether it may ask something of its parameters' types that cannot be seen."""
        return False

    def is_checked_inside(self, function: Method) -> bool:
        """Whether typing it as the function finds what is wrong with it, and more exactly."""
        return False

    def fits(self, target: Type, *, boxing: bool) -> Answer:
        if function := function_of(target):
            return self.suits(function)
        is_interface = isinstance(target, ClassType) and target.symbol.is_interface
        return MAYBE if not is_complete(target) or (is_interface and not _has_two_methods(target)) else NO

    def deliver(self, target: Type | None, inference: Solver) -> None:
        target = instantiated(target or UNKNOWN)
        if isinstance(target, Placeholder):
            inference.postponed.append(Postponed([target], lambda it: self._deliver_late(target, it)))
            return
        function = function_of(target)
        has_own_error = function and is_proper(target) and self.is_checked_inside(function)
        if self.fits(target, boxing=True) is NO and not has_own_error:
            if is_proper(target):
                self.typer.report(problems.WrongTarget(self.node, target))
            function = None
        if function is None:
            inference.subtype(UNKNOWN, target)
        elif self.is_unseen:
            for parameter in function.parameters:
                inference.subtype(parameter, UNKNOWN)
        inputs = self.inputs(function) if function else ()
        inference.postponed.append(Postponed(inputs, lambda it: self.implement(function, it)))
        inference.afterwards.append(lambda solved: self._record(target, function, solved))

    def _deliver_late(self, target: Type, inference: Solver) -> None:
        resolved = inference.resolved(target)
        self.deliver(resolved if self.fits(resolved, boxing=True) is not NO else UNKNOWN, inference)

    def _record(self, target: Type, function: Method | None, solved: Solver) -> None:
        self.typer.facts.types[self.node] = solved.resolved(target)
        if function:
            self.typer.facts.functions[self.node] = replace(
                function,
                parameters=tuple(map(solved.resolved, function.parameters)),
                result=solved.resolved(function.result),
                throws=tuple([one if is_proper(one) else UNKNOWN for one in function.throws]),
            )

    @staticmethod
    def forget_thrown(function: Method | None, inference: Solver) -> None:
        """What a function throws is not fed into inference, so a placeholder for that stays unknown."""
        for thrown in function.throws if function else ():
            if not is_proper(thrown):
                inference.subtype(UNKNOWN, thrown)


def _has_two_methods(interface: Type) -> bool:
    """Whether an interface in which no function was found is surely not functional."""
    return isinstance(interface, ClassType) and bool(interface.symbol.library)


class _Lambda(_Function):
    node: ast.LambdaExpression

    def suits(self, function: Method) -> Answer:
        if any(isinstance(one, ast.Hole) for one in self.node.parameters):
            return MAYBE
        if len(function.parameters) != len(self.node.parameters):
            return NO
        body = self.node.body
        if not isinstance(body, ast.Block):
            return answer(function.result is not VOID or _is_statement(body))
        returns = [one.expression is not None for one in _returns(body)]
        if returns:
            return answer(function.result is not VOID if any(returns) else function.result is VOID)
        # A block that always throws needs no result.
        last = body.statements[-1] if body.statements else None
        may_end = last is None or isinstance(last, ast.ExpressionStatement | ast.VariableDeclarationStatement)
        return YES if function.result is VOID else NO if may_end else MAYBE

    def is_checked_inside(self, function: Method) -> bool:
        return isinstance(self.node.body, ast.Block) and len(function.parameters) == len(self.node.parameters)

    def _written_types(self) -> list[Type | None]:
        return [
            variable_type(one, one, self.scope, self.typer.facts)
            if isinstance(one, ast.Parameter) and not is_inferred(one.type, self.scope)
            else None
            for one in self.node.parameters
        ]

    def inputs(self, function: Method) -> Sequence[Type]:
        return () if all(self._written_types()) else function.parameters

    def implement(self, function: Method | None, inference: Solver) -> None:
        typer, node, scope = self.typer, self.node, self.scope
        wanted = (
            function.parameters if function and len(function.parameters) == len(node.parameters) else None
        )
        for at, (parameter, written) in enumerate(zip(node.parameters, self._written_types(), strict=True)):
            if written and wanted and not is_proper(wanted[at]):
                inference.same(written, wanted[at])
            if isinstance(parameter, ast.Parameter):
                typer.annotations(parameter, scope)
            if isinstance(parameter, ast.Named):
                type_ = written or (inference.resolved(wanted[at]) if wanted else UNKNOWN)
                scope = VariableScope(scope, typer.declare(parameter, type_, "parameter", scope))
        result, body = function.result if function else UNKNOWN, node.body
        self.forget_thrown(function, inference)
        typer.facts.bodies[node] = scope
        # A result with no placeholders is checked on the spot, apart from the call around it.
        with typer.body(Results(result, None if is_proper(result) else inference), node):
            if isinstance(body, ast.Block):
                typer.statement(body, scope)
            else:
                typer.facts.scopes[body] = scope
                operand = typer.operand(body, scope)
                # A function that cannot be seen may have no result.
                is_dropped = result is VOID or (operand is VOID and function is None)
                typer.deliver(body, operand, None if is_dropped else result, typer.results.inference)


def _is_statement(node: ast.Ast) -> bool:
    if isinstance(node, ast.UnaryExpression):
        return node.operator in ("++", "--")
    return isinstance(node, ast.MethodInvocation | ast.Assignment | ast.ClassInstanceCreation | ast.Hole)


def _returns(statement: ast.Ast) -> Iterator[ast.ReturnStatement]:
    for part in statement.parts:
        if isinstance(part, ast.ReturnStatement):
            yield part
        elif isinstance(part, ast.Statement | ast.CatchClause):
            yield from _returns(part)


@expression_rule(ast.LambdaExpression)
def _lambda(typer: Typer, node: ast.LambdaExpression, scope: Scope) -> Poly:
    return _Lambda(typer, node, scope)


@expression_rule(ast.MethodReference)
def _method_reference(typer: Typer, node: ast.MethodReference, scope: Scope) -> Poly:
    return _MethodReference(typer, node, scope)


class _MethodReference(_Function):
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

    def _candidates(self, receiver: Type) -> list[Method]:
        name = self.node.name
        if name:
            found = methods_of(receiver, name.value, self.typer.table)
        else:
            found = constructors_of(receiver, diamond=isinstance(receiver, ClassType) and receiver.is_raw)
        found = [one for one in found if is_accessible(one.symbol, self.scope)] or found
        return [with_type_arguments(one, self.explicit) for one in found] if self.explicit else found

    @property
    def is_unseen(self) -> bool:
        return not self.candidates or not is_complete(self.receiver)

    def suits(self, function: Method) -> Answer:
        count = len(function.parameters)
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
        return () if self._is_exact or isinstance(self.receiver, ArrayType) else function.parameters

    def implement(self, function: Method | None, inference: Solver) -> None:
        name = self.node.name
        self.forget_thrown(function, inference)
        method = self._select(function, inference) if function else None
        result = method.result if method else assumed_result(name, self.scope) if name else self.receiver
        if not name and not method and isinstance(result, ClassType) and result.is_raw:
            result = UNKNOWN
        wanted = function.result if function else VOID
        if not isinstance(wanted, Primitive) and not (is_proper(wanted) and is_proper(result)):
            inference.compatible(result, wanted)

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

    def _select(self, function: Method, inference: Solver) -> Method | None:
        """The method that is meant, with placeholders for its type variables."""
        if self.typer.table.exact and not is_complete(self.receiver):
            return None
        if self._is_exact:
            (method,) = self.candidates
            receivers = [self.receiver] if self.is_unbound and not method.symbol.is_static else []
            for given, wanted in zip(function.parameters, [*receivers, *method.parameters], strict=False):
                if not is_proper(given) and not isinstance(wanted, Primitive):
                    inference.subtype(given, wanted)
            return method
        if isinstance(self.receiver, ArrayType) and not self.node.name:
            return None
        arguments = [inference.resolved(one) for one in function.parameters]
        found = [(one, arguments) for one in choose(self._bound_candidates(), arguments)]
        if self.is_unbound and arguments and is_subtype(arguments[0], erasure(self.receiver)) is not NO:
            found += [
                (one, arguments[1:]) for one in choose(self._unbound_candidates(arguments[0]), arguments[1:])
            ]
        if len(found) != 1:
            return None
        (declared, is_spread), passed = found[0]
        method = opened(declared, inference)
        for argument, parameter in zip(
            passed, Overload(method, is_spread).parameters(len(passed)), strict=True
        ):
            if not is_proper(parameter):
                inference.compatible(argument, parameter)
            if is_unchecked(argument, parameter):
                method = replace(method, result=erasure(declared.symbol.result))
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
