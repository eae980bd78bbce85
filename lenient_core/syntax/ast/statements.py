"""Statements."""

from __future__ import annotations

from lenient_core.syntax.ast.base import (
    Ast,
    Block,
    Call,
    Name,
    Named,
    Statement,
)
from lenient_core.syntax.ast.declarations import (
    ClassDeclaration,
    Parameter,
    Variables,
)


class EmptyStatement(Statement):
    __slots__ = ()


class VariableDeclarationStatement(Statement, Variables):
    __slots__ = ()


class TypeDeclarationStatement(Statement):
    __slots__ = ()

    @property
    def declaration(self) -> ClassDeclaration:
        return self._only(ClassDeclaration)


class ExpressionStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[0]


class LabeledStatement(Statement, Named):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class IfStatement(Statement):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[2]

    @property
    def then(self) -> Ast:
        return self.parts[4]

    @property
    def otherwise(self) -> Ast | None:
        return self.parts[6] if len(self.parts) > 6 else None


class Loop(Statement):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class WhileStatement(Loop):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[2]


class DoStatement(Loop):
    __slots__ = ()

    @property
    def body(self) -> Ast:
        return self.parts[1]

    @property
    def condition(self) -> Ast:
        return self.parts[4]


class ForStatement(Loop):
    __slots__ = ()

    def _clause(self, number: int) -> list[Ast]:
        clauses: list[list[Ast]] = [[], [], []]
        at = 0
        for part in self.parts[2:-2]:
            if part.value == ";":
                at += 1
            elif part.value != ",":
                clauses[at].append(part)
        return clauses[number]

    @property
    def initializers(self) -> list[Ast]:
        return self._clause(0)

    @property
    def condition(self) -> Ast | None:
        return next(iter(self._clause(1)), None)

    @property
    def updates(self) -> list[Ast]:
        return self._clause(2)


class EnhancedForStatement(Loop):
    __slots__ = ()

    @property
    def variable(self) -> Parameter:
        return self._only(Parameter)

    @property
    def iterable(self) -> Ast:
        return self.parts[4]


class Jump(Statement):
    __slots__ = ()

    @property
    def label(self) -> Name | None:
        return self._find(Name)


class BreakStatement(Jump):
    __slots__ = ()


class ContinueStatement(Jump):
    __slots__ = ()


class ReturnStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast | None:
        return self.parts[1] if len(self.parts) > 2 else None


class YieldStatement(Statement):
    """Also the value after `->` in a switch expression."""

    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[-2]


class ThrowStatement(Statement):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[1]


class AssertStatement(Statement):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[1]

    @property
    def message(self) -> Ast | None:
        return self._after(":")


class SynchronizedStatement(Statement):
    __slots__ = ()

    @property
    def lock(self) -> Ast:
        return self.parts[2]

    @property
    def body(self) -> Block:
        return self._only(Block)


class TryStatement(Statement):
    __slots__ = ()

    @property
    def resources(self) -> list[Ast]:
        return self._between("(", ")")

    @property
    def body(self) -> Block:
        return self._only(Block)

    @property
    def catches(self) -> list[CatchClause]:
        return self._all(CatchClause)

    @property
    def finally_block(self) -> Ast | None:
        return self._after("finally")


class CatchClause(Ast):
    __slots__ = ()

    @property
    def parameter(self) -> Parameter | None:
        """None where a hole stands for it."""
        return self._find(Parameter)

    @property
    def body(self) -> Block:
        return self._only(Block)


class Switch(Ast):
    __slots__ = ()

    @property
    def selector(self) -> Ast:
        return self.parts[2]

    @property
    def items(self) -> list[Ast]:
        """Each `SwitchCase`, followed by its statements."""
        return self.parts[5:-1]

    @property
    def cases(self) -> list[SwitchCase]:
        return self._all(SwitchCase)


class SwitchStatement(Switch, Statement):
    __slots__ = ()


class SwitchCase(Ast):
    __slots__ = ()

    @property
    def labels(self) -> list[Ast]:
        """Constants and patterns."""
        return [part for part in self.parts[1:-1:2] if part.kind != "CaseDefaultExpression"]

    @property
    def is_default(self) -> bool:
        return self.parts[0].value == "default" or self.parts[-2].kind == "CaseDefaultExpression"

    @property
    def is_arrow(self) -> bool:
        return self.parts[-1].value == "->"


class ConstructorInvocation(Statement, Call, kinds="ConstructorInvocation SuperConstructorInvocation"):
    """`this(…);` or `super(…);`."""

    __slots__ = ()

    @property
    def is_super(self) -> bool:
        return self.kind == "SuperConstructorInvocation"

    @property
    def keyword(self) -> Ast:
        return self.parts[self._index("(") - 1]

    @property
    def outer(self) -> Ast | None:
        return self.parts[0] if self.parts[1].value == "." else None
