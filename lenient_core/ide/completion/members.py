"""The variables and methods that the name ranker proposes, alone or after a `.`."""

from collections.abc import Iterator
from dataclasses import replace

from lenient_core.guess.names.ranker import RankedName, rank_names
from lenient_core.guess.names.slots import Slot
from lenient_core.ide.completion import classes
from lenient_core.ide.completion.items import Item, class_item, method_item, variable_item, word
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.ide.receivers import Receivers
from lenient_core.semantics.access import is_accessible, is_protected_from
from lenient_core.semantics.display import display
from lenient_core.semantics.lookup import find_callable
from lenient_core.semantics.members import Method, function_of
from lenient_core.semantics.typer.calls import methods_of
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, MethodSymbol, PackageSymbol
from lenient_core.syntax import ast


def after_dot(site: CompletionSite, receivers: Receivers) -> Iterator[Item]:
    """Also after `::`."""
    before, slot = ast.receiver_of(site.whole), site.slot
    named = before if isinstance(before, ast.Name | ast.QualifiedName) else None
    if named and (site.name.enclosing(ast.PackageDeclaration) or _is_package(site, named)):
        yield from classes.in_package(site.model, named.dotted)
        return
    if site.is_type or (site.import_ and not site.import_.is_static):
        slot = replace(slot, roles=("type",))
    elif isinstance(site.whole, ast.MethodReference):
        slot = replace(slot, roles=("method",))
    if receivers:
        yield from _guessed_members(site, slot, receivers)
    elif slot.receiver:
        ranked = rank_names(site.model, [slot])
        if isinstance(site.whole, ast.MethodReference):
            ranked.sort(key=lambda one: min(_misfit(site, it) for it in _overloads(one, site, slot)))
        yield from (item for one in ranked for item in items_of(one, site, slot))
    if named and slot.is_static and not site.is_type and not site.import_:
        yield from (word(keyword, "keyword") for keyword in _keywords_after_class(site, named))


def _misfit(site: CompletionSite, method: Method) -> int:
    """For a method reference: 0 if it takes what the function is given, 1 if only as varargs, and else 2."""
    function = function_of(site.model.facts_around(site.name).expected.get(site.whole, UNKNOWN))
    if function is None:
        return 0
    symbol = method.symbol
    # In `String::trim`, the first value is the receiver.
    count = len(function.parameters) - (site.slot.is_static and not symbol.is_static)
    return int(symbol.is_varargs) if count >= 0 and symbol.takes(count) else 2


def _keywords_after_class(site: CompletionSite, named: ast.AnyName) -> list[str]:
    if isinstance(site.whole, ast.MethodReference):
        return ["new"]
    around = [one.name.value for one in named.ancestors() if isinstance(one, ast.ClassDeclaration)]
    return ["class", "this"] if named.dotted in around else ["class"]


def _is_package(site: CompletionSite, before: ast.AnyName) -> bool:
    symbols = [site.model.facts_around(before).symbol(one) for one in before.names]
    is_free = all(one is None or isinstance(one, PackageSymbol) for one in symbols)
    is_plausible = (
        site.import_ or site.is_type or before.names[0].value in ("java", "javax") or len(symbols) > 1
    )
    return is_free and bool(is_plausible) and site.model.table.has_package(before.dotted)


def _guessed_members(site: CompletionSite, slot: Slot, receivers: Receivers) -> Iterator[Item]:
    """A member counts by how likely each type is that has it."""
    shares: dict[str, float] = {}
    items: dict[str, list[Item]] = {}
    for type_, confidence in receivers:
        seen = replace(slot, receiver=type_)
        for one in rank_names(site.model, [seen]):
            shares[one.name] = shares.get(one.name, 0) + confidence * one.confidence
            if one.name not in items:
                note = f"if it is {display(type_)}, a guess"
                items[one.name] = [
                    it._replace(detail=f"{it.detail} ({note})") for it in items_of(one, site, seen)
                ]
    yield from (item for name in sorted(shares, key=shares.__getitem__, reverse=True) for item in items[name])


def items_of(ranked: RankedName, site: CompletionSite, slot: Slot) -> list[Item]:
    """A method has one for each overload, the fittest first."""
    symbol = ranked.symbol
    if slot.receiver and is_protected_from(symbol, slot.receiver, slot.scope) and not site.is_after_super:
        return []
    if isinstance(symbol, ClassSymbol):
        return [class_item(symbol)] if slot.receiver else classes.items_of_class(symbol, site)
    if not isinstance(symbol, MethodSymbol):
        return [variable_item(symbol, ranked.type)]
    methods = _overloads(ranked, site, slot)
    if isinstance(site.whole, ast.MethodReference):
        methods.sort(key=lambda one: _misfit(site, one))
    return [_method_item(one, site) for one in (methods if site.is_call else methods[:1])]


def _method_item(method: Method, site: CompletionSite) -> Item:
    """A kept model's methods are the same ones from key to key."""
    memo, key = site.model.table.memo, (method_item, method, site.is_call)
    if key not in memo:
        memo[key] = method_item(method, is_call=site.is_call)
    found: Item = memo[key]
    return found


def _overloads(ranked: RankedName, site: CompletionSite, slot: Slot) -> list[Method]:
    if slot.receiver:
        methods = methods_of(slot.receiver, ranked.name, site.model.table)
    else:
        methods = find_callable(ranked.name, slot.scope).methods
    if len(methods) == 1 and methods[0].symbol is ranked.symbol:
        return list(methods)
    needs_static = slot.is_static and not isinstance(site.whole, ast.MethodReference)
    usable = [
        one
        for one in methods
        if one.symbol is ranked.symbol
        or (
            is_accessible(one.symbol, slot.scope)
            and not one.symbol.is_removed
            and (one.symbol.is_static or not needs_static)
        )
    ]
    return sorted(usable, key=lambda one: (one.symbol is not ranked.symbol, len(one.parameters)))
