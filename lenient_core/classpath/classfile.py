"""Reads the API of a class from its class file (JVM specification, chapter 4)."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.classpath.signatures import (
    CONSTRUCTOR,
    OBJECT,
    ClassInfo,
    ConstantValue,
    MemberInfo,
    Signature,
    Visibility,
)

_PUBLIC, _PRIVATE, _PROTECTED, _STATIC, _FINAL, _BRIDGE, _VARARGS = 0x1, 0x2, 0x4, 0x8, 0x10, 0x40, 0x80
_INTERFACE, _ABSTRACT, _SYNTHETIC, _ANNOTATION, _ENUM = 0x200, 0x400, 0x1000, 0x2000, 0x4000
_KINDS = ((_ANNOTATION, "annotation"), (_INTERFACE, "interface"), (_ENUM, "enum"), (_ABSTRACT, "abstract"))
_ACCESS: dict[int, Visibility] = {
    _PUBLIC: "public",
    _PRIVATE: "private",
    _PROTECTED: "protected",
    0: "package",
}
# By the tag of an entry in the constant pool: the layout of a number, and the size of anything but a text.
_NUMBERS = {3: ">i", 4: ">f", 5: ">q", 6: ">d"}
_SIZES = dict.fromkeys((7, 8, 16, 19, 20), 2) | dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 4)
_SIZES |= {15: 3, 5: 8, 6: 8}
_PRIMITIVE_NAMES = "byte char double float int long short boolean void"
_PRIMITIVES = dict(zip("BCDFIJSZV", map(Signature, _PRIMITIVE_NAMES.split()), strict=True))
_NAME = re.compile(r"[^;<.:]*")
_UNNAMED = re.compile(r"\$\d|\$\$|\$\.|-")
_DOTS = str.maketrans("/$", "..")
# Where the content of each attribute starts.
Attributes = dict[str, int]


def class_name(entry: str) -> str | None:
    """The qualified name of the class in a jar's entry, unless source code could not name it."""
    if not entry.endswith(".class") or _UNNAMED.search(entry) or entry.startswith("$"):
        return None
    return entry.removesuffix(".class").translate(_DOTS)


def read_class(data: bytes, library: str = "") -> ClassInfo:
    """The class with the members that its source declares. Raises ValueError on anything but a class file."""
    try:
        return ClassFile(data).read(library)
    except (IndexError, KeyError, RecursionError, struct.error) as error:
        raise ValueError("damaged class file") from error


def _dotted(name: str) -> str:
    """Since a name cannot be empty, reading one always moves on."""
    if not name or not name.isprintable() or name[0] in "?&":
        raise ValueError("damaged class file")
    return name.translate(_DOTS)


class RawMember(NamedTuple):
    """A field or a method as the file has it."""

    flags: int
    name: str
    descriptor: str
    attributes: Attributes


class ClassFile:
    def __init__(self, data: bytes) -> None:
        if data[:4] != b"\xca\xfe\xba\xbe":
            raise ValueError("not a class file")
        self.data = data
        self.constants = [0]
        at, count = 10, self.number(8)
        while len(self.constants) < count:
            tag = data[at]
            self.constants += [at + 1] * (2 if tag in (5, 6) else 1)
            at += 3 + (data[at + 1] << 8 | data[at + 2]) if tag == 1 else 1 + _SIZES[tag]
        self.at = at
        self.flags, self.name, parent = self.take(), self.name_at(self.take()), self.take()
        parents = [parent, *(self.take() for _ in range(self.take()))]
        self.supers = [Signature(self.name_at(constant)) for constant in parents if constant]
        self.declarations = [*self._declarations(), *self._declarations()]
        self.attributes = self._attributes()

    def number(self, at: int) -> int:
        return self.data[at] << 8 | self.data[at + 1]

    def take(self) -> int:
        self.at += 2
        return self.number(self.at - 2)

    def text(self, constant: int) -> str:
        at = self.constants[constant]
        # The JVM's UTF-8 has two bytes for NUL, and encodes each half of a surrogate pair by itself.
        data = self.data[at + 2 : at + 2 + self.number(at)].replace(b"\xc0\x80", b"\0")
        text = data.decode(errors="surrogatepass")
        if text.isascii():
            return text
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

    def name_at(self, constant: int) -> str:
        """The name of a class, a package or a module."""
        return _dotted(self.text(self.number(self.constants[constant])))

    def _rows(self, at: int | None, width: int) -> Iterator[tuple[int, ...]]:
        """The rows of the table that starts with its length at `at`, each of `width` numbers."""
        if at:
            for row in range(self.number(at)):
                yield struct.unpack_from(f">{width}H", self.data, at + 2 + 2 * width * row)

    def _classes(self, at: int | None) -> tuple[str, ...]:
        return tuple(self.name_at(constant) for (constant,) in self._rows(at, 1))

    def _attributes(self) -> Attributes:
        found = {}
        for _ in range(self.take()):
            name, size = struct.unpack_from(">HI", self.data, self.at)
            found[self.text(name)] = self.at + 6
            self.at += 6 + size
        return found

    def _declarations(self) -> Iterator[RawMember]:
        for _ in range(self.take()):
            yield RawMember(self.take(), self.text(self.take()), self.text(self.take()), self._attributes())

    def read(self, library: str) -> ClassInfo:
        kind = next((kind for bit, kind in _KINDS if self.flags & bit), "class")
        info = ClassInfo(self.name, kind, library=library)
        # A protected class has this flag too.
        info.public = bool(self.flags & _PUBLIC)
        info.final = bool(self.flags & _FINAL)
        info.inner = any(
            outer and not flags & (_STATIC | _INTERFACE) and self.name_at(inner) == self.name
            for inner, outer, _, flags in self._rows(self.attributes.get("InnerClasses"), 4)
        )
        if kind != "enum":
            info.permits = self._classes(self.attributes.get("PermittedSubclasses"))
        if at := self.attributes.get("Record"):
            info.kind, info.components = "record", tuple(self._components(at))
        if kind == "annotation" and (at := self.attributes.get("RuntimeVisibleAnnotations")):
            self.at = at
            marks = dict(self._annotation() for _ in range(self.take()))
            info.targets = tuple(marks.get("Ljava/lang/annotation/Target;", ()))
            info.repeatable = "Ljava/lang/annotation/Repeatable;" in marks
        supers = self.supers
        if at := self.attributes.get("Signature"):
            signature = _SignatureReader(self.text(self.number(at)))
            info.variables, supers = signature.variables(), list(signature.types())
        info.supers = tuple(parent for parent in supers if parent != OBJECT)
        for declaration in self.declarations:
            is_bridge = declaration.descriptor.startswith("(") and declaration.flags & _BRIDGE
            if not (is_bridge or declaration.flags & _SYNTHETIC or declaration.name == "<clinit>"):
                info.add(self._member(declaration, info))
        return info

    def _annotation(self) -> tuple[str, list[str]]:
        """Its descriptor, and the names of the enum constants among its values."""
        descriptor, names = self.text(self.take()), []
        for _ in range(self.take()):
            self.take()
            names += self._element_value()
        return descriptor, names

    def _element_value(self) -> list[str]:
        tag = chr(self.data[self.at])
        self.at += 1
        if tag == "@":
            return self._annotation()[1]
        first = self.take()
        if tag == "[":
            return [name for _ in range(first) for name in self._element_value()]
        return [self.text(self.take())] if tag == "e" else []

    def _components(self, at: int) -> Iterator[str]:
        self.at = at
        for _ in range(self.take()):
            name, _descriptor = self.take(), self.take()
            self._attributes()
            yield self.text(name)

    def _member(self, declaration: RawMember, owner: ClassInfo) -> MemberInfo:
        flags, name, descriptor, attributes = declaration
        generic = attributes.get("Signature")
        signature = _SignatureReader(self.text(self.number(generic)) if generic else descriptor)
        variables = signature.variables()
        params = tuple(signature.types()) if signature.skip("(") else None
        member = MemberInfo(
            name,
            signature.type(),
            static=bool(flags & _STATIC),
            access=_ACCESS[flags & (_PUBLIC | _PRIVATE | _PROTECTED)],
            final=bool(flags & _FINAL),
        )
        if params is None:
            return member._replace(constant=self._constant(declaration), enum_constant=bool(flags & _ENUM))
        erased = list(_SignatureReader(descriptor[1:]).types())
        hidden = 0
        if name == CONSTRUCTOR:
            member = member._replace(type=Signature(owner.name))
            # The compiler puts an enum constant's name and ordinal first, or the enclosing instance.
            hidden = 2 if owner.kind == "enum" else 1 if owner.inner else 0
            params = params[max(len(params) - len(erased) + hidden, 0) :]
        names = self._param_names(declaration, erased)[hidden:]
        return member._replace(
            params=params,
            abstract=bool(flags & _ABSTRACT),
            required=owner.kind == "annotation"
            and bool(flags & _ABSTRACT)
            and "AnnotationDefault" not in attributes,
            varargs=bool(params and flags & _VARARGS),
            variables=variables,
            param_names=names if len(names) == len(params) and all(names) else (),
            throws=tuple(signature.thrown())
            or tuple(map(Signature, self._classes(attributes.get("Exceptions")))),
        )

    def _constant(self, field: RawMember) -> ConstantValue | None:
        if "ConstantValue" not in field.attributes or not field.flags & _FINAL:
            return None
        at = self.constants[self.number(field.attributes["ConstantValue"])]
        layout = _NUMBERS.get(self.data[at - 1])
        value: ConstantValue = (
            struct.unpack_from(layout, self.data, at)[0] if layout else self.text(self.number(at))
        )
        return bool(value) if field.descriptor == "Z" else value

    def _param_names(self, method: RawMember, params: list[Signature]) -> tuple[str, ...]:
        """What `javac -parameters` or `javac -g` has left of them."""
        if "Code" in method.attributes and params:
            at = method.attributes["Code"] + 4
            at += 4 + struct.unpack_from(">I", self.data, at)[0]
            self.at = at + 2 + 8 * self.number(at)
            rows = self._rows(self._attributes().get("LocalVariableTable"), 5)
            if slots := {slot: name for start, _, name, _, slot in rows if start == 0}:
                names, slot = [], 0 if method.flags & _STATIC else 1
                for param in params:
                    names.append(self.text(slots[slot]) if slot in slots else "")
                    slot += 2 if param in (_PRIMITIVES["J"], _PRIMITIVES["D"]) else 1
                return tuple(names)
        if at := method.attributes.get("MethodParameters", 0):
            constants = (self.number(at + 1 + 4 * row) for row in range(self.data[at]))
            return tuple(self.text(constant) if constant else "" for constant in constants)
        return ()


class _SignatureReader:
    """A descriptor or a generic signature, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def skip(self, character: str) -> bool:
        found = self.text.startswith(character, self.at)
        if found:
            self.at += 1
        return found

    def name(self) -> str:
        match = _NAME.match(self.text, self.at)
        assert match
        self.at = match.end()
        return _dotted(match[0])

    def variables(self) -> tuple[tuple[str, Signature], ...]:
        found = []
        if self.skip("<"):
            while not self.skip(">"):
                name, bounds = self.name(), []
                while self.skip(":"):
                    if self.text[self.at] != ":":
                        bounds.append(self.type())
                found.append((name, bounds[0] if len(bounds) == 1 else Signature("&", tuple(bounds))))
        return tuple(found)

    def types(self) -> Iterator[Signature]:
        while self.at < len(self.text) and not self.skip(")") and not self.skip(">"):
            yield self.type()

    def thrown(self) -> Iterator[Signature]:
        while self.skip("^"):
            yield self.type()

    def type(self) -> Signature:
        tag = self.text[self.at]
        self.at += 1
        if tag == "[":
            return self.type().array()
        if tag == "*":
            return Signature("?")
        if tag in "+-":
            return Signature("? extends" if tag == "+" else "? super", (self.type(),))
        if tag not in "LT":
            return _PRIMITIVES[tag]
        names = []
        while True:
            names.append(self.name())
            args = tuple(self.types()) if self.skip("<") else ()
            if not self.skip("."):
                self.skip(";")
                return Signature(".".join(names), args)
