"""Blocks, local variables, branches, loops, jumps and `try` (JLS 14)."""

from functools import partial
from itertools import takewhile

from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.constants import variable_constant
from lenient_core.semantics.conversions import is_assignable, is_opaque
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.flow.reachability import completes
from lenient_core.semantics.lombok.statements import cleanup_throws, inferring_word
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.scopes import OpenScope, Scope, VariableScope, with_variables
from lenient_core.semantics.subtyping import as_super, capture, is_complete
from lenient_core.semantics.type_names import is_inferred, variable_type
from lenient_core.semantics.typer.core import NO_PATTERN_VARIABLES, Typer, statement_rule
from lenient_core.semantics.typer.operators import written_name
from lenient_core.semantics.types import (
    NULL,
    UNKNOWN,
    VOID,
    ArrayType,
    Primitive,
    Type,
    TypeVariable,
    VariableSymbol,
    upper_bound,
)
from lenient_core.syntax import ast

_LEFT_BY_RETURN = (ast.MethodDeclaration, ast.LambdaExpression, ast.Initializer, ast.SwitchExpression)


def sequence(typer: Typer, parent: ast.Ast, statements: list[ast.Ast], scope: Scope) -> Scope:
    """Gives the scope after the last statement."""
    typer.checkpoint()
    unread = next((one.offset for one in parent.skipped if one.kind != "ExtraPunctuation"), None)
    for statement in statements:
        if unread is not None and statement.offset > unread:
            scope, unread = OpenScope(scope.file, scope), None
        if statement not in typer.passed_over:
            scope = typer.statement(statement, scope)
    return scope


@statement_rule(ast.Block)
def _block(typer: Typer, node: ast.Block, scope: Scope) -> Scope:
    typer.facts.scopes[node.closer] = sequence(typer, node, node.statements, scope)
    return scope


@statement_rule(ast.Hole)
def _hole(_typer: Typer, _node: ast.Hole, scope: Scope) -> Scope:
    return OpenScope(scope.file, scope)


@statement_rule(ast.ExpressionStatement)
def _expression_statement(typer: Typer, node: ast.ExpressionStatement, scope: Scope) -> Scope:
    typer.expression(node.expression, scope)
    return scope


def _variables(typer: Typer, node: ast.Variables, scope: Scope) -> Scope:
    typer.annotations(node, scope)
    is_var = is_inferred(node.type, scope)
    for declarator in node.declarators:
        value = declarator.initializer
        type_ = (
            _inferred(typer, declarator, scope)
            if is_var
            else variable_type(node, declarator, scope, typer.facts)
        )
        symbol = typer.declare(declarator, type_, "local", scope)
        symbol.is_final |= inferring_word(node.type, scope.file) == "val"
        if thrown := cleanup_throws(node, type_, scope.file):
            typer.facts.throws[declarator] = thrown
        scope = VariableScope(scope, symbol)
        if value and symbol.is_final:
            symbol.read_constant = partial(variable_constant, value, type_, scope)
        if value and not is_var:
            typer.expression(value, scope, type_)
    return scope


statement_rule(ast.VariableDeclarationStatement)(_variables)
statement_rule(ast.VariableDeclarationExpression)(_variables)


def _inferred(typer: Typer, declarator: ast.Declarator, scope: Scope) -> Type:
    value = declarator.initializer
    found = typer.expression(value, scope) if value else NULL
    needs_target = isinstance(value, ast.LambdaExpression | ast.MethodReference | ast.ArrayInitializer)
    if needs_target or found is NULL or found is VOID:
        typer.report(problems.UninferableVariable(declarator))
        return UNKNOWN
    return without_captures(found)


@statement_rule(ast.LabeledStatement)
def _labeled(typer: Typer, node: ast.LabeledStatement, scope: Scope) -> Scope:
    for outer in takewhile(lambda one: isinstance(one, ast.Statement | ast.CatchClause), node.ancestors()):
        if isinstance(outer, ast.LabeledStatement) and outer.name.value == node.name.value:
            typer.breaks(Rule.LABEL_IN_USE, node.name, node.name)
    return typer.statement(node.body, scope)


@statement_rule(ast.IfStatement)
def _if(typer: Typer, node: ast.IfStatement, scope: Scope) -> Scope:
    """An `else if` chain is followed in a loop, so that its length costs no recursion."""
    chain, inner = [], scope
    rest: ast.Ast | None = node
    while isinstance(rest, ast.IfStatement):
        typer.facts.scopes[rest] = inner
        variables = typer.condition(rest.condition, inner)
        typer.statement(rest.then, with_variables(inner, variables.when_true))
        chain.append(variables)
        inner, rest = with_variables(inner, variables.when_false), rest.otherwise
    if rest:
        typer.statement(rest, inner)
    when_true, when_false = chain[0]
    if when_false and completes(node.then, typer.facts) is NO:
        return with_variables(scope, when_false)
    if when_true and node.otherwise and completes(node.otherwise, typer.facts) is NO:
        return with_variables(scope, when_true)
    return scope


def _after_loop(typer: Typer, node: ast.Loop, when_false: list[VariableSymbol], scope: Scope) -> Scope:
    is_left = any(isinstance(jump, ast.BreakStatement) for jump in typer.facts.jumps.get(node, ()))
    return scope if is_left else with_variables(scope, when_false)


@statement_rule(ast.WhileStatement)
def _while(typer: Typer, node: ast.WhileStatement, scope: Scope) -> Scope:
    when_true, when_false = typer.condition(node.condition, scope)
    typer.statement(node.body, with_variables(scope, when_true))
    return _after_loop(typer, node, when_false, scope)


@statement_rule(ast.DoStatement)
def _do(typer: Typer, node: ast.DoStatement, scope: Scope) -> Scope:
    typer.statement(node.body, scope)
    return _after_loop(typer, node, typer.condition(node.condition, scope).when_false, scope)


@statement_rule(ast.ForStatement)
def _for(typer: Typer, node: ast.ForStatement, outer: Scope) -> Scope:
    scope = outer
    for initializer in node.initializers:
        scope = typer.statement(initializer, scope)
    condition = node.condition
    when_true, when_false = typer.condition(condition, scope) if condition else NO_PATTERN_VARIABLES
    scope = with_variables(scope, when_true)
    for update in node.updates:
        typer.statement(update, scope)
    typer.statement(node.body, scope)
    return _after_loop(typer, node, when_false, outer)


@statement_rule(ast.EnhancedForStatement)
def _enhanced_for(typer: Typer, node: ast.EnhancedForStatement, scope: Scope) -> Scope:
    variable, source = node.variable, typer.expression(node.iterable, scope)
    element = element_type(source, typer)
    if element is None:
        typer.report(problems.WrongKindOfValue(node.iterable, source, "iterable"))
        element = UNKNOWN
    typer.annotations(variable, scope)
    type_ = without_captures(element)
    if not is_inferred(variable.type, scope):
        type_ = variable_type(variable, variable, scope, typer.facts)
        if is_assignable(element, type_) is NO:
            typer.report(problems.IncompatibleTypes(variable, element, type_))
    typer.statement(node.body, VariableScope(scope, typer.declare(variable, type_, "local", scope)))
    return scope


def element_type(source: Type, typer: Typer) -> Type | None:
    """None where it surely cannot be iterated."""
    if isinstance(array := upper_bound(source), ArrayType):
        return array.element
    symbol = typer.table.get("java.lang.Iterable")
    if symbol and (iterable := as_super(capture(source), symbol)):
        return iterable.arguments[0] if iterable.arguments else typer.table.object
    return None if is_complete(source) else UNKNOWN


def _jump(typer: Typer, node: ast.Jump, scope: Scope) -> Scope:
    if target := _target(node):
        typer.facts.jumps.setdefault(target, []).append(node)
    else:
        typer.report(problems.MisplacedJump(node))
    return scope


statement_rule(ast.BreakStatement)(_jump)
statement_rule(ast.ContinueStatement)(_jump)


def _target(jump: ast.Jump) -> ast.Ast | None:
    label, is_break = jump.label, isinstance(jump, ast.BreakStatement)
    for outer in jump.ancestors():
        if not isinstance(outer, ast.Statement | ast.CatchClause):
            break
        if label is None:
            if isinstance(outer, ast.Loop) or (is_break and isinstance(outer, ast.SwitchStatement)):
                return outer
        elif isinstance(outer, ast.LabeledStatement) and outer.name.value == label.value:
            body = outer.body
            while isinstance(body, ast.LabeledStatement):
                body = body.body
            return outer if is_break else body if isinstance(body, ast.Loop) else None
    return None


@statement_rule(ast.ReturnStatement)
def _return(typer: Typer, node: ast.ReturnStatement, scope: Scope) -> Scope:
    (target, inference), value = typer.results, node.expression
    around = next((one for one in node.ancestors() if isinstance(one, _LEFT_BY_RETURN)), None)
    if isinstance(around, ast.Initializer | ast.SwitchExpression):
        rule = Rule.RETURN_IN_INITIALIZER if isinstance(around, ast.Initializer) else Rule.RETURN_IN_SWITCH
        typer.breaks(rule, node.first_part)
        target, inference = UNKNOWN, None
    if value is None:
        if target is not VOID and target != UNKNOWN and inference is None:
            typer.report(problems.MissingResult(node, target))
    elif target is VOID:
        typer.report(problems.UnexpectedResult(value, typer.expression(value, scope)))
    else:
        typer.deliver(value, typer.operand(value, scope), target, inference)
    return scope


@statement_rule(ast.ThrowStatement)
def _throw(typer: Typer, node: ast.ThrowStatement, scope: Scope) -> Scope:
    found = typer.expression(node.expression, scope)
    typer.deliver(node.expression, found, typer.table.type("java.lang.Throwable"), None)
    is_branching = isinstance(
        ast.unparenthesized(node.expression), ast.ConditionalExpression | ast.SwitchExpression
    )
    typer.facts.throws[node] = (UNKNOWN if is_branching else found,)
    return scope


@statement_rule(ast.AssertStatement)
def _assert(typer: Typer, node: ast.AssertStatement, scope: Scope) -> Scope:
    when_false = typer.condition(node.condition, scope).when_false
    if node.message:
        typer.expression(node.message, with_variables(scope, when_false))
    return scope


@statement_rule(ast.SynchronizedStatement)
def _synchronized(typer: Typer, node: ast.SynchronizedStatement, scope: Scope) -> Scope:
    if isinstance(lock := typer.expression(node.lock, scope), Primitive):
        typer.report(problems.WrongKindOfValue(node.lock, lock, "reference"))
    return typer.statement(node.body, scope)


@statement_rule(ast.TryStatement)
def _try(typer: Typer, node: ast.TryStatement, outer: Scope) -> Scope:
    scope = outer
    for resource in node.resources:
        scope = typer.statement(resource, scope)
        is_declared = isinstance(resource, ast.Variables) and isinstance(scope, VariableScope)
        if is_declared and isinstance(scope, VariableScope):
            scope.symbol.is_final = True
            _close(typer, resource, scope.symbol.type)
        else:
            _close(typer, resource, typer.facts.types.get(resource, UNKNOWN))
            _require_fixed(typer, resource)
    typer.statement(node.body, scope)
    for clause in node.catches:
        scope = outer
        if parameter := clause.parameter:
            typer.annotations(parameter, outer)
            caught = variable_type(parameter, parameter, outer, typer.facts)
            typer.check(parameter.type, caught, typer.table.type("java.lang.Throwable"))
            if isinstance(caught, TypeVariable):
                typer.breaks(Rule.CAUGHT_VARIABLE, parameter.type, caught)
            scope = VariableScope(outer, typer.declare(parameter, caught, "parameter", outer))
            scope.symbol.is_final |= isinstance(parameter.type, ast.UnionType)
        typer.statement(clause.body, scope)
    if node.finally_block:
        typer.statement(node.finally_block, outer)
    return outer


def _require_fixed(typer: Typer, resource: ast.Ast) -> None:
    name = written_name(resource)
    symbol = typer.facts.symbol(name) if name else None
    if isinstance(symbol, VariableSymbol) and not symbol.is_final:
        node = symbol.declaration and symbol.declaration.node
        has_value = not isinstance(node, ast.Declarator) or node.initializer
        if symbol.owner or (has_value and symbol in typer.facts.writes):
            typer.breaks(Rule.CHANGING_RESOURCE, resource, symbol)


def _close(typer: Typer, resource: ast.Ast, type_: Type) -> None:
    typer.check(resource, type_, typer.table.type("java.lang.AutoCloseable"))
    closers = [one for one in find_methods(type_, "close") if not one.parameters]
    is_known = closers and is_complete(type_) and not is_opaque(type_)
    typer.facts.throws[resource] = closers[0].throws if is_known else (UNKNOWN,)
