"""How well a class fits the way a text uses it."""

from collections.abc import Iterable

from lenient_core.types.api import CONSTRUCTOR, Type
from lenient_core.types.calls import MISMATCH, cost
from lenient_core.types.classpath import Classpath
from lenient_core.types.facts import Call
from lenient_core.types.ranking import Features


def member_features(classpath: Classpath, type_: Type, calls: Iterable[Call]) -> Features:
    """Counts the members used that the type has, lacks, may lack, and has with other parameters."""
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
