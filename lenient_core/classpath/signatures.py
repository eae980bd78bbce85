"""Java types, members and classes as plain values, whether they come from a jar, the index or the text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

Access = Literal["public", "protected", "package", "private"]
# The value of a constant field. A `char` is its code.
Constant = bool | int | float | str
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


class Type(NamedTuple):
    """`name` is qualified where the class is known. A wildcard is `?`, or `? extends` with one argument.

    The bound of a type variable that has several is `&`, with those as its arguments.
    """

    name: str
    args: tuple[Type, ...] = ()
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

    def array(self, dims: int = 1) -> Type:
        return Type(self.name, self.args, self.dims + dims) if dims else self

    def boxed(self) -> Type:
        return Type(BOXES[self.name]) if self.is_primitive else self

    def unboxed(self) -> Type:
        return Type(_UNBOXED[self.name]) if not self.dims and self.name in _UNBOXED else self

    def bound(self) -> Type:
        """What a value of this type is known to be: a wildcard's bound, the first of several, or itself."""
        if self.name[0] not in "?&":
            return self
        return self.args[0].bound() if self.args else OBJECT

    def substitute(self, bindings: Mapping[str, Type]) -> Type:
        if self.args:
            args = tuple([arg.substitute(bindings) for arg in self.args])
            if UNKNOWN in args:
                if self.name[0] == "?":
                    return UNKNOWN
                args = tuple([ANY if arg == UNKNOWN else arg for arg in args])
                return Type(self.name, args if {*args} != {ANY} else (), self.dims)
            return args[0] if self.name[0] == "?" == args[0].name[0] else Type(self.name, args, self.dims)
        found = bindings.get(self.name)
        if found is None:
            return self
        return found.bound().array(self.dims) if self.dims and found != UNKNOWN else found

    def names(self) -> list[str]:
        return [self.name, *(name for arg in self.args for name in arg.names())]


OBJECT, STRING = Type("java.lang.Object"), Type("java.lang.String")
BOOLEAN, INT, VOID, NULL = Type("boolean"), Type("int"), Type("void"), Type("null")
ANY = Type("?")
# Bound to a type variable that nothing determines. It becomes `?`, and a type with no other argument raw.
UNKNOWN = Type("<unknown>")


@lru_cache(maxsize=8192)
def parse_type(text: str) -> Type:
    """The inverse of `str(type)`."""
    pieces = ["", *reversed(_PIECE.findall(text))]

    def read() -> Type:
        name, args, dims = pieces.pop(), [], 0
        if name.startswith("? "):
            return Type(name, (read(),))
        if pieces[-1] == "<":
            while pieces.pop() != ">":
                args.append(read())
        while pieces[-1] == "[]":
            pieces.pop()
            dims += 1
        return Type(name, tuple(args), dims)

    return read()


def simple_name(name: str) -> str:
    return name[name.rfind(".") + 1 :]


@lru_cache(maxsize=8192)
def package_of(name: str) -> str:
    """The segments before the first capitalised one, so `java.util` for `java.util.Map.Entry`."""
    match = _PACKAGE.match(name)
    return match[0][:-1] if match else ""


class Member(NamedTuple):
    """A field (`params` is None), a method or a constructor. `variables` pairs type variables with bounds."""

    name: str
    type: Type
    params: tuple[Type, ...] | None = None
    static: bool = False
    abstract: bool = False
    varargs: bool = False
    variables: tuple[tuple[str, Type], ...] = ()
    param_names: tuple[str, ...] = ()
    access: Access = "public"
    final: bool = False
    throws: tuple[Type, ...] = ()
    constant: Constant | None = None
    enum_constant: bool = False
    # Only an older release of the JDK has it.
    removed: bool = False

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
    variables: tuple[tuple[str, Type], ...] = ()
    supers: tuple[Type, ...] = ()
    members: dict[str, list[Member]] = field(default_factory=dict)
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

    def add(self, member: Member) -> None:
        self.members.setdefault(member.name, []).append(member)

    @property
    def type(self) -> Type:
        """The type of `this`."""
        return Type(self.name, tuple([Type(name) for name, _ in self.variables]))
