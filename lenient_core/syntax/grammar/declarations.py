"""Classes, interfaces, enums, records and their members (JLS 8, 9)."""

from lenient_core.syntax.grammar.reader import Context
from lenient_core.syntax.grammar.statements import StatementRules
from lenient_core.syntax.kinds import END, NAME
from lenient_core.syntax.lexer import word_of

_ANONYMOUS = Context("class")


class DeclarationRules(StatementRules):
    def starts_type_declaration(self) -> bool:
        kinds, at = self.kinds, self.at
        if kinds[at] == NAME:
            return self.texts[at] == "record" and kinds[at + 1] == NAME
        return kinds[at] in ("class", "interface", "enum") or (
            kinds[at] == "@" and kinds[at + 1] == "interface"
        )

    def type_declaration(self, start: int, modifiers: list[str]) -> str:
        annotation = self.accept("@")
        keyword = self.texts[self.at]
        self.take("Keyword")
        name = self.type_identifier()
        if keyword != "enum":
            self.type_parameters()
        if keyword == "record":
            self.formal_parameters("record")
        if keyword == "class" and self.accept("extends"):
            self.type()
        if self.accept("extends" if keyword == "interface" else "implements"):
            self.separated(self.type)
        if "sealed" in modifiers and keyword in ("class", "interface") and self.accept_word("permits"):
            self.separated(self.permitted_type)
        self.expect("{")
        if keyword == "enum":
            self.enum_constants()
        self.class_body_rest(Context("annotation" if annotation else keyword, name))
        if annotation:
            return self.close("AnnotationTypeDeclaration", start)
        return self.close(
            {"enum": "EnumDeclaration", "record": "RecordDeclaration"}.get(keyword, "TypeDeclaration"), start
        )

    def permitted_type(self) -> None:
        start = self.at
        if not self.accept_hole():
            self.qualified_name()
            self.close("SimpleType", start)

    def exception_type(self) -> None:
        """A class type without type arguments."""
        start = self.at
        self.annotations()
        if not self.accept_hole():
            self.simple_type(start)
            while self.accept("."):
                self.qualified_type_rest(start)

    def enum_constants(self) -> None:
        kinds = self.kinds
        if not self.accept(","):
            while kinds[self.at] not in (";", "}"):
                if self.accept_hole():
                    self.accept(",")
                    continue
                self.enum_constant()
                if not self.accept(",") and not self.accept_hole():
                    break
        if kinds[self.at] != "}" and not self.accept(";"):
            self.fail("}" if kinds[self.at] == END else "enum-separator")

    def enum_constant(self) -> None:
        start = self.at
        self.annotations()
        self.expect(NAME)
        if self.kinds[self.at] == "(":
            self.arguments()
        if self.kinds[self.at] == "{":
            self.anonymous_class_body()
        self.close("EnumConstantDeclaration", start)

    def anonymous_class_body(self) -> None:
        start = self.at
        self.at += 1
        self.class_body_rest(_ANONYMOUS)
        self.close("AnonymousClassDeclaration", start)

    def class_body_rest(self, context: Context) -> None:
        kinds = self.kinds
        while kinds[self.at] not in ("}", END):
            if not self.accept(";") and not self.accept_hole():
                self.unit(self.class_body_declaration, context)
        self.expect("}")

    def class_body_declaration(self, context: Context) -> str:
        start = self.at
        modifiers = self.modifiers()
        if self.starts_type_declaration():
            return self.type_declaration(start, modifiers)
        if self.kinds[self.at] == "{" and self.texts[start : self.at] in ([], ["static"]):
            if context.place in ("interface", "annotation") or (context.place == "record" and not modifiers):
                self.fail("initializer-not-allowed")
            self.block()
            return self.close("Initializer", start)
        return self.member_declaration(start, modifiers, context)

    def member_declaration(self, start: int, modifiers: list[str], context: Context) -> str:
        """A constructor, method or field, after its modifiers."""
        kinds = self.kinds
        generic = self.type_parameters()
        annotated = kinds[self.at] == "@"
        self.annotations()
        first = self.at
        if kinds[first] == NAME and (
            kinds[first + 1] == "(" or (kinds[first + 1] == "{" and context.place == "record")
        ):
            if annotated:
                self.fail("return-type")
            return self.constructor_declaration(start, context)
        if first == start and not self.skip_type(first) and kinds[first] != NAME:
            self.fail("member")
        self.type()
        void = kinds[first] == "void"
        name = self.at
        if kinds[name] == NAME and (kinds[name + 1] == "(" or void or generic):
            self.at += 1
            self.formal_parameters("method")
            if not void:
                self.dims()
            self.method_rest()
            member = context.place == "annotation"
            return self.close("AnnotationTypeMemberDeclaration" if member else "MethodDeclaration", start)
        self.variable_declarators(local=False, required=context.place in ("interface", "annotation"))
        if context.place == "record" and "static" not in modifiers:
            self.fail("record-field", name)
        self.expect(";")
        return self.close("FieldDeclaration", start)

    def constructor_declaration(self, start: int, context: Context) -> str:
        name = self.at
        self.at += 1
        named = word_of(self.texts[name]) == word_of(context.type_name)
        named &= context.place not in ("interface", "annotation")
        if not named and context.place != "snippet":
            self.fail("return-type", name)
        if self.kinds[self.at] == "(":
            self.formal_parameters("method")
        self.method_rest()
        return self.close("MethodDeclaration", start)

    def method_rest(self) -> None:
        if self.accept("throws"):
            self.separated(self.exception_type)
        if self.kinds[self.at] == "{":
            self.block()
            return
        if self.accept("default"):
            self.element_value()
        if not self.accept(";"):
            self.fail("method-body")
