"""All the classes that a text can see, and what inheritance makes of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import (
    CONSTRUCTOR,
    OBJECT,
    UNKNOWN,
    ClassInfo,
    Member,
    Type,
    package_of,
)

_OBJECT_METHODS = frozenset({"equals", "hashCode", "toString"})
_USUAL_OWNERS = 5


class Source(Protocol):
    """Classes from outside the index: a jar, or the files beside the text."""

    def get(self, name: str) -> ClassInfo | None: ...

    def named(self, simple: str) -> Sequence[str]: ...


class Found(NamedTuple):
    """A member as seen through some type. `bindings` give the type variables of its `owner`."""

    member: Member
    owner: ClassInfo
    bindings: dict[str, Type]


class Classpath:
    def __init__(self, index: Index, sources: Sequence[Source] = ()) -> None:
        self.index = index
        self.sources = sources
        self.own: dict[str, ClassInfo] = {}
        self._ancestors: dict[Type, dict[str, Type]] = {}
        self._members: dict[tuple[Type, str], list[Found]] = {}

    def get(self, name: str) -> ClassInfo | None:
        if name in self.own:
            return self.own[name]
        for source in self.sources:
            if info := source.get(name):
                return info
        return self.index.get(name) if "." in name else None

    def is_library(self, info: ClassInfo) -> bool:
        return bool(info.library) or (info.name not in self.own and self.index.get(info.name) is not None)

    def changed(self) -> None:
        """To be called when one of the `own` classes has gained supertypes or members."""
        self._ancestors.clear()
        self._members.clear()

    def bindings(self, type_: Type) -> dict[str, Type]:
        info = self.get(type_.name)
        names = [name for name, _ in info.variables] if info else []
        args = type_.args if len(type_.args) == len(names) else [UNKNOWN] * len(names)
        return dict(zip(names, args, strict=True))

    def ancestors(self, type_: Type) -> dict[str, Type]:
        """The type and its supertypes by name, nearest first, with their type arguments filled in."""
        if type_.dims:
            return {OBJECT.name: OBJECT}
        found = self._ancestors.get(type_)
        if found is None:
            found, queue = {}, [type_]
            for ancestor in queue:
                if ancestor.name not in found:
                    found[ancestor.name] = ancestor
                    if (info := self.get(ancestor.name)) and info.supers:
                        bindings = self.bindings(ancestor)
                        queue += [parent.substitute(bindings) for parent in info.supers]
            found.setdefault(OBJECT.name, OBJECT)
            self._ancestors[type_] = found
        return found

    def is_complete(self, type_: Type) -> bool:
        """Whether all the members of the type are known, so that one which is not found does not exist."""
        return all((info := self.get(name)) and info.kind != "used" for name in self.ancestors(type_))

    def members(self, type_: Type, name: str) -> list[Found]:
        """The fields and methods of this name, the overriding ones first."""
        found = self._members.get((type_, name))
        if found is None:
            found = self._members[type_, name] = []
            for ancestor in self.ancestors(type_).values():
                if (info := self.get(ancestor.name)) and name in info.members:
                    bindings = self.bindings(ancestor)
                    found += [
                        Found(member, info, bindings)
                        for member in info.members[name]
                        if member.access != "private" or not info.library
                    ]
                if name == CONSTRUCTOR:
                    break
        return found

    def field(self, type_: Type, name: str) -> Found | None:
        return next((found for found in self.members(type_, name) if _is_field(found)), None)

    def methods(self, type_: Type, name: str) -> list[Found]:
        return [found for found in self.members(type_, name) if found.member.params is not None]

    def usual_members(self, name: str) -> list[Found]:
        """The members of this name in the classes that the corpus most often uses one on."""
        owners = [owner for owner in self.index.counts("member", name) if owner][:_USUAL_OWNERS]
        members = [found for owner in owners for found in self.members(Type(owner), name)]
        return [found for found in members if found.owner.kind != "used"]

    def nested(self, type_: Type, name: str) -> str | None:
        """The member class of this name, which may be inherited."""
        for ancestor in self.ancestors(type_):
            if (info := self.get(f"{ancestor}.{name}")) and (info.public or not info.library):
                return info.name
        return None

    def function(self, type_: Type) -> Found | None:
        """The one abstract method of a functional interface."""
        info = self.get(type_.name)
        if type_.dims or not info or info.kind != "interface":
            return None
        return next(self._abstract(Type(type_.name, tuple([arg.bound() for arg in type_.args]))), None)

    def _abstract(self, type_: Type) -> Iterator[Found]:
        for ancestor in self.ancestors(type_).values():
            info = self.get(ancestor.name)
            for name, overloads in info.members.items() if info else ():
                for member in overloads:
                    if info and member.abstract and name not in _OBJECT_METHODS:
                        yield Found(member, info, self.bindings(ancestor))

    def has_package(self, package: str) -> bool:
        """Whether the classes of this package are all known, so that a wildcard import hides no others."""
        return bool(self.index.counts("described", package_of(package + ".X")))


def _is_field(found: Found) -> bool:
    return found.member.params is None and found.owner.kind != "used"
