"""Variables that change although they are final, or although a lambda or class captures them (JLS 4.12.4)."""

from collections.abc import Iterator

from lenient_core.semantics import problems
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.flow.assignment import reassignments
from lenient_core.semantics.lombok.statements import moves_initializer
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast


def final_problems(facts: Facts) -> Iterator[problems.Problem]:
    captured = set(facts.captures.values())
    writes = {one: names for one, names in facts.writes.items() if one.is_final or one in captured}
    changes = {name for one, names in writes.items() for name in names if _is_change(one, name, facts)}
    changes |= reassignments(facts, [one for one, names in writes.items() if not changes.issuperset(names)])
    for variable, names in writes.items():
        if variable.is_final:
            yield from (problems.FinalAssigned(name, variable) for name in names if name in changes)
    for name, variable in facts.captures.items():
        sure = (one for one in writes.get(variable, ()) if not _is_in_a_later_case(one, variable))
        if not changes.isdisjoint(sure) and not variable.is_final:
            yield problems.NotEffectivelyFinal(name, variable)


def _is_change(variable: VariableSymbol, name: ast.Name, facts: Facts) -> bool:
    """Whether a write surely comes after the variable has its value, whichever way control flows."""
    node = variable.declaration.node if variable.declaration else None
    if variable.owner and isinstance(node, ast.Parameter | ast.Declarator):
        scope = facts.references[name].scope
        method = scope.member.method if scope.member else None
        if scope.owner is not variable.owner or (
            method and (variable.is_static or not method.is_constructor)
        ):
            return True
        if isinstance(node, ast.Parameter):
            return False
        if moves_initializer(node.parent, scope.file):
            return False
    if (
        not isinstance(node, ast.Declarator)
        or node.initializer
        or isinstance(node.parent, ast.LambdaExpression)
    ):
        return True
    write = next(one for one in name.ancestors() if isinstance(one, ast.Assignment | ast.UnaryExpression))
    return write.operator != "=" or name in facts.captures


def _is_in_a_later_case(name: ast.Name, variable: VariableSymbol) -> bool:
    """There a variable of the same `switch` may have no value, so that javac takes a write for its first."""
    node = variable.declaration.node if variable.declaration else None
    switch = node and node.parent and node.parent.parent
    if not node or not isinstance(switch, ast.Switch):
        return False
    return any(isinstance(one, ast.SwitchCase) and node.end <= one.start < name.start for one in switch.items)
