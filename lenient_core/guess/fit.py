"""How well a type fits the way a text uses it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR, NULL, OBJECT, STRING, VOID, Signature
from lenient_core.guess.evidence import Evidence, Hint, MemberUse, Relation
from lenient_core.guess.known import Classpath
from lenient_core.guess.ranking import Features
from lenient_core.semantics import types
from lenient_core.semantics.answers import NO, YES
from lenient_core.semantics.conversions import boxed, is_assignable
from lenient_core.semantics.library import LibraryClass, signature_of
from lenient_core.semantics.members import Method, find_field, find_member_class, find_methods
from lenient_core.semantics.subtyping import as_super, inherits
from lenient_core.semantics.typer.overloads import Overload, choose
from lenient_core.semantics.types import ClassSymbol

NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
_VERDICTS = ("same", "fits", "clash")
_COMMON_NUMBERS = ("int", "long", "float", "double")


def has_known_members(type_: types.Type) -> bool:
    """Whether a member that is not found does not exist. A snippet's classes are taken to be whole."""
    if not isinstance(type_, types.ClassType):
        return not isinstance(type_, types.UnknownType)
    return type_.symbol.is_complete or not any(
        (isinstance(ancestor, LibraryClass) and ancestor.is_open)
        or any(isinstance(parent, types.UnknownType) for parent in ancestor.supertypes)
        for ancestor in type_.symbol.ancestors
    )


def overloads_for(
    classpath: Classpath, methods: Sequence[Method], arguments: Sequence[Signature | None]
) -> list[Overload]:
    given = [classpath.type(Signature(one.name, (), one.dims)) if one else types.UNKNOWN for one in arguments]
    return choose(methods, given)


def accepts(classpath: Classpath, methods: Sequence[Method], arguments: Sequence[Signature | None]) -> bool:
    return bool(overloads_for(classpath, methods, arguments))


def member_features(classpath: Classpath, signature: Signature, calls: Collection[MemberUse]) -> Features:
    """Counts the members used that the type has, lacks, may lack, and has with other parameters."""
    if not calls:
        return {}
    type_ = classpath.table.object if signature.dims else classpath.type(Signature(signature.name))
    if isinstance(type_, types.UnknownType):
        type_, is_complete = classpath.table.object, False
    else:
        is_complete = has_known_members(type_)
    counts: Counter[str] = Counter()
    # Uses that differ only in what is expected of the result count once.
    for (name, arguments), expected in {call[:2]: call.expected for call in calls}.items():
        methods = find_methods(type_, name)
        if name == CONSTRUCTOR and not (methods and is_complete):
            continue
        if isinstance(type_, types.ClassType) and _has_by_name(type_.symbol, name):
            counts["has"] += 1
        elif not methods and not find_field(type_, name):
            counts["lacks" if is_complete else "may lack"] += 1
        elif arguments is None:
            counts["has"] += 1
        elif not (called := overloads_for(classpath, methods, arguments)):
            counts["misfits"] += 1
        elif name == CONSTRUCTOR or not find_methods(classpath.table.object, name):
            counts.update(["has", *_how_called(classpath, type_, called[0].method, arguments, expected)])
    features = {name: count**0.5 for name, count in counts.items()}
    if counts["has"] and not counts["lacks"] + counts["may lack"] + counts["misfits"]:
        features["has all"] = 1
    return features


def _how_called(
    classpath: Classpath,
    type_: types.Type,
    method: Method,
    arguments: Sequence[Signature | None],
    expected: Signature | None,
) -> Iterator[str]:
    symbol = method.symbol
    if symbol.is_static:
        yield "static"
    # A variable is seldom declared as more than its uses need.
    above = list(type_.symbol.ancestors)[1:] if isinstance(type_, types.ClassType) else []
    if not any(one.methods(symbol.name) for one in above):
        yield "introduces"
    for given, wanted in zip(arguments, symbol.parameters, strict=False):
        if given and isinstance(wanted, types.ClassType) and wanted.symbol.name == given.name != STRING.name:
            yield "takes the same class"
    result = None if isinstance(symbol.result, types.TypeVariable) else signature_of(symbol.result)
    if result and expected and expected != OBJECT:
        yield f"result: {_verdict(classpath, result, 'to', expected)}"


def _has_by_name(symbol: ClassSymbol, name: str) -> bool:
    """A member class, or a member of a class that is known only from its use."""
    if name[0].isupper() and find_member_class(symbol, name):
        return True
    return not symbol.is_complete and any(
        isinstance(one, LibraryClass) and one.is_open and name in one.info.members for one in symbol.ancestors
    )


def is_vetoed(features: Features) -> bool:
    """A type that lacks a member stays only if it has as many, since one may be a typo."""
    return features.get("lacks", 0) > features.get("has", 0)


def hint_features(classpath: Classpath, type_: Signature, hints: Iterable[Hint]) -> Features:
    """How a value of this type would go with the types around it."""
    features: Features = {}
    for hint in hints:
        verdicts = [_verdict(classpath, type_, hint.relation, other) for other in hint.types]
        features[f"{hint.relation}: {min(verdicts, key=_VERDICTS.index)}"] = 1
        # Numbers all go together, so what matters is which one meets which.
        if type_.label in _COMMON_NUMBERS and hint.type.label in _COMMON_NUMBERS and not hint.rivals:
            features[f"{hint.relation} {hint.type.label}: {type_.label}"] = 1
    return features


def _verdict(classpath: Classpath, type_: Signature, relation: Relation, other: Signature) -> str:
    if relation == "each":
        if type_.dims:
            return "same" if type_.array(-1).label == other.label else "clash"
        return "fits" if inherits(classpath.type(type_), "java.lang.Iterable") is YES else "clash"
    if type_.label == other.label:
        return "same"
    if relation in ("operand", "narrowed"):
        return "fits" if type_.unboxed().label in NUMBERS and other.unboxed().label in NUMBERS else "clash"
    source, target = (other, type_) if relation in ("from", "new", "cast") else (type_, other)
    return "fits" if type_ != VOID and may_assign(classpath, source, target) else "clash"


def may_assign(classpath: Classpath, source: Signature, target: Signature) -> bool:
    """Type arguments aside. A class that is not known is taken for no box and no array."""
    given, wanted = (classpath.type(one._replace(args=())) for one in (source, target))
    found = is_assignable(given, wanted)
    if found is NO or found is YES:
        return found is YES
    return source.dims == target.dims and not target.is_primitive


def with_arguments(classpath: Classpath, type_: Signature, evidence: Evidence) -> Signature:
    """Fills in type arguments from the variable's uses: `pets.add("Rex")` makes a list one of strings."""
    symbol = classpath.get(type_.name)
    if not symbol or not symbol.type_parameters or type_.dims:
        return type_
    pairs: list[tuple[types.Type, Signature | None]] = [
        (symbol.type, Signature("java.lang.Iterable", (other,)) if relation == "each" else other)
        for relation, other, _ in evidence.hints
    ]
    for name, arguments, expected in evidence.calls:
        for method in find_methods(symbol.type, name):
            if arguments is not None and method.symbol.takes(len(arguments)) and not method.type_parameters:
                pairs += zip((method.result, *method.parameters), (expected, *arguments), strict=False)
    bindings: dict[types.Type, types.Type] = dict.fromkeys(symbol.type_parameters, types.UNKNOWN)
    for pattern, given in pairs:
        if given and given != NULL:
            _bind(pattern, boxed(classpath.type(given), classpath.table), bindings)
    return signature_of(types.substitute(symbol.type, bindings)) or type_


def _bind(pattern: types.Type, given: types.Type, bindings: dict[types.Type, types.Type]) -> None:
    """The first type that is met for a variable stands."""
    pattern, given = _bound(pattern), _bound(given)
    if bindings.get(pattern) == types.UNKNOWN and not isinstance(given, types.Primitive):
        bindings[pattern] = given
    elif isinstance(pattern, types.ArrayType) and isinstance(given, types.ArrayType):
        _bind(pattern.element, given.element, bindings)
    elif isinstance(pattern, types.ClassType) and isinstance(given, types.ClassType) and pattern.arguments:
        general, special = (
            as_super(pattern, given.symbol) or pattern,
            as_super(given, pattern.symbol) or given,
        )
        if general.symbol is special.symbol:
            for inner, argument in zip(general.arguments, special.arguments, strict=False):
                _bind(inner, argument, bindings)


def _bound(type_: types.Type) -> types.Type:
    return type_.upper or type_.lower or types.UNKNOWN if isinstance(type_, types.Wildcard) else type_
