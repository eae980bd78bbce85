"""`owner = owner`, and `owner = this.owner` for `this.owner = owner`."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_same_variable, uses_of, variable_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.members import find_field
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.spelling import typos


def self_assignment(subject: Subject, facts: Facts, node: ast.Assignment) -> Finding | None:
    target, value = variable_of(node.target, facts), variable_of(node.expression, facts)
    if not target or not value or target.name != value.name or node.operator != "=":
        return None
    name = target.name
    if is_same_variable(node.target, node.expression, facts):
        message = f"this gives `{name}` the value that it already has"
        return Finding(Code.SELF_ASSIGNMENT, message, _suggestions(subject, facts, node, target), node)
    method = node.enclosing(ast.MethodDeclaration)
    is_from_field = isinstance(node.expression, ast.FieldAccess) and node.expression.source == f"this.{name}"
    body = method.body if method and is_from_field and target.kind == "parameter" else None
    if not body or uses_of(target, body, facts) != [node.target]:
        return None
    message, meant = f"this changes the parameter `{name}`, and not the field", f"this.{name} = {name}"
    swap = Suggestion(f"Change to `{meant}`", [edits.replace(node, meant)])
    return Finding(Code.SELF_ASSIGNMENT, message, [swap], node)


def _suggestions(
    subject: Subject, facts: Facts, node: ast.Assignment, variable: VariableSymbol
) -> Iterator[Suggestion]:
    name, scope = variable.name, subject.scope(node)
    if variable.kind == "field":
        for other in sorted(_unused_parameters(node, facts), key=lambda other: typos(other, name)):
            yield Suggestion(f"Assign the parameter `{other}`", [edits.replace(node.expression, other)])
    elif scope.owner and (field := find_field(scope.owner.type, name)):
        holder = scope.owner.simple_name if field.symbol.is_static else "this"
        yield Suggestion(f"Assign to the field `{holder}.{name}`", [edits.before(node.target, f"{holder}.")])


def _unused_parameters(node: ast.Ast, facts: Facts) -> Iterator[str]:
    method = node.enclosing(ast.MethodDeclaration)
    for parameter in method.parameters if method else ():
        symbol = facts.symbol(parameter.name) if isinstance(parameter, ast.Parameter) else None
        if method and isinstance(symbol, VariableSymbol) and len(uses_of(symbol, method, facts)) == 1:
            yield symbol.name
