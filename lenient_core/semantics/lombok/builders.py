"""`@Builder` on a class, a constructor or a method, and `@SuperBuilder`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import Visibility
from lenient_core.semantics.lombok.builder_setters import Setters
from lenient_core.semantics.lombok.constructors import constructor
from lenient_core.semantics.lombok.marked import Generated, MarkedClass, Property, as_static, copied
from lenient_core.semantics.lombok.marks import MarkOptions, marks_on
from lenient_core.semantics.lombok.nested import Recipe
from lenient_core.semantics.types import (
    UNKNOWN,
    Bindings,
    ClassSymbol,
    ClassType,
    Declaration,
    MethodSymbol,
    Origin,
    Type,
    TypeVariable,
    VariableSymbol,
    Wildcard,
    is_object,
    substitute,
)
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property


def builder_recipes(owner: MarkedClass) -> Iterator[Recipe]:
    if owner.symbol.kind in ("class", "record") and (options := owner.marks.get("Builder")):
        yield _BuilderRecipe(owner, options)
    for node, marks in owner.member_marks.items():
        if isinstance(node, ast.MethodDeclaration) and (options := marks.get("Builder")):
            yield _BuilderRecipe(owner, options, node)
    if owner.symbol.kind == "class" and (options := owner.marks.get("SuperBuilder")):
        yield (abstract := _SuperBuilder(owner, options))
        if not owner.symbol.is_abstract:
            yield _SuperBuilderImpl(abstract)


class _BuilderRecipe(Recipe):
    """`target` is the constructor or method that it calls, where that has the annotation."""

    def __init__(
        self, owner: MarkedClass, options: MarkOptions, target: ast.MethodDeclaration | None = None
    ) -> None:
        self.owner, self.options, self._target = owner, options, target
        self.access = options.level("access") or "public"
        self._result = result = target.result if target else None
        self.is_inner = bool(target and result and "static" not in target.modifiers)
        self.pattern = options.text("builderClassName") or owner.config.text("builder.className", "*Builder")
        built = _simple_name(result) if result else owner.symbol.simple_name
        self.name = self._name_for(built)
        follows_class = "*" in self.pattern and built == owner.symbol.simple_name
        self.origin = owner.origin and owner.origin._replace(
            name_for=self._name_for if follows_class else None
        )

    def _name_for(self, built: str) -> str:
        return self.pattern.replace("*", built)

    @cached_property
    def _method(self) -> MethodSymbol | None:
        return self.owner.written.signature(self._target)[0] if self._target else None

    @property
    def variables(self) -> tuple[TypeVariable, ...]:
        """Those that the builder copies."""
        return (
            self._method.type_parameters
            if self._method and self._result
            else self.owner.symbol.type_parameters
        )

    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return copied(self.variables, self.symbol)[0]

    @property
    def bindings(self) -> Bindings:
        return dict(zip(self.variables, self.symbol.type_parameters, strict=False))

    def _values(self) -> list[Property]:
        if not self._target or not self._method:
            return self.owner.settable_fields
        written, unit = self.owner.written, self.owner.unit
        nodes = written.component_nodes if self._target.is_compact else self._target.parameters
        return [
            Property(
                VariableSymbol(node.name.value, type_, "parameter", Declaration(unit.path, node, node.name)),
                node,
                marks_on(node, unit),
            )
            for node, type_ in zip(nodes, self._method.parameters, strict=False)
            if isinstance(node, ast.Parameter)
        ]

    def setters(self, result: Type) -> Iterator[Generated]:
        setters = Setters(
            self.owner, self.symbol, result, self.options.text("setterPrefix"), self._inner_access
        )
        for value in self._values():
            yield from setters.members(value, substitute(value.symbol.type, self.bindings))

    @property
    def _inner_access(self) -> Visibility:
        return "public" if self.access == "protected" else self.access

    def method(
        self, owner: ClassSymbol, name: str, result: Type, access: Visibility = "public"
    ) -> MethodSymbol:
        return MethodSymbol(name, owner, (), result, access=access, origin=self.owner.origin)

    def build_method(self, owner: ClassSymbol, result: Type) -> MethodSymbol:
        return self.method(owner, self.options.text("buildMethodName", "build"), result, self._inner_access)

    def members(self) -> Iterator[Generated]:
        symbol, method = self.symbol, self._method
        yield self.constructor("package")
        yield from self.setters(symbol.type)
        built = method.result if method else self.owner.symbol.type
        build = self.build_method(symbol, substitute(built, self.bindings))
        build.throws = tuple(substitute(one, self.bindings) for one in (method.throws if method else ()))
        yield build
        yield self.method(symbol, "toString", self.owner.table.string)

    def outer_type(self) -> ClassType:
        """The builder's type, as the class around it writes it."""
        return self._with_arguments(self.variables)

    def _with_arguments(self, arguments: Sequence[Type]) -> ClassType:
        symbol = self.symbol
        count = len(symbol.type_parameters)
        return ClassType(
            symbol, tuple(arguments) if len(arguments) == count else (UNKNOWN,) * count, symbol.type.outer
        )

    def outer_members(self) -> Iterator[Generated]:
        owner, name = self.owner, self.options.text("builderMethodName", "builder")
        if name and not owner.writes(name):
            start = as_static(self.method(owner.symbol, name, self.outer_type(), self.access), self.variables)
            start.is_static = not self.is_inner
            yield start
        if self.options.flag("toBuilder") and not owner.writes("toBuilder", 0):
            built = self._method.result if self._method and self._result else None
            given = built.arguments if isinstance(built, ClassType) else ()
            own: Bindings = dict(zip(given, owner.symbol.type_parameters, strict=False))
            yield self.method(owner.symbol, "toBuilder", substitute(self.outer_type(), own), self.access)


def _simple_name(result: ast.Ast) -> str:
    written = result.type if isinstance(result, ast.ParameterizedType) else result
    word = written.tokens()[-1].value
    return word[0].upper() + word[1:]


class _SuperBuilder(_BuilderRecipe):
    """`ItemBuilder<C extends Item, B extends ItemBuilder<C, B>>`, which extends the superclass's builder."""

    is_abstract = True

    def type_parameters(self) -> tuple[TypeVariable, ...]:
        symbol = self.symbol
        copies, bindings = copied(self.variables, symbol)
        built = TypeVariable("C", symbol, lambda: substitute(self.owner.symbol.type, bindings))
        return (*copies, built, TypeVariable("B", symbol, lambda: symbol.type))

    def superclass(self) -> Type:
        parent = self.owner.symbol.supertypes[0]
        if is_object(parent):
            return parent
        if not isinstance(parent, ClassType):
            return UNKNOWN
        builder = parent.symbol.member_class(self._name_for(parent.symbol.simple_name))
        arguments = (*(substitute(one, self.bindings) for one in parent.arguments), *self._own_variables)
        fits = builder and len(builder.type_parameters) == len(arguments)
        return ClassType(builder, arguments) if builder and fits else UNKNOWN

    @property
    def _own_variables(self) -> tuple[Type, ...]:
        """`C` and `B`."""
        return (UNKNOWN, UNKNOWN, *self.symbol.type_parameters)[-2:]

    def members(self) -> Iterator[Generated]:
        symbol, (built, builder) = self.symbol, self._own_variables
        yield self.constructor("public")
        yield from self.setters(builder)
        for method in (self.method(symbol, "self", builder, "protected"), self.build_method(symbol, built)):
            method.is_abstract = True
            yield method
        yield self.method(symbol, "toString", self.owner.table.string)
        if self.options.flag("toBuilder"):
            fill = self.method(symbol, "$fillValuesFrom", builder, "protected")
            fill.parameters, fill.parameter_names = (built,), ("instance",)
            yield fill

    def outer_type(self) -> ClassType:
        return self._with_arguments((*self.variables, Wildcard(), Wildcard()))

    def outer_members(self) -> Iterator[Generated]:
        yield constructor(self.owner, (self.outer_type(),), ("builder",), "protected")
        yield from () if self.owner.symbol.is_abstract else super().outer_members()


class _SuperBuilderImpl(Recipe):
    access = "private"
    is_final = True

    def __init__(self, abstract: _SuperBuilder) -> None:
        self._abstract = abstract
        self.owner, self.name = abstract.owner, f"{abstract.name}Impl"
        origin = abstract.origin
        name_for = origin and origin.name_for
        self.origin = origin and Origin(
            origin.declaration, name_for and (lambda name: f"{name_for(name)}Impl")
        )

    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return copied(self._abstract.variables, self.symbol)[0]

    @property
    def _built(self) -> Type:
        bindings: Bindings = dict(zip(self._abstract.variables, self.symbol.type_parameters, strict=False))
        return substitute(self.owner.symbol.type, bindings)

    def superclass(self) -> Type:
        arguments, parent = (
            (*self.symbol.type_parameters, self._built, self.symbol.type),
            self._abstract.symbol,
        )
        return ClassType(parent, arguments) if len(arguments) == len(parent.type_parameters) else UNKNOWN

    def members(self) -> Iterator[Generated]:
        yield self.constructor("private")
        yield self._abstract.method(self.symbol, "self", self.symbol.type, "protected")
        yield self._abstract.build_method(self.symbol, self._built)
