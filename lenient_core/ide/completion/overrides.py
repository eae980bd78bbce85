"""The methods that a class could override, for completion."""

from collections.abc import Iterator

from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import override_header, override_statement
from lenient_core.ide.completion.items import Item, method_item
from lenient_core.semantics.members import find_methods, is_inherited, member_names
from lenient_core.semantics.scopes import Scope


def overridable(scope: Scope, written: list[str]) -> Iterator[Item]:
    """Abstract ones first. `written` has the modifiers and annotations that stand before the cursor."""
    owner = scope.owner
    if owner is None or not set(written) <= {"public", "protected", "Override"}:
        return
    methods = [one for name in member_names(owner.type) for one in find_methods(owner.type, name)]
    for method in sorted(methods, key=lambda one: not one.symbol.is_abstract):
        symbol, speller = method.symbol, Speller()
        if symbol.owner is owner or symbol.is_static or symbol.is_final or symbol.is_removed:
            continue
        if is_inherited(symbol, symbol.owner, owner):
            header, statement = override_header(method, scope, speller), override_statement(method)
            if written and written[-1] != "Override":
                header = header.removeprefix(f"{symbol.access} ")
            yield method_item(method, is_call=False)._replace(
                detail=f"override from {symbol.owner.short_name}",
                head=f"{header} {{\n\t" if written else f"@Override\n{header} {{\n\t",
                placeholders=(statement,),
                tail="\n}",
                imports=tuple(speller.imports),
            )
