"""A name's declaration in Java, where that came from, and where to read more."""

from typing import NamedTuple

from lenient_core.classpath.javadoc import javadoc_link
from lenient_core.classpath.signatures import ClassInfo, Member, Type, simple_name
from lenient_core.types.declarations import NAMELESS
from lenient_core.types.inference import Guess, Inference, Name

_KEYWORDS = {"abstract": "abstract class", "annotation": "@interface", "used": ""}


class Description(NamedTuple):
    """`library` is a Maven coordinate, a JDK module or the name of a jar; it and `link` may be empty."""

    code: str
    guess: Guess
    alternatives: list[Guess]
    library: str
    link: str


def describe(inference: Inference, name: Name) -> Description | None:
    if not name.guesses:
        return None
    guess, mention = name.guesses[0], name.mention
    info, member = inference.classpath.get(guess.type.name), None
    if mention.role == "type":
        code = _class(info) if info else str(guess.type)
    elif mention.member and mention.owner:
        info, member = mention.owner, mention.member
        code = _member(member, info)
    else:
        code = f"{guess.type} {name.token.value}" + "(…)" * (mention.role == "method")
    alternatives = [other for other in name.guesses[1:] if other.confidence >= 0.005]
    library = info.library if info else ""
    label = {"android": "Android"}.get(library, library.replace("jdk/", "JDK module "))
    return Description(code, guess, alternatives, label, javadoc_link(info, member) if info else "")


def short(type_: Type) -> str:
    """The type with simple names, as people write it."""

    def shortened(inner: Type) -> Type:
        return Type(simple_name(inner.name), tuple(map(shortened, inner.args)), inner.dims)

    return str(shortened(type_))


def _class(info: ClassInfo) -> str:
    return f"{_KEYWORDS.get(info.kind, info.kind)} {info.type}".lstrip()


def _member(member: Member, owner: ClassInfo) -> str:
    if member.name == "<init>":
        head = str(member.type)
    else:
        holder = "" if owner.name.startswith(NAMELESS) else f"{owner.name}."
        head = f"{'static ' * member.static}{member.type} {holder}{member.name}"
    if member.params is None:
        return head
    types = [short(param) for param in member.params]
    if member.varargs:
        types[-1] = types[-1].removesuffix("[]") + "..."
    names = member.param_names or [""] * len(types)
    return f"{head}({', '.join(f'{type_} {name}'.strip() for type_, name in zip(types, names, strict=True))})"
