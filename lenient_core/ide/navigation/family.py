"""The symbols that must keep one name between them, such as a method and its overrides."""

from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.identity import Identity, identity_of, origin_of, source_of
from lenient_core.semantics.classes.inheritance import overridden_by
from lenient_core.semantics.lombok.derived import named_after
from lenient_core.semantics.members import declared_methods, has_same_parameters
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Symbol, VariableSymbol
from lenient_core.syntax import ast


class Relative(NamedTuple):
    """What has to be known of a symbol once its model is gone.

    `holder` is the top-level class through which other files reach it, by package and name. `obstacle` says
    why it cannot be renamed. `name_for` gives a generated member's name from that of its field or class.
    """

    identity: Identity
    name: str
    path: Path | None
    holder: tuple[str, str] | None
    # The class whose subclasses could override it, with its simple name.
    owner: tuple[Identity, str] | None
    obstacle: str = ""
    name_for: Callable[[str], str] | None = None


def relative_of(symbol: Symbol) -> Relative:
    declaration, member = source_of(symbol), None
    owner = symbol if isinstance(symbol, ClassSymbol) else None
    if isinstance(symbol, MethodSymbol | VariableSymbol):
        member, owner = symbol, symbol.owner
    is_component = declaration and isinstance(declaration.node.parent, ast.ClassDeclaration)
    is_shared = owner and (member is None or member.access != "private" or is_component)
    is_overridable = isinstance(symbol, MethodSymbol) and not symbol.is_static and is_shared
    origin = origin_of(symbol)
    return Relative(
        identity_of(symbol),
        symbol.simple_name if isinstance(symbol, ClassSymbol) else symbol.name,
        declaration.path if declaration else None,
        (owner.package, owner.outermost.simple_name) if owner and is_shared else None,
        (identity_of(owner), owner.simple_name) if owner and is_overridable else None,
        _obstacle(symbol) if isinstance(symbol, MethodSymbol) else "",
        origin.name_for if origin else None,
    )


def _obstacle(method: MethodSymbol) -> str:
    owner, source = method.owner, source_of(method)
    if source is None:
        return f"`{method.name}` overrides a method of `{owner.short_name}`, which is not your code."
    is_in_snippet = any(isinstance(one, ast.Root) and one.is_snippet for one in source.node.ancestors())
    if not (method.is_static or method.access == "private" or owner.is_complete or is_in_snippet):
        return f"`{method.name}` may override a method of a class that cannot be seen from here."
    if owner.kind == "annotation" and method.name == "value":
        return "Annotations use the element `value` without naming it."
    return ""


def generated_from(symbol: Symbol, scope_owner: ClassSymbol | None) -> list[Symbol]:
    """The members that Lombok names after it. `scope_owner` is the class around a parameter."""
    declaration = None if origin_of(symbol) else source_of(symbol)
    owner = symbol if isinstance(symbol, ClassSymbol) else getattr(symbol, "owner", None) or scope_owner
    return [*named_after(declaration, owner)] if declaration and isinstance(owner, ClassSymbol) else []


def tied_to(name: ast.Name, model: Model) -> list[Symbol]:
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


def tied_in(owner: ClassSymbol, name: str) -> Iterator[list[Symbol]]:
    """An inherited method may implement an interface that its own class knows nothing of."""
    methods = [one for one in declared_methods(owner.type, name) if one.symbol.access != "private"]
    for first, second in combinations(methods, 2):
        if not (first.symbol.is_static or second.symbol.is_static) and has_same_parameters(first, second):
            yield [first.symbol, second.symbol]
