"""Lambdas, and what they share with method references (JLS 15.27)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.members import Method, function_of, is_functional
from lenient_core.semantics.scopes import Scope, VariableScope
from lenient_core.semantics.subtyping import classes_of, is_complete, is_same
from lenient_core.semantics.type_names import is_inferred, variable_type
from lenient_core.semantics.typer.core import Poly, Results, Typer, expression_rule
from lenient_core.semantics.typer.inference import Placeholder, Postponed, Solver, instantiated, is_proper
from lenient_core.semantics.types import (
    UNKNOWN,
    VOID,
    ClassType,
    Intersection,
    Type,
    Wildcard,
    erasure,
    intersection,
    is_object,
    substitute,
)
from lenient_core.syntax import ast


class Function(Poly):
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

    def ground(self, target: Type, inference: Solver) -> Type:
        """The type that it implements, where the target has wildcards."""
        return target

    def fits(self, target: Type, *, boxing: bool) -> Answer:
        parts = [one for one in classes_of(target) if not is_object(one)]
        if any(isinstance(one, ClassType) and one.symbol.kind != "interface" for one in parts):
            return NO
        if function := function_of(target):
            return self.suits(function)
        if len(parts) == 1 and isinstance(parts[0], ClassType):
            return min(MAYBE, is_functional(parts[0].symbol))
        return NO if is_complete(target) and len(parts) < 2 else MAYBE

    def deliver(self, target: Type | None, inference: Solver) -> None:
        if target is None and not isinstance(self.node.parent, ast.Declarator | ast.Root):
            self.typer.breaks(Rule.NO_TARGET, self.node)
        target = instantiated(target or UNKNOWN)
        if isinstance(target, Placeholder):
            inference.postponed.append(Postponed([target], (), lambda it: self._deliver_late(target, it)))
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
        elif (ground := self.ground(target, inference)) is not target:
            function = function_of(ground)
        inputs, outputs = (self.inputs(function), [function.result]) if function else ((), [])
        inference.postponed.append(Postponed(inputs, outputs, lambda it: self.implement(function, it)))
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


class _Lambda(Function):
    node: ast.LambdaExpression

    def suits(self, function: Method) -> Answer:
        if any(isinstance(one, ast.Hole) for one in self.node.parameters):
            return MAYBE
        if len(function.parameters) != len(self.node.parameters) or function.type_parameters:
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
        is_alike = len(function.parameters) == len(self.node.parameters) and not function.type_parameters
        return is_alike and isinstance(self.node.body, ast.Block)

    @property
    def is_judged_by_shape(self) -> bool:
        return any(isinstance(one, ast.Declarator) for one in self.node.parameters)

    def ground(self, target: Type, inference: Solver) -> Type:
        """The types of its parameters, if they are written, take the place of wildcards (JLS 18.5.3)."""
        if isinstance(target, Intersection):
            return intersection(
                [self.ground(one, inference) if function_of(one) else one for one in target.types]
            )
        written = [one for one in self._written_types() if one]
        if not written or not isinstance(target, ClassType) or Wildcard not in map(type, target.arguments):
            return target
        variables, own = target.symbol.type_parameters, Solver(inference.table)
        opened, declared = own.open(variables, {}), function_of(target.symbol.type)
        for given, wanted in zip(written, declared.parameters if declared else (), strict=False):
            own.same(given, substitute(wanted, opened))
        arguments = []
        for variable, argument in zip(variables, target.arguments, strict=True):
            placeholder = opened[variable]
            assert isinstance(placeholder, Placeholder)
            if isinstance(argument, Wildcard) and (placeholder.equal or placeholder.lower or own.has_failed):
                arguments.append(chosen := own.resolved(placeholder))
                inference.subtype(argument.lower or chosen, chosen)
                inference.subtype(chosen, argument.upper or chosen)
                self._report_conflict(inference, self.node.parameters[0])
            else:
                arguments.append(argument)
        return replace(target, arguments=tuple(arguments))

    def _report_conflict(self, inference: Solver, parameter: ast.Ast) -> None:
        if conflict := inference.take_conflict():
            self.typer.breaks(Rule.LAMBDA_PARAMETER, parameter, *conflict)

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
                self._report_conflict(inference, parameter)
            elif written and wanted and written != erasure(wanted[at]) and is_same(written, wanted[at]) is NO:
                # Of several inherited methods, the function may be one with erased parameters.
                typer.breaks(Rule.LAMBDA_PARAMETER, parameter, written, wanted[at])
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
