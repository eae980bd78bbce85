"""Infers the type arguments of calls from bounds (the common cases of JLS 18).

A contradiction is never reported, since it may come from a case that is left out here. It makes the results
unknown instead.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import boxed
from lenient_core.semantics.subtyping import (
    as_super,
    capture,
    greatest_lower_bound,
    is_complete,
    is_same,
    is_subtype,
    least_upper_bound,
)
from lenient_core.semantics.types import (
    NULL,
    UNKNOWN,
    VOID,
    ArrayType,
    Bindings,
    ClassType,
    Intersection,
    Primitive,
    Type,
    TypeVariable,
    UnknownType,
    Wildcard,
    components,
    is_captured,
    is_class,
    is_object,
    substitute,
    upper_bound,
)

if TYPE_CHECKING:
    from lenient_core.semantics.types import Classes

_MOST_STEPS = 3000


class Placeholder(Type):
    """An inference variable, with the types that it equals, is above and is below."""

    __slots__ = ("equal", "is_resolving", "is_thrown", "lower", "upper", "value")

    def __init__(self) -> None:
        self.equal: list[Type] = []
        self.lower: list[Type] = []
        self.upper: list[Type] = []
        self.value: Type | None = None
        self.is_thrown = self.is_resolving = False

    @property
    def has_evidence(self) -> bool:
        bounds = (*self.equal, *self.lower, *self.upper)
        return any(not is_object(bound) and is_proper(bound) for bound in bounds)


def placeholders(type_: Type) -> list[Placeholder]:
    return [one for one in components(type_) if type(one) is Placeholder]


def is_proper(type_: Type) -> bool:
    if isinstance(type_, Primitive) or (type(type_) is ClassType and not type_.arguments and not type_.outer):
        return True
    return not placeholders(type_)


def instantiated(type_: Type) -> Type:
    """With the placeholders that have been resolved filled in."""
    return substitute(type_, {one: one.value for one in placeholders(type_) if one.value})


class Postponed(NamedTuple):
    """A lambda or method reference, which is typed once its `inputs` are known."""

    inputs: Sequence[Type]
    run: Callable[[Solver], None]


class Solver:
    """The placeholders of one expression: of a call, and of the calls among its arguments."""

    def __init__(self, table: Classes) -> None:
        self.table = table
        self.postponed: list[Postponed] = []
        # What to do once all is solved, innermost expression first.
        self.afterwards: list[Callable[[Solver], None]] = []
        self.has_failed = False
        # Whether a bound may be missing, because it would come from something that cannot be seen.
        self.is_partial = False
        self._placeholders: list[Placeholder] = []
        self._steps = 0

    def open(self, variables: Sequence[TypeVariable], bindings: Bindings) -> dict[Type, Type]:
        """A placeholder for each variable. `bindings` give the others that their bounds may mention."""
        fresh = [Placeholder() for _ in variables]
        opened: dict[Type, Type] = dict(zip(variables, fresh, strict=True))
        self._placeholders += fresh
        for variable, placeholder in zip(variables, fresh, strict=True):
            self.subtype(placeholder, substitute(variable.bound, {**bindings, **opened}))
        return opened

    def adopt(self, inner: Solver) -> None:
        self._placeholders += inner._placeholders
        self.postponed += inner.postponed
        self.afterwards += inner.afterwards
        self.has_failed |= inner.has_failed
        self.is_partial |= inner.is_partial

    def solve(self) -> None:
        while self.postponed:
            is_ready = [
                all(one.has_evidence for type_ in waiting.inputs for one in placeholders(type_))
                for waiting in self.postponed
            ]
            self.postponed.pop(is_ready.index(True) if any(is_ready) else 0).run(self)
        for placeholder in sorted(self._placeholders, key=lambda one: not (one.equal or one.lower)):
            self._resolve(placeholder)
        for finish in self.afterwards:
            finish(self)

    def resolved(self, type_: Type) -> Type:
        """The type, with its placeholders resolved now."""
        found = placeholders(type_)
        for placeholder in found:
            self._resolve(placeholder)
        return substitute(type_, {one: (not self.has_failed and one.value) or UNKNOWN for one in found})

    def compatible(self, source: Type, target: Type) -> None:
        """Records that a value goes to a place whose type has placeholders."""
        if source is VOID:
            self.has_failed = True
        else:
            self.subtype(boxed(source, self.table), target)

    def subtype(self, source: Type, target: Type) -> None:
        source, target = instantiated(source), instantiated(target)
        if source is target or source is NULL or is_object(target) or not self._may_go_on():
            return
        if isinstance(source, Placeholder) or isinstance(target, Placeholder):
            self._bound(source, target)
        elif is_proper(source) and is_proper(target):
            self.has_failed |= is_subtype(source, target) is NO
        elif isinstance(target, Intersection):
            for part in target.types:
                self.subtype(source, part)
        elif isinstance(source, UnknownType) or isinstance(target, UnknownType):
            self._unknown(source, target)
        elif isinstance(target, ClassType):
            self._subclass(source, target)
        elif isinstance(target, ArrayType) and isinstance(array := upper_bound(source), ArrayType):
            self.has_failed |= isinstance(array.element, Primitive)
            self.subtype(array.element, target.element)
        elif is_captured(target) and target.wildcard and target.wildcard.lower:
            self.subtype(source, target.wildcard.lower)
        else:
            self.has_failed = True

    def _may_go_on(self) -> bool:
        self._steps += 1
        self.has_failed |= self._steps > _MOST_STEPS
        return not self.has_failed

    def _bound(self, source: Type, target: Type) -> None:
        self.is_partial |= isinstance(source, UnknownType) or isinstance(target, UnknownType)
        if isinstance(source, Placeholder) and target not in source.upper:
            others = [*source.upper]
            source.upper.append(target)
            for below in (*source.equal, *source.lower):
                self.subtype(below, target)
            for other in others:
                self._share_arguments(other, target)
        if isinstance(target, Placeholder) and source not in target.lower:
            target.lower.append(source)
            for above in (*target.equal, *target.upper):
                self.subtype(source, above)

    def _share_arguments(self, one: Type, other: Type) -> None:
        """Two upper bounds of one class must have the same type arguments."""
        if isinstance(one, ClassType) and isinstance(other, ClassType):
            for symbol in (one.symbol, other.symbol):
                if (a := as_super(one, symbol)) and (b := as_super(other, symbol)):
                    for pair in zip(a.arguments, b.arguments, strict=False):
                        if Wildcard not in map(type, pair):
                            self.same(*pair)

    def forget(self, type_: Type) -> None:
        """Records that something which cannot be seen may bound the type's placeholders."""
        for placeholder in placeholders(type_):
            self._bound(UNKNOWN, placeholder)

    def _unknown(self, source: Type, target: Type) -> None:
        if isinstance(source, UnknownType) and isinstance(target, UnknownType) and source.name == target.name:
            for given, wanted in zip(source.arguments, target.arguments, strict=False):
                self._contains(wanted, given)
        self.forget(target)
        if self.table.exact and not isinstance(source, Placeholder):
            self.forget(source)
        for placeholder in placeholders(source):
            self._bound(placeholder, UNKNOWN)

    def _subclass(self, source: Type, target: ClassType) -> None:
        seen = as_super(capture(source), target.symbol)
        if seen is None:
            if is_complete(source):
                self.has_failed |= is_subtype(source, ClassType(target.symbol)) is NO
            else:
                self._unknown(source, target)
            return
        for given, wanted in zip(seen.arguments, target.arguments, strict=False):
            self._contains(wanted, given)
        if target.outer:
            self.subtype(seen.outer or UNKNOWN, target.outer)

    def _contains(self, wanted: Type, given: Type) -> None:
        wildcard = given.wildcard if isinstance(given, TypeVariable) else given
        if not isinstance(wildcard, Wildcard):
            wildcard = Wildcard(given, given)
        elif not is_proper(wildcard):
            # A capture's bound is not filled in later, so it must not hold placeholders.
            given = (isinstance(wanted, Wildcard) and wildcard.upper) or UNKNOWN
        if not isinstance(wanted, Wildcard):
            self.same(given, wanted)
        elif wanted.upper:
            self.subtype(given, wanted.upper)
        elif wanted.lower:
            self.subtype(wanted.lower, wildcard.lower or given)

    def same(self, one: Type, other: Type) -> None:
        one, other = instantiated(one), instantiated(other)
        if one == other or not self._may_go_on():
            return
        if UNKNOWN in (one, other):
            self._unknown(one, other)
            self._unknown(other, one)
        elif isinstance(one, Placeholder) or isinstance(other, Placeholder):
            self._equate(one, other)
            self._equate(other, one)
        elif is_proper(one) and is_proper(other):
            self.has_failed |= is_same(one, other) is NO
        elif (pairs := _parts_in_common(one, other)) is not None:
            for pair in pairs:
                self.same(*pair)
        else:
            self.has_failed = True

    def _equate(self, placeholder: Type, type_: Type) -> None:
        if isinstance(placeholder, Placeholder) and type_ not in placeholder.equal:
            others = [*placeholder.equal]
            placeholder.equal.append(type_)
            for other in others:
                self.same(other, type_)
            for below in [*placeholder.lower]:
                self.subtype(below, type_)
            for above in [*placeholder.upper]:
                self.subtype(type_, above)

    def _resolve(self, placeholder: Placeholder) -> None:
        if placeholder.value or placeholder.is_resolving:
            return
        placeholder.is_resolving = True
        value = self._choose(placeholder)
        self._equate(placeholder, value)
        placeholder.value = value

    def _choose(self, placeholder: Placeholder) -> Type:
        if equal := self._proper(placeholder.equal, through_placeholders=False):
            return equal[0]
        if lower := self._proper(placeholder.lower, through_placeholders=False):
            known = [one for one in lower if one != UNKNOWN]
            return least_upper_bound(lower if self.table.exact or not known else known, self.table)
        upper = self._proper(placeholder.upper, through_placeholders=True)
        if UNKNOWN in upper or (placeholder.upper and not upper and not self._is_free(placeholder)):
            return UNKNOWN
        if self.is_partial and (self.table.exact or not upper):
            return UNKNOWN
        is_general = all(
            is_class(one, "java.lang.Throwable") or is_class(one, "java.lang.Exception") for one in upper
        )
        if placeholder.is_thrown and is_general:
            return self.table.type("java.lang.RuntimeException")
        return greatest_lower_bound(upper) if upper else self.table.object

    @staticmethod
    def _is_free(placeholder: Placeholder) -> bool:
        return all(isinstance(one, Placeholder) for one in placeholder.upper)

    def _proper(self, bounds: list[Type], *, through_placeholders: bool) -> list[Type]:
        """Where no bound is proper yet, the placeholders inside the bounds are resolved first."""
        if not any(is_proper(instantiated(bound)) for bound in bounds):
            for bound in [*bounds]:
                if through_placeholders or not isinstance(bound, Placeholder):
                    for inner in placeholders(bound):
                        self._resolve(inner)
        return [bound for bound in map(instantiated, bounds) if is_proper(bound)]


def _parts_in_common(one: Type, other: Type) -> Iterable[tuple[Type, Type]] | None:
    """The parts that must be the same, if two types have one shape."""
    if isinstance(one, ClassType) and isinstance(other, ClassType) and one.symbol is other.symbol:
        outers = [(one.outer, other.outer)] if one.outer and other.outer else []
        return [*zip(one.arguments, other.arguments, strict=False), *outers]
    if isinstance(one, UnknownType) and isinstance(other, UnknownType):
        return zip(one.arguments, other.arguments, strict=False)
    if isinstance(one, ArrayType) and isinstance(other, ArrayType):
        return [(one.element, other.element)]
    if isinstance(one, Wildcard) and isinstance(other, Wildcard):
        pairs = ((one.upper, other.upper), (one.lower, other.lower))
        return [(a or UNKNOWN, b or UNKNOWN) for a, b in pairs]
    return None
