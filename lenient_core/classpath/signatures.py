"""Java types, members and classes as plain values, whether they come from a jar, the index or the text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

Visibility = Literal["public", "protected", "package", "private"]
# The value of a constant field. A `char` is its code.
ConstantValue = bool | int | float | str
CONSTRUCTOR = "<init>"
BOXES = {
    "boolean": "java.lang.Boolean",
    "byte": "java.lang.Byte",
    "short": "java.lang.Short",
    "char": "java.lang.Character",
    "int": "java.lang.Integer",
    "long": "java.lang.Long",
    "float": "java.lang.Float",
    "double": "java.lang.Double",
}
_UNBOXED = {box: primitive for primitive, box in BOXES.items()}
_PIECE = re.compile(r"\? extends|\? super|\[\]|[<>,]|[^<>,\[ ]+")
_PACKAGE = re.compile(r"(?:[^A-Z.][^.]*\.)*")


class Signature(NamedTuple):
    """`name` is qualified where the class is known. A wildcard is `?`, or `? extends` with one argument.

    The bound of a type variable that has several is `&`, with those as its arguments.
    """

    name: str
    args: tuple[Signature, ...] = ()
    dims: int = 0

    def __str__(self) -> str:
        if self.name[0] == "?":
            return " ".join([self.name, *map(str, self.args)])
        args = f"<{', '.join(map(str, self.args))}>" if self.args else ""
        return self.name + args + "[]" * self.dims

    @property
    def label(self) -> str:
        """The simple, erased form, such as `List` or `int[]`."""
        return simple_name(self.name) + "[]" * self.dims

    @property
    def is_primitive(self) -> bool:
        return not self.dims and self.name in BOXES

    def array(self, dims: int = 1) -> Signature:
        return Signature(self.name, self.args, self.dims + dims) if dims else self

    def boxed(self) -> Signature:
        return Signature(BOXES[self.name]) if self.is_primitive else self

    def unboxed(self) -> Signature:
        return Signature(_UNBOXED[self.name]) if not self.dims and self.name in _UNBOXED else self

    def bound(self) -> Signature:
        """What a value of this type is known to be: a wildcard's bound, the first of several, or itself."""
        if self.name[0] not in "?&":
            return self
        return self.args[0].bound() if self.args else OBJECT

    def substitute(self, bindings: Mapping[str, Signature]) -> Signature:
        if self.args:
            args = tuple([arg.substitute(bindings) for arg in self.args])
            if UNKNOWN in args:
                if self.name[0] == "?":
                    return UNKNOWN
                args = tuple([ANY if arg == UNKNOWN else arg for arg in args])
                return Signature(self.name, args if {*args} != {ANY} else (), self.dims)
            return (
                args[0] if self.name[0] == "?" == args[0].name[0] else Signature(self.name, args, self.dims)
            )
        found = bindings.get(self.name)
        if found is None:
            return self
        return found.bound().array(self.dims) if self.dims and found != UNKNOWN else found

    def names(self) -> list[str]:
        return [self.name, *(name for arg in self.args for name in arg.names())]


OBJECT, STRING = Signature("java.lang.Object"), Signature("java.lang.String")
BOOLEAN, INT, VOID, NULL = Signature("boolean"), Signature("int"), Signature("void"), Signature("null")
ANY = Signature("?")
# Bound to a type variable that nothing determines. It becomes `?`, and a type with no other argument raw.
UNKNOWN = Signature("<unknown>")


@lru_cache(maxsize=8192)
def parse_type(text: str) -> Signature:
    """The inverse of `str(type)`."""
    pieces = ["", *reversed(_PIECE.findall(text))]

    def read() -> Signature:
        name, args, dims = pieces.pop(), [], 0
        if name.startswith("? "):
            return Signature(name, (read(),))
        if pieces[-1] == "<":
            while pieces.pop() != ">":
                args.append(read())
        while pieces[-1] == "[]":
            pieces.pop()
            dims += 1
        return Signature(name, tuple(args), dims)

    return read()


def simple_name(name: str) -> str:
    return name[name.rfind(".") + 1 :]


@lru_cache(maxsize=8192)
def package_of(name: str) -> str:
    """The segments before the first capitalised one, so `java.util` for `java.util.Map.Entry`."""
    match = _PACKAGE.match(name)
    return match[0][:-1] if match else ""


class MemberInfo(NamedTuple):
    """A field (`params` is None), a method or a constructor. `variables` pairs type variables with bounds."""

    name: str
    type: Signature
    params: tuple[Signature, ...] | None = None
    static: bool = False
    abstract: bool = False
    varargs: bool = False
    variables: tuple[tuple[str, Signature], ...] = ()
    param_names: tuple[str, ...] = ()
    access: Visibility = "public"
    final: bool = False
    throws: tuple[Signature, ...] = ()
    constant: ConstantValue | None = None
    enum_constant: bool = False
    # Only an older release of the JDK has it.
    removed: bool = False
    # An annotation's element that has no default.
    required: bool = False

    def accepts(self, count: int) -> bool:
        if self.params is None:
            return False
        return count >= len(self.params) - 1 if self.varargs else count == len(self.params)


@dataclass(slots=True, eq=False)
class ClassInfo:
    """A class. `kind` is class, abstract, interface, enum, annotation or record.

    A class known only from its use in other code has the kind `used`: its members have names but no types.
    `library` is a Maven coordinate, `jdk/MODULE`, `android` or empty.
    """

    name: str
    kind: str
    variables: tuple[tuple[str, Signature], ...] = ()
    supers: tuple[Signature, ...] = ()
    members: dict[str, list[MemberInfo]] = field(default_factory=dict)
    library: str = ""
    public: bool = True
    # Whether the user's class is sure to be this one, member for member.
    exact: bool = False
    final: bool = False
    # Whether an instance needs an enclosing instance.
    inner: bool = False
    # The direct subclasses of a sealed class.
    permits: tuple[str, ...] = ()
    # The names of a record's components, in order.
    components: tuple[str, ...] = ()
    # The names in an annotation's `@Target`, if it has one, and whether it is `@Repeatable`.
    targets: tuple[str, ...] = ()
    repeatable: bool = False

    def add(self, member: MemberInfo) -> None:
        self.members.setdefault(member.name, []).append(member)

    @property
    def type(self) -> Signature:
        """The type of `this`."""
        return Signature(self.name, tuple([Signature(name) for name, _ in self.variables]))
