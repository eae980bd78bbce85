"""The members that Lombok's annotations add to a class."""

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import BOOLEAN, VOID, Member, Type
from lenient_core.types.parts import ANNOTATIONS, Part

_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
}


def _annotations(part: Part) -> set[str]:
    return {name.value for annotation in part.all(ANNOTATIONS) for name in annotation.parts[1].names()}


def generated(declaration: Part, members: Sequence[tuple[Part, Member]]) -> Iterator[Member]:
    on_class = _annotations(declaration)
    for name in sorted(on_class & _LOGGERS.keys()):
        yield Member("log", Type(_LOGGERS[name]), static=True)
    for part, member in members:
        if part.kind == "FieldDeclaration" and not member.static:
            on_field = _annotations(part)
            stem = member.name[0].upper() + member.name[1:]
            if on_class & {"Data", "Value", "Getter"} or "Getter" in on_field:
                yield Member(("is" if member.type == BOOLEAN else "get") + stem, member.type, ())
            if on_class & {"Data", "Setter"} or "Setter" in on_field:
                yield Member("set" + stem, VOID, (member.type,), param_names=(member.name,))
