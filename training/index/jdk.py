"""The JDK's API, from `lib/ct.sym`, which holds that of every release since 8 as class files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from lenient_core.classpath.classfile import Attributes, ClassFile, RawMember, class_name
from lenient_core.classpath.signatures import CONSTRUCTOR, ClassInfo
from training.index.parameters import name_parameters

RELEASE = 25
# A folder's name lists the releases that its classes belong to, as digits in base 36.
_ENTRY = re.compile(r"(?P<releases>\w+)/(?P<module>[^/]+)/(?P<name>.+)\.sig")
_TRANSITIVE = 0x20


class Module(NamedTuple):
    """What a module exports to all, and the modules that it requires transitively."""

    packages: list[str]
    passes_on: list[str]


class _Version(NamedTuple):
    release: int
    module: str
    file: ClassFile


def entries_of(symbols: ZipFile) -> Iterator[tuple[int, re.Match[str]]]:
    """Each entry with the last release that has it."""
    for match in filter(None, map(_ENTRY.fullmatch, symbols.namelist())):
        yield max(int(digit, 36) for digit in match["releases"]), match


def modules(home: Path) -> dict[str, Module]:
    with ZipFile(home / "lib/ct.sym") as symbols:
        found = {
            match["module"]: read_module(ClassFile(symbols.read(match[0])))
            for release, match in entries_of(symbols)
            if release == RELEASE and match["name"] == "module-info"
        }
    if not found:
        raise OSError(f"{home} is not a JDK {RELEASE}")
    return found


def read_module(file: ClassFile) -> Module:
    module = Module([], [])
    # The module's own name, flags and version come first.
    file.at = file.attributes["Module"] + 6
    for _ in range(file.take()):
        required, flags, _version = file.take(), file.take(), file.take()
        if flags & _TRANSITIVE:
            module.passes_on.append(file.name_at(required))
    for _ in range(file.take()):
        package, _flags = file.take(), file.take()
        only_to = [file.take() for _ in range(file.take())]
        if not only_to:
            module.packages.append(file.name_at(package))
    return module


def classes(home: Path) -> Iterator[ClassInfo]:
    """The classes of all releases. Those that the last one exports are `exact`, and no others."""
    versions = _versions(home)
    exported = {package for module in modules(home).values() for package in module.packages}
    with ZipFile(home / "lib/src.zip") as sources:
        for name, (newest, *older) in versions.items():
            info = newest.file.read(f"jdk/{newest.module}")
            top = name
            while top.rpartition(".")[0] in versions:
                top = top.rpartition(".")[0]
            info.exact = newest.release == RELEASE and top.rpartition(".")[0] in exported
            name_parameters(info, sources, f"{newest.module}/{top.replace('.', '/')}.java")
            _add_removed(info, older, _present(name, versions))
            yield info


def _versions(home: Path) -> dict[str, list[_Version]]:
    """Each class's versions, newest first, without the previews and incubators of earlier releases."""
    found = defaultdict(list)
    with ZipFile(home / "lib/ct.sym") as symbols:
        entries = sorted(entries_of(symbols), key=lambda entry: (entry[1]["name"], -entry[0]))
        previews: dict[str, set[str]] = defaultdict(set)
        for release, match in entries:
            if name := class_name(match["name"] + ".class"):
                file = ClassFile(symbols.read(match[0]))
                if is_preview(file, file.attributes) or "incubator" in match["module"]:
                    previews[name].update(match["releases"])
                # An outer class sorts first, and its preview takes in the classes inside it.
                previews[name] |= previews[name.rpartition(".")[0]]
                if release == RELEASE or not previews[name].issuperset(match["releases"]):
                    found[name].append(_Version(release, match["module"], file))
    return dict(found)


def is_preview(file: ClassFile, attributes: Attributes) -> bool:
    at = attributes.get("RuntimeInvisibleAnnotations")
    if not at:
        return False
    file.at = at
    return any("PreviewFeature" in _annotation(file) for _ in range(file.take()))


def _annotation(file: ClassFile) -> str:
    """Passes over an annotation, and gives its type."""
    type_ = file.text(file.take())
    for _ in range(file.take()):
        file.take()
        _skip_value(file)
    return type_


def _skip_value(file: ClassFile) -> None:
    tag = chr(file.data[file.at])
    file.at += 1
    if tag == "@":
        _annotation(file)
    elif tag == "[":
        for _ in range(file.take()):
            _skip_value(file)
    else:
        file.at += 4 if tag == "e" else 2


def _key(declaration: RawMember) -> tuple[str, str]:
    """What tells a member from the others of its class: its name, and its erased parameters."""
    return declaration.name, declaration.descriptor.rpartition(")")[0]


def _present(name: str, versions: dict[str, list[_Version]]) -> set[tuple[str, str]]:
    """The members that the newest version of a class declares or inherits."""
    file = versions[name][0].file
    found = set(map(_key, file.declarations))
    for parent in file.supers:
        if parent.name in versions:
            found |= {key for key in _present(parent.name, versions) if key[0] != CONSTRUCTOR}
    return found


def _add_removed(info: ClassInfo, older: list[_Version], present: set[tuple[str, str]]) -> None:
    for _, _, file in older:
        file.declarations = [
            each
            for each in file.declarations
            if _key(each) not in present and not is_preview(file, each.attributes)
        ]
        present.update(map(_key, file.declarations))
        for overloads in file.read(info.library).members.values():
            for member in overloads:
                # No class has to implement what the newest release lacks.
                info.add(member._replace(removed=True, abstract=False))
