"""A snippet: imports, members, statements, expressions and `case` labels, mixed in any order."""

from contextlib import suppress

from lenient_core.syntax.grammar.files import FileRules
from lenient_core.syntax.grammar.reader import Context, Stuck
from lenient_core.syntax.grammar.statements import BLOCK
from lenient_core.syntax.kinds import ELLIPSES, END, MODIFIERS, NAME
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import breaks_line

SNIPPET = Context("snippet")


class SnippetRules(FileRules):
    def snippet_unit(self) -> str:
        kinds = self.kinds
        while kinds[self.at] != END:
            after = self.skip_annotations(self.at)
            following = after + 1 if kinds[after] in ELLIPSES else after
            if after > self.at and kinds[following] == END:
                self.annotations()
            else:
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
        if self.starts_module() and "{" in kinds[at:] and ";" not in kinds[at : kinds.index("{", at)]:
            self.module_declaration()
            return "ModuleDeclaration"
        if self.is_lone_variable():
            self.at += 1
            return "SimpleName"
        if self.starts_member():
            return self.class_body_declaration(context)
        return self.statement_or_expression(context)

    def is_lone_variable(self) -> bool:
        """A variable alone on its line, as JShell shows a value, is not the type of a name on the next."""
        at = self.at
        if self.kinds[at : at + 2] != [NAME, NAME] or not breaks_line(self.gaps[at + 1]):
            return False
        return (
            self.texts[at] in self.texts[:at] and not self.texts[at][0].isupper() and self.texts[at] != "var"
        )

    def statement_or_expression(self, context: Context) -> str:
        """An expression that can be no statement, such as `a + b`, stands alone where it ends its line."""
        start, depth, units = self.at, self.depth, self.units.copy()
        try:
            return self.block_statement(context)
        except Stuck as stuck:
            # `a < b` fails as a type that lacks its `>`.
            if stuck.failure.expected not in ("not-a-statement", ">", "type"):
                raise
            self.at, self.depth, self.units, self.events = start, depth, units, []
            with suppress(Stuck):
                kind = self.expression()
                following = self.kinds[self.at]
                ends = following == END or (breaks_line(self.gaps[self.at]) and following != ";")
                if ends and self.at >= stuck.failure.at:
                    return kind
            raise

    def constructor_declaration(self, start: int, context: Context) -> str:
        if context.place == "snippet" and self.texts[self.at][0].islower():
            self.fail("return-type")
        return super().constructor_declaration(start, context)

    def starts_member(self) -> bool:
        """Whether what follows can only be a member of a class. `int x;` reads as a local variable."""
        kinds = self.kinds
        if kinds[self.at] == "@" or self.starts_type_declaration() or self.sealed_width(self.at):
            return True
        at = self.skip_annotations(self.at + 1) if kinds[self.at] == "final" else self.at
        if kinds[at] == "synchronized":
            return kinds[at + 1] != "("
        if kinds[at] in MODIFIERS or kinds[at] in ("void", "<", "class"):
            return True
        if kinds[at] == NAME and kinds[at + 1] == "(":
            after = self.skip_type(at + 2)
            following = kinds[self.skip_parentheses(at + 1)]
            signature = bool(after) and kinds[after] == NAME and self.texts[at][0].isupper()
            return following in ("{", "throws") or signature
        after = self.skip_type(at)
        return bool(after) and kinds[after] == NAME and kinds[after + 1] == "("


def statements_stop(tokens: Tokens, start: int) -> int:
    """Where the run of statements from `start` ends. A declaration that could be a member ends it."""
    rules = SnippetRules(tokens, {}, snippet=True)
    rules.at = stop = start
    with suppress(Stuck):
        while not rules.starts_member():
            if rules.block_statement(BLOCK) != "VariableDeclarationStatement":
                stop = rules.at
    return stop
