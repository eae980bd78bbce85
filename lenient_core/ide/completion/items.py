"""What completion offers, as plain values."""

import re
from typing import NamedTuple

from lenient_core.codegen.imports import Import
from lenient_core.codegen.stubs import parameter_names
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.types import ArrayType, ClassSymbol, Type, VariableSymbol
from lenient_core.text.edits import Edit

_SPECIAL = re.compile(r"[$}\\]")


class Item(NamedTuple):
    """`label` starts with `name`. `kind` is a class's or variable's, `method`, `keyword`, `package`...

    `text` is what is inserted. An editor that has tab stops inserts `snippet`, if there is one, which is in
    TextMate's syntax. A line break in either goes on at the line's own indentation, and a tab is one level
    more. `edits` lie before the item's own place.
    """

    name: str
    label: str
    kind: str
    detail: str
    text: str
    snippet: str = ""
    imports: tuple[Import, ...] = ()
    edits: tuple[Edit, ...] = ()

    def then(self, before: str, blank: str, after: str) -> "Item":
        """With more text after its own, of which the user is to fill in or replace the `blank`."""
        stop = f"${{1:{escaped(blank)}}}" if blank else "$1"
        return self._replace(
            text=self.text + before + blank + after,
            snippet=escaped(self.text + before) + stop + escaped(after),
        )


def escaped(text: str) -> str:
    """The snippet that inserts this very text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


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
    """Without tab stops, a call's arguments are left for the user to write."""
    name = method.symbol.name
    label, result = f"{name}({', '.join(shown_parameters(method))})", display(method.result)
    if not is_call:
        return Item(name, label, "method", result, name)
    stops = [f"${{{at}:{escaped(one)}}}" for at, one in enumerate(parameter_names(method), 1)]
    snippet = f"{escaped(name)}({', '.join(stops)})" if stops else ""
    return Item(name, label, "method", result, f"{name}()", snippet)
