"""Decides what kind of place the cursor is in, and lists what could be written there, best first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lenient_core.guess.names.ranker import RankedName, rank_names
from lenient_core.guess.names.slots import Slot, slot_of
from lenient_core.guess.stages import Preferences
from lenient_core.ide.completion import classes
from lenient_core.ide.completion.items import Item, class_item, method_item, variable_item, word
from lenient_core.ide.completion.keywords import keywords_at
from lenient_core.ide.completion.overrides import overridable
from lenient_core.ide.marker import MARKER, EditedText, is_in_code, with_marker, word_at
from lenient_core.ide.receivers import Receivers, typed_with_guesses
from lenient_core.semantics.access import is_accessible, is_protected_from
from lenient_core.semantics.display import display
from lenient_core.semantics.lookup import find_callable
from lenient_core.semantics.model import Model
from lenient_core.semantics.typer.calls import methods_of
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, ClassType, MethodSymbol, PackageSymbol
from lenient_core.syntax import ast

# Names that are less likely than this come after the keywords.
_LIKELY = 0.03


class Completions(NamedTuple):
    """The items replace `start..end`. Where it `is_partial`, a longer word would bring other items."""

    items: list[Item]
    start: int
    end: int
    is_partial: bool = False
    # Has the imports, which those of an item join.
    header: ast.Root | None = None


def complete(document: EditedText, offset: int, preferences: Preferences) -> Completions:
    text = document.text
    start, end = word_at(text, offset)
    if not is_in_code(document, offset) or text[start : start + 1].isdigit():
        return Completions([], start, offset)
    marked, prefix = with_marker(document, start, end), text[start:offset]
    root = document.read(text[:start] + text[end:] if marked is None else marked)
    name = root.at(start)
    if marked is None or not isinstance(name, ast.Name) or name.value != MARKER:
        is_member = text[:start].rstrip().endswith((".", "::"))
        return Completions([] if is_member else _keywords(root, start, prefix), start, offset)
    model, receivers = typed_with_guesses(document, marked, name, preferences)
    place = _Place(model, name, prefix, is_call=not text[end:].lstrip(" ").startswith("("))
    is_qualified = ast.receiver_of(ast.expression_of(name)) is not None or _is_after_super(name)
    items = place.after_dot(receivers) if is_qualified else place.alone()
    # The marker has moved whatever follows it.
    header = document.read(text) if any(one.end > start for one in root.imports) else root
    return Completions(_distinct(items), start, offset, not is_qualified, header)


def _is_after_super(name: ast.Name) -> bool:
    whole = ast.expression_of(name)
    return isinstance(whole, ast.Access) and whole.is_super


def _distinct(items: Iterator[Item]) -> list[Item]:
    found: dict[object, Item] = {}
    for item in items:
        if not item.name.startswith("$"):
            found.setdefault((item.label, item.head, item.imports), item)
    return list(found.values())


def _keywords(root: ast.Root, offset: int, prefix: str) -> list[Item]:
    return [word(keyword, "keyword") for keyword in keywords_at(root, offset, prefix)]


class _Place:
    def __init__(self, model: Model, name: ast.Name, prefix: str, *, is_call: bool) -> None:
        self.model = model
        self.name = name
        self.prefix = prefix
        self.whole = ast.expression_of(name)
        self.import_ = name.enclosing(ast.ImportDeclaration)
        self.is_type = isinstance(self.whole.parent, ast.TypeNode | ast.Annotation) and not isinstance(
            self.whole, ast.Access
        )
        self.is_call = is_call and not self.import_ and not isinstance(self.whole, ast.MethodReference)
        self.slot = slot_of(model, name, open_ended=not self.is_type)

    def after_dot(self, receivers: Receivers) -> Iterator[Item]:
        before, slot = ast.receiver_of(self.whole), self.slot
        named = before if isinstance(before, ast.Name | ast.QualifiedName) else None
        if named and (self.name.enclosing(ast.PackageDeclaration) or self._is_package(named)):
            yield from classes.in_package(self.model, named.dotted)
            return
        if self.is_type or (self.import_ and not self.import_.is_static):
            slot = replace(slot, roles=("type",))
        elif isinstance(self.whole, ast.MethodReference):
            slot = replace(slot, roles=("method",), is_open_ended=False)
        if receivers:
            yield from self._guessed_members(slot, receivers)
        elif slot.receiver:
            yield from (item for one in rank_names(self.model, [slot]) for item in self._items(one, slot))
        if named and slot.is_static and not self.is_type and not self.import_:
            yield from (word(keyword, "keyword") for keyword in self._keywords_after_class(named))

    def _keywords_after_class(self, named: ast.AnyName) -> list[str]:
        if isinstance(self.whole, ast.MethodReference):
            return ["new"]
        around = [one.name.value for one in named.ancestors() if isinstance(one, ast.ClassDeclaration)]
        return ["class", "this"] if named.dotted in around else ["class"]

    def _is_package(self, before: ast.AnyName) -> bool:
        symbols = [self.model.facts_around(before).symbol(one) for one in before.names]
        is_free = all(one is None or isinstance(one, PackageSymbol) for one in symbols)
        is_plausible = (
            self.import_ or self.is_type or before.names[0].value in ("java", "javax") or len(symbols) > 1
        )
        return is_free and bool(is_plausible) and self.model.table.has_package(before.dotted)

    def _guessed_members(self, slot: Slot, receivers: Receivers) -> Iterator[Item]:
        """A member counts by how likely each type is that has it."""
        shares: dict[str, float] = {}
        items: dict[str, list[Item]] = {}
        for type_, confidence in receivers:
            seen = replace(slot, receiver=type_)
            for one in rank_names(self.model, [seen]):
                shares[one.name] = shares.get(one.name, 0) + confidence * one.confidence
                if one.name not in items:
                    note = f"if it is {display(type_)}, a guess"
                    items[one.name] = [
                        it._replace(detail=f"{it.detail} ({note})") for it in self._items(one, seen)
                    ]
        yield from (
            item for name in sorted(shares, key=shares.__getitem__, reverse=True) for item in items[name]
        )

    def _items(self, ranked: RankedName, slot: Slot) -> list[Item]:
        """Each overload of a method, the fittest first."""
        symbol, scope = ranked.symbol, slot.scope
        if (
            slot.receiver
            and not _is_after_super(self.name)
            and is_protected_from(symbol, slot.receiver, scope)
        ):
            return []
        if isinstance(symbol, ClassSymbol):
            return [class_item(symbol) if slot.receiver else self._class(symbol)]
        if not isinstance(symbol, MethodSymbol):
            return [variable_item(symbol, ranked.type)]
        if slot.receiver:
            methods = methods_of(slot.receiver, symbol.name, self.model.table)
        else:
            methods = find_callable(symbol.name, scope).methods
        usable = [
            one
            for one in methods
            if one.symbol is symbol
            or (
                is_accessible(one.symbol, scope)
                and not one.symbol.is_removed
                and (one.symbol.is_static or not slot.is_static)
            )
        ]
        usable.sort(key=lambda one: (one.symbol is not symbol, len(one.parameters)))
        return [method_item(one, is_call=self.is_call) for one in (usable if self.is_call else usable[:1])]

    def _class(self, symbol: ClassSymbol) -> Item:
        is_visible = classes.is_visible(symbol, self.slot.scope)
        item = (
            class_item(symbol)
            if is_visible
            else classes.imported_class_item(symbol.name, self.slot.scope, symbol.kind)
        )
        if self.slot.keyword != "new" or not self.is_call:
            return item
        return item._replace(
            head=f"{item.head}<>(" if symbol.type_parameters else f"{item.head}(",
            placeholders=("",),
            tail=")",
        )

    def alone(self) -> Iterator[Item]:
        model, name, slot = self.model, self.name, self.slot
        reference = model.reference(name)
        if self.import_ or name.enclosing(ast.PackageDeclaration):
            yield from classes.in_package(model, "")
            yield from _keywords(model.root, name.start, self.prefix)
            return
        if isinstance(name.parent, ast.SwitchCase) and (constants := self._unused_constants(name.parent)):
            yield from constants
            return
        keywords = _keywords(model.root, name.start, self.prefix)
        if reference is None or reference.status == "declaration":
            yield from keywords
            return
        field = self.whole.parent.parent if self.whole.parent else None
        if isinstance(field, ast.FieldDeclaration) and field.type is self.whole.parent:
            yield from keywords
            yield from overridable(
                slot.scope, [*(one.simple_name for one in field.annotations), *field.modifiers]
            )
        if slot.keyword == "new":
            yield from map(self._class, classes.instances_for(model, slot.expected))
        ranked = rank_names(model, [slot])
        yield from (item for one in ranked if one.confidence >= _LIKELY for item in self._items(one, slot))
        yield from self._undeclared_variables()
        yield from keywords
        yield from (item for one in ranked if one.confidence < _LIKELY for item in self._items(one, slot))
        if not self.is_type:
            yield from map(
                self._class,
                filter(
                    None,
                    [one.symbol for one in self._nearby_classes() if isinstance(one.symbol, ClassSymbol)],
                ),
            )
        for item in classes.classes_starting(model, self.prefix, slot.scope):
            is_created = slot.keyword == "new" and self.is_call
            symbol = model.table.get(f"{item.detail}.{item.name}".lstrip(".")) if is_created else None
            yield self._class(symbol) if symbol else item

    def _nearby_classes(self) -> list[RankedName]:
        """They are many, so they are listed only once a capital says that one is wanted."""
        is_wanted = self.prefix[:1].isupper()
        return (
            rank_names(self.model, [replace(self.slot, roles=("type",), expected=UNKNOWN)])
            if is_wanted
            else []
        )

    def _undeclared_variables(self) -> Iterator[Item]:
        for name, reference in self.model.facts.references.items() if self.model.root.is_snippet else ():
            if (
                reference.role == "variable"
                and not reference.symbol
                and not reference.receiver
                and not self.is_type
            ):
                guess = "" if reference.type == UNKNOWN else f"{display(reference.type)} (a guess)"
                yield word(name.value, "local", guess)

    def _unused_constants(self, case: ast.SwitchCase) -> list[Item]:
        switch = case.parent
        selector = self.model.type_of(switch.selector) if isinstance(switch, ast.Switch) else UNKNOWN
        if not isinstance(selector, ClassType) or not isinstance(switch, ast.Switch):
            return []
        used = {label.value for other in switch.cases for label in other.labels}
        return [
            variable_item(one, one.type) for one in selector.symbol.enum_constants() if one.name not in used
        ]
