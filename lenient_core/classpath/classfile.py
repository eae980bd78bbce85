"""Reads the API of a class from its class file (JVM specification, chapter 4)."""

import re
import struct
from collections.abc import Iterator

from lenient_core.classpath.signatures import CONSTRUCTOR, OBJECT, ClassInfo, Member, Type

_PUBLIC, _PROTECTED, _STATIC, _VARARGS, _ABSTRACT, _SYNTHETIC = 0x1, 0x4, 0x8, 0x80, 0x400, 0x1000
_KINDS = ((0x2000, "annotation"), (0x200, "interface"), (0x4000, "enum"), (_ABSTRACT, "abstract"))
_CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}
_PRIMITIVE_NAMES = "byte char double float int long short boolean void"
_PRIMITIVES = dict(zip("BCDFIJSZV", map(Type, _PRIMITIVE_NAMES.split()), strict=True))
_NAME = re.compile(r"[^;<.:]*")
_UNNAMED = re.compile(r"\$\d|\$\$|\$\.|-")
_DOTS = str.maketrans("/$", "..")


def class_name(entry: str) -> str | None:
    """The qualified name of the class in a jar's entry, unless source code could not name it."""
    if not entry.endswith(".class") or _UNNAMED.search(entry) or entry.startswith("$"):
        return None
    return entry.removesuffix(".class").translate(_DOTS)


def read_class(data: bytes, library: str = "") -> ClassInfo:
    """The class with its public and protected members. Raises ValueError on anything but a class file."""
    try:
        return _ClassFile(data).read(library)
    except (IndexError, KeyError, struct.error) as error:
        raise ValueError("damaged class file") from error


class _ClassFile:
    def __init__(self, data: bytes) -> None:
        if data[:4] != b"\xca\xfe\xba\xbe":
            raise ValueError("not a class file")
        self.data = data
        self.constants = [0]
        at, count = 10, self.number(8)
        while len(self.constants) < count:
            tag = data[at]
            self.constants += [at + 1] * (2 if tag in (5, 6) else 1)
            at += 3 + (data[at + 1] << 8 | data[at + 2]) if tag == 1 else 1 + _CONSTANT_SIZES[tag]
        self.at = at

    def number(self, at: int) -> int:
        return self.data[at] << 8 | self.data[at + 1]

    def take(self) -> int:
        self.at += 2
        return self.number(self.at - 2)

    def text(self, constant: int) -> str:
        at = self.constants[constant]
        return self.data[at + 2 : at + 2 + self.number(at)].decode(errors="replace")

    def class_at(self, constant: int) -> str:
        return self.text(self.number(self.constants[constant])).translate(_DOTS)

    def attributes(self) -> dict[str, int]:
        """Where the content of each attribute starts."""
        found = {}
        for _ in range(self.take()):
            name, size = struct.unpack_from(">HI", self.data, self.at)
            found[self.text(name)] = self.at + 6
            self.at += 6 + size
        return found

    def read(self, library: str) -> ClassInfo:
        flags, name, parent = self.take(), self.class_at(self.take()), self.take()
        parents = [parent, *(self.take() for _ in range(self.take()))]
        info = ClassInfo(name, next((kind for bit, kind in _KINDS if flags & bit), "class"), library=library)
        info.public = bool(flags & _PUBLIC)
        supers = [Type(self.class_at(constant)) for constant in parents if constant]
        for member in (*self.members(), *self.members()):
            info.add(member._replace(type=Type(name)) if member.name == CONSTRUCTOR else member)
        if at := self.attributes().get("Signature"):
            signature = _Signature(self.text(self.number(at)))
            info.variables, supers = signature.variables(), list(signature.types())
        info.supers = tuple(parent for parent in supers if parent != OBJECT)
        return info

    def members(self) -> Iterator[Member]:
        for _ in range(self.take()):
            flags, name, descriptor = self.take(), self.take(), self.take()
            attributes = self.attributes()
            if not flags & (_PUBLIC | _PROTECTED) or flags & _SYNTHETIC:
                continue
            if at := attributes.get("Signature"):
                descriptor = self.number(at)
            signature = _Signature(self.text(descriptor))
            variables = signature.variables()
            params = tuple(signature.types()) if signature.skip("(") else None
            yield Member(
                self.text(name),
                signature.type(),
                params,
                static=bool(flags & _STATIC),
                abstract=bool(flags & _ABSTRACT),
                varargs=bool(params and flags & _VARARGS),
                variables=variables,
            )


class _Signature:
    """A descriptor or a generic signature, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def skip(self, character: str) -> bool:
        found = self.text.startswith(character, self.at)
        self.at += found
        return found

    def name(self) -> str:
        match = _NAME.match(self.text, self.at)
        assert match
        self.at = match.end()
        return match[0].translate(_DOTS)

    def variables(self) -> tuple[tuple[str, Type], ...]:
        found = []
        if self.skip("<"):
            while not self.skip(">"):
                name, bounds = self.name(), []
                while self.skip(":"):
                    if self.text[self.at] != ":":
                        bounds.append(self.type())
                found.append((name, bounds[0]))
        return tuple(found)

    def types(self) -> Iterator[Type]:
        while self.at < len(self.text) and not self.skip(")") and not self.skip(">"):
            yield self.type()

    def type(self) -> Type:
        tag = self.text[self.at]
        self.at += 1
        if tag == "[":
            return self.type().array()
        if tag == "*":
            return Type("?")
        if tag in "+-":
            return Type("? extends" if tag == "+" else "? super", (self.type(),))
        if tag not in "LT":
            return _PRIMITIVES[tag]
        names = []
        while True:
            names.append(self.name())
            args = tuple(self.types()) if self.skip("<") else ()
            if not self.skip("."):
                self.skip(";")
                return Type(".".join(names), args)
