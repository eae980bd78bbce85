"""Keeps a document's symbols from one keystroke to the next, for work that looks at one method alone."""

from lenient_core.classpath.results import still_hold
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast
from lenient_core.syntax.items import ItemTree

# Each use leaves its tree behind in the symbols' tables.
_MOST_USES = 25


class KeptModel:
    """For one caller at a time. Reading the signatures of a long class costs more than typing one body."""

    def __init__(self) -> None:
        self._kept: Model | None = None
        self._last_items: ItemTree | None = None
        self._uses = 0

    def around(self, fresh: Model, node: ast.Ast) -> Model:
        """A model that says the same as `fresh` of the method whose body holds `node`, and of nothing else.

        Where declarations have changed, here or in another file, it is `fresh` itself.
        """
        kept, method = self._kept, fresh.piece_around(node)
        if not isinstance(method, ast.MethodDeclaration) or method.body not in set(node.ancestors()):
            return fresh
        items = self._last_items = fresh.items = ItemTree(fresh.root, self._last_items)
        self._uses += 1
        if kept is None or self._uses > _MOST_USES or not _declare_the_same(kept, fresh):
            self._kept, self._uses = fresh, 0
            return fresh
        earlier = list(kept.items.items)[list(items.items).index(method)]
        return kept.with_body(fresh.root, method, earlier)


def _declare_the_same(kept: Model, fresh: Model) -> bool:
    def summary(model: Model) -> object:
        table, items = model.table, model.items
        return table.project, table.index, list(table.jars), items.unread, items.declarations

    return summary(kept) == summary(fresh) and still_hold(kept.reads)
