"""Getters, setters and the methods that copy an object with one field changed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from lenient_core.classpath.signatures import Visibility
from lenient_core.semantics.lombok.marked import MarkedClass, Property
from lenient_core.semantics.lombok.naming import style_of
from lenient_core.semantics.types import BOOLEAN, VOID, MethodSymbol, Primitive, Type, Wildcard

# The annotation that asks for each kind of accessor and sets its access, and then those that imply it.
_ASKED_BY = {
    "get": ("Getter", "Data", "Value"),
    "set": ("Setter", "Data"),
    "with": ("With", "Wither"),
    "withBy": ("WithBy",),
}
_OPERATORS = {"long": "LongUnaryOperator", "float": "DoubleUnaryOperator", "double": "DoubleUnaryOperator"}


def accessors(owner: MarkedClass) -> Iterator[MethodSymbol]:
    made: set[tuple[str, int]] = set()
    for field in owner.fields:
        for kind in _ASKED_BY:
            access = _access(kind, field, owner)
            method = access and _accessor(kind, access, field, owner)
            if method and (shape := (method.name, len(method.parameters))) not in made:
                made.add(shape)
                yield method


def _access(kind: str, field: Property, owner: MarkedClass) -> Visibility | None:
    """None where the field gets no such accessor."""
    symbol = field.symbol
    if (kind == "set" and symbol.is_final) or (
        kind.startswith("with") and (field.is_fixed or symbol.is_static)
    ):
        return None
    for marks in (field.marks, owner.marks if field.is_state else {}):
        for name in _ASKED_BY[kind]:
            if name in marks:
                return marks[name].level("value")
    return None


def _accessor(kind: str, access: Visibility, field: Property, owner: MarkedClass) -> MethodSymbol | None:
    symbol, style = field.symbol, style_of(field.marks, owner)
    verb, suffix = ("with", "By") if kind == "withBy" else (kind, "")
    plain = partial(style.accessor, verb, symbol.type is BOOLEAN)

    def name_for(name: str) -> str:
        return plain(name) and plain(name) + suffix

    rivals = style.rivals(verb, symbol.type is BOOLEAN, symbol.name)
    if not name_for(symbol.name) or any(owner.writes(one + suffix, int(kind != "get")) for one in rivals):
        return None
    method = MethodSymbol(
        name_for(symbol.name),
        owner.symbol,
        result=symbol.type,
        access=access,
        is_static=symbol.is_static,
        is_abstract=verb == "with" and owner.symbol.is_abstract,
        is_final=style.is_final,
        origin=field.origin(name_for),
    )
    if kind != "get":
        method.parameters = (_transformer(symbol.type, owner) if suffix else symbol.type,)
        method.parameter_names = ("transformer" if suffix else symbol.name,)
        returns_this = verb == "with" or (style.is_chained and not symbol.is_static)
        method.result = owner.symbol.type if returns_this else VOID
    return method


def _transformer(type_: Type, owner: MarkedClass) -> Type:
    table = owner.table
    if type_ is BOOLEAN:
        return table.type("java.util.function.UnaryOperator", table.type("java.lang.Boolean"))
    if isinstance(type_, Primitive):
        return table.type(f"java.util.function.{_OPERATORS.get(type_.name, 'IntUnaryOperator')}")
    return table.type("java.util.function.Function", Wildcard(None, type_), Wildcard(type_))
