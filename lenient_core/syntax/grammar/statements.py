"""Blocks and statements (JLS 14)."""

from abc import abstractmethod
from collections.abc import Callable

from lenient_core.syntax.grammar.expressions import ExpressionRules
from lenient_core.syntax.grammar.reader import Context
from lenient_core.syntax.grammar.types import VARIABLE_NAMES
from lenient_core.syntax.kinds import ELLIPSES, END, LITERALS, NAME, PRIMITIVES, words

BLOCK = Context("block")
_ENDS_STATEMENTS = words("} case default") | {END}
_STATEMENT_EXPRESSIONS = words(
    "Assignment Increment MethodInvocation SuperMethodInvocation ClassInstanceCreation Hole"
    " ConstructorInvocation SuperConstructorInvocation"
)
_VARIABLE_ACCESSES = words("SimpleName QualifiedName FieldAccess SuperFieldAccess ThisExpression Hole")
_DECLARATIONS = words("VariableDeclarationStatement TypeDeclarationStatement")
_STARTS_DECLARATION = words("@ final abstract strictfp class interface enum")
_ORPHANS = {"else": "else-without-if", "catch": "catch-without-try", "finally": "catch-without-try"}
_AFTER_YIELD = LITERALS | PRIMITIVES | VARIABLE_NAMES | words("+ - ! ~ ( ; new switch this super void")


class StatementRules(ExpressionRules):
    @abstractmethod
    def starts_type_declaration(self) -> bool: ...

    @abstractmethod
    def type_declaration(self, start: int, modifiers: list[str]) -> str: ...

    def block(self) -> str:
        start = self.at
        self.expect("{")
        self.block_statements()
        if self.kinds[self.at] in ("case", "default"):
            self.fail("case-outside-switch")
        self.expect("}")
        return self.close("Block", start)

    def block_statements(self) -> None:
        kinds = self.kinds
        while kinds[self.at] not in _ENDS_STATEMENTS:
            self.unit(self.block_statement, BLOCK)

    def statement(self) -> str:
        start = self.at
        kind = self.unit(self.block_statement, BLOCK)
        if kind in _DECLARATIONS:
            self.at = start
            self.fail("declaration-not-allowed")
        return kind

    def block_statement(self, _: Context) -> str:
        kinds, start = self.kinds, self.at
        first = kinds[start]
        if rule := _KEYWORD_RULES.get(first):
            self.at += 1
            return self.close(rule(self), start)
        if first == NAME:
            if kinds[start + 1] == ":":
                self.at += 2
                self.statement()
                return self.close("LabeledStatement", start)
            if self.texts[start] == "yield" and self.starts_yield():
                self.take("Keyword")
                return self.close(self.expression_then_semicolon("YieldStatement"), start)
            if self.texts[start] == "record" and self.starts_type_declaration():
                return self.local_declaration()
        elif first == "{":
            return self.block()
        elif first == "switch":
            return self.switch("SwitchStatement")
        elif first == "if":
            return self.if_statement()
        elif first in _STARTS_DECLARATION:
            return self.local_declaration()
        elif first in _ORPHANS:
            self.fail(_ORPHANS[first])
        elif first in ELLIPSES and self.accept_hole():
            return "Hole"
        if self.starts_local_variable():
            return self.local_declaration()
        kind = self.statement_expression()
        self.expect(";")
        if kind.endswith("ConstructorInvocation"):
            self.events.pop()
            return self.close(kind, start)
        return self.close("ExpressionStatement", start)

    def starts_yield(self) -> bool:
        following = self.kinds[self.at + 1]
        return following in _AFTER_YIELD or (following in ("++", "--") and self.kinds[self.at + 2] != ";")

    def statement_expression(self) -> str:
        start = self.at
        kind = self.expression()
        if kind not in _STATEMENT_EXPRESSIONS:
            self.fail("not-a-statement", start)
        return kind

    def starts_local_variable(self) -> bool:
        kinds, at = self.kinds, self.at
        if kinds[at] == NAME:
            at = self.skip_name(at)
            if kinds[at] != "[":
                return kinds[at] in (NAME, "_", "<", "@") or (kinds[at] == "." and kinds[at + 1] == "@")
            if kinds[at + 1] != "]":
                return False
        elif kinds[at] not in PRIMITIVES:
            return kinds[at] in ("final", "@")
        return kinds[self.skip_type(self.at)] not in (".", "::")

    def local_declaration(self) -> str:
        start = self.at
        modifiers = self.modifiers() if self.kinds[start] != NAME else []
        if self.starts_type_declaration():
            self.type_declaration(start, modifiers)
            return self.close("TypeDeclarationStatement", start)
        if self.kinds[start] in ("abstract", "strictfp"):
            self.fail("modifier-not-allowed", start)
        self.local_variable_declaration()
        self.expect(";")
        return self.close("VariableDeclarationStatement", start)

    def local_variable_declaration(self) -> None:
        first = self.at
        self.type(allow_var=True)
        self.variable_declarators(local=True, inferred=self.texts[first] == "var" and self.at == first + 1)

    def variable_declarators(self, *, local: bool, inferred: bool = False, required: bool = False) -> None:
        kinds = self.kinds
        while True:
            start = self.at
            unnamed = local and self.accept("_")
            if not unnamed:
                self.expect(NAME)
                if kinds[self.at] in ("[", "@"):
                    if inferred:
                        self.fail("restricted-type", start - 1)
                    self.dims()
            if self.accept("="):
                self.variable_initializer()
            elif required or unnamed:
                self.fail("=")
            self.close("VariableDeclarationFragment", start)
            if inferred or not self.accept(","):
                return

    def condition(self) -> None:
        self.expect("(")
        self.expression()
        self.expect(")")

    def if_statement(self) -> str:
        """An `else if` chain is read in a loop, so that its length costs no nesting."""
        starts = []
        while True:
            starts.append(self.at)
            self.at += 1
            self.condition()
            self.statement()
            if not self.accept("else"):
                break
            if self.kinds[self.at] != "if":
                self.statement()
                break
        for start in reversed(starts):
            self.close("IfStatement", start)
        return "IfStatement"

    def for_statement(self) -> str:
        kinds = self.kinds
        self.expect("(")
        start = self.at
        if self.snippet and kinds[start] in ELLIPSES and kinds[start + 1] == ")":
            self.accept_hole()
            return self.loop_body("ForStatement")
        if self.starts_local_variable():
            self.variable_modifiers()
            after = self.skip_type(self.at)
            if after and kinds[after] in VARIABLE_NAMES and kinds[self.skip_dims(after + 1)] == ":":
                self.type(allow_var=kinds[after + 1] == ":")
                self.variable_declarator_id(start)
                self.expect(":")
                self.expression()
                return self.loop_body("EnhancedForStatement")
            self.local_variable_declaration()
            self.close("VariableDeclarationExpression", start)
        elif kinds[start] != ";":
            self.separated(self.statement_expression)
        self.expect(";")
        if kinds[self.at] != ";":
            self.expression()
        self.expect(";")
        if kinds[self.at] != ")":
            self.separated(self.statement_expression)
        return self.loop_body("ForStatement")

    def variable_declarator_id(self, start: int) -> None:
        if not self.accept("_"):
            self.expect(NAME)
            self.dims()
        self.close("SingleVariableDeclaration", start)

    def loop_body(self, kind: str) -> str:
        self.expect(")")
        self.statement()
        return kind

    def while_statement(self) -> str:
        self.condition()
        self.statement()
        return "WhileStatement"

    def do_statement(self) -> str:
        self.statement()
        self.expect("while")
        self.condition()
        self.expect(";")
        return "DoStatement"

    def try_statement(self) -> str:
        kinds, start = self.kinds, self.at - 1
        resources = self.accept("(")
        if resources:
            self.resource()
            while self.accept(";") and kinds[self.at] != ")":
                self.resource()
            self.expect(")")
        self.block()
        if not resources and kinds[self.at] not in ("catch", "finally"):
            self.fail("try-without-catch", start)
        while kinds[self.at] == "catch":
            self.catch_clause()
        if self.accept("finally"):
            self.block()
        return "TryStatement"

    def resource(self) -> None:
        start = self.at
        if self.starts_local_variable():
            self.variable_modifiers()
            self.type(allow_var=True)
            self.variable_declarators(local=True, inferred=True, required=True)
            self.close("VariableDeclarationExpression", start)
        elif self.expression() not in _VARIABLE_ACCESSES:
            self.fail("resource", start)

    def catch_clause(self) -> None:
        start = self.at
        self.at += 1
        self.expect("(")
        if not self.accept_hole():
            self.variable_modifiers()
            first = self.at
            self.type()
            if self.accept("|"):
                self.separated(self.type, "|")
                self.close("UnionType", first)
            self.variable_declarator_id(start + 2)
        self.expect(")")
        self.block()
        self.close("CatchClause", start)

    def synchronized_statement(self) -> str:
        self.condition()
        self.block()
        return "SynchronizedStatement"

    def return_statement(self) -> str:
        return "ReturnStatement" if self.accept(";") else self.expression_then_semicolon("ReturnStatement")

    def expression_then_semicolon(self, kind: str) -> str:
        self.expression()
        self.expect(";")
        return kind

    def jump_statement(self, kind: str) -> str:
        self.accept(NAME)
        self.expect(";")
        return kind

    def assert_statement(self) -> str:
        self.expression()
        if self.accept(":"):
            self.expression()
        self.expect(";")
        return "AssertStatement"

    def switch(self, kind: str) -> str:
        kinds, start = self.kinds, self.at
        self.at += 1
        self.condition()
        self.expect("{")
        while kinds[self.at] != "}":
            if kinds[self.at] in ("case", "default"):
                if self.switch_label():
                    self.switch_rule_body(yields=kind == "SwitchExpression")
                else:
                    self.block_statements()
            elif not self.accept_hole():
                self.fail("}" if kinds[self.at] == END else "case")
        self.at += 1
        return self.close(kind, start)

    def switch_rule_body(self, *, yields: bool) -> None:
        start = self.at
        if yields and self.kinds[start] not in ("{", "throw"):
            self.close(self.expression_then_semicolon("YieldStatement"), start)
        elif self.statement() not in ("ExpressionStatement", "Block", "ThrowStatement", "Hole"):
            self.at = start
            self.fail("switch-rule-body")

    def switch_label(self) -> bool:
        """Reads a label with its `:` or `->`, and says whether it was the arrow."""
        start = self.at
        self.at += 1
        if self.kinds[start] == "case":
            outer, self.case_arrow = self.case_arrow, self.find_case_arrow()
            self.separated(self.case_constant)
            self.case_arrow = outer
        arrow = self.accept("->")
        if not arrow:
            self.expect(":")
        self.close("SwitchCase", start)
        return arrow

    def find_case_arrow(self) -> int:
        kinds, at = self.kinds, self.at
        while kinds[at] not in ("->", ";", "{", "}", "case", END):
            at = self.skip_parentheses(at) if kinds[at] == "(" else at + 1
        return at

    def case_constant(self) -> None:
        kinds, start = self.kinds, self.at
        if kinds[start] == "default" and kinds[start - 2] == "null":
            self.take("CaseDefaultExpression")
        elif self.starts_pattern(start):
            self.pattern(nested=False)
            if self.accept_word("when"):
                self.expression()
                self.close("GuardedPattern", start)
                if kinds[self.at] == ",":
                    self.fail(":")
        else:
            self.expression()

    def starts_pattern(self, at: int) -> bool:
        kinds = self.kinds
        while kinds[at] not in ("final", "@"):
            if not (at := self.skip_type(at)):
                return False
            if kinds[at] != "(":
                return kinds[at] in VARIABLE_NAMES
            at += 1
            if kinds[at] in (")", "_"):
                break
        return True


_KEYWORD_RULES: dict[str, Callable[[StatementRules], str]] = {
    ";": lambda _: "EmptyStatement",
    "assert": StatementRules.assert_statement,
    "break": lambda rules: rules.jump_statement("BreakStatement"),
    "continue": lambda rules: rules.jump_statement("ContinueStatement"),
    "do": StatementRules.do_statement,
    "for": StatementRules.for_statement,
    "return": StatementRules.return_statement,
    "synchronized": StatementRules.synchronized_statement,
    "throw": lambda rules: rules.expression_then_semicolon("ThrowStatement"),
    "try": StatementRules.try_statement,
    "while": StatementRules.while_statement,
}
