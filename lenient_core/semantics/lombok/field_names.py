"""`@FieldNameConstants`: a nested class or enum with a constant for each field."""

from __future__ import annotations

from collections.abc import Iterator

from lenient_core.semantics.lombok.marked import Generated, MarkedClass, Property
from lenient_core.semantics.lombok.marks import MarkOptions
from lenient_core.semantics.lombok.naming import as_constant
from lenient_core.semantics.lombok.nested import Recipe
from lenient_core.semantics.types import ArrayType, Constant, MethodSymbol, Type, VariableSymbol


class FieldNames(Recipe):
    is_final = True

    def __init__(self, owner: MarkedClass, options: MarkOptions) -> None:
        self.owner, self._options, self.origin = owner, options, owner.origin
        self.name = options.text("innerTypeName") or owner.config.text(
            "fieldNameConstants.innerTypeName", "Fields"
        )
        self.kind = "enum" if options.flag("asEnum") else "class"
        self.access = options.level("level") or "public"

    def superclass(self) -> Type:
        table = self.owner.table
        return table.type("java.lang.Enum", self.symbol.type) if self.kind == "enum" else table.object

    def members(self) -> Iterator[Generated]:
        symbol = self.symbol
        yield self.constructor("private" if self.kind == "enum" else self.access)
        yield from (self._constant(one) for one in self.owner.fields if self._includes(one))
        if self.kind == "enum":
            yield MethodSymbol("values", symbol, (), ArrayType(symbol.type), is_static=True)
            yield MethodSymbol(
                "valueOf", symbol, (symbol.table.string,), symbol.type, ("name",), is_static=True
            )

    def _includes(self, field: Property) -> bool:
        if "FieldNameConstants.Exclude" in field.marks:
            return False
        return "FieldNameConstants.Include" in field.marks or (
            field.is_state and not self._options.flag("onlyExplicitlyIncluded")
        )

    def _constant(self, field: Property) -> VariableSymbol:
        name_for = as_constant if self.owner.config.flag("fieldNameConstants.uppercase") else str
        name, symbol = field.symbol.name, self.symbol
        constant = VariableSymbol(
            name_for(name),
            symbol.type,
            "enum constant",
            owner=symbol,
            is_static=True,
            is_final=True,
            origin=field.origin(name_for),
        )
        if self.kind == "class":
            constant.type, constant.kind = symbol.table.string, "field"
            constant.read_constant = lambda: Constant("String", name)
        return constant
