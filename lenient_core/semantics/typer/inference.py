"""Infers the type arguments of calls from bounds (JLS 18).

Bounds that contradict each other make the results unknown. They are also a `Conflict`, and so an error, but
only while every step so far was one that javac takes too.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lenient_core.semantics.answers import NO, Answer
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
    is_object,
    substitute,
    upper_bound,
)

if TYPE_CHECKING:
    from lenient_core.semantics.types import Classes

_MOST_STEPS = 3000
_DEEPEST_SKETCH = 3


class Placeholder(Type):
    """An inference variable, with the types that it equals, is above and is below."""

    __slots__ = ("equal", "is_resolving", "is_thrown", "lower", "upper", "value")

    def __init__(self) -> None:
        self.equal: list[Type] = []
        self.lower: list[Type] = []
        self.upper: list[Type] = []
        self.value: Type | None = None
        self.is_thrown = self.is_resolving = False


def placeholders(type_: Type) -> list[Placeholder]:
    return [one for one in components(type_) if type(one) is Placeholder]


def is_proper(type_: Type) -> bool:
    if isinstance(type_, Primitive) or (type(type_) is ClassType and not type_.arguments and not type_.outer):
        return True
    return not placeholders(type_)


def instantiated(type_: Type) -> Type:
    """With the placeholders that have been resolved filled in."""
    return substitute(type_, {one: one.value for one in placeholders(type_) if one.value})


def _sketch(type_: Type, avoided: Collection[Type], depth: int) -> Type:
    def likeliest(placeholder: Placeholder) -> Type:
        bounds = [one for one in (*placeholder.equal, *placeholder.lower) if not isinstance(one, Placeholder)]
        bound = min(bounds, key=lambda one: one in avoided, default=placeholder.value)
        return _sketch(bound, avoided, depth + 1) if bound and depth < _DEEPEST_SKETCH else UNKNOWN

    return substitute(type_, {one: likeliest(one) for one in placeholders(type_)})


def sketch(type_: Type, rather_than: Type = UNKNOWN) -> Type:
    """For a message: the type with a bound for each placeholder, if possible none from `rather_than`."""
    return _sketch(type_, list(components(rather_than)), 0)


def _open_in(types: Iterable[Type]) -> list[Placeholder]:
    return [one for type_ in types for one in placeholders(type_) if not one.value]


def _with_dependencies(found: list[Placeholder]) -> list[Placeholder]:
    """With all those that their bounds mention, and so on."""
    for one in found:
        found += [it for it in {*_open_in((*one.equal, *one.lower, *one.upper))} if it not in found]
    return found


def _has_evidence(placeholder: Placeholder) -> bool:
    bounds = (*placeholder.equal, *placeholder.lower, *placeholder.upper)
    return any(not is_object(bound) and is_proper(bound) for bound in bounds)


class Postponed(NamedTuple):
    """A lambda or method reference, which is typed once its `inputs` are known, and bounds its `outputs`."""

    inputs: Sequence[Type]
    outputs: Sequence[Type]
    run: Callable[[Solver], None]


class Conflict(NamedTuple):
    """Two types that would have to be the same, or the first a subtype of the second."""

    given: Type
    needed: Type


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
        # Whether javac surely has the same bounds.
        self.is_sure = True
        self._conflict: Conflict | None = None
        self._placeholders: list[Placeholder] = []
        # Those that were made here, perhaps twice where javac has one.
        self._captures: list[Type] = []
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
        self._captures += inner._captures
        self.postponed += inner.postponed
        self.afterwards += inner.afterwards
        self.has_failed |= inner.has_failed
        self.is_partial |= inner.is_partial
        self.is_sure &= inner.is_sure

    def take_conflict(self) -> Conflict | None:
        """That which the last bounds brought, for their caller to report. There is one at most."""
        conflict, self._conflict = self._conflict, None
        return conflict

    @property
    def can_go_on(self) -> bool:
        """Whether some function needs nothing resolved, so that javac types it before it sees a target."""
        return any(not _open_in(one.inputs) for one in self.postponed)

    def solve(self) -> None:
        while self.postponed:
            self.postponed.pop(self._next()).run(self)
        self.is_sure = False
        for placeholder in sorted(self._placeholders, key=lambda one: not (one.equal or one.lower)):
            self._resolve(placeholder)
        for finish in self.afterwards:
            finish(self)

    def _next(self) -> int:
        """The first function that needs nothing, or else nothing that another could still change."""
        if len(self.postponed) == 1:
            return 0
        inputs = [_open_in(one.inputs) for one in self.postponed]
        if [] in inputs:
            return inputs.index([])
        outputs = [_open_in(one.outputs) for one in self.postponed]
        for at, own in enumerate(inputs):
            needed = set(_with_dependencies([one for one in own if not any(map(is_proper, one.equal))]))
            if all(needed.isdisjoint(other) for other in outputs[:at] + outputs[at + 1 :]):
                return at
        self.is_sure = False
        return next((at for at, own in enumerate(inputs) if all(map(_has_evidence, own))), 0)

    def resolved(self, type_: Type) -> Type:
        """The type, with its placeholders resolved now."""
        found = placeholders(type_)
        for placeholder in found:
            self._resolve(placeholder)
        return substitute(type_, {one: (not self.has_failed and one.value) or UNKNOWN for one in found})

    def compatible(self, source: Type, target: Type) -> None:
        """Records that a value goes to a place whose type has placeholders."""
        if source is VOID:
            self._contradict(source, target)
        elif not isinstance(target, Placeholder):
            self.subtype(capture(boxed(source, self.table)), target)
        elif self.table.exact and isinstance(source, ClassType) and Wildcard in map(type, source.arguments):
            # Whether javac captures these depends on the kind of expression.
            arguments = [UNKNOWN if isinstance(one, Wildcard) else one for one in source.arguments]
            self.subtype(ClassType(source.symbol, tuple(arguments), source.outer), target)
        else:
            self.subtype(boxed(source, self.table), target)

    def subtype(self, source: Type, target: Type) -> None:
        source, target = instantiated(source), instantiated(target)
        if source is target or source is NULL or is_object(target) or not self._may_go_on():
            return
        if isinstance(source, Placeholder) or isinstance(target, Placeholder):
            self._bound(source, target)
        elif is_proper(source) and is_proper(target):
            self._require(is_subtype(source, target), source, target)
        elif isinstance(target, Intersection):
            for part in target.types:
                self.subtype(source, part)
        elif isinstance(source, UnknownType) or isinstance(target, UnknownType):
            self._unknown(source, target)
        elif isinstance(target, ClassType):
            self._subclass(source, target)
        elif isinstance(target, ArrayType) and isinstance(array := upper_bound(source), ArrayType):
            if isinstance(array.element, Primitive):
                self._contradict(source, target)
            self.subtype(array.element, target.element)
        elif is_captured(target) and target.wildcard and target.wildcard.lower:
            self.subtype(source, target.wildcard.lower)
        elif isinstance(source, ClassType) and isinstance(target, ArrayType | TypeVariable):
            self._contradict(source, target)
        else:
            self.has_failed = True

    def _may_go_on(self) -> bool:
        self._steps += 1
        self.has_failed |= self._steps > _MOST_STEPS
        return not self.has_failed

    def _require(self, holds: Answer, given: Type, needed: Type) -> None:
        if holds is NO:
            self._contradict(given, needed)

    def _contradict(self, given: Type, needed: Type) -> None:
        if self.is_sure and not self.has_failed and not self.is_partial:
            captures = [[one for one in components(it) if is_captured(one)] for it in (given, needed)]
            if not all(captures) or all(one not in self._captures for some in captures for one in some):
                self._conflict = Conflict(sketch(given), sketch(needed))
        self.has_failed = True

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
        """Upper bounds cannot be unrelated classes, and those of one class have the same type arguments."""
        if isinstance(one, ClassType) and isinstance(other, ClassType):
            a, b = ClassType(one.symbol), ClassType(other.symbol)
            if not one.symbol.is_interface and not other.symbol.is_interface:
                self._require(max(is_subtype(a, b), is_subtype(b, a)), one, other)
            for symbol in (one.symbol, other.symbol):
                if (first := as_super(one, symbol)) and (second := as_super(other, symbol)):
                    for pair in zip(first.arguments, second.arguments, strict=False):
                        if not any(type(part) is Wildcard for it in pair for part in components(it)):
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
        captured = capture(source)
        if captured is not source and isinstance(captured, ClassType):
            self._captures += captured.arguments
        seen = as_super(captured, target.symbol)
        if seen is None:
            if is_complete(source):
                self._require(is_subtype(source, ClassType(target.symbol)), source, target)
            else:
                self._unknown(source, target)
            return
        # An unchecked conversion may erase the result of some call.
        self.has_failed |= seen.is_raw and self.table.exact and not is_proper(target)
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
            self._require(is_same(one, other), one, other)
        elif (pairs := _parts_in_common(one, other)) is not None:
            for pair in pairs:
                self.same(*pair)
        elif all(isinstance(it, ClassType | ArrayType | TypeVariable) for it in (one, other)):
            self._contradict(one, other)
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
        # javac's choice is surely the same only where there is one type to choose.
        bounds = {one for one in map(instantiated, placeholder.equal or placeholder.lower) if is_proper(one)}
        was_sure, self.is_sure = self.is_sure and bounds == {value}, False
        self._equate(placeholder, value)
        self.is_sure = was_sure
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
        if placeholder.is_thrown:
            unchecked = self.table.type("java.lang.RuntimeException")
            if all(is_subtype(unchecked, one) is not NO for one in upper):
                return unchecked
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
