"""Where a name, or its type, is declared: in the project, or in a file made from a library."""

from collections.abc import Iterable
from typing import NamedTuple

from lenient_core.ide.library.cache import library_of
from lenient_core.ide.library.declarations import in_library
from lenient_core.ide.navigation.identity import name_at, source_of, symbols_of
from lenient_core.ide.navigation.search import FileSpan, Search
from lenient_core.semantics.model import Model
from lenient_core.semantics.subtyping import classes_of
from lenient_core.semantics.types import ArrayType, ClassType, Declaration, Symbol, TypeVariable, is_captured
from lenient_core.syntax import ast


class Target(NamedTuple):
    """A declaration's name, the span of all of it, and the text of its file."""

    place: FileSpan
    span: tuple[int, int]
    text: str


def symbols_at(model: Model, offset: int) -> list[Symbol]:
    """The name in `new A(…)` stands for the constructor, where there is one to show."""
    name = name_at(model.root, offset)
    if name is None:
        return []
    symbols = symbols_of(name, model)
    creation = name.enclosing(ast.ClassInstanceCreation)
    resolution = model.facts_around(name).calls.get(creation) if creation else None
    if creation and resolution and name.end <= creation.type.end:
        constructors = [one.symbol for one in resolution.methods if one.symbol.owner in symbols]
        return [one for one in constructors if one.declaration or one.owner.library] or symbols
    return symbols


def types_at(model: Model, offset: int) -> list[Symbol]:
    """The class of a variable or of a method's result. That of an array is its elements'."""
    name = name_at(model.root, offset)
    reference = model.reference(name) if name else None
    if reference is None:
        return []
    type_ = reference.type
    while isinstance(type_, ArrayType):
        type_ = type_.element
    if isinstance(type_, TypeVariable) and not is_captured(type_) and type_.declaration:
        return [type_]
    classes = [one.symbol for one in classes_of(type_) if isinstance(one, ClassType)]
    return [one for one in classes if one.name]


def targets_of(symbols: Iterable[Symbol], search: Search) -> list[Target]:
    """A library's file is put in the cache. Raises `OSError` where that cannot be written."""
    found = (_target(symbol, search) for symbol in symbols)
    return list({one.place: one for one in found if one}.values())


def _target(symbol: Symbol, search: Search) -> Target | None:
    if declaration := source_of(symbol):
        path, text = declaration.path, search.text(declaration.path)
        library = library_of(path) if path and path != search.path else None
    elif found := in_library(symbol, search.model.table, or_outline=True):
        library, path, text, declaration = found
    else:
        # What Java itself adds to a class, such as an enum's `values`.
        owner = getattr(symbol, "owner", None)
        return _target(owner, search) if owner and owner.declaration else None
    if library and path:
        library.keep(path, text)
    return target_at(declaration, text)


def target_at(declaration: Declaration, text: str) -> Target:
    path, node, name = declaration
    return Target(FileSpan(path, name.start, name.end), (node.start, node.end), text)
