"""The static members that people import by name, such as `assertThat`, each with its import."""

from collections.abc import Iterator
from itertools import islice

from lenient_core.codegen.imports import Import
from lenient_core.ide.completion.items import Item, method_item, variable_item
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.lookup import find_callable, find_variable
from lenient_core.semantics.members import find_field, find_methods, member_names
from lenient_core.semantics.types import ClassType

_MOST = 20
# A shorter word is far likelier to be the start of a variable.
_SHORTEST_PREFIX = 3


def static_members(site: CompletionSite) -> Iterator[Item]:
    """Those that the files nearby import come first, and then those that the corpus does."""
    if len(site.prefix) >= _SHORTEST_PREFIX:
        items = (_item(site, one) for one in dict.fromkeys(_candidates(site)))
        yield from islice(filter(None, items), _MOST)


def _candidates(site: CompletionSite) -> Iterator[Import]:
    table, prefix, reach = site.model.table, site.prefix, site.reach
    for one, _ in reach.imports.most_common():
        if one.static and one.simple == "*" and (owner := table.get(one.container)):
            names = [name for name in member_names(ClassType(owner)) if name.startswith(prefix)]
            yield from (Import(f"{one.container}.{name}", static=True) for name in names)
        elif one.static and one.simple.startswith(prefix):
            yield one
    counts = {
        Import(f"{owner_name}.{name}", static=True): count
        for name in table.index.statics_starting(prefix)
        for owner_name, count in table.index.counts("static", name).items()
        if owner_name
    }
    by_use = sorted(counts, key=lambda one: (one.simple != prefix, -counts[one]))
    yield from (one for one in by_use if reach.has(one.container))


def _item(site: CompletionSite, import_: Import) -> Item | None:
    """None where the name means something here already. One overload stands for all."""
    owner, name, scope = site.model.table.get(import_.container), import_.simple, site.slot.scope
    if owner is None or find_callable(name, scope).methods or find_variable(name, scope).field:
        return None
    methods = [one for one in find_methods(ClassType(owner), name) if one.symbol.is_static]
    field = find_field(ClassType(owner), name)
    if usable := [one for one in methods if is_accessible(one.symbol, scope) and not one.symbol.is_removed]:
        item = method_item(min(usable, key=lambda one: len(one.parameters)), is_call=site.is_call)
        if len(usable) > 1:
            item = item._replace(label=f"{name}(…)", text=name, snippet="")
            item = item.then("(", "", ")") if site.is_call else item
    elif field and field.symbol.is_static and is_accessible(field.symbol, scope):
        item = variable_item(field.symbol, field.type)
    else:
        return None
    return item._replace(detail=import_.container, imports=(import_,))
