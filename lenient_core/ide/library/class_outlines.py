"""Writes a compiled class as Java without bodies, for where its source is not on this machine."""

import json
import math
from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR, OBJECT, MemberInfo, Signature, package_of
from lenient_core.semantics.library import LibraryClass
from lenient_core.syntax.kinds import KEYWORDS

_KEYWORDS = {"abstract": "abstract class", "annotation": "@interface"}
_IMPLIED = ("java.lang.Object", "java.lang.Enum", "java.lang.Record", "java.lang.annotation.Annotation")
_INDENT = "    "


def is_name(text: str) -> bool:
    """A class file may hold names that Java cannot write."""
    return text.replace("$", "_").isidentifier() and text not in KEYWORDS


def class_outline(symbol: LibraryClass) -> str:
    """Of a top-level class, with its member classes."""
    writer = _OutlineWriter(symbol)
    body = "\n".join(writer.class_lines(symbol))
    library = " ".join(symbol.library.replace("jdk/", "JDK module ").replace("\\", "/").split())
    remarks = [f"// An outline of this class of {library or 'a library'}. Its source is not on this machine."]
    if not symbol.info.exact:
        remarks.append("// Your version of the library may differ.")
    imports = [f"import {name};" for name in sorted(writer.imports)]
    sections = ["\n".join(remarks), symbol.package and f"package {symbol.package};", "\n".join(imports), body]
    return "\n\n".join(filter(None, sections)) + "\n"


def _member_classes(symbol: LibraryClass) -> list[LibraryClass]:
    found = map(symbol.member_class, filter(is_name, symbol.member_class_names()))
    return [one for one in found if isinstance(one, LibraryClass) and not one.is_open]


class _OutlineWriter:
    def __init__(self, top: LibraryClass) -> None:
        self.imports: set[str] = set()
        self._package = top.package
        # What each simple name stands for.
        self._taken = {top.simple_name: top.name} | {
            one.simple_name: one.name for one in _member_classes(top)
        }

    def spell(self, type_: Signature) -> str:
        return str(self._short(type_))

    def _short(self, type_: Signature) -> Signature:
        name, package = type_.name, package_of(type_.name)
        if package:
            first = name.removeprefix(f"{package}.").partition(".")[0]
            if self._taken.setdefault(first, f"{package}.{first}") == f"{package}.{first}":
                name = name.removeprefix(f"{package}.")
                if package not in (self._package, "java.lang"):
                    self.imports.add(f"{package}.{first}")
        return Signature(name, tuple(map(self._short, type_.args)), type_.dims)

    def _listed(self, word: str, types: Sequence[Signature]) -> str:
        return f"{word} {', '.join(map(self.spell, types))}" if types else ""

    def _variables(self, variables: Sequence[tuple[str, Signature]]) -> str:
        def declared(name: str, bound: Signature) -> str:
            bounds = bound.args if bound.name == "&" else [bound]
            return name if bound == OBJECT else f"{name} extends {' & '.join(map(self.spell, bounds))}"

        return f"<{', '.join(declared(*one) for one in variables)}>" if variables else ""

    def class_lines(self, symbol: LibraryClass) -> Iterator[str]:
        members = [one for some in symbol.info.members.values() for one in some if _is_shown(one, symbol)]
        groups = [
            [f"{', '.join(one.name for one in members if one.enum_constant)};"]
            if symbol.kind == "enum"
            else [],
            [self._field(one, symbol) for one in members if one.params is None and not one.enum_constant],
            [self._method(one, symbol) for one in members if one.name == CONSTRUCTOR],
            [
                self._method(one, symbol)
                for one in members
                if one.params is not None and one.name != CONSTRUCTOR
            ],
            *(list(self.class_lines(one)) for one in _member_classes(symbol)),
        ]
        yield self._header(symbol)
        for at, group in enumerate(filter(None, groups)):
            yield from [""] if at else []
            yield from (line and _INDENT + line for line in group)
        yield "}"

    def _header(self, symbol: LibraryClass) -> str:
        info, is_class = symbol.info, symbol.kind == "class"
        supers = [one for one in info.supers if one.name not in _IMPLIED]
        first = symbol.table.get(supers[0].name) if supers else None
        extended = (
            len(supers) if symbol.is_interface else int(is_class and not (first and first.is_interface))
        )
        name = symbol.simple_name + self._variables(info.variables)
        if symbol.kind == "record":
            accessors = (
                one for name in info.components for one in info.members.get(name, ()) if one.params == ()
            )
            name += f"({', '.join(f'{self.spell(one.type)} {one.name}' for one in accessors)})"
        return _joined(
            info.public and "public",
            is_class and bool(symbol.outer) and not info.inner and "static",
            is_class and info.final and "final",
            _KEYWORDS.get(info.kind, info.kind),
            name,
            self._listed("extends", supers[:extended]),
            self._listed("implements", supers[extended:]),
            "{",
        )

    def _field(self, field: MemberInfo, owner: LibraryClass) -> str:
        value = _literal(field) or (owner.is_interface and "null /* not known */")
        modifiers = "" if owner.is_interface else _joined(_modifiers(field), field.final and "final")
        return _joined(modifiers, self.spell(field.type), field.name, value and f"= {value}") + ";"

    def _method(self, method: MemberInfo, owner: LibraryClass) -> str:
        types = list(map(self.spell, method.params or ()))
        if method.varargs:
            types[-1] = types[-1].removesuffix("[]") + "..."
        is_named = len(method.param_names) == len(types) and all(map(is_name, method.param_names))
        names = method.param_names if is_named else [f"arg{at}" for at in range(len(types))]
        parameters = ", ".join(f"{type_} {name}" for type_, name in zip(types, names, strict=True))
        if owner.is_interface:
            modifiers = "static" if method.static else "" if method.abstract else "default"
        else:
            modifiers = _joined(_modifiers(method), method.abstract and "abstract", method.final and "final")
        name = owner.simple_name if method.name == CONSTRUCTOR else f"{self.spell(method.type)} {method.name}"
        throws = self._listed("throws", method.throws)
        header = _joined(modifiers, self._variables(method.variables), f"{name}({parameters})", throws)
        return f"{header};" if method.abstract else f"{header} {{ /* compiled */ }}"


def _is_shown(member: MemberInfo, owner: LibraryClass) -> bool:
    if member.access == "private" or not (member.name == CONSTRUCTOR or is_name(member.name)):
        return False
    return owner.kind != "record" or member.params is not None or member.static


def _modifiers(member: MemberInfo) -> str:
    return _joined(member.access != "package" and member.access, member.static and "static")


def _joined(*words: str | bool) -> str:
    return " ".join(word for word in words if isinstance(word, str) and word)


def _literal(field: MemberInfo) -> str:
    value, type_ = field.constant, field.type.name
    if isinstance(value, float) and not math.isfinite(value):
        return f"{'0.0' if math.isnan(value) else math.copysign(1, value)}f / 0"
    if value is None or isinstance(value, bool | str):
        return "" if value is None else json.dumps(value)
    return f"{value!r}{ {'long': 'L', 'float': 'f'}.get(type_, '') }"
