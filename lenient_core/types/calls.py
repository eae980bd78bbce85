"""Chooses among overloads and infers type arguments: the common cases of JLS 15.12 and 18, never failing."""

from collections.abc import Collection, Mapping, Sequence

from lenient_core.classpath.signatures import ANY, BOXES, NULL, OBJECT, UNKNOWN, Member, Type
from lenient_core.types.classpath import Classpath, Found

# An argument's type, the number of parameters of a lambda (-1 for a method reference), or None if unknown.
Argument = Type | int | None
NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
_BOXING, _DOUBT, _VARARGS, MISMATCH = 20, 30, 50, 1000


def distance(classpath: Classpath, source: Type, target: Type) -> int:
    """How far a value of type `source` is from `target`: 0 for the same, `MISMATCH` where it cannot go."""
    if source == NULL:
        return MISMATCH if target.is_primitive else 1
    if source.dims != target.dims:
        fits = source.dims > target.dims and target.name in (OBJECT.name, "java.io.Serializable")
        return _BOXING - 1 if fits else MISMATCH
    if source.name == target.name:
        return 0
    if target.is_primitive:
        name = source.unboxed().name
        penalty = 0 if source.is_primitive else _BOXING
        if name == target.name:
            return penalty
        if name in NUMBERS and target.name in NUMBERS and target.name != "char":
            steps = NUMBERS.index(target.name) - NUMBERS.index(name)
            return penalty + steps if steps > 0 else MISMATCH
        return MISMATCH
    if source.is_primitive:
        return _BOXING + distance(classpath, source.boxed(), target)
    if source.name in BOXES or target.name in BOXES:
        return MISMATCH
    element = Type(source.name)
    ancestors = list(classpath.ancestors(element))
    if target.name in ancestors:
        return _BOXING - 1 if target.name == OBJECT.name else min(ancestors.index(target.name), _BOXING - 2)
    return MISMATCH if classpath.is_complete(element) and "." in target.name else _DOUBT


def parameters(member: Member, arguments: Sequence[Argument]) -> list[Type]:
    """The type that each argument is passed as."""
    params = list(member.params or ())
    last = arguments[-1] if arguments else None
    if member.varargs and not (len(arguments) == len(params) and isinstance(last, Type) and last.dims):
        params += [params.pop().array(-1)] * (len(arguments) - len(params))
    return params


def best_overloads(
    classpath: Classpath, choices: Sequence[Found], arguments: Sequence[Argument]
) -> list[Found]:
    """The overloads that fit the arguments best; several where what is known does not decide."""
    if len(choices) < 2:
        return list(choices)
    costs = [cost(classpath, found, arguments) for found in choices]
    least = min(costs)
    return [found for found, total in zip(choices, costs, strict=True) if total == least]


def cost(classpath: Classpath, found: Found, arguments: Sequence[Argument]) -> int:
    member = found.member
    erasure = {name: OBJECT if type_ == UNKNOWN else type_.bound() for name, type_ in found.bindings.items()}
    erasure |= {name: bound.bound() for name, bound in member.variables}
    total = _VARARGS * member.varargs
    for param, argument in zip(parameters(member, arguments), arguments, strict=False):
        target = Type(param.name, (), param.dims).substitute(erasure)
        if isinstance(argument, Type):
            total += distance(classpath, argument, target)
        elif argument is not None:
            function = classpath.function(target)
            if not function or argument not in (-1, len(function.member.params or ())):
                total += MISMATCH
    return total


class Inference:
    """The type variables of one call, bound one piece of evidence at a time. The first binding stands."""

    def __init__(
        self, classpath: Classpath, known: Mapping[str, Type], free: Collection[tuple[str, Type]]
    ) -> None:
        self.classpath = classpath
        self.free = dict(free)
        self.bindings = {name: type_ for name, type_ in known.items() if name not in self.free}

    def unify(self, pattern: Type, actual: Type) -> None:
        if not self.free or actual in (NULL, ANY, UNKNOWN):
            return
        pattern, actual = pattern.bound(), actual.bound()
        if pattern.name in self.free:
            if actual.dims >= pattern.dims and actual.name != "void":
                self.bindings.setdefault(pattern.name, actual.array(-pattern.dims).boxed())
        elif pattern.args and pattern.dims == actual.dims:
            pattern, actual = pattern._replace(dims=0), actual._replace(dims=0)
            if view := self.classpath.ancestors(actual).get(pattern.name):
                actual = view
            elif view := self.classpath.ancestors(pattern).get(actual.name):
                pattern = view
            if view:
                for inner, given in zip(pattern.args, actual.args, strict=False):
                    self.unify(inner, given)

    def target(self, pattern: Type) -> Type | None:
        """The pattern as far as it is known, with `?` for the rest."""
        known = {name: type_ for name, type_ in self.bindings.items() if type_ != UNKNOWN}
        type_ = pattern.substitute(dict.fromkeys([*self.free, *self.bindings], ANY) | known)
        return None if type_ == ANY else type_.bound()

    def result(self, pattern: Type) -> Type | None:
        type_ = pattern.substitute(dict.fromkeys(self.free, UNKNOWN) | self.bindings)
        return None if type_ == UNKNOWN else type_.bound()
