"""What a name stands for, in a form that can be compared between the models of different files."""

from typing import NamedTuple

from lenient_core.ide.navigation.search import FileSpan
from lenient_core.semantics.display import display
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import (
    ClassSymbol,
    Declaration,
    MethodSymbol,
    Origin,
    PackageSymbol,
    Symbol,
    TypeVariable,
    VariableSymbol,
    erasure,
)
from lenient_core.syntax import ast


class Described(NamedTuple):
    """Something that has no place in a source file."""

    kind: str
    name: str


class Generated(NamedTuple):
    """A member that Lombok names after the declaration at `place`."""

    place: FileSpan
    owner: str
    name: str


Identity = FileSpan | Described | Generated


def name_at(root: ast.Root, offset: int) -> ast.Name | None:
    """The name that the cursor is in, or just after."""
    for token in (root.at(offset), root.at(max(offset - 1, 0))):
        if isinstance(token, ast.Name) and not token.is_invented and token.start <= offset <= token.end:
            return token
    return None


def declaration_of(symbol: Symbol) -> Declaration | None:
    return None if isinstance(symbol, PackageSymbol) else symbol.declaration


def origin_of(symbol: Symbol) -> Origin | None:
    return None if isinstance(symbol, PackageSymbol | TypeVariable) else symbol.origin


def source_of(symbol: Symbol) -> Declaration | None:
    """Its declaration, or the one that it is generated from."""
    origin = origin_of(symbol)
    return declaration_of(symbol) or (origin and origin.declaration)


def place_of(declaration: Declaration) -> FileSpan:
    return FileSpan(declaration.path, declaration.name.start, declaration.name.end)


def identity_of(symbol: Symbol) -> Identity:
    """A constructor stands for its class, since they share their name."""
    if isinstance(symbol, MethodSymbol) and symbol.is_constructor:
        symbol = symbol.owner
    origin = origin_of(symbol)
    if origin and origin.name_for:
        owner = (
            symbol.owner.name if isinstance(symbol, MethodSymbol | VariableSymbol) and symbol.owner else ""
        )
        return Generated(place_of(origin.declaration), owner, symbol.name)
    if declaration := declaration_of(symbol):
        return place_of(declaration)
    if isinstance(symbol, MethodSymbol):
        parameters = ",".join(display(erasure(one)) for one in symbol.parameters)
        return Described("method", f"{symbol.owner.name}.{symbol.name}({parameters})")
    if isinstance(symbol, VariableSymbol) and symbol.owner:
        return Described("field", f"{symbol.owner.name}.{symbol.name}")
    return Described("class" if isinstance(symbol, ClassSymbol) else "other", symbol.name)


def symbols_of(name: ast.Name, model: Model) -> list[Symbol]:
    """Several where it is a method's name, and the overload is not decided."""
    reference = model.reference(name)
    if reference is None:
        return []
    if reference.symbol or reference.role != "method":
        return [reference.symbol] if reference.symbol else []
    resolution = model.facts_around(name).calls.get(name.parent or name)
    if resolution:
        return [one.symbol for one in resolution.methods or resolution.candidates]
    return [one.symbol for one in find_methods(reference.receiver, name.value)] if reference.receiver else []


def identities_of(name: ast.Name, model: Model) -> list[Identity]:
    """All the uses of a name that nothing declares count as one thing."""
    if symbols := symbols_of(name, model):
        return list(dict.fromkeys(map(identity_of, symbols)))
    reference = model.reference(name)
    return (
        [Described(f"undeclared {reference.role}", name.value)]
        if reference and is_loose(name, reference)
        else []
    )


def is_loose(name: ast.Name, reference: Reference) -> bool:
    """Whether it stands alone or after `this.`, and so is no member of something else."""
    parent = name.parent
    after_this = isinstance(parent, ast.Access) and isinstance(parent.receiver, ast.ThisExpression)
    return reference.receiver is None or after_this
