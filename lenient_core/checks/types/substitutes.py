"""Other variables and methods whose types suit a place. The name ranker orders them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.evidence import name_evidence
from lenient_core.checks.types.expressions import last_name, suffixed
from lenient_core.guess.names.likeness import is_misspelling, overlap, stems
from lenient_core.guess.names.ranker import RankedName, rank_names
from lenient_core.guess.names.slots import Slot, slot_of
from lenient_core.semantics.answers import YES
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.types import UNKNOWN, ClassType, MethodSymbol, Type, erasure
from lenient_core.syntax import ast

_MOST = 2


def fitting_names(subject: Subject, slot: Slot, written: str = "") -> list[RankedName]:
    """The likeliest few that surely have the slot's expected type."""

    def suits(type_: Type) -> bool:
        return slot.expected == UNKNOWN or is_assignable(type_, slot.expected) is YES

    def is_alike(name: str) -> bool:
        """A class has so many methods that some always fit."""
        is_any = not written or "method" not in slot.roles
        return is_any or overlap(name, stems(written)) > 0 or is_misspelling(written, name)

    ranked = (
        one
        for one in rank_names(subject.model, [slot], written)
        if one.fits
        and one.name != written
        and suits(one.type)
        and is_alike(one.name)
        and not _is_of_object(one.symbol)
    )
    return list(islice(ranked, _MOST))


def _is_of_object(symbol: object) -> bool:
    return isinstance(symbol, MethodSymbol) and symbol.owner.name == "java.lang.Object"


def other_names(subject: Subject, node: ast.Ast, expected: Type = UNKNOWN) -> Iterator[Suggestion]:
    """Another variable in place of this one, or another method with these arguments."""
    if name := last_name(node):
        slot = slot_of(subject.model, name)
        slot = slot if expected == UNKNOWN else replace(slot, expected=expected)
        for other in fitting_names(subject, slot, name.value):
            yield Suggestion(
                f"Use `{other.name}` instead of `{name.value}`",
                [edits.replace(name, other.name)],
                way="substitute",
                evidence=name_evidence(subject, name, other),
                meant=other.symbol,
            )


def getters(subject: Subject, node: ast.Ast, found: Type, expected: Type) -> Iterator[Suggestion]:
    """A part of an object of one of the project's classes, in place of the whole."""
    owner = erasure(found)
    if isinstance(owner, ClassType) and owner.symbol.declaration:
        slot = Slot(subject.scope(node), node.end, ("method",), found, expected=expected, arguments=())
        for one in fitting_names(subject, slot):
            call = f".{one.name}()"
            yield Suggestion(
                f"Add `{call}`",
                suffixed(node, call),
                way="getter",
                evidence=name_evidence(subject, None, one),
            )
