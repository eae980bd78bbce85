"""Literals, parentheses, casts, arrays and conditionals."""

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO, Answer
from lenient_core.semantics.constants import literal_type_name
from lenient_core.semantics.conversions import boxed, is_castable, is_opaque, unboxed
from lenient_core.semantics.scopes import Scope, with_variables
from lenient_core.semantics.subtyping import is_reifiable
from lenient_core.semantics.type_names import read_type
from lenient_core.semantics.typer.branches import Branches, joined
from lenient_core.semantics.typer.core import Operand, Poly, Typer, expression_rule, fits, rough_type
from lenient_core.semantics.typer.inference import Solver
from lenient_core.semantics.types import (
    INT,
    NULL,
    PRIMITIVES,
    UNKNOWN,
    ArrayType,
    Primitive,
    Type,
    TypeVariable,
    erasure,
    upper_bound,
)
from lenient_core.syntax import ast


@expression_rule(ast.Literal)
def _literal(typer: Typer, node: ast.Literal, _: Scope) -> Type:
    name = literal_type_name(node) if node.node.text else ""
    return (
        typer.table.string if name == "String" else NULL if name == "null" else PRIMITIVES.get(name, UNKNOWN)
    )


def _innermost(type_: Type) -> Type:
    return _innermost(type_.element) if isinstance(type_, ArrayType) else type_


@expression_rule(ast.TypeLiteral)
def _type_literal(typer: Typer, node: ast.TypeLiteral, scope: Scope) -> Type:
    named = read_type(node.type, scope, typer.facts)
    if isinstance(element := _innermost(named), TypeVariable):
        typer.breaks(Rule.VARIABLE_LITERAL, node, element)
        return UNKNOWN
    return typer.table.type("java.lang.Class", boxed(erasure(named), typer.table))


class _Parenthesized(Poly):
    def __init__(self, typer: Typer, node: ast.ParenthesizedExpression, inner: Poly) -> None:
        self._typer = typer
        self._node = node
        self._inner = inner

    @property
    def rough_type(self) -> Type:
        return self._inner.rough_type

    def fits(self, target: Type, *, boxing: bool) -> Answer:
        return fits(self._inner, target, boxing=boxing)

    def deliver(self, target: Type | None, inference: Solver) -> None:
        node, types = self._node, self._typer.facts.types
        self._typer.deliver(node.expression, self._inner, target, inference)
        inference.afterwards.append(lambda _: types.update({node: types.get(node.expression, UNKNOWN)}))


@expression_rule(ast.ParenthesizedExpression)
def _parenthesized(typer: Typer, node: ast.ParenthesizedExpression, scope: Scope) -> Operand:
    inner = typer.operand(node.expression, scope)
    if variables := typer.pattern_variables.get(node.expression):
        typer.pattern_variables[node] = variables
    return _Parenthesized(typer, node, inner) if isinstance(inner, Poly) else inner


@expression_rule(ast.CastExpression)
def _cast(typer: Typer, node: ast.CastExpression, scope: Scope) -> Type:
    target, operand = read_type(node.type, scope, typer.facts), ast.unparenthesized(node.operand)
    if isinstance(operand, ast.LambdaExpression | ast.MethodReference):
        typer.expression(node.operand, scope, target)
        return target
    # The branches of a conditional may be lambdas, whose target is not followed through the cast.
    is_branching = isinstance(operand, ast.ConditionalExpression | ast.SwitchExpression)
    found = typer.expression(node.operand, scope, UNKNOWN if is_branching else None)
    if is_castable(found, target) is NO:
        typer.report(problems.ImpossibleCast(node, found, target))
    return target


@expression_rule(ast.ConditionalExpression)
def _conditional(typer: Typer, node: ast.ConditionalExpression, scope: Scope) -> Operand:
    when_true, when_false = typer.condition(node.condition, scope)
    branches = [
        (node.then, typer.operand(node.then, with_variables(scope, when_true))),
        (node.otherwise, typer.operand(node.otherwise, with_variables(scope, when_false))),
    ]
    types = [rough_type(operand) for _, operand in branches]
    is_primitive = [isinstance(unboxed(one), Primitive) for one in types]
    may_be = [plain or one is NULL or is_opaque(one) for plain, one in zip(is_primitive, types, strict=True)]
    if not (any(is_primitive) and all(may_be)):
        return Branches(typer, node, branches)
    # Numbers and truth values are promoted together first, whatever the target.
    for branch, operand in branches:
        if isinstance(operand, Poly):
            typer.deliver(branch, operand, UNKNOWN, None)
    return joined(typer, [(branch, typer.facts.types.get(branch, UNKNOWN)) for branch, _ in branches])


@expression_rule(ast.ArrayAccess)
def _array_access(typer: Typer, node: ast.ArrayAccess, scope: Scope) -> Type:
    found = typer.expression(node.array, scope)
    array = upper_bound(found)
    if isinstance(array, ArrayType):
        typer.expression(node.index, scope, INT)
        return array.element
    typer.expression(node.index, scope, INT if is_opaque(found) else None)
    if not is_opaque(found):
        typer.report(problems.WrongKindOfValue(node.array, found, "array"))
    return UNKNOWN


@expression_rule(ast.ArrayCreation)
def _array_creation(typer: Typer, node: ast.ArrayCreation, scope: Scope) -> Type:
    created = read_type(node.type, scope, typer.facts)
    if not is_reifiable(created):
        typer.breaks(Rule.GENERIC_ARRAY, node, _innermost(created))
    for dimension in node.type.dimensions:
        if dimension.size:
            typer.expression(dimension.size, scope, INT)
    if node.initializer:
        typer.expression(node.initializer, scope, created)
    return created


class _Elements(Poly):
    def __init__(self, typer: Typer, node: ast.ArrayInitializer, scope: Scope) -> None:
        self._typer = typer
        self._node = node
        self._scope = scope

    def deliver(self, target: Type | None, inference: Solver) -> None:
        typer = self._typer
        if target and not isinstance(target, ArrayType) and not is_opaque(target):
            typer.report(problems.WrongTarget(self._node, target))
        elif target and isinstance(self._node.parent, ast.Declarator) and not is_reifiable(target):
            typer.breaks(Rule.GENERIC_ARRAY, self._node, _innermost(target))
        for element in self._node.elements:
            typer.expression(
                element, self._scope, target.element if isinstance(target, ArrayType) else UNKNOWN
            )
        typer.facts.types[self._node] = target if isinstance(target, ArrayType) else UNKNOWN


@expression_rule(ast.ArrayInitializer)
def _array_initializer(typer: Typer, node: ast.ArrayInitializer, scope: Scope) -> Poly:
    return _Elements(typer, node, scope)
