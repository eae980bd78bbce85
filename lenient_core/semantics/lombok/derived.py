"""The generated members whose names follow from a declaration's, which references and rename must follow."""

from collections.abc import Iterator

from lenient_core.semantics.members import Member
from lenient_core.semantics.types import ClassSymbol, Declaration


def named_after(declaration: Declaration, owner: ClassSymbol) -> list[Member]:
    """`owner` is the class that is declared, or else the one that holds the declaration."""
    nested = owner.member_classes()
    members = [*nested, *(member for symbol in (owner, *nested) for member in _members(symbol))]
    return [
        one for one in members if one.origin and one.origin.name_for and one.origin.declaration == declaration
    ]


def _members(symbol: ClassSymbol) -> Iterator[Member]:
    for name in symbol.member_names():
        yield from filter(None, (symbol.field(name), *symbol.methods(name)))
