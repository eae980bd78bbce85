"""The classes that a model can see, asked for by the plain types that guesses are made of."""

from collections.abc import Iterable

from lenient_core.classpath.signatures import NULL, Signature
from lenient_core.semantics import types
from lenient_core.semantics.binder import SourceClass, with_nested
from lenient_core.semantics.library import type_from
from lenient_core.semantics.members import Field, Method, declared_methods, find_field
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol
from lenient_core.text.lazy import cached_property

_USUAL_OWNERS = 5


class Classpath:
    def __init__(self, model: Model, local: Iterable[SourceClass] = ()) -> None:
        """`local` are the classes that are declared inside methods."""
        self.table = model.table
        self.index = model.table.index
        self.libraries = model.environment.libraries
        self._declared = [*model.file.declared.values(), *local]
        self._types: dict[Signature, types.Type] = {NULL: types.NULL}
        self._usual: dict[str, list[Method | Field]] = {}

    @cached_property
    def own(self) -> dict[str, SourceClass]:
        """Those of the text itself."""
        return {one.name: one for one in with_nested(self._declared) if one.name}

    def get(self, name: str) -> ClassSymbol | None:
        return self.own.get(name) or self.table.get(name)

    def type(self, signature: Signature) -> types.Type:
        if signature not in self._types:
            self._types[signature] = type_from(signature, self.table, self._local_type)
        return self._types[signature]

    def _local_type(self, name: str) -> types.Type | None:
        return types.ClassType(self.own[name]) if name in self.own else None

    def has_container(self, name: str) -> bool:
        """Whether all the classes in a package or class are known, so that importing them hides no others."""
        project = self.table.project
        if (project and project.has_package(name)) or any(jar.classes_in(name) for jar in self.table.jars):
            return True
        return bool(self.index.counts("described", name) or self.table.get(name))

    def in_project(self, simple: str) -> list[str]:
        """The classes of this name that the text could import from its project."""
        project = self.table.project
        names = [name for name in project.named(simple) if "." in name] if project else []
        return [name for name in names if (symbol := self.table.get(name)) and symbol.access == "public"]

    def usual_members(self, name: str) -> list[Method | Field]:
        """The members of this name in the classes that the corpus most often uses one on."""
        if name not in self._usual:
            found = self._usual[name] = []
            for owner in [owner for owner in self.index.counts("member", name) if owner][:_USUAL_OWNERS]:
                if symbol := self.table.get(owner):
                    found += declared_methods(symbol.type, name)
                    found += filter(None, [find_field(symbol.type, name)])
        return self._usual[name]
