"""A snippet: imports, members, statements and `case` labels, mixed in any order."""

from lenient_core.syntax.grammar.files import FileRules
from lenient_core.syntax.grammar.reader import Context
from lenient_core.syntax.kinds import END, MODIFIERS, NAME

SNIPPET = Context("snippet")


class SnippetRules(FileRules):
    def snippet_unit(self) -> str:
        while self.kinds[self.at] != END:
            self.unit(self.snippet_item, SNIPPET)
        return "Snippet"

    def snippet_item(self, context: Context) -> str:
        kinds, at = self.kinds, self.at
        if kinds[at] == "import":
            return self.import_declaration(context)
        if kinds[self.skip_annotations(at)] == "package":
            return self.package_declaration()
        if kinds[at] == "case" or (kinds[at] == "default" and kinds[at + 1] in (":", "->")):
            self.switch_label()
            return "SwitchCase"
        if self.starts_member():
            return self.class_body_declaration(context)
        return self.block_statement(context)

    def starts_member(self) -> bool:
        """Whether what follows can only be a member of a class. `int x;` reads as a local variable."""
        kinds = self.kinds
        if kinds[self.at] == "@" or self.starts_type_declaration() or self.sealed_width(self.at):
            return True
        at = self.at + (kinds[self.at] == "final")
        if kinds[at] == "synchronized":
            return kinds[at + 1] != "("
        if kinds[at] in MODIFIERS or kinds[at] in ("void", "<", "class"):
            return True
        if kinds[at] == NAME and kinds[at + 1] == "(":
            return self.texts[at][0].isupper() and kinds[self.skip_parentheses(at + 1)] in ("{", "throws")
        after = self.skip_type(at)
        return bool(after) and kinds[after] == NAME and kinds[after + 1] == "("
