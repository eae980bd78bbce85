"""Compilation units, types and their members."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import (
    between,
    dimensions,
    documentation,
    has,
    is_name,
    is_type,
    of_kind,
    operands,
    word,
)
from lenient_core.export.statements import StatementExport, declared_name, declared_type
from lenient_core.syntax.tree import Cursor


class DeclarationExport(StatementExport):
    def compilation_unit(self, node: Cursor) -> Any:
        items = self.convert_all(part for part in operands(node.parts) if part.kind != "Hole")
        return jl.CompilationUnit(
            package=next((item for item in items if isinstance(item, jl.PackageDeclaration)), None),
            imports=[item for item in items if isinstance(item, jl.Import)],
            types=[item for item in items if not isinstance(item, jl.PackageDeclaration | jl.Import)],
        )

    def package_declaration(self, node: Cursor) -> Any:
        annotations, name = self.modified(node)["annotations"] or None, node.parts[-2]
        result = jl.PackageDeclaration(
            name=word(name), annotations=annotations, documentation=documentation(node)
        )
        return self.place(result, name)

    def import_declaration(self, node: Cursor) -> Any:
        if node.parts[1].kind == "Keyword" and not has(node, "static"):
            self.refuse(node, "the import of a module")
        return jl.Import(
            path=word(operands(node.parts)[0]), static=has(node, "static"), wildcard=has(node, "*")
        )

    def declared(self, node: Cursor) -> dict[str, Any]:
        return {"name": declared_name(node), "documentation": documentation(node), **self.modified(node)}

    def generic(self, node: Cursor) -> dict[str, Any]:
        return {
            "type_parameters": self.convert_all(of_kind(node, "TypeParameter")) or None,
            **self.declared(node),
        }

    def supertypes(self, node: Cursor, keyword: str) -> list[Any] | None:
        return [self.type(part) for part in between(node, keyword, "implements", "{")] or None

    def members(self, node: Cursor) -> list[Any]:
        body = between(node, "{")
        return self.convert_all(part for part in body if part.kind not in ("Hole", "EnumConstantDeclaration"))

    anonymous_class_declaration = members

    def type_declaration(self, node: Cursor) -> Any:
        if any(part.kind == "Keyword" and word(part) == "permits" for part in node.parts):
            self.refuse(node, "a `permits` clause")
        extends = self.supertypes(node, "extends")
        if has(node, "interface"):
            return jl.InterfaceDeclaration(extends=extends, body=self.members(node), **self.generic(node))
        return jl.ClassDeclaration(
            extends=extends and extends[0],
            implements=self.supertypes(node, "implements"),
            body=self.members(node),
            **self.generic(node),
        )

    def annotation_type_declaration(self, node: Cursor) -> Any:
        return jl.AnnotationDeclaration(body=self.members(node), **self.declared(node))

    def enum_declaration(self, node: Cursor) -> Any:
        constants = self.convert_all(of_kind(node, "EnumConstantDeclaration"))
        body = jl.EnumBody(constants=constants, declarations=self.members(node))
        return jl.EnumDeclaration(
            implements=self.supertypes(node, "implements"), body=body, **self.declared(node)
        )

    def enum_constant_declaration(self, node: Cursor) -> Any:
        return jl.EnumConstantDeclaration(
            arguments=self.convert_all(between(node, "(", ")")) if has(node, "(") else None,
            body=self.convert_any(of_kind(node, "AnonymousClassDeclaration")),
            **self.declared(node) | {"modifiers": None},
        )

    def initializer(self, node: Cursor) -> list[Any]:
        return self.statements(node.parts[-1])

    def field_declaration(self, node: Cursor) -> Any:
        constant = node.parent is not None and has(node.parent, "interface")
        kind = jl.ConstantDeclaration if constant else jl.FieldDeclaration
        return kind(documentation=documentation(node), **self.variables(node))

    def method_declaration(self, node: Cursor) -> Any:
        blocks = of_kind(node, "Block")
        shared = {
            "parameters": self.convert_all(of_kind(node, "SingleVariableDeclaration")),
            "throws": [self.thrown(part) for part in between(node, "throws") if is_type(part)] or None,
            "body": self.statements(blocks[0]) if blocks else None,
            **self.generic(node),
        }
        before_name = node.parts[: next(at for at, part in enumerate(node.parts) if is_name(part))]
        if not any(is_type(part) or part.kind == "Hole" for part in before_name):
            return jl.ConstructorDeclaration(**shared)
        returned = self.type(declared_type(node), dimensions(node))
        return jl.MethodDeclaration(return_type=None if returned.name == "void" else returned, **shared)

    def thrown(self, node: Cursor) -> str:
        self.refuse_annotations(node)
        return word(node)

    def annotation_type_member_declaration(self, node: Cursor) -> Any:
        default = between(node, "default")
        result = jl.AnnotationMethod(
            name=declared_name(node),
            return_type=self.type(declared_type(node)),
            dimensions=dimensions(node),
            default=self.element_value(default[0]) if default else None,
            **self.modified(node),
        )
        result.documentation = documentation(node)
        return result

    def single_variable_declaration(self, node: Cursor) -> Any:
        if has(node, "this"):
            self.refuse(node, "a receiver parameter")
        return jl.FormalParameter(
            type=self.type(declared_type(node), dimensions(node)),
            name=declared_name(node),
            varargs=any(part.node.value == "..." and part.kind != "Hole" for part in node.parts),
            **self.modified(node),
        )
