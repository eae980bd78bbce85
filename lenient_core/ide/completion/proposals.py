"""Decides what kind of place the cursor is in, and lists what could be written there, best first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lenient_core.guess.names.ranker import rank_names, read_network
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.stages import Preferences
from lenient_core.ide.completion import classes
from lenient_core.ide.completion.items import Item, variable_item, word
from lenient_core.ide.completion.keywords import keywords_at
from lenient_core.ide.completion.members import after_dot, items_of
from lenient_core.ide.completion.overrides import overrides
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.ide.completion.static_imports import static_members
from lenient_core.ide.completion.templates import rest_of_main, templates
from lenient_core.ide.kept_model import KeptModel
from lenient_core.ide.marker import MARKER, EditedText, is_in_code, with_marker, word_at
from lenient_core.ide.receivers import typed_with_guesses
from lenient_core.semantics.display import display
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.members import find_field, find_methods, member_names
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, ClassType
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
    root = marked.root if marked else document.read(text[:start] + text[end:])
    name = root.at(start)
    if marked is None or not isinstance(name, ast.Name) or name.value != MARKER:
        is_member = text[:start].rstrip().endswith((".", "::"))
        return Completions([] if is_member else _keywords(root, start, prefix), start, offset)
    model, receivers = typed_with_guesses(document, marked.text, name, preferences)
    with model.recording():
        site = CompletionSite(model, text, name, prefix, text[end:].lstrip(" ")[:1])
        items = _distinct(after_dot(site, receivers) if site.is_qualified else _alone(site))
    # The marker has moved whatever follows it.
    header = document.read(text) if any(one.end > start for one in root.imports) else root
    return Completions(items, start, offset, not site.is_qualified, header)


def prepare(model: Model) -> KeptModel:
    """Does ahead of time what only a document's first list would have to."""
    read_network()
    with model.recording():
        for words in usage_of(model).nearby.values():
            model.environment.checkpoint()
            _ = words.counts, words.pairs
        for symbol in model.file.classes.values():
            model.table.index.counts("uses", symbol.name)
            for name in member_names(symbol.type):
                model.environment.checkpoint()
                find_field(symbol.type, name)
                find_methods(symbol.type, name)
    kept = KeptModel()
    kept.keep(model)
    return kept


def _distinct(items: Iterable[Item]) -> list[Item]:
    found: dict[object, Item] = {}
    for item in items:
        if not item.name.startswith("$"):
            found.setdefault((item.label, item.text, item.imports), item)
    return list(found.values())


def _keywords(root: ast.Root, offset: int, prefix: str) -> list[Item]:
    return [word(keyword, "keyword") for keyword in keywords_at(root, offset, prefix)]


def _alone(site: CompletionSite) -> Iterator[Item]:
    model, name = site.model, site.name
    if isinstance(name.parent, ast.SwitchCase) and (constants := _unused_constants(site, name.parent)):
        yield from constants
        return
    if annotation := site.annotation_around:
        yield from _annotation_elements(site, annotation)
        # Only a lone value can do without its element's name.
        if annotation.arguments != [site.whole]:
            return
    keywords, reference = _keywords(model.root, name.start, site.prefix), model.reference(name)
    if site.import_ or name.enclosing(ast.PackageDeclaration):
        yield from classes.in_package(model, "")
        yield from keywords
    elif reference is None or reference.status == "declaration":
        yield from _at_declared_name(site, keywords)
    else:
        yield from _at_reference(site, keywords)


def _at_declared_name(site: CompletionSite, keywords: list[Item]) -> Iterator[Item]:
    declaration = site.name.parent
    if isinstance(declaration, ast.MethodDeclaration):
        yield from rest_of_main(site, declaration)
        yield from overrides(site, declaration)
    # The grammar alone cannot tell the type in `Scanner in` from the value in `shape instanceof`.
    before = site.model.root.at(len(site.text[: site.name.start].rstrip()) - 1)
    is_value = isinstance(before, ast.Name) and find_variable(before.value, site.slot.scope).field
    yield from (one for one in keywords if one.name != "instanceof" or is_value)


def _at_reference(site: CompletionSite, keywords: list[Item]) -> Iterator[Item]:
    model, slot = site.model, site.slot
    if member := site.member_begun:
        yield from keywords
        yield from overrides(site, member)
    if slot.keyword == "new":
        yield from classes.instances(site)
    ranked = rank_names(model, [slot])
    yield from (item for one in ranked if one.confidence >= _LIKELY for item in items_of(one, site, slot))
    yield from _undeclared_variables(site)
    yield from () if site.is_annotation else keywords
    yield from templates(site)
    yield from (item for one in ranked if one.confidence < _LIKELY for item in items_of(one, site, slot))
    # The classes nearby are many, so they are ranked only once a capital says that one is wanted.
    if not site.is_type and site.prefix[:1].isupper():
        for one in rank_names(model, [replace(slot, roles=("type",), expected=UNKNOWN)]):
            yield from classes.items_of_class(one.symbol, site) if isinstance(one.symbol, ClassSymbol) else ()
    statics = [] if site.is_type else list(static_members(site))
    yield from statics if site.prefix[:1].islower() else ()
    yield from classes.classes_starting(site)
    yield from statics
    yield from keywords


def _annotation_elements(site: CompletionSite, annotation: ast.Annotation) -> Iterator[Item]:
    """Those that are not given yet."""
    type_ = site.model.type_of(annotation)
    if not isinstance(type_, ClassType):
        return
    given = {one.name.value for one in annotation.arguments if isinstance(one, ast.MemberValuePair)}
    for name in type_.symbol.member_names():
        for element in () if name in given else type_.symbol.methods(name):
            item = word(name, "element", display(element.result))
            yield item if site.following == "=" else item._replace(text=f"{name} = ")


def _undeclared_variables(site: CompletionSite) -> Iterator[Item]:
    model = site.model
    for name, reference in (
        model.facts.references.items() if model.root.is_snippet and not site.is_type else ()
    ):
        if reference.role == "variable" and not reference.symbol and not reference.receiver:
            guess = "" if reference.type == UNKNOWN else f"{display(reference.type)} (a guess)"
            yield word(name.value, "local", guess)


def _unused_constants(site: CompletionSite, case: ast.SwitchCase) -> list[Item]:
    switch = case.parent
    selector = site.model.type_of(switch.selector) if isinstance(switch, ast.Switch) else UNKNOWN
    if not isinstance(selector, ClassType) or not isinstance(switch, ast.Switch):
        return []
    used = {label.value for other in switch.cases for label in other.labels}
    return [variable_item(one, one.type) for one in selector.symbol.enum_constants() if one.name not in used]
