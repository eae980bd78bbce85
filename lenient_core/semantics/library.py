"""Classes from the index and from jars as symbols, and the way between signatures and types."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import cast

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import CONSTRUCTOR, ClassInfo, MemberInfo
from lenient_core.semantics.display import without_captures
from lenient_core.semantics.types import (
    PRIMITIVES,
    UNKNOWN,
    ArrayType,
    Classes,
    ClassKind,
    ClassSymbol,
    ClassType,
    Constant,
    Intersection,
    MethodSymbol,
    Primitive,
    Type,
    TypeVariable,
    UnknownType,
    VariableSymbol,
    Wildcard,
    array_of,
    intersection,
    is_object,
)
from lenient_core.text.lazy import cached_property

VariableFinder = Callable[[str], Type | None]


def type_from(
    signature: signatures.Signature, table: Classes, variables: VariableFinder | None = None
) -> Type:
    """The type that a signature names. `variables` finds the type variables that it may use."""
    name = signature.name
    arguments = tuple([type_from(one, table, variables) for one in signature.args])
    found: Type | None
    if name.startswith("?"):
        bound = arguments[0] if arguments else None
        return Wildcard(None, bound) if name == "? super" else Wildcard(bound)
    if name == "&":
        return intersection(list(arguments))
    found = None if "." in name else PRIMITIVES.get(name) or (variables and variables(name)) or None
    if found is None:
        symbol = table.get(name)
        if symbol is None:
            found = UnknownType(name, arguments)
        else:
            found = ClassType(symbol, arguments if len(arguments) == len(symbol.type_parameters) else ())
    return array_of(found, signature.dims)


def signature_of(type_: Type) -> signatures.Signature | None:
    """The type as a plain value. None where it has no name."""
    type_ = without_captures(type_)
    if isinstance(type_, Primitive | TypeVariable):
        return signatures.Signature(type_.name)
    if isinstance(type_, ArrayType):
        element = signature_of(type_.element)
        return element and element.array()
    if isinstance(type_, Intersection):
        return signature_of(next((one for one in type_.types if not is_object(one)), type_.types[0]))
    if isinstance(type_, Wildcard):
        bound = signature_of(type_.lower or type_.upper or UNKNOWN)
        return (
            signatures.Signature("? super" if type_.lower else "? extends", (bound,))
            if bound
            else signatures.ANY
        )
    if isinstance(type_, ClassType) and not type_.symbol.name:
        return signature_of(type_.symbol.supertypes[-1])
    if not isinstance(type_, ClassType | UnknownType):
        return None
    name = type_.symbol.name if isinstance(type_, ClassType) else type_.name
    arguments = [signature_of(one) for one in type_.arguments]
    known = tuple([one or signatures.ANY for one in arguments]) if any(arguments) else ()
    return signatures.Signature(name, known) if name else None


class LibraryClass(ClassSymbol):
    """Threads share it, so of two symbols that they make for one member, both keep the first."""

    def __init__(self, info: ClassInfo, table: Classes) -> None:
        self.info = info
        self.table = table
        self.name = info.name
        self.package = signatures.package_of(info.name)
        self.library = info.library
        self.kind = "class" if info.kind in ("abstract", "used") else cast(ClassKind, info.kind)
        self.access = "public" if info.public else "package"
        self.is_abstract = info.kind == "abstract" or self.is_interface
        self.is_final = info.final
        self.is_inner = info.inner
        self.is_open = info.kind == "used"
        # A class that is known only from its use has members without types, which are no use here.
        self._members = {} if self.is_open else info.members
        self._fields: dict[str, VariableSymbol | None] = {}
        self._methods: dict[str, list[MethodSymbol]] = {}

    @cached_property
    def outer(self) -> ClassSymbol | None:
        container = self.name.rpartition(".")[0]
        return None if container == self.package else self.table.get(container)

    @cached_property
    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return tuple(
            TypeVariable(name, self, partial(type_from, bound, self.table, self._variable))
            for name, bound in self.info.variables
        )

    def _variable(self, name: str) -> Type | None:
        symbol: ClassSymbol | None = self
        while symbol:
            for variable in symbol.type_parameters:
                if variable.name == name:
                    return variable
            symbol = symbol.outer
        return None

    @cached_property
    def supertypes(self) -> tuple[Type, ...]:
        found = [type_from(parent, self.table, self._variable) for parent in self.info.supers]
        starts_with_class = found and not (isinstance(found[0], ClassType) and found[0].symbol.is_interface)
        if starts_with_class or self.name == "java.lang.Object":
            return tuple(found)
        return (self.table.object, *found)

    @cached_property
    def components(self) -> Sequence[VariableSymbol]:
        accessors = (one for name in self.info.components for one in self.methods(name) if not one.parameters)
        return [VariableSymbol(one.name, one.result, "field", owner=self, is_final=True) for one in accessors]

    def member_names(self) -> Collection[str]:
        return self._members.keys()

    def member_class_names(self) -> Collection[str]:
        return self.table.library_classes_in(self.name)

    def member_class(self, name: str) -> ClassSymbol | None:
        return self.table.library_class(f"{self.name}.{name}")

    def field(self, name: str) -> VariableSymbol | None:
        if name not in self._members:
            return None
        if name not in self._fields:
            member = next((one for one in self._members[name] if one.params is None), None)
            self._fields.setdefault(name, member and self._field(member))
        return self._fields[name]

    def _field(self, member: MemberInfo) -> VariableSymbol:
        constant = Constant(member.type.label, member.constant)
        return VariableSymbol(
            member.name,
            type_from(member.type, self.table, self._variable),
            "enum constant" if member.enum_constant else "field",
            owner=self,
            access=member.access,
            is_static=member.static,
            is_final=member.final,
            read_constant=None if member.constant is None else lambda: constant,
        )

    def methods(self, name: str) -> Sequence[MethodSymbol]:
        if name not in self._members:
            return ()
        if name not in self._methods:
            found = [self._method(one) for one in self._members[name] if one.params is not None]
            self._methods.setdefault(name, found)
        return self._methods[name]

    def _method(self, member: MemberInfo) -> MethodSymbol:
        method = MethodSymbol(
            member.name,
            self,
            parameter_names=member.param_names,
            access=member.access,
            is_static=member.static,
            is_abstract=member.abstract,
            is_final=member.final,
            is_varargs=member.varargs,
            is_removed=member.removed,
        )
        own: dict[str, TypeVariable] = {}

        def read(signature: signatures.Signature) -> Type:
            return type_from(signature, self.table, lambda name: own.get(name) or self._variable(name))

        own.update(
            (name, TypeVariable(name, method, partial(read, bound))) for name, bound in member.variables
        )
        method.type_parameters = tuple(own.values())
        method.parameters = tuple(map(read, member.params or ()))
        method.result = self.type if member.name == CONSTRUCTOR else read(member.type)
        method.throws = tuple(map(read, member.throws))
        return method
