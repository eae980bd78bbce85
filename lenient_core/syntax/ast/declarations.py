"""Files, classes, members and variables."""

from __future__ import annotations

from typing import cast

from lenient_core.syntax.ast.base import (
    Annotated,
    Annotation,
    AnyName,
    Ast,
    Block,
    Body,
    Call,
    Dimensioned,
    Generic,
    Hole,
    Mark,
    Modified,
    Name,
    Named,
    QualifiedName,
    Skipped,
    Typed,
    TypeNode,
    view_class_of,
)
from lenient_core.syntax.tree import Node


class Root(Body, kinds="CompilationUnit Snippet"):
    __slots__ = ()

    @property
    def is_snippet(self) -> bool:
        return self.kind == "Snippet"

    @property
    def package(self) -> PackageDeclaration | None:
        return self._find(PackageDeclaration)

    @property
    def package_name(self) -> str:
        """Empty for the unnamed package."""
        return package.name.dotted if (package := self.package) else ""

    @property
    def module(self) -> ModuleDeclaration | None:
        return self._find(ModuleDeclaration)

    @property
    def imports(self) -> list[ImportDeclaration]:
        return self._all(ImportDeclaration)

    @property
    def members(self) -> list[Ast]:
        """All but the package and the imports. A snippet also has statements and expressions here."""
        return [
            part for part in self.parts if type(part) not in (Mark, PackageDeclaration, ImportDeclaration)
        ]


class PackageDeclaration(Annotated):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self._after("package"))


class ImportDeclaration(Ast):
    __slots__ = ()

    @property
    def name(self) -> AnyName | None:
        """Without a last `.*`. None where a hole stands for it."""
        return self._find(QualifiedName) or self._find(Name)

    @property
    def is_static(self) -> bool:
        return self._index("static") >= 0

    @property
    def is_module(self) -> bool:
        return self._index("module") >= 0

    @property
    def is_on_demand(self) -> bool:
        return self._index("*") >= 0


class ModuleDeclaration(Annotated):
    __slots__ = ()

    @property
    def name(self) -> AnyName:
        return cast(AnyName, self._after("module"))

    @property
    def directives(self) -> list[ModuleDirective]:
        return self._all(ModuleDirective)


class ModuleDirective(
    Ast, kinds="RequiresDirective ExportsDirective OpensDirective ProvidesDirective UsesDirective"
):
    __slots__ = ()

    @property
    def names(self) -> list[AnyName]:
        """Its module, package or service, and then those after `to` or `with`."""
        return [part for part in self.parts if isinstance(part, Name | QualifiedName)]


class ClassDeclaration(
    Modified,
    Named,
    Generic,
    Body,
    kinds="TypeDeclaration EnumDeclaration RecordDeclaration AnnotationTypeDeclaration",
):
    __slots__ = ()

    @property
    def keyword(self) -> str:
        """`class`, `interface`, `enum`, `record` or `annotation`."""
        if self.kind == "AnnotationTypeDeclaration":
            return "annotation"
        return self.parts[self.parts.index(self.name) - 1].value

    @property
    def _header(self) -> list[Ast]:
        """A search of all the parts would go through the members too, each time that it finds nothing."""
        return self.parts[: self._index("{")]

    def _clause(self, opener: str) -> list[Ast]:
        return self._separated(opener) if opener in [part.value for part in self._header] else []

    @property
    def annotations(self) -> list[Annotation]:
        return [part for part in self._header if isinstance(part, Annotation)]

    @property
    def components(self) -> list[Ast]:
        return self._between("(", ")") if self.kind == "RecordDeclaration" else []

    @property
    def extends(self) -> list[Ast]:
        return self._clause("extends")

    @property
    def implements(self) -> list[Ast]:
        return self._clause("implements")

    @property
    def permits(self) -> list[Ast]:
        return self._clause("permits")


class AnonymousClassDeclaration(Body):
    __slots__ = ()


class EnumConstantDeclaration(Annotated, Named, Call):
    __slots__ = ()

    @property
    def body(self) -> AnonymousClassDeclaration | None:
        return self._find(AnonymousClassDeclaration)


class MethodDeclaration(
    Modified, Named, Generic, Dimensioned, kinds="MethodDeclaration AnnotationTypeMemberDeclaration"
):
    """A method, a constructor or an annotation's element."""

    __slots__ = ()

    @property
    def annotations(self) -> list[Annotation]:
        found = super().annotations
        return found and [one for one in found if one is not self.default]

    @property
    def method_name(self) -> str | None:
        """None for a constructor. It makes no views, since each version of a class asks all its methods."""
        before: type[Ast] = Mark
        for node in self.node.children:
            if (view_class := view_class_of(node)) is Name:
                break
            before = before if view_class is Skipped else view_class
        return node.value if issubclass(before, (TypeNode, Hole)) else None

    @property
    def may_be_abstract(self) -> bool:
        """Whether it says so or has no body. It makes no views either."""
        nodes = self.node.children
        return nodes[-1].kind != "Block" or "abstract" in [node.value for node in nodes]

    @property
    def result(self) -> Ast | None:
        """None for a constructor."""
        at = self.parts.index(self.name)
        before = self.parts[at - 1] if at else None
        return before if isinstance(before, (TypeNode, Hole)) else None

    @property
    def is_compact(self) -> bool:
        """Whether it is a record's constructor with no list of parameters."""
        return self._index("(") < 0

    @property
    def parameters(self) -> list[Ast]:
        """Without a receiver parameter."""
        found = self._between("(", ")")
        return found[1:] if found and found[0].symbol("this") else found

    @property
    def receiver(self) -> Ast | None:
        """The parameter named `this`."""
        return next((one for one in self._between("(", ")")[:1] if one.symbol("this")), None)

    @property
    def throws(self) -> list[Ast]:
        return self._separated("throws")

    @property
    def body(self) -> Block | None:
        return self._find(Block)

    @property
    def default(self) -> Ast | None:
        return self.parts[-2] if len(self.parts) > 3 and self.parts[-3].value == "default" else None


class Initializer(Modified):
    __slots__ = ()

    @property
    def body(self) -> Block:
        return self._only(Block)


class Variables(Modified, Typed):
    """A declaration of one or more variables of a type."""

    __slots__ = ()

    @property
    def declarators(self) -> list[Declarator]:
        return self._all(Declarator)


class FieldDeclaration(Variables):
    __slots__ = ()


class VariableDeclarationExpression(Variables):
    """In the head of a `for` or a `try`."""

    __slots__ = ()


class Declarator(Named, Dimensioned, kinds="VariableDeclarationFragment"):
    """Also a lambda's parameter that has no type."""

    __slots__ = ()

    @property
    def initializer(self) -> Ast | None:
        return self._after("=")


class Parameter(Modified, Typed, Named, Dimensioned, kinds="SingleVariableDeclaration"):
    """Also a record's component, and the variable of a `catch`, a pattern or a for-each loop."""

    __slots__ = ()

    @property
    def name(self) -> Name:
        """That of a method's receiver, as in `void f(Outer this)`, is its `this`."""
        last = self.last_part
        return self._find(Name) or Name(last.node, last.offset, self)

    @property
    def is_varargs(self) -> bool:
        return self._index("...") >= 0


def view(tree: Node) -> Root:
    return Root(tree)
