"""Compilation units, types and their members."""

from typing import Any

from javalang import tree as jl

from lenient_core.export.base import dimensions, documentation, without_holes, word
from lenient_core.export.statements import StatementExport
from lenient_core.syntax import ast

Exported = ast.ClassDeclaration | ast.MethodDeclaration | ast.EnumConstantDeclaration


class DeclarationExport(StatementExport):
    def root(self, node: ast.Root) -> Any:
        return jl.CompilationUnit(
            package=self.convert_optional(node.package),
            imports=self.convert_all(node.imports),
            types=self.convert_all(without_holes(node.members)),
        )

    def package_declaration(self, node: ast.PackageDeclaration) -> Any:
        result = jl.PackageDeclaration(
            name=word(node.name),
            annotations=self.convert_all(node.annotations) or None,
            documentation=documentation(node),
        )
        return self.place(result, node.name)

    def import_declaration(self, node: ast.ImportDeclaration) -> Any:
        if node.is_module:
            self.refuse(node, "the import of a module")
        path = word(node.name) if node.name else "..."
        return jl.Import(path=path, static=node.is_static, wildcard=node.is_on_demand)

    def declared(self, node: Exported) -> dict[str, Any]:
        return {"name": word(node.name), "documentation": documentation(node), **self.modified(node)}

    def generic(self, node: ast.ClassDeclaration | ast.MethodDeclaration) -> dict[str, Any]:
        return {"type_parameters": self.convert_all(node.type_parameters) or None, **self.declared(node)}

    def supertypes(self, types: list[ast.Ast]) -> list[Any] | None:
        return [self.type(one) for one in types] or None

    def members(self, node: ast.Body) -> list[Any]:
        return self.convert_all(
            one for one in node.members if not isinstance(one, ast.Hole | ast.EnumConstantDeclaration)
        )

    anonymous_class_declaration = members

    def class_declaration(self, node: ast.ClassDeclaration) -> Any:
        if node.keyword == "record":
            self.refuse_kind(node)
        if node.permits:
            self.refuse(node, "a `permits` clause")
        extends, implements = self.supertypes(node.extends), self.supertypes(node.implements)
        members = self.members(node)
        match node.keyword:
            case "annotation":
                return jl.AnnotationDeclaration(body=members, **self.declared(node))
            case "interface":
                return jl.InterfaceDeclaration(extends=extends, body=members, **self.generic(node))
            case "enum":
                constants = [one for one in node.members if isinstance(one, ast.EnumConstantDeclaration)]
                body = jl.EnumBody(constants=self.convert_all(constants), declarations=members)
                return jl.EnumDeclaration(implements=implements, body=body, **self.declared(node))
        return jl.ClassDeclaration(
            extends=extends and extends[0], implements=implements, body=members, **self.generic(node)
        )

    def enum_constant_declaration(self, node: ast.EnumConstantDeclaration) -> Any:
        return jl.EnumConstantDeclaration(
            arguments=self.convert_all(node.arguments) if node.symbol("(") else None,
            body=self.convert_optional(node.body),
            **self.declared(node),
        )

    def initializer(self, node: ast.Initializer) -> list[Any]:
        return self.statements(node.body)

    def field_declaration(self, node: ast.FieldDeclaration) -> Any:
        constant = node.parent and node.parent.symbol("interface")
        kind = jl.ConstantDeclaration if constant else jl.FieldDeclaration
        return kind(documentation=documentation(node), **self.variables(node))

    def method_declaration(self, node: ast.MethodDeclaration) -> Any:
        if node.receiver:
            self.refuse(node.receiver, "a receiver parameter")
        owner = node.parent
        if node.result and isinstance(owner, ast.ClassDeclaration) and owner.keyword == "annotation":
            return self.annotation_element(node, node.result)
        shared = {
            "parameters": self.convert_all(without_holes(node.parameters)),
            "throws": [self.thrown(one) for one in without_holes(node.throws)] or None,
            "body": node.body and self.statements(node.body),
            **self.generic(node),
        }
        if not node.result:
            return jl.ConstructorDeclaration(**shared)
        returned = self.type(node.result, dimensions(node))
        return jl.MethodDeclaration(return_type=None if returned.name == "void" else returned, **shared)

    def thrown(self, node: ast.Ast) -> str:
        self.refuse_annotations(node)
        return word(node)

    def annotation_element(self, node: ast.MethodDeclaration, type_: ast.Ast) -> Any:
        result = jl.AnnotationMethod(
            name=word(node.name),
            return_type=self.type(type_),
            dimensions=dimensions(node),
            default=node.default and self.element_value(node.default),
            **self.modified(node),
        )
        result.documentation = documentation(node)
        return result

    def parameter(self, node: ast.Parameter) -> Any:
        return jl.FormalParameter(
            type=self.type(node.type, dimensions(node)),
            name=word(node.name),
            varargs=node.is_varargs,
            **self.modified(node),
        )
