"""What a file's package and imports bring into scope (JLS 6.4.1, 7.5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lenient_core.classpath.causes import is_jdk_name
from lenient_core.semantics.members import find_member_class
from lenient_core.semantics.types import Classes, ClassSymbol, Located, UnknownType
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property


class Imported(NamedTuple):
    """`rivals` are all the classes of the name, where imports on demand bring more than one."""

    located: Located
    rivals: tuple[ClassSymbol, ...] = ()


def locate(table: Classes, segments: Sequence[str]) -> Located:
    """The class that a fully qualified name leads to."""
    found: Located = None
    for at, simple in enumerate(segments[1:], 1):
        if isinstance(found, UnknownType):
            return UnknownType(".".join(segments))
        if found is None:
            found = table.top_level(".".join(segments[:at]), simple)
        elif (found := find_member_class(found, simple)) is None:
            return None
    return found


class Imports:
    def __init__(self, root: ast.Root, package: str, table: Classes, *, is_compact: bool) -> None:
        self._package = package
        self._table = table
        self._single: dict[str, list[str]] = {}
        self._static: dict[str, list[list[str]]] = {}
        self._on_demand = [["java", "lang"]]
        self._static_on_demand: list[list[str]] = []
        self._modules = ["java.base"] if is_compact else []
        self._found: dict[str, Imported] = {}
        # A snippet's imports are often left out, and a dropped line may have been one.
        self._is_partial = (
            root.is_snippet or bool(root.skipped) or any(one.is_repaired for one in root.imports)
        )
        for declaration in root.imports:
            if declaration.name:
                self._add(declaration, [name.value for name in declaration.name.names])

    def _add(self, declaration: ast.ImportDeclaration, segments: list[str]) -> None:
        if declaration.is_module:
            self._modules.append(".".join(segments))
        elif declaration.is_on_demand:
            (self._static_on_demand if declaration.is_static else self._on_demand).append(segments)
        elif declaration.is_static:
            self._static.setdefault(segments[-1], []).append(segments[:-1])
        else:
            self._single.setdefault(segments[-1], segments)

    def find_class(self, simple: str) -> Imported:
        found = self._found.get(simple)
        if found is None:
            found = self._find_class(simple)
            if not self._table.reading_supertypes:
                self._found[simple] = found
        return found

    def _find_class(self, simple: str) -> Imported:
        table = self._table
        if segments := self._single.get(simple):
            if located := locate(table, segments):
                return Imported(located)
            is_missing = table.exact and table.lacks(".".join(segments[:-1]), simple)
            return Imported(UnknownType(".".join(segments), (), is_missing))
        for container in self._static.get(simple, ()):
            if isinstance(member := locate(table, [*container, simple]), ClassSymbol):
                return Imported(member)
        own = table.top_level(self._package, simple)
        if own and (self._package or not table.project or table.project.file_named("", simple)):
            return Imported(own)
        found = self._find_on_demand(simple, [*self._on_demand, *self._static_on_demand])
        if own:
            # Whether a class in a file of another name hides an import depends on what is compiled together.
            return Imported(UnknownType(simple)) if found.located and table.exact else Imported(own)
        if found.located is None and self._modules:
            return self._find_on_demand(simple, [package.split(".") for package in self._module_packages])
        return found

    def _find_on_demand(self, simple: str, containers: list[list[str]]) -> Imported:
        located = [found for container in containers if (found := locate(self._table, [*container, simple]))]
        classes = [one for one in dict.fromkeys(located) if isinstance(one, ClassSymbol)]
        visible = tuple(one for one in classes if one.access == "public" or one.package == self._package)
        visible = tuple(one for one in visible if one.access != "private")
        if len(visible) > 1:
            visible = tuple(one for one in visible if not self._is_only_inherited(one)) or visible[:1]
        if len(visible) > 1:
            return Imported(UnknownType(simple) if self._table.exact else visible[0], visible)
        unseen = [one for one in located if isinstance(one, UnknownType)]
        return Imported(visible[0] if visible else next(iter(unseen), None))

    def _is_only_inherited(self, symbol: ClassSymbol) -> bool:
        """Unless it is static, `import Outer.*` gives javac only the classes that `Outer` itself declares."""
        if symbol.outer is None:
            return False
        if any(locate(self._table, one) is symbol.outer for one in self._on_demand):
            return False
        return all(
            locate(self._table, [*one, symbol.simple_name]) is not symbol for one in self._static_on_demand
        )

    @cached_property
    def _module_packages(self) -> list[str]:
        return [package for module in self._modules for package in self._table.index.module_packages(module)]

    def may_hide_class(self, simple: str) -> bool:
        """Whether a class that was not found may still come in through an import, or be in the package."""
        table = self._table
        if simple in self._static or self._is_partial or not table.project:
            return True
        if not all(map(table.index.module_packages, self._modules)):
            return True
        containers = (*self._on_demand, *self._static_on_demand)
        return not table.lacks(self._package, simple, "own") or any(
            self._may_bring(one, simple) for one in containers
        )

    def _may_bring(self, container: list[str], simple: str) -> bool:
        table, name = self._table, ".".join(container)
        found = locate(table, container)
        if isinstance(found, ClassSymbol) and found.is_complete:
            return False
        if found or container[-1][:1].isupper():
            return not is_jdk_name(table.index, simple)
        # An import of a package that does not exist is one mistake, and explains the names that it lacks.
        is_wrong = not table.has_package(name) and table.is_whole(name)
        return is_wrong or not table.lacks(name, simple, "on demand")

    def static_owners(self, name: str) -> list[list[Located]]:
        """The classes that may give a static member: those that are imported by its name, then the others."""
        groups = (self._static.get(name, []), self._static_on_demand)
        return [[locate(self._table, container) for container in group] for group in groups]

    def by_name(self, simple: str) -> Sequence[str]:
        """The segments of the import that ends in a name, if there is one."""
        if containers := self._static.get(simple):
            return self._single.get(simple) or [*containers[0], simple]
        return self._single.get(simple, ())

    @cached_property
    def containers(self) -> list[str]:
        """The packages and classes that are imported on demand."""
        return [".".join(one) for one in (*self._on_demand, *self._static_on_demand)]

    def names_statically(self, name: str) -> bool:
        return name in self._static

    @property
    def is_partial(self) -> bool:
        return self._is_partial
