"""Keeps a document's symbols from one keystroke to the next, for work that looks at one method alone."""

import re
from itertools import pairwise, takewhile

from lenient_core.classpath.results import still_hold
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.syntax.items import ItemTree

# Each use leaves its tree behind in the symbols' tables.
_MOST_USES = 100
_ALWAYS_NEEDED = (ast.TypeDeclarationStatement, ast.ConstructorInvocation, ast.Hole)
_INDIVISIBLE = (ast.Expression, ast.Body, ast.Switch)
_WORD = re.compile(r"[\w$]+")


class KeptModel:
    """For one caller at a time. Reading the signatures of a long class costs more than typing one body."""

    def __init__(self) -> None:
        self._kept: Model | None = None
        self._last_items: ItemTree | None = None
        self._uses = 0
        # For guesses, which look at all the methods.
        self.memory = Memory()

    def keep(self, model: Model) -> None:
        self._kept, self._last_items, self._uses = model, model.items, 0

    def around(self, fresh: Model, node: ast.Ast, text: str) -> Model:
        """A model that says the same as `fresh` of the statement that holds `node`, and of nothing else.

        Where declarations have changed, here or in another file, it is `fresh` itself.
        """
        kept, method = self._kept, fresh.piece_around(node)
        if not isinstance(method, ast.MethodDeclaration) or method.body not in set(node.ancestors()):
            return fresh
        items = self._last_items = fresh.items = ItemTree(fresh.root, self._last_items)
        self._uses += 1
        if kept is None or self._uses > _MOST_USES or not _declare_the_same(kept, fresh):
            self.keep(fresh)
            return fresh
        earlier = list(kept.items.items)[list(items.items).index(method)]
        return kept.with_body(fresh.root, method, earlier, _without_bearing(node, method, text))


def _without_bearing(node: ast.Ast, method: ast.Ast, text: str) -> set[ast.Ast]:
    """The statements around the one with `node` that declare nothing which that one rests on."""
    if node.enclosing(ast.TypeNode):
        # The later uses of a variable tell which class is meant.
        return set()

    def may_bind(statement: ast.Ast) -> bool:
        return text.find("instanceof", statement.offset, statement.end) >= 0

    def is_whole(outer: ast.Ast) -> bool:
        """What a lambda returns and how a branch ends have a say in the types and the scopes around them."""
        return not isinstance(outer, ast.Block) and (isinstance(outer, _INDIVISIBLE) or may_bind(outer))

    path = list(takewhile(lambda one: one is not method, node.ancestors()))
    first = max((at for at, one in enumerate(path) if is_whole(one)), default=0)
    needed, found = set(_WORD.findall(text, path[first].offset, path[first].end)), set()
    for inner, outer in pairwise(path[first:]):
        if not isinstance(outer, ast.Block):
            needed.update(_WORD.findall(text, outer.offset, inner.offset))
            continue
        for one in reversed(outer.statements):
            names = [it.name.value for it in one.declarators] if isinstance(one, ast.Variables) else []
            if one.offset < inner.offset and (
                isinstance(one, _ALWAYS_NEEDED) or may_bind(one) or not needed.isdisjoint(names)
            ):
                needed.update(_WORD.findall(text, one.offset, one.end))
            elif one is not inner:
                found.add(one)
    return found


def _declare_the_same(kept: Model, fresh: Model) -> bool:
    def summary(model: Model) -> object:
        table, items = model.table, model.items
        return table.project, table.index, list(table.jars), items.unread, items.declarations

    return summary(kept) == summary(fresh) and still_hold(kept.reads)
