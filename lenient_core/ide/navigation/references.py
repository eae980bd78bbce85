"""Where a name is declared, and where what it stands for is used."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.identity import (
    Identity,
    declaration_of,
    identities_of,
    identity_of,
    name_at,
    names_reading,
    place_of,
    source_of,
    symbols_of,
)
from lenient_core.ide.navigation.workspace import Place, Workspace
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.members import declared_methods, has_same_parameters
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Symbol, VariableSymbol
from lenient_core.syntax import ast

_HAS_SEVERAL_SUPERTYPES = re.compile(r"\bimplements\b|\bextends\b[^{;]*,")


class Occurrence(NamedTuple):
    place: Place
    is_declaration: bool
    is_write: bool


def definitions(workspace: Workspace, offset: int) -> list[Place]:
    """The name in `new A(…)` leads to the constructor, where one is written."""
    model, name = workspace.model, name_at(workspace.model.root, offset)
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


def occurrences(workspace: Workspace, offset: int, *, in_project: bool) -> list[Occurrence]:
    """Those of a method take in the methods that it overrides and that override it."""
    name = name_at(workspace.model.root, offset)
    if name is None:
        return []
    symbols = symbols_of(name, workspace.model)
    paths = files_using(workspace, symbols[0]) if symbols and in_project else [workspace.path]
    wanted = set(identities_of(name, workspace.model))
    if symbols:
        wanted |= family_of(workspace, symbols[0], paths).keys()
    found = []
    for path in workspace.mentioning({name.value}, paths):
        model = workspace.model_of(path)
        for other in names_reading(model.root, {name.value}):
            if not wanted.isdisjoint(identities_of(other, model)):
                found.append(_occurrence(path, other, model))
    return found


def _occurrence(path: Path | None, name: ast.Name, model: Model) -> Occurrence:
    facts = model.facts_around(name)
    reference = facts.references[name]
    is_write = isinstance(reference.symbol, VariableSymbol) and name in facts.writes.get(reference.symbol, ())
    return Occurrence(Place(path, name.start, name.end), reference.status == "declaration", is_write)


def files_using(workspace: Workspace, symbol: Symbol) -> list[Path | None]:
    """The files that could."""
    owner = symbol if isinstance(symbol, ClassSymbol) else getattr(symbol, "owner", None)
    if not isinstance(symbol, ClassSymbol | MethodSymbol | VariableSymbol) or owner is None:
        declaration = declaration_of(symbol)
        is_component = declaration and isinstance(declaration.node.parent, ast.ClassDeclaration)
        return workspace.users_of(workspace.model.file.package) if is_component else [workspace.path]
    return workspace.users_of(owner.package)


def family_of(workspace: Workspace, symbol: Symbol, paths: list[Path | None]) -> dict[Identity, Symbol]:
    """The symbol, and those that must have the same name."""
    family = {identity_of(symbol): symbol}
    if isinstance(symbol, ClassSymbol) or (isinstance(symbol, MethodSymbol) and symbol.is_constructor):
        return family
    groups = [{identity_of(one): one for one in group} for group in _namesakes(workspace, symbol, paths)]
    while joining := [group for group in groups if not family.keys().isdisjoint(group)]:
        groups = [group for group in groups if group not in joining]
        for group in joining:
            family |= group
    return family


def _namesakes(workspace: Workspace, symbol: Symbol, paths: list[Path | None]) -> Iterator[list[Symbol]]:
    for path in workspace.mentioning({symbol.name}, paths):
        model = workspace.model_of(path)
        for name in names_reading(model.root, {symbol.name}):
            if isinstance(name.parent, ast.MethodDeclaration | ast.Parameter) and name is name.parent.name:
                yield _tied_to(name, model)
    if isinstance(symbol, MethodSymbol) and not symbol.is_static and symbol.access != "private":
        # An inherited method may implement an interface that its own class knows nothing of.
        for path in paths:
            if _HAS_SEVERAL_SUPERTYPES.search(workspace.text(path)):
                table = workspace.model.table
                file = workspace.model.file if path is None or path == workspace.path else table.file(path)
                for owner in _with_members(file.classes.values() if file else ()):
                    methods = list(declared_methods(owner.type, symbol.name))
                    for first, second in combinations(methods, 2):
                        if has_same_parameters(first, second):
                            yield [first.symbol, second.symbol]


def _tied_to(name: ast.Name, model: Model) -> list[Symbol]:
    """A method is tied to those that it overrides, and a record's component to its accessor and parameter."""
    reference = model.reference(name)
    if reference is None or reference.symbol is None:
        return []
    symbol, owner = reference.symbol, reference.scope.owner
    components = owner.components if owner else ()
    tied: list[Symbol] = [symbol]
    if isinstance(symbol, MethodSymbol):
        tied += [one.symbol for one in overridden_by(symbol) if not symbol.is_static]
        return tied + [one for one in components if one.name == name.value and not symbol.parameters]
    method = reference.scope.member and reference.scope.member.method
    is_canonical = (
        method and method.is_constructor and method.parameters == tuple(one.type for one in components)
    )
    return tied + [one for one in components if one.name == name.value and is_canonical]


def _with_members(classes: Iterable[ClassSymbol]) -> Iterator[ClassSymbol]:
    for symbol in classes:
        yield symbol
        yield from _with_members([*filter(None, map(symbol.member_class, symbol.member_class_names()))])
