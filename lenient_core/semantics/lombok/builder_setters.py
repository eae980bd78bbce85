"""What a builder has for each value: a field and a setter, or `@Singular`'s three methods."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lenient_core.classpath.signatures import Visibility
from lenient_core.semantics.lombok.marked import Generated, MarkedClass, Property
from lenient_core.semantics.lombok.naming import Style, singular, style_of
from lenient_core.semantics.types import (
    BOOLEAN,
    UNKNOWN,
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Type,
    UnknownType,
    VariableSymbol,
    Wildcard,
    is_object,
)

_GUAVA = "com.google.common.collect"


@dataclass(frozen=True)
class Setters:
    """`result` is what each setter returns, and `prefix` what its name begins with."""

    owner: MarkedClass
    builder: ClassSymbol
    result: Type
    prefix: str
    access: Visibility

    def members(self, value: Property, type_: Type) -> Iterator[Generated]:
        """`type_` is the value's, in the builder's own type variables."""
        style = style_of(value.marks, self.owner)

        def bare(name: str) -> str:
            return (value.symbol.kind == "field" and style.bare(name)) or name

        if "Singular" in value.marks:
            yield from self._for_collection(value, type_, style, bare)
            return
        if "Builder.Default" in value.marks:
            yield self._field(value, lambda name: f"{bare(name)}$value", type_)
            yield self._field(value, lambda name: f"{bare(name)}$set", BOOLEAN)
        else:
            yield self._field(value, bare, type_)
        parameter = {bare(value.symbol.name): type_}
        yield self._method(value, lambda name: style.joined(self.prefix, bare(name)), parameter)

    def _for_collection(
        self, value: Property, type_: Type, style: Style, bare: Callable[[str], str]
    ) -> Iterator[Generated]:
        table, plural, given = (
            self.owner.table,
            bare(value.symbol.name),
            value.marks["Singular"].text("value"),
        )
        container, names = _shape(type_)
        arguments = type_.arguments if isinstance(type_, ClassType | UnknownType) else ()
        elements = [_element(one, self.owner) for one in arguments] or [table.object] * len(names)
        stem = given or singular(plural)

        def name_of_one(name: str) -> str:
            return style.joined(self.prefix, singular(bare(name)))

        if container == "java.util.Map":
            yield self._field(value, lambda name: f"{bare(name)}$key", UNKNOWN)
            yield self._field(value, lambda name: f"{bare(name)}$value", UNKNOWN)
        else:
            yield self._field(value, bare, UNKNOWN)
        if stem:
            parameters = {stem + name: one for name, one in zip(names, elements, strict=False)}
            one_more = self._method(value, name_of_one, parameters)
            if given:
                one_more.name, one_more.origin = style.joined(self.prefix, given), value.origin(None)
            yield one_more
        several = table.type(container, *(Wildcard(None if is_object(one) else one) for one in elements))
        yield self._method(value, lambda name: style.joined(self.prefix, bare(name)), {plural: several})
        yield self._method(value, lambda name: style.joined("clear", bare(name)), {})

    def _field(self, value: Property, name_for: Callable[[str], str], type_: Type) -> VariableSymbol:
        name, origin = name_for(value.symbol.name), value.origin(name_for)
        return VariableSymbol(name, type_, "field", owner=self.builder, access="private", origin=origin)

    def _method(
        self, value: Property, name_for: Callable[[str], str], parameters: dict[str, Type]
    ) -> MethodSymbol:
        return MethodSymbol(
            name_for(value.symbol.name),
            self.builder,
            tuple(parameters.values()),
            self.result,
            tuple(parameters),
            access=self.access,
            origin=value.origin(name_for),
        )


def _shape(collection: Type) -> tuple[str, tuple[str, ...]]:
    """What the method for several elements takes, and the endings of the parameters of that for one."""
    name = collection.symbol.name if isinstance(collection, ClassType) else getattr(collection, "name", "")
    if name.endswith("Map"):
        return "java.util.Map", ("Key", "Value")
    if name.endswith("Table"):
        return f"{_GUAVA}.Table", ("RowKey", "ColumnKey", "Value")
    return "java.util.Collection" if name.startswith("java.") else "java.lang.Iterable", ("",)


def _element(argument: Type, owner: MarkedClass) -> Type:
    return (argument.upper or owner.table.object) if isinstance(argument, Wildcard) else argument
