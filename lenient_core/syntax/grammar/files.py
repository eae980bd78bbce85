"""Compilation units: ordinary, compact and modular (JLS 7)."""

from lenient_core.syntax.grammar.declarations import DeclarationRules
from lenient_core.syntax.grammar.reader import Context
from lenient_core.syntax.kinds import END, NAME, PRIMITIVES

FILE = Context("file")
_ENDS_TYPE = PRIMITIVES | {"void", NAME, "]", ">"}


class FileRules(DeclarationRules):
    def compilation_unit(self) -> str:
        kinds = self.kinds
        packaged = kinds[self.skip_annotations(0)] == "package"
        if packaged:
            self.package_declaration()
        while kinds[self.at] == "import":
            self.unit(self.import_declaration, FILE)
        if self.starts_module():
            self.module_declaration()
            if kinds[self.at] != END:
                self.fail(END)
        compact = not packaged and self.has_top_level_main()
        while kinds[self.at] != END:
            if self.accept(";"):
                if kinds[self.at] == "import":
                    self.fail("declaration", self.at - 1)
            else:
                self.unit(self.top_level_declaration, Context("compact" if compact else "file"))
        return "CompilationUnit"

    def has_top_level_main(self) -> bool:
        """Members outside a class are a compact source file only where one of them is a `main` method."""
        kinds, depth, at = self.kinds, 0, self.at
        for _ in range(self.texts.count("main")):
            try:
                found = self.texts.index("main", at)
            except ValueError:
                break
            passed = kinds[at:found]
            depth += passed.count("{") - passed.count("}")
            if not depth and kinds[found + 1] == "(" and kinds[found - 1] in _ENDS_TYPE:
                return True
            at = found + 1
        return False

    def top_level_declaration(self, context: Context) -> str:
        start = self.at
        modifiers = self.modifiers()
        if self.starts_type_declaration():
            return self.type_declaration(start, modifiers)
        if context.place != "compact":
            self.fail("declaration", start)
        return self.member_declaration(start, modifiers, context)

    def package_declaration(self) -> str:
        start = self.at
        self.annotations()
        self.expect("package")
        self.qualified_name()
        self.expect(";")
        return self.close("PackageDeclaration", start)

    def import_declaration(self, _: Context) -> str:
        kinds, start = self.kinds, self.at
        self.at += 1
        if self.texts[self.at] == "module" and kinds[self.at + 1] == NAME:
            self.take("Keyword")
            self.qualified_name()
        elif not self.accept_hole():
            self.accept("static")
            self.imported_name()
        self.expect(";")
        return self.close("ImportDeclaration", start)

    def imported_name(self) -> None:
        first = self.at
        self.expect(NAME)
        self.expect(".")
        while not self.accept("*"):
            self.expect(NAME)
            self.close("QualifiedName", first)
            if not self.accept("."):
                return

    def starts_module(self) -> bool:
        at = self.skip_annotations(self.at)
        return self.texts[at] == "module" or self.texts[at : at + 2] == ["open", "module"]

    def module_declaration(self) -> None:
        start = self.at
        self.annotations()
        self.accept_word("open", "Modifier")
        self.take("Keyword")
        self.qualified_name()
        self.expect("{")
        while self.kinds[self.at] == NAME:
            self.module_directive()
        self.expect("}")
        self.close("ModuleDeclaration", start)

    def module_directive(self) -> None:
        start, word = self.at, self.texts[self.at]
        if word not in ("requires", "exports", "opens", "provides", "uses"):
            self.fail("module-directive")
        self.take("Keyword")
        if word == "requires":
            static = self.accept_word("static", "Modifier")
            if self.texts[self.at] == "transitive" and self.kinds[self.at + 1] not in (";", "."):
                self.take("Modifier")
            if not static:
                self.accept_word("static", "Modifier")
        self.qualified_name()
        if word == "provides":
            if not self.accept_word("with"):
                self.fail("module-directive")
            self.separated(self.qualified_name)
        elif word in ("exports", "opens") and self.accept_word("to"):
            self.separated(self.qualified_name)
        self.expect(";")
        self.close(f"{word.capitalize()}Directive", start)
