"""The bodies that control flows through: methods, lambdas, initializers and the values of fields."""

from collections.abc import Iterator
from typing import TypeVar

from lenient_core.syntax import ast

A = TypeVar("A", bound=ast.Ast)
_OWNERS = (ast.MethodDeclaration, ast.LambdaExpression, ast.Initializer, ast.FieldDeclaration, ast.Body)


def owner_of(node: ast.Ast) -> ast.Ast:
    """The declaration or lambda whose code a node is a part of."""
    return next(one for one in node.ancestors() if isinstance(one, _OWNERS))


def own_nodes(owner: ast.Ast, view_class: type[A]) -> Iterator[A]:
    """Without those of the lambdas and classes inside it."""
    return (one for one in owner.descendants(view_class) if one is not owner and owner_of(one) is owner)


def statements_beside(statement: ast.Ast) -> list[ast.Ast]:
    """The statement and those that follow it in its block or its `case`."""
    holder = statement.parent
    if not isinstance(holder, ast.Block | ast.Switch):
        return [statement]
    found = []
    for one in [statement, *holder.parts_after(statement)[:-1]]:
        if isinstance(one, ast.SwitchCase):
            break
        found.append(one)
    return found


def statement_around(node: ast.Ast) -> ast.Ast | None:
    """The innermost one that stands in a block or after a `case …:`, where more can be put beside it."""
    for one in (node, *node.ancestors()):
        holder = one.parent
        takes_more = isinstance(holder, ast.Block) or (
            isinstance(holder, ast.Switch) and not any(case.is_arrow for case in holder.cases)
        )
        if isinstance(one, ast.Statement) and takes_more:
            return one
        if one is not node and isinstance(one, _OWNERS):
            break
    return None


def is_last(statement: ast.Ast) -> bool:
    """Whether it ends the block of a method or lambda."""
    block = statement.parent
    return (
        isinstance(block, ast.Block) and block.parent is owner_of(block) and block.statements[-1] is statement
    )
