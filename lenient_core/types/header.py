"""A text's package and import declarations."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lenient_core.classpath.signatures import simple_name
from lenient_core.types.parts import HEADER, NAME, Part


class Import(NamedTuple):
    """`name` ends in `.*` for an import on demand, and starts with `module ` for a module's."""

    name: str
    static: bool = False

    def __str__(self) -> str:
        return f"import {'static ' * self.static}{self.name};"

    @property
    def simple(self) -> str:
        return simple_name(self.name)

    @property
    def container(self) -> str:
        return self.name.rpartition(".")[0]


@dataclass
class Header:
    """`imports` has them all in order. The other fields sort them by what they bring into scope."""

    package: str = ""
    package_part: Part | None = None
    imports: list[tuple[Import, Part]] = field(default_factory=list)
    classes: dict[str, Import] = field(default_factory=dict)
    members: dict[str, Import] = field(default_factory=dict)
    wildcards: list[str] = field(default_factory=list)
    static_wildcards: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)

    def add(self, import_: Import, part: Part) -> None:
        self.imports.append((import_, part))
        if import_.name.startswith("module "):
            self.modules.append(import_.name.removeprefix("module "))
        elif import_.simple == "*":
            (self.static_wildcards if import_.static else self.wildcards).append(import_.container)
        else:
            (self.members if import_.static else self.classes)[import_.simple] = import_

    def has(self, wanted: Import) -> bool:
        return any(import_ == wanted for import_, _ in self.imports)


def read_header(root: Part) -> Header:
    header = Header()
    for part in root.all(HEADER):
        name = part.find("QualifiedName") or part.find(NAME)
        dotted = ".".join(token.value for token in name.names()) if name else ""
        if part.kind == "PackageDeclaration" and not header.package:
            header.package, header.package_part = dotted, part
        elif part.kind == "ImportDeclaration" and dotted:
            dotted = "module " * bool(part.find("module")) + dotted + ".*" * bool(part.find("*"))
            header.add(Import(dotted, bool(part.find("static"))), part)
    return header
