"""Writes types as a person would at some place in a text."""

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import package_of
from lenient_core.codegen.imports import Import
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import Type


class Speller:
    """Gives each class its simple name unless that means something else, and gathers the `imports` needed."""

    def __init__(self) -> None:
        self.imports: list[Import] = []

    def spell(self, type_: Type, scope: Scope) -> str | None:
        """None for `null`'s type, and for an unknown one that has no name."""
        signature = signature_of(type_)
        return signature and self.spell_signature(signature, scope)

    def spell_signature(self, type_: signatures.Signature, scope: Scope) -> str:
        return str(self._short(type_, scope))

    def _short(self, type_: signatures.Signature, scope: Scope) -> signatures.Signature:
        name = self._class_name(type_.name, scope)
        return signatures.Signature(name, tuple([self._short(one, scope) for one in type_.args]), type_.dims)

    def _class_name(self, name: str, scope: Scope) -> str:
        container, _, simple = name.rpartition(".")
        visible = _visible_class(simple, scope)
        if not container or visible == name:
            return simple
        if container != package_of(name):
            return f"{self._class_name(container, scope)}.{simple}"
        promised = [one.name for one in self.imports if one.simple == simple]
        promised.append(scope.file.assumed.classes.get(simple, name))
        if visible or any(one != name for one in promised):
            return name
        if container != scope.file.package and Import(name) not in self.imports:
            self.imports.append(Import(name))
        return simple


def _visible_class(simple: str, scope: Scope) -> str | None:
    found = find_type(simple, scope).type
    signature = signature_of(found) if found else None
    return signature.name if signature else None
