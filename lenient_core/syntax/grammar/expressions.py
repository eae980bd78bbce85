"""Expressions and patterns (JLS 15, 14.30). Each rule gives the kind of the node that it read.

Chains of operators are read in loops, so that their length costs no nesting.
"""

from abc import abstractmethod

from lenient_core.syntax.grammar.types import VARIABLE_NAMES, TypeRules
from lenient_core.syntax.kinds import (
    ASSIGNMENTS,
    JOINED_GREATER,
    LITERALS,
    NAME,
    NEGATED_NUMBER,
    PRIMITIVES,
    words,
)

_LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< > <= >= instanceof", "<< >> >>>", "+ -", "* / %"]
_PRECEDENCE = {operator: level for level, line in enumerate(_LEVELS, 1) for operator in line.split()}
_AFTER_OPERAND = frozenset(_PRECEDENCE) | ASSIGNMENTS | {"?", JOINED_GREATER}
_PREFIXES = words("+ - ++ -- ! ~")
_SUFFIXES = words(". [ :: ++ --")
_AFTER_CAST = LITERALS | PRIMITIVES | VARIABLE_NAMES | words("! ~ ( this super new switch void")
_INCREMENTS = ("++", "--")


class ExpressionRules(TypeRules):
    # The `->` that ends the case label being read, which starts no lambda body.
    case_arrow = -1

    @abstractmethod
    def block(self) -> str: ...

    @abstractmethod
    def switch(self, kind: str) -> str: ...

    @abstractmethod
    def anonymous_class_body(self) -> None: ...

    def expression(self) -> str:
        kinds, start = self.kinds, self.at
        self.descend()
        kind = self.unary_expression()
        if kinds[self.at] in _AFTER_OPERAND:
            kind = self.expression_rest(start, kind)
        self.depth -= 1
        return kind

    def expression_rest(self, start: int, kind: str) -> str:
        """Reads the operators after a first operand. Assignments and conditionals group to the right."""
        pending: list[tuple[str, int]] = []
        while True:
            kind = self.binary_expression(start, kind)
            operator, width = self.operator()
            if operator == "?":
                self.at += 1
                self.expression()
                self.expect(":")
                pending.append(("ConditionalExpression", start))
            elif operator in ASSIGNMENTS or operator in (">>=", ">>>="):
                while pending and pending[-1][0] == "ConditionalExpression":
                    start = pending.pop()[1]
                    self.close("ConditionalExpression", start)
                self.at += width
                pending.append(("Assignment", start))
            else:
                break
            start = self.at
            kind = self.unary_expression()
        while pending:
            kind = self.close(*pending.pop())
        return kind

    def operator(self) -> tuple[str, int]:
        """The next operator and its number of tokens, which is more than one for `>>` and its kin."""
        kinds, at = self.kinds, self.at
        if kinds[at] != JOINED_GREATER:
            return kinds[at], 1
        width = 3 if kinds[at + 1] == JOINED_GREATER else 2
        return ">" * (width - 1) + (">=" if kinds[at + width - 1] == ">=" else ">"), width

    def binary_expression(self, start: int, kind: str) -> str:
        """A run of one operator is a single node, as in JDT."""
        pending: list[tuple[int, str, int]] = []
        while True:
            operator, width = self.operator()
            level = _PRECEDENCE.get(operator, 0)
            while pending and pending[-1][0] >= level and pending[-1][1] != operator:
                start = pending.pop()[2]
                kind = self.close("InfixExpression", start)
            if not level:
                return kind
            self.at += width
            if operator == "instanceof":
                kind = self.close(self.instanceof_rest(), start)
                continue
            if not pending or pending[-1][1] != operator:
                pending.append((level, operator, start))
            start = self.at
            self.unary_expression()

    def starts_final(self, at: int) -> bool:
        return self.kinds[self.skip_annotations(at)] == "final"

    def instanceof_rest(self) -> str:
        after = self.skip_type(self.at)
        if self.starts_final(self.at) or (after and self.kinds[after] in (NAME, "_", "(")):
            self.pattern(nested=False)
            return "PatternInstanceofExpression"
        self.type()
        return "InstanceofExpression"

    def pattern(self, *, nested: bool) -> None:
        kinds, start = self.kinds, self.at
        if nested and self.accept("_"):
            self.close("TypePattern", start)
            return
        self.variable_modifiers()
        modified = self.at > start
        self.type(allow_var=nested)
        if not modified and self.accept("("):
            self.descend()
            if kinds[self.at] != ")":
                self.separated(lambda: self.pattern(nested=True))
            self.expect(")")
            self.depth -= 1
            self.close("RecordPattern", start)
            return
        if not self.accept("_"):
            self.expect(NAME)
        self.close("SingleVariableDeclaration", start)
        self.close("TypePattern", start)

    def unary_expression(self) -> str:
        kinds, start = self.kinds, self.at
        first = kinds[start]
        if first == NAME:
            kind = self.name_expression()
        elif first in LITERALS:
            self.at += 1
            kind = "Literal"
        elif first in _PREFIXES:
            self.at += 1
            if first != "-" or not self.accept(NEGATED_NUMBER):
                self.operand()
            self.close("PrefixExpression", start)
            return "Increment" if first in _INCREMENTS else "PrefixExpression"
        elif first == "(":
            kind = self.parenthesized()
            if kind == "CastExpression":
                return kind
        elif first == "switch":
            return self.switch("SwitchExpression")
        else:
            kind = self.keyword_primary()
        return self.suffixes(start, kind) if kinds[self.at] in _SUFFIXES else kind

    def operand(self) -> None:
        self.descend()
        self.unary_expression()
        self.depth -= 1

    def name_expression(self) -> str:
        kinds, start = self.kinds, self.at
        at, kind = start + 1, "SimpleName"
        if kinds[at] == "->" and at != self.case_arrow:
            return self.lambda_expression()
        mark = len(self.events)
        while kinds[at] == "." and kinds[at + 1] == NAME and kinds[at + 2] != "(":
            at += 2
            kind = "QualifiedName"
            self.events.append((kind, start, at))
        following = kinds[at]
        if following == "(":
            self.at = at
            if self.texts[start] == "yield":
                self.fail("restricted-name", start)
            self.arguments()
            return self.close("MethodInvocation", start)
        if (following == "[" and kinds[at + 1] == "]") or (
            following in ("<", "@") and (after := self.skip_type(start)) and kinds[after] == "::"
        ):
            del self.events[mark:]
            return self.type_primary()
        self.at = at
        if following == ".":
            if kinds[at + 1] == "class":
                self.close("SimpleType", start)
                self.at += 2
                return self.close("TypeLiteral", start)
            if kinds[at + 1] == "this":
                self.at += 2
                return self.close("ThisExpression", start)
            if kinds[at + 1] == "super":
                self.at += 2
                return self.super_rest(start)
        return kind

    def type_primary(self) -> str:
        """A class literal or method reference that starts with what can only be a type."""
        start = self.at
        self.type()
        if self.kinds[self.at] == "::" and self.kinds[self.at - 1] not in PRIMITIVES:
            return self.method_reference(start, "TypeMethodReference")
        if self.kinds[self.at] != "." or "@" in self.kinds[start : self.at]:
            self.fail("type-as-value", start)
        self.at += 1
        self.expect("class")
        return self.close("TypeLiteral", start)

    def keyword_primary(self) -> str:
        kinds, start = self.kinds, self.at
        first = kinds[start]
        if first == "new":
            return self.creation(start)
        if first == "this" and kinds[start + 1] != "(":
            return self.take("ThisExpression")
        if first == "<":
            self.type_arguments()
            if kinds[self.at] not in ("this", "super"):
                self.at = start
                self.fail("expression")
        if kinds[self.at] == "this":
            self.at += 1
            self.arguments()
            return self.close("ConstructorInvocation", start)
        if self.accept("super"):
            return self.super_rest(start)
        if first in PRIMITIVES or first == "void":
            return self.type_primary()
        if first == "_" and kinds[start + 1] == "->":
            return self.lambda_expression()
        if first == "@" and (after := self.skip_type(start)) and kinds[after] == "::":
            return self.type_primary()
        return "Hole" if self.accept_hole() else self.fail("expression")

    def super_rest(self, start: int) -> str:
        if self.kinds[self.at] == "(":
            self.arguments()
            return self.close("SuperConstructorInvocation", start)
        if self.kinds[self.at] == "::":
            return self.method_reference(start, "SuperMethodReference")
        self.expect(".")
        return self.close("SuperMethodInvocation" if self.member_access() else "SuperFieldAccess", start)

    def member_access(self) -> bool:
        """Reads what follows a dot, and says whether it was a call."""
        generic = self.kinds[self.at] == "<"
        if generic:
            self.type_arguments()
        self.expect(NAME)
        if generic or self.kinds[self.at] == "(":
            self.arguments()
            return True
        return False

    def suffixes(self, start: int, kind: str) -> str:
        kinds = self.kinds
        while True:
            following = kinds[self.at]
            if following == ".":
                self.at += 1
                kind = self.dotted(start)
            elif following == "[":
                self.at += 1
                self.expression()
                self.expect("]")
                kind = self.close("ArrayAccess", start)
            elif following == "::":
                kind = self.method_reference(start, "ExpressionMethodReference")
            else:
                break
        while kinds[self.at] in _INCREMENTS:
            self.at += 1
            self.close("PostfixExpression", start)
            kind = "Increment"
        return kind

    def dotted(self, start: int) -> str:
        kinds = self.kinds
        if kinds[self.at] == "new":
            return self.creation(start)
        after = self.skip_type_arguments(self.at) if kinds[self.at] == "<" else self.at
        if kinds[after] == "super" and after:
            if after > self.at:
                self.type_arguments()
            self.at += 1
            self.arguments()
            return self.close("SuperConstructorInvocation", start)
        return self.close("MethodInvocation" if self.member_access() else "FieldAccess", start)

    def method_reference(self, start: int, kind: str) -> str:
        self.at += 1
        if self.kinds[self.at] == "<":
            self.type_arguments()
        if self.accept("new"):
            return self.close("CreationReference", start)
        self.expect(NAME)
        return self.close(kind, start)

    def arguments(self) -> None:
        kinds = self.kinds
        self.expect("(")
        if kinds[self.at] != ")":
            self.expression()
            while kinds[self.at] == ",":
                self.at += 1
                self.expression()
        self.expect(")")

    def creation(self, start: int) -> str:
        kinds = self.kinds
        qualified = start < self.at
        self.at += 1
        generic = kinds[self.at] == "<"
        if generic:
            self.type_arguments()
        first = self.at
        self.annotations()
        primitive = kinds[self.at] in PRIMITIVES
        if primitive:
            self.at += 1
        elif qualified and kinds[self.at] == NAME and kinds[self.at + 1] == ".":
            self.at += 1
            self.fail("(")
        else:
            self.class_type(first, diamond=True)
        if primitive or kinds[self.at] in ("[", "@"):
            if generic or qualified or kinds[self.at - 2] == "<":
                self.fail("(")
            self.array_creation_rest(first)
            return self.close("ArrayCreation", start)
        self.arguments()
        if kinds[self.at] == "{":
            self.anonymous_class_body()
        return self.close("ClassInstanceCreation", start)

    def array_creation_rest(self, first: int) -> None:
        kinds, sized = self.kinds, False
        self.annotations()
        if kinds[self.at] != "[":
            self.fail("[")
        while kinds[bracket := self.skip_annotations(self.at)] == "[" and kinds[bracket + 1] != "]":
            self.annotations()
            self.at += 1
            self.expression()
            self.expect("]")
            self.close("Dimension", bracket)
            sized = True
        self.dims()
        self.close("ArrayType", first)
        if (kinds[self.at] == "{") == sized:
            self.fail("sized-array-initializer" if sized else "array-dimension", first)
        if not sized:
            self.array_initializer(self.variable_initializer)

    def variable_initializer(self) -> None:
        if self.kinds[self.at] == "{":
            self.array_initializer(self.variable_initializer)
        else:
            self.expression()

    def parenthesized(self) -> str:
        """A lambda, a cast or an expression in parentheses, told apart by looking past a type."""
        kinds, start = self.kinds, self.at
        if kinds[start + 1] in (")", "_") or self.starts_final(start + 1):
            return self.lambda_expression()
        if after := self.skip_type(start + 1):
            if self.continues_lambda(start, after):
                return self.lambda_expression()
            while kinds[after] == "&" and (further := self.skip_type(after + 1)):
                after = further
            if kinds[after] == ")" and (kinds[after - 1] != NAME or kinds[after + 1] in _AFTER_CAST):
                return self.cast_expression()
        self.at += 1
        self.expression()
        self.expect(")")
        return self.close("ParenthesizedExpression", start)

    def continues_lambda(self, start: int, after: int) -> bool:
        """Whether the `(` at `start` opens lambda parameters, given a type or name that ends at `after`."""
        kinds = self.kinds
        if kinds[after] in VARIABLE_NAMES:
            return (
                kinds[after - 1] != ">" or kinds[after + 1] in (",", "[") or self.ends_parameters(after + 1)
            )
        if kinds[self.skip_annotations(after)] == "...":
            return True
        return after == start + 2 and (kinds[after] == "," or self.ends_parameters(after))

    def ends_parameters(self, at: int) -> bool:
        return self.kinds[at] == ")" and self.kinds[at + 1] == "->" and at + 1 != self.case_arrow

    def cast_expression(self) -> str:
        start = self.at
        self.at += 1
        self.type()
        if self.accept("&"):
            self.separated(self.type, "&")
            self.close("IntersectionType", start + 1)
        self.expect(")")
        self.operand()
        return self.close("CastExpression", start)

    def lambda_expression(self) -> str:
        kinds, start = self.kinds, self.at
        if kinds[start] != "(":
            self.inferred_parameter()
        elif kinds[start + 1] in VARIABLE_NAMES and kinds[start + 2] in (",", ")"):
            self.at += 1
            self.separated(self.inferred_parameter)
            self.expect(")")
        else:
            self.formal_parameters("lambda")
        self.expect("->")
        if kinds[self.at] == "{":
            self.block()
        else:
            self.expression()
        return self.close("LambdaExpression", start)

    def inferred_parameter(self) -> None:
        self.parameter_name("lambda")
        self.close("VariableDeclarationFragment", self.at - 1)
