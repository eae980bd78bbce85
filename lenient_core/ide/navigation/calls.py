"""The call hierarchy: what calls a method, and what it calls."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.definitions import Target, symbols_at, target_at, targets_of
from lenient_core.ide.navigation.identity import Identity, identity_of
from lenient_core.ide.navigation.references import tokens_reading
from lenient_core.ide.navigation.search import FileSpan, Search
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.display import display
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import (
    ClassSymbol,
    Declaration,
    MethodSymbol,
    Symbol,
    VariableSymbol,
    erasure,
)
from lenient_core.syntax import ast

Span = tuple[int, int]


class Routine(NamedTuple):
    """Code that can call. Its `kind` is `method`, `constructor`, `field`, `class` or `file`."""

    name: str
    kind: str
    container: str
    target: Target


class Calls(NamedTuple):
    """The `spans` lie in the caller's text."""

    routine: Routine
    spans: list[Span]


def routines_at(search: Search, offset: int) -> list[Routine]:
    methods = [one for one in symbols_at(search.model, offset) if isinstance(one, MethodSymbol)]
    return [_routine(one, target) for one in methods for target in targets_of([one], search)]


def callers(search: Search, offset: int) -> list[Calls]:
    """Of the method that is named at `offset`. A call through one of the project's supertypes counts."""
    method = next((one for one in symbols_at(search.model, offset) if isinstance(one, MethodSymbol)), None)
    if method is None:
        return []
    inherited = [
        one.symbol for one in overridden_by(method) if one.symbol.declaration and not method.is_static
    ]
    wanted = {_key(one) for one in (method, *inherited)}
    homes = [(one.declaration.path, one.owner.package) for one in (method, *inherited) if one.declaration]
    homes = homes or [(search.path, search.model.file.package)]
    paths = dict.fromkeys(path for home in homes for path in search.users_of(*home))
    name = method.owner.simple_name if method.is_constructor else method.name
    found: dict[Routine, list[Span]] = {}
    for path in search.mentioning({name}, paths):
        model, text = search.model_of(path), search.text(path)
        for piece in _pieces_calling(model, text, method):
            for call, resolution in model.facts_of(piece).calls.items():
                if any(_key(one.symbol) in wanted for one in resolution.methods):
                    found.setdefault(_caller(call, model, path, text), []).append(_span(call))
    return [Calls(routine, sorted(spans)) for routine, spans in found.items()]


def callees(search: Search, offset: int) -> list[Calls]:
    """Of the method or field that is declared at `offset`, in the order of their first calls."""
    name = search.model.root.at(offset)
    declaration, spans = name.parent or name, dict[MethodSymbol, list[Span]]()
    for call, resolution in search.model.facts_around(name).calls.items():
        if len(resolution.methods) == 1 and declaration in call.ancestors():
            spans.setdefault(resolution.methods[0].symbol, []).append(_span(call))
    return [
        Calls(_routine(method, target), sorted(spans[method]))
        for method in sorted(spans, key=lambda one: min(spans[one]))
        for target in targets_of([method], search)
    ]


def _key(method: MethodSymbol) -> tuple[Identity, str]:
    """The constructors of a class share one identity."""
    return identity_of(method), _parameters(method)


def _parameters(method: MethodSymbol) -> str:
    return ", ".join([display(erasure(one)) for one in method.parameters])


def _pieces_calling(model: Model, text: str, method: MethodSymbol) -> Iterator[ast.Ast]:
    words = {method.owner.simple_name, "this", "super"} if method.is_constructor else {method.name}
    pieces = [model.piece_around(token) for token in tokens_reading(model.root, text, words)[0]]
    constants = [one for one in model.pieces if isinstance(one, ast.EnumConstantDeclaration)]
    return filter(None, dict.fromkeys([*pieces, *(constants if method.is_constructor else ())]))


def _span(call: ast.Ast) -> Span:
    shown = call.type if isinstance(call, ast.ClassInstanceCreation) else ast.last_name(call)
    shown = shown or (call.name if isinstance(call, ast.Named) else call.first_part)
    return shown.start, shown.end


def _caller(call: ast.Ast, model: Model, path: Path | None, text: str) -> Routine:
    for node in (call, *call.ancestors()):
        is_field = isinstance(node, ast.Declarator) and isinstance(node.parent, ast.FieldDeclaration)
        is_member = isinstance(
            node, ast.MethodDeclaration | ast.EnumConstantDeclaration | ast.ClassDeclaration
        )
        if isinstance(node, ast.Named) and (is_field or is_member):
            reference = model.reference(node.name)
            if reference and reference.symbol:
                return _routine(reference.symbol, target_at(Declaration(path, node, node.name), text))
    return Routine(
        path.name if path else "(top level)", "file", "", Target(FileSpan(path, 0, 0), (0, 0), text)
    )


def _routine(symbol: Symbol, target: Target) -> Routine:
    if isinstance(symbol, MethodSymbol):
        name = symbol.owner.simple_name if symbol.is_constructor else symbol.name
        kind = "constructor" if symbol.is_constructor else "method"
        return Routine(f"{name}({_parameters(symbol)})", kind, symbol.owner.short_name, target)
    if isinstance(symbol, VariableSymbol):
        return Routine(symbol.name, "field", symbol.owner.short_name if symbol.owner else "", target)
    return Routine(symbol.short_name if isinstance(symbol, ClassSymbol) else symbol.name, "class", "", target)
