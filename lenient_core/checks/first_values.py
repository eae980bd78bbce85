"""The value that a variable must start with, as far as its later changes tell."""

from collections.abc import Sequence

from lenient_core.classpath.signatures import STRING, Signature
from lenient_core.codegen.stubs import default_value
from lenient_core.guess.ranking import Features
from lenient_core.syntax import ast


def is_update(name: ast.Name) -> bool:
    """Whether a write also reads the variable."""
    write = name.enclosing(ast.Assignment)
    if write is None or write.operator != "=":
        return True
    return any(one.value == name.value for one in write.expression.descendants(ast.Name))


def _operators(writes: Sequence[ast.Name]) -> set[str]:
    """Those that the updates apply, such as `+` for `+=` and `++`."""
    found = set()
    for name in filter(is_update, writes):
        is_step = isinstance(name.parent, ast.UnaryExpression)
        update: ast.Ast | None = name.parent if is_step else name.enclosing(ast.Assignment)
        if isinstance(update, ast.Assignment) and update.operator == "=":
            update = update.expression
        found.add(update.operator[0] if isinstance(update, ast.Operation | ast.UnaryExpression) else "?")
    return found


def first_value(type_: Signature, writes: Sequence[ast.Name]) -> str:
    if type_ == STRING:
        return '""'
    if type_ == Signature("char"):
        return "' '"
    return "1" if type_.is_primitive and _operators(writes) == {"*"} else default_value(type_)


def write_evidence(type_: Signature, writes: Sequence[ast.Name], first: ast.Ast) -> Features:
    """A sum starts at 0, but nothing tells where a countdown or a balance does."""
    operators = _operators(writes)
    return {
        "only grows": operators in ({"+"}, {"*"}),
        "shrinks": not operators.isdisjoint("-/%"),
        "grows in a loop": any(is_update(one) and one.enclosing(ast.Loop) for one in writes),
        "written first": first in writes,
        "set before": any(one.start <= first.start and not is_update(one) for one in writes),
        "plain type": type_.is_primitive or type_ == STRING,
    }
