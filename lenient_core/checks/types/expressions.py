"""Describes values in words, and builds an expression around another with the parentheses that it needs."""

from lenient_core.checks import edits
from lenient_core.semantics.display import display
from lenient_core.semantics.types import NULL, Type
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_LOOSE = (ast.Operation, ast.ConditionalExpression, ast.InstanceofExpression, ast.LambdaExpression)
_MOST_QUOTED = 30


def a_value(type_: Type) -> str:
    """Such as "an `int`"."""
    if type_ is NULL:
        return "`null`"
    name = display(type_)
    is_vowel = name[0] in "aeioAEIO" or name.startswith(("Un", "Up"))
    return f"{'an' if is_vowel else 'a'} `{name}`"


def named(node: ast.Ast, otherwise: str = "this") -> str:
    """The code in backticks, if it is short."""
    source = node.source
    is_short = len(source) <= _MOST_QUOTED and source.isprintable() and "`" not in source
    return f"`{source}`" if is_short else otherwise


def prefixed(node: ast.Ast, prefix: str) -> list[Edit]:
    """For a cast or a unary operator."""
    return edits.wrap(node, f"{prefix}(", ")") if isinstance(node, _LOOSE) else [edits.before(node, prefix)]


def suffixed(node: ast.Ast, suffix: str) -> list[Edit]:
    """For a member or an index."""
    is_loose = isinstance(node, (*_LOOSE, ast.CastExpression, ast.UnaryExpression, ast.SwitchExpression))
    return edits.wrap(node, "(", f"){suffix}") if is_loose else [edits.after(node, suffix)]


def last_name(node: ast.Ast) -> ast.Name | None:
    """That of the variable or method which an expression ends in."""
    node = ast.unparenthesized(node)
    if isinstance(node, ast.QualifiedName | ast.FieldAccess | ast.MethodInvocation):
        return node.name
    return node if isinstance(node, ast.Name) else None
