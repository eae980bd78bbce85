"""Which values the cases of a switch match: whether all are covered, and some twice (JLS 14.11.1)."""

from collections.abc import Callable, Collection, Hashable, Sequence

from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.classes.sealed import is_sealed, permitted
from lenient_core.semantics.conversions import boxed, is_castable, is_opaque
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.problems import PatternShape
from lenient_core.semantics.subtyping import as_super, capture, classes_of, is_subtype
from lenient_core.semantics.types import (
    UNKNOWN,
    Classes,
    ClassType,
    Type,
    TypeVariable,
    bindings_of,
    erasure,
    is_object,
    substitute,
)
from lenient_core.syntax import ast

_ANYTHING = PatternShape(UNKNOWN)
Rows = Sequence[Sequence[PatternShape]]


def shape_of(pattern: ast.Ast, facts: Facts) -> PatternShape:
    """What a pattern that has been typed matches, whatever its guard."""
    if isinstance(pattern, ast.GuardedPattern):
        return shape_of(pattern.pattern, facts)
    if isinstance(pattern, ast.RecordPattern):
        return PatternShape(
            facts.types.get(pattern.type, UNKNOWN), tuple([shape_of(one, facts) for one in pattern.patterns])
        )
    variable = pattern.variable if isinstance(pattern, ast.TypePattern) else None
    reference = facts.references.get(variable.name) if variable else None
    return PatternShape(reference.type) if reference else _ANYTHING


def dominates(one: PatternShape, other: PatternShape) -> bool:
    """Whether the first surely matches all that the second does."""
    if is_subtype(erasure(other.type), erasure(one.type)) is not YES:
        return False
    if one.parts is None:
        return True
    return (
        other.parts is not None
        and len(one.parts) == len(other.parts)
        and all(map(dominates, one.parts, other.parts))
    )


def component_types(record: Type, found: Type) -> list[Type]:
    """Those of a record that is matched against a value of type `found`."""
    if not isinstance(record, ClassType):
        return []
    if record.is_raw:
        unknown = ClassType(record.symbol, (UNKNOWN,) * len(record.symbol.type_parameters))
        seen = as_super(found, record.symbol)
        record = seen if seen and not seen.is_raw else unknown
    captured = capture(record)
    assert isinstance(captured, ClassType)
    return [substitute(one.type, bindings_of(captured)) for one in record.symbol.components]


class Coverage:
    """`constants` are the enum constants that have a case."""

    def __init__(
        self, table: Classes, constants: Collection[Hashable], checkpoint: Callable[[], None]
    ) -> None:
        self._table = table
        self._constants = constants
        self._checkpoint = checkpoint

    def uncovered(self, patterns: Sequence[PatternShape], selector: Type) -> list[PatternShape]:
        """Values that surely match no pattern: one for each class that lacks a case."""
        rows = [[one] for one in patterns]
        found = (self._example(rows, [one]) for one in self._subclasses(selector) or [selector])
        return [one[0] for one in found if one] if self._example(rows, [selector]) else []

    def _example(self, rows: Rows, types: Sequence[Type]) -> list[PatternShape] | None:
        """Values of these types that no row matches."""
        if not types:
            return None if rows else []
        self._checkpoint()
        first, *rest = types
        total = [row[1:] for row in rows if self._may_match_all(row[0], first)]
        others = self._example(total, rest)
        if others is None or len(classes_of(first)) > 1 or is_opaque(first):
            return None
        (type_,) = classes_of(first)
        if not isinstance(type_, ClassType) or len(total) == len(rows) > 0:
            return [PatternShape(type_), *others]
        if type_.symbol.kind == "enum" and self._constants:
            is_covered = all(one in self._constants for one in type_.symbol.enum_constants())
            return None if is_covered else [PatternShape(type_), *others]
        if (subclasses := self._subclasses(type_)) is not None:
            return next(filter(None, (self._example(rows, [one, *rest]) for one in subclasses)), None)
        if any(row[0].parts is not None and erasure(row[0].type) == erasure(type_) for row in rows):
            return self._in_record(rows, type_, rest)
        return [PatternShape(type_), *others]

    def _in_record(self, rows: Rows, record: ClassType, rest: Sequence[Type]) -> list[PatternShape] | None:
        types, opened = component_types(record, record), []
        for head, *tail in rows:
            if self._may_match_all(head, record):
                opened.append([_ANYTHING] * len(types) + tail)
            elif head.parts is not None and erasure(head.type) == erasure(record):
                if len(head.parts) != len(types):
                    return None
                opened.append([*head.parts, *tail])
        found = self._example(opened, [*types, *rest])
        return (
            None
            if found is None
            else [PatternShape(record, tuple(found[: len(types)])), *found[len(types) :]]
        )

    def _may_match_all(self, pattern: PatternShape, type_: Type) -> bool:
        if is_opaque(pattern.type) or is_opaque(type_):
            return True
        source, target = boxed(type_, self._table), boxed(erasure(pattern.type), self._table)
        return pattern.parts is None and is_subtype(source, target) is not NO

    def _subclasses(self, type_: Type) -> list[Type] | None:
        """Those that the values of an abstract sealed class surely may have. None for any other type."""
        if not isinstance(type_, ClassType) or not type_.symbol.is_abstract or not is_sealed(type_.symbol):
            return None
        children = [one for one in permitted(type_.symbol) if isinstance(one, ClassType)]
        return [
            one for one in children if one.symbol not in type_.symbol.ancestors and _is_possible(one, type_)
        ]


def _is_possible(child: ClassType, parent: ClassType) -> bool:
    """A subclass that fixes or bounds a type argument may be ruled out by it."""
    seen = as_super(child.symbol.type, parent.symbol)
    if seen is None or is_castable(parent, child.symbol.type) is NO:
        return False
    pairs = zip(seen.arguments, parent.arguments, strict=False)
    return all(
        a == b or (isinstance(a, TypeVariable) and is_object(a.bound) and seen.arguments.count(a) == 1)
        for a, b in pairs
    )
