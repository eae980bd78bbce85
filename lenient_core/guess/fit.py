"""How well a type fits the way a text uses it."""

from collections.abc import Collection, Iterable

from lenient_core.classpath.signatures import CONSTRUCTOR, VOID, Type
from lenient_core.guess.ranking import Features
from lenient_core.types.calls import MISMATCH, NUMBERS, cost, distance
from lenient_core.types.classpath import Classpath
from lenient_core.types.facts import Call, Hint, Relation

_VERDICTS = ("same", "fits", "clash")
_COMMON_NUMBERS = ("int", "long", "float", "double")


def member_features(classpath: Classpath, type_: Type, calls: Collection[Call]) -> Features:
    """Counts the members used that the type has, lacks, may lack, and has with other parameters."""
    if not calls:
        return {}
    counts = dict.fromkeys(("has", "lacks", "may lack", "misfits"), 0)
    is_complete = bool(type_.dims) or type_.is_primitive or classpath.is_complete(type_)
    for name, arguments in dict.fromkeys(call[:2] for call in calls):
        found = [] if type_.is_primitive else classpath.members(type_, name)
        if name == CONSTRUCTOR and not (found and is_complete):
            continue
        if not found and not classpath.nested(type_, name):
            counts["lacks" if is_complete else "may lack"] += 1
        elif arguments is None or not found or found[0].owner.kind == "used":
            counts["has"] += 1
        elif any(
            f.member.accepts(len(arguments)) and cost(classpath, f, arguments) < MISMATCH for f in found
        ):
            counts["has"] += all(f.owner.name != "java.lang.Object" for f in found)
        else:
            counts["misfits"] += 1
    return {name: count**0.5 for name, count in counts.items() if count}


def is_vetoed(features: Features) -> bool:
    """A type that lacks a member stays only if it has as many, since one may be a typo."""
    return features.get("lacks", 0) > features.get("has", 0)


def hint_features(classpath: Classpath, type_: Type, hints: Iterable[Hint]) -> Features:
    """How a value of this type would go with the types around it."""
    features: Features = {}
    for hint in hints:
        verdicts = [_verdict(classpath, type_, hint.relation, other) for other in hint.types]
        features[f"{hint.relation}: {min(verdicts, key=_VERDICTS.index)}"] = 1
        # Numbers all go together, so what matters is which one meets which.
        if type_.label in _COMMON_NUMBERS and hint.type.label in _COMMON_NUMBERS and not hint.rivals:
            features[f"{hint.relation} {hint.type.label}: {type_.label}"] = 1
    return features


def _verdict(classpath: Classpath, type_: Type, relation: Relation, other: Type) -> str:
    if relation == "each":
        if type_.dims:
            return "same" if type_.array(-1).label == other.label else "clash"
        return "fits" if "java.lang.Iterable" in classpath.ancestors(type_) else "clash"
    if type_.label == other.label:
        return "same"
    if relation in ("operand", "narrowed"):
        return "fits" if type_.unboxed().label in NUMBERS and other.unboxed().label in NUMBERS else "clash"
    source, target = (other, type_) if relation in ("from", "new", "cast") else (type_, other)
    return "clash" if type_ == VOID or distance(classpath, source, target) >= MISMATCH else "fits"
