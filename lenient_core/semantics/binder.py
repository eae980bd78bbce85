"""Makes symbols of the declarations in a tree. Signatures are resolved on first need, and bodies never."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from lenient_core.classpath.signatures import CONSTRUCTOR, Visibility
from lenient_core.semantics import implicit
from lenient_core.semantics.constants import variable_constant
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.lombok.expansion import Expansion
from lenient_core.semantics.lombok.statements import moves_initializer
from lenient_core.semantics.scopes import (
    ClassScope,
    CompilationUnit,
    MemberScope,
    Scope,
    TypeParameterScope,
)
from lenient_core.semantics.type_names import is_inferred, read_type, variable_type
from lenient_core.semantics.types import (
    UNKNOWN,
    Classes,
    ClassKind,
    ClassSymbol,
    ClassType,
    Declaration,
    MethodSymbol,
    Origin,
    Type,
    TypeVariable,
    VariableSymbol,
    array_of,
    intersection,
)
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

_ACCESSES: tuple[Visibility, ...] = ("private", "protected", "public")


def has_unread_code(node: ast.Ast) -> bool:
    """Whether a hole or dropped code stands among its children, and so may declare something."""
    if any(one.kind in ("ExtraCode", "ExtraName") or one.node.children for one in node.skipped):
        return True
    return ast.Hole in map(type, node.parts)


class SourceFile(CompilationUnit):
    classes: dict[str, SourceClass]
    loose: SourceClass | None

    def __init__(
        self, root: ast.Root, path: Path | None, table: Classes, *, is_doubtful: bool = False
    ) -> None:
        """It `is_doubtful` if a guess has repaired its declarations, so that it may have other members."""
        super().__init__(root, path, table)
        self.is_doubtful = is_doubtful
        self.scope = Scope(self)
        self.loose = SourceClass(root, self.scope, "") if self.is_compact or root.is_snippet else None
        self.declared = (
            self.loose.nested if self.loose else _classes_among(root.members, self.scope, self.package)
        )
        self.classes = {one.simple_name: one for one in reversed(self.declared.values())}


def declared_in(facts: Facts) -> dict[ast.Ast, SourceClass]:
    """The classes that some code declares, by their nodes."""
    return cast("dict[ast.Ast, SourceClass]", facts.classes)


def with_nested(classes: Iterable[SourceClass]) -> Iterator[SourceClass]:
    """Each is followed by the classes that are written as its members, at any depth."""
    for symbol in classes:
        yield symbol
        yield from with_nested(symbol.nested.values())


def _classes_among(members: list[ast.Ast], scope: Scope, prefix: str) -> dict[ast.Ast, SourceClass]:
    nodes = [one.declaration if isinstance(one, ast.TypeDeclarationStatement) else one for one in members]
    return {
        node: SourceClass(node, scope, f"{prefix}.{node.name.value}".lstrip("."), is_member=True)
        for node in nodes
        if isinstance(node, ast.ClassDeclaration)
    }


def _access(modifiers: list[str], default: Visibility) -> Visibility:
    return next((access for access in _ACCESSES if access in modifiers), default)


def _type_variables(
    node: ast.Generic, owner: ClassSymbol | MethodSymbol, parent: Scope
) -> tuple[tuple[TypeVariable, ...], Scope]:
    def bound(parameter: ast.TypeParameter) -> Type:
        bounds = [read_type(one, scope, Facts()) for one in parameter.bounds]
        return intersection(bounds) if bounds else parent.file.table.object

    path = parent.file.path
    variables = tuple(
        TypeVariable(one.name.value, owner, partial(bound, one), declaration=Declaration(path, one, one.name))
        for one in node.type_parameters
    )
    scope = TypeParameterScope(parent, variables) if variables else parent
    return variables, scope


class SourceClass(ClassSymbol):
    """An anonymous class has no name, and is given the type that it extends or implements as `base`."""

    def __init__(
        self, node: ast.Body, parent: Scope, name: str, *, is_member: bool = False, base: Type | None = None
    ) -> None:
        self.node = node
        self.file = parent.file
        self.table = parent.file.table
        self.package = parent.file.package
        self.name = name
        self._outer = outer = parent.owner
        self._base = base
        self._holder = outer if is_member and isinstance(outer, SourceClass) else None
        self._supertypes: tuple[Type, ...] | None = None
        self._fields: dict[ast.Ast, VariableSymbol] = {}
        self._methods: dict[str, list[MethodSymbol]] = {}
        self._signatures: dict[ast.Ast, tuple[MethodSymbol, Scope]] = {}
        self._type_parameters: tuple[TypeVariable, ...] = ()
        self.header_scope = parent
        self.kind = "class"
        modifiers = []
        if isinstance(node, ast.ClassDeclaration):
            self.kind = cast(ClassKind, node.keyword)
            self.declaration = Declaration(self.file.path, node, node.name)
            self._type_parameters, self.header_scope = _type_variables(node, self, parent)
            modifiers = self._holder.lombok.modifiers(node) if self._holder else node.modifiers
        in_interface = is_member and outer is not None and outer.is_interface
        is_static = self.kind != "class" or in_interface or "static" in modifiers
        self.access = _access(modifiers, "public" if in_interface else "package")
        self.is_abstract = self.is_interface or "abstract" in modifiers
        self._is_written_final = "final" in modifiers or self.kind in ("record", "enum")
        self.is_inner = is_member and outer is not None and not is_static
        self.scope = ClassScope(self.header_scope, self, is_static=is_static)

    @cached_property
    def is_open(self) -> bool:
        """A snippet's classes are often shown with only the members that matter."""
        is_doubtful = isinstance(self.file, SourceFile) and self.file.is_doubtful
        return (
            self.file.root.is_snippet or is_doubtful or has_unread_code(self.node) or self.lombok.may_add_more
        )

    @cached_property
    def lombok(self) -> Expansion:
        return Expansion(self, self._holder.lombok if self._holder else None)

    @cached_property
    def is_final(self) -> bool:
        return self._is_written_final or self.lombok.makes_final

    @cached_property
    def origin(self) -> Origin | None:
        return self.lombok.origin

    @property
    def has_default_constructor(self) -> bool:
        return CONSTRUCTOR not in self.declarations and not self.lombok.constructors

    def written_type(self, node: ast.Ast) -> Type:
        """That of a type which is written in its body."""
        return read_type(node, self.scope, Facts())

    @property
    def outer(self) -> ClassSymbol | None:
        return self._outer

    @property
    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return self._type_parameters

    @property
    def short_name(self) -> str:
        if self._base and isinstance(self._base, ClassType):
            return self._base.symbol.short_name
        return super().short_name

    @property
    def supertypes(self) -> tuple[Type, ...]:
        if self._supertypes is None:
            self._supertypes = (UNKNOWN,)
            self.table.reading_supertypes += 1
            try:
                self._supertypes = self._read_supertypes()
            finally:
                self.table.reading_supertypes -= 1
        return self._supertypes

    def _read_supertypes(self) -> tuple[Type, ...]:
        node, table = self.node, self.table
        written = [self._base] if self._base else []
        if isinstance(node, ast.ClassDeclaration):
            written = [
                read_type(one, self.header_scope, Facts()) for one in (*node.extends, *node.implements)
            ]
        if self.name == "java.lang.Object":
            return ()
        if self.kind == "enum":
            return (table.type("java.lang.Enum", self.type), *written)
        if self.kind == "record":
            return (table.type("java.lang.Record"), *written)
        if self.kind == "annotation":
            return (table.object, table.type("java.lang.annotation.Annotation"))
        extends = self._base or (
            self.kind == "class" and isinstance(node, ast.ClassDeclaration) and node.extends
        )
        if extends and not (isinstance(written[0], ClassType) and written[0].symbol.is_interface):
            return tuple(written)
        return (table.object, *written)

    @cached_property
    def nested(self) -> dict[ast.Ast, SourceClass]:
        """Its member classes, by their declarations."""
        return _classes_among(self.node.members, self.scope, self.name or self.package)

    @cached_property
    def _nested_by_name(self) -> dict[str, ClassSymbol]:
        return self.lombok.classes | {one.simple_name: one for one in reversed(self.nested.values())}

    def member_class_names(self) -> Collection[str]:
        return self._nested_by_name.keys()

    def member_class(self, name: str) -> ClassSymbol | None:
        return self._nested_by_name.get(name)

    @cached_property
    def declarations(self) -> dict[str, list[ast.Named]]:
        """The nodes that declare its fields and methods, by name."""
        found: dict[str, list[ast.Named]] = {}
        for member in (*self.component_nodes, *self.node.members):
            if isinstance(member, ast.Variables):
                for declarator in member.declarators:
                    found.setdefault(declarator.name.value, []).append(declarator)
            elif isinstance(member, ast.MethodDeclaration):
                found.setdefault(member.method_name or CONSTRUCTOR, []).append(member)
            elif isinstance(member, ast.EnumConstantDeclaration | ast.Parameter):
                found.setdefault(member.name.value, []).append(member)
        return found

    @property
    def component_nodes(self) -> list[ast.Parameter]:
        written = self.node.components if isinstance(self.node, ast.ClassDeclaration) else []
        return [one for one in written if isinstance(one, ast.Parameter)]

    @property
    def components(self) -> Sequence[VariableSymbol]:
        return [self.field_symbol(one) for one in self.component_nodes]

    @cached_property
    def abstract_names(self) -> list[str]:
        methods = (one for one in self.node.members if isinstance(one, ast.MethodDeclaration))
        maybe = {one.method_name for one in methods if one.may_be_abstract}
        names = [name for name in self.member_names() if name in maybe or name in self._implicit]
        return [name for name in names if any(one.is_abstract for one in self.methods(name))]

    def member_names(self) -> Collection[str]:
        return [*self.declarations, *(name for name in self._implicit if name not in self.declarations)]

    @cached_property
    def _implicit(self) -> implicit.Members:
        return implicit.members_of(self, self.node, self.lombok.members)

    def field(self, name: str) -> VariableSymbol | None:
        for node in self.declarations.get(name, ()):
            if not isinstance(node, ast.MethodDeclaration):
                return self.field_symbol(node)
        return next((one for one in self._implicit.get(name, ()) if isinstance(one, VariableSymbol)), None)

    def field_symbol(self, node: ast.Named) -> VariableSymbol:
        if node not in self._fields:
            self._fields[node] = self._read_field(node)
        return self._fields[node]

    def _read_field(self, node: ast.Named) -> VariableSymbol:
        declaration = Declaration(self.file.path, node, node.name)
        symbol = VariableSymbol(node.name.value, self.type, "field", declaration, self, is_final=True)
        if isinstance(node, ast.Parameter):
            symbol.type, symbol.access = variable_type(node, node, self.scope, Facts()), "private"
        elif isinstance(node, ast.Declarator) and isinstance(whole := node.parent, ast.Variables):
            modifiers = self.lombok.modifiers(whole)
            symbol.access = _access(modifiers, "public" if self.is_interface else "package")
            symbol.is_static = self.is_interface or "static" in modifiers
            symbol.is_final = self.is_interface or "final" in modifiers
            is_written = not is_inferred(whole.type, self.scope)
            symbol.type = variable_type(whole, node, self.scope, Facts()) if is_written else UNKNOWN
            if symbol.is_final and node.initializer and not moves_initializer(whole, self.file):
                symbol.read_constant = partial(variable_constant, node.initializer, symbol.type, self.scope)
        else:
            symbol.kind, symbol.is_static = "enum constant", True
        return symbol

    def methods(self, name: str) -> Sequence[MethodSymbol]:
        if name not in self._methods:
            nodes = [one for one in self.declarations.get(name, ()) if isinstance(one, ast.MethodDeclaration)]
            written = [self.signature(one)[0] for one in nodes]
            implied = [one for one in self._implicit.get(name, ()) if isinstance(one, MethodSymbol)]
            shapes = [one.parameters for one in written]
            self._methods[name] = written + [one for one in implied if one.parameters not in shapes]
        return self._methods[name]

    def signature(self, node: ast.MethodDeclaration) -> tuple[MethodSymbol, Scope]:
        """The method's symbol, and the scope of its header."""
        if node not in self._signatures:
            self._signatures[node] = self._read_signature(node)
        return self._signatures[node]

    def move_signature(self, old: ast.MethodDeclaration, new: ast.MethodDeclaration) -> None:
        """Makes the symbol of `old` that of a later version, which has the same header."""
        method, _ = self._signatures[new] = self.signature(old)
        method.declaration = Declaration(self.file.path, new, new.name)

    def _read_signature(self, node: ast.MethodDeclaration) -> tuple[MethodSymbol, Scope]:
        modifiers, result, facts = self.lombok.modifiers(node), node.result, Facts()
        method = MethodSymbol(
            node.name.value if result else CONSTRUCTOR,
            self,
            declaration=Declaration(self.file.path, node, node.name),
            access=_access(modifiers, "public" if self.is_interface else "package"),
            is_static="static" in modifiers,
            is_abstract="abstract" in modifiers or (self.is_interface and not node.body),
            is_final="final" in modifiers,
        )
        member = MemberScope(self.scope, is_static=method.is_static, method=method)
        method.type_parameters, scope = _type_variables(node, method, member)
        written = self.component_nodes if node.is_compact else node.parameters
        parameters = [one for one in written if isinstance(one, ast.Parameter)]
        method.parameters = tuple([variable_type(one, one, scope, facts) for one in parameters])
        method.parameter_names = tuple([one.name.value for one in parameters])
        method.is_varargs = bool(parameters) and parameters[-1].is_varargs
        if (
            len(parameters) < len(written)
            or any(one.is_repaired for one in parameters)
            or has_unread_code(node)
        ):
            # What the author meant it to take is not known, so it takes anything.
            method.parameters, method.is_varargs = (array_of(UNKNOWN),), True
        method.result = (
            array_of(read_type(result, scope, facts), len(node.dimensions)) if result else self.type
        )
        method.throws = tuple([read_type(one, scope, facts) for one in node.throws])
        return method, scope
