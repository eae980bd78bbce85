"""Where a name is declared."""

from lenient_core.ide.navigation.identity import name_at, place_of, source_of, symbols_of
from lenient_core.ide.navigation.search import Place, Search
from lenient_core.semantics.types import Symbol
from lenient_core.syntax import ast


def definitions(search: Search, offset: int) -> list[Place]:
    """The name in `new A(…)` leads to the constructor, where one is written."""
    model, name = search.model, name_at(search.model.root, offset)
    if name is None:
        return []
    symbols: list[Symbol] = symbols_of(name, model)
    creation = name.enclosing(ast.ClassInstanceCreation)
    if (
        creation
        and (resolution := model.facts_around(name).calls.get(creation))
        and name.end <= creation.type.end
    ):
        constructors = [one.symbol for one in resolution.methods if one.symbol.declaration]
        symbols = [one for one in constructors if one.owner in symbols] or symbols
    return list(dict.fromkeys(place_of(found) for symbol in symbols if (found := source_of(symbol))))
