"""What several lints and checks ask about the names in the code."""

from lenient_core.semantics.facts import Facts
from lenient_core.semantics.typer.operators import written_name
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast


def variable_of(node: ast.Ast, facts: Facts) -> VariableSymbol | None:
    """The one that `x`, `a.x` or `f().x` names."""
    name = written_name(node)
    symbol = facts.symbol(name) if name else None
    return symbol if isinstance(symbol, VariableSymbol) else None


def is_plain(node: ast.Ast) -> bool:
    """Whether it is `x`, `a.x` or `this.x`, which can be read twice to no effect."""
    if isinstance(node, ast.FieldAccess):
        return isinstance(node.receiver, ast.ThisExpression)
    return isinstance(node, ast.AnyName)


def is_same_variable(one: ast.Ast, other: ast.Ast, facts: Facts) -> bool:
    """`a.x` is not `b.x`, but `x` may be `this.x`."""
    symbol = variable_of(one, facts)
    if symbol is None or symbol is not variable_of(other, facts) or not (is_plain(one) and is_plain(other)):
        return False
    return _path(one) == _path(other)


def _path(node: ast.Ast) -> list[str]:
    words = [token.value for token in node.tokens()]
    return words[2:] if words[0] == "this" else words


def uses_of(variable: VariableSymbol, node: ast.Ast, facts: Facts) -> list[ast.Name]:
    """The names in a node that mean the variable."""
    names = (name for name in node.descendants(ast.Name) if name.value == variable.name)
    return [name for name in names if facts.symbol(name) is variable]


def is_called(method: ast.MethodDeclaration, root: ast.Root) -> bool:
    """Whether the text calls a method of its name, or refers to one."""
    accesses = root.descendants(ast.Access)
    names = (one.name for one in accesses if isinstance(one, ast.MethodInvocation | ast.MethodReference))
    return any(name and name.value == method.name.value for name in names)


def is_suppressed(node: ast.Ast, warning: str) -> bool:
    """Whether a `@SuppressWarnings` around the node names this warning."""
    marks = (mark for one in node.ancestors() if isinstance(one, ast.Annotated) for mark in one.annotations)
    return any(mark.simple_name == "SuppressWarnings" and f'"{warning}"' in mark.source for mark in marks)
