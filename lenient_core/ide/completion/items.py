"""What completion offers, as plain values."""

from typing import NamedTuple

from lenient_core.codegen.imports import Import
from lenient_core.codegen.stubs import parameter_names
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.types import ArrayType, ClassSymbol, MethodSymbol, Type, VariableSymbol


class Item(NamedTuple):
    """`label` starts with `name`. `kind` is a class's or variable's kind, `method`, `keyword` or `package`.

    What is inserted is `head`, then the `placeholders` with commas between them, then `tail`. A line break
    in it goes on at the line's own indentation, and a tab is one level more.
    """

    name: str
    label: str
    kind: str
    detail: str = ""
    head: str = ""
    placeholders: tuple[str, ...] = ()
    tail: str = ""
    imports: tuple[Import, ...] = ()


def word(name: str, kind: str, detail: str = "") -> Item:
    return Item(name, name, kind, detail, name)


def variable_item(symbol: VariableSymbol, type_: Type) -> Item:
    return word(symbol.name, symbol.kind, display(type_))


def class_item(symbol: ClassSymbol) -> Item:
    return word(symbol.simple_name, symbol.kind, symbol.name.rpartition(".")[0])


def shown_parameters(method: Method) -> list[str]:
    """Each with its name, where that is known."""
    types = [display(one) for one in method.parameters]
    if method.symbol.is_varargs and isinstance(last := method.parameters[-1], ArrayType):
        types[-1] = f"{display(last.element)}..."
    names = method.symbol.parameter_names
    return (
        [f"{type_} {name}" for type_, name in zip(types, names, strict=True)]
        if len(names) == len(types)
        else types
    )


def method_item(method: Method, *, is_call: bool) -> Item:
    symbol: MethodSymbol = method.symbol
    item = word(symbol.name, "method", display(method.result))
    item = item._replace(label=f"{symbol.name}({', '.join(shown_parameters(method))})")
    if not is_call:
        return item
    return item._replace(head=f"{symbol.name}(", placeholders=tuple(parameter_names(method)), tail=")")
