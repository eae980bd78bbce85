"""Patterns and expressions."""

from __future__ import annotations

from typing import cast

from lenient_core.syntax import kinds as k
from lenient_core.syntax.ast.base import (
    AnyName,
    Ast,
    Call,
    Expression,
    Name,
    QualifiedName,
    Typed,
)
from lenient_core.syntax.ast.declarations import (
    AnonymousClassDeclaration,
    Parameter,
)
from lenient_core.syntax.ast.statements import (
    Switch,
)
from lenient_core.syntax.ast.types import (
    ArrayTypeNode,
    ParameterizedType,
    SimpleType,
)


class Pattern(Ast):
    __slots__ = ()


class TypePattern(Pattern):
    __slots__ = ()

    @property
    def variable(self) -> Parameter | None:
        """None for `_`."""
        return self._find(Parameter)


class RecordPattern(Pattern, Typed):
    __slots__ = ()

    @property
    def patterns(self) -> list[Ast]:
        return self._between("(", ")")


class GuardedPattern(Pattern):
    __slots__ = ()

    @property
    def pattern(self) -> Ast:
        return self.parts[0]

    @property
    def guard(self) -> Ast:
        return self.parts[-1]


class ParenthesizedExpression(Expression):
    __slots__ = ()

    @property
    def expression(self) -> Ast:
        return self.parts[1]


def unparenthesized(expression: Ast) -> Ast:
    while isinstance(expression, ParenthesizedExpression):
        expression = expression.expression
    return expression


class ThisExpression(Expression):
    __slots__ = ()

    @property
    def qualifier(self) -> AnyName | None:
        return cast(AnyName, self.parts[0]) if len(self.parts) > 1 else None


class Access(Expression):
    """A member reached through something: an expression, a type's name, or `super`."""

    __slots__ = ()

    @property
    def is_super(self) -> bool:
        return self.kind.startswith("Super")

    @property
    def receiver(self) -> Ast | None:
        """What stands before the `.` or `::`. Where `is_super`, it is the class's name before `.super`."""
        first = self.parts[0]
        return None if first.value == "super" or self.parts[1].value == "(" else first


class FieldAccess(Access, kinds="FieldAccess SuperFieldAccess"):
    """A field of anything but a plain name. `a.b` is a `QualifiedName`."""

    __slots__ = ()

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[-1])


class MethodInvocation(Access, Call, kinds="MethodInvocation SuperMethodInvocation"):
    __slots__ = ()

    @property
    def name(self) -> Name:
        return cast(Name, self.parts[self._index("(") - 1])


class MethodReference(
    Access, kinds="ExpressionMethodReference TypeMethodReference SuperMethodReference CreationReference"
):
    __slots__ = ()

    @property
    def name(self) -> Name | None:
        """None for `::new`."""
        last = self.parts[-1]
        return last if isinstance(last, Name) else None

    @property
    def type_arguments(self) -> list[Ast]:
        return self._between("<", ">")


def last_name(node: Ast | None) -> Name | None:
    """The name that an access, a call or a type's name ends in, or the node itself if it is a name."""
    if isinstance(node, QualifiedName | FieldAccess | MethodInvocation | MethodReference):
        return node.name
    if isinstance(node, SimpleType):
        return node.name.names[-1]
    return node if isinstance(node, Name) else None


def expression_of(name: Name) -> Ast:
    """The call or access that the name is the last name of, or else the name itself: `a.b()` for `b`."""
    parent = name.parent
    return parent if isinstance(parent, QualifiedName | Access) and last_name(parent) is name else name


def receiver_of(node: Ast) -> Ast | None:
    """What stands before the `.` or `::` of a call or an access."""
    if isinstance(node, QualifiedName):
        return node.qualifier
    return node.receiver if isinstance(node, Access) else None


class ClassInstanceCreation(Expression, Call):
    __slots__ = ()

    @property
    def outer(self) -> Ast | None:
        return None if self.parts[0].value == "new" else self.parts[0]

    @property
    def type(self) -> Ast:
        return self.parts[self._index("(") - 1]

    @property
    def is_diamond(self) -> bool:
        written = self.type
        return isinstance(written, ParameterizedType) and not written.arguments

    @property
    def body(self) -> AnonymousClassDeclaration | None:
        return self._find(AnonymousClassDeclaration)


class ArrayCreation(Expression):
    __slots__ = ()

    @property
    def type(self) -> ArrayTypeNode:
        """Its dimensions hold the sizes."""
        return self._only(ArrayTypeNode)

    @property
    def initializer(self) -> ArrayInitializer | None:
        return self._find(ArrayInitializer)


class ArrayInitializer(Expression):
    __slots__ = ()

    @property
    def elements(self) -> list[Ast]:
        return [part for part in self.parts[1:-1] if part.value != ","]


class ArrayAccess(Expression):
    __slots__ = ()

    @property
    def array(self) -> Ast:
        return self.parts[0]

    @property
    def index(self) -> Ast:
        return self.parts[2]


class TypeLiteral(Expression, Typed):
    __slots__ = ()


class CastExpression(Expression, Typed):
    __slots__ = ()

    @property
    def operand(self) -> Ast:
        return self.parts[-1]


class UnaryExpression(Expression, kinds="PrefixExpression PostfixExpression"):
    __slots__ = ()

    @property
    def is_prefix(self) -> bool:
        return self.kind == "PrefixExpression"

    @property
    def operator(self) -> str:
        return self.parts[0 if self.is_prefix else 1].value

    @property
    def operand(self) -> Ast:
        return self.parts[1 if self.is_prefix else 0]


class Operation(Expression):
    """Operands with one operator between them. Each `>` of a shift is a token of its own."""

    __slots__ = ()

    @property
    def operands(self) -> list[Ast]:
        return [part for part in self.parts if part.value not in k.OPERATORS]

    @property
    def operator_tokens(self) -> list[Ast]:
        """Those of the first operator."""
        parts, stop = self.parts, 2
        while parts[stop].value in k.OPERATORS:
            stop += 1
        return parts[1:stop]

    @property
    def operator(self) -> str:
        return "".join([token.value for token in self.operator_tokens])


class InfixExpression(Operation):
    """A run of one operator, such as `a + b + c`, is one node."""

    __slots__ = ()


class Assignment(Operation):
    __slots__ = ()

    @property
    def target(self) -> Ast:
        return self.parts[0]

    @property
    def expression(self) -> Ast:
        return self.parts[-1]


class ConditionalExpression(Expression):
    __slots__ = ()

    @property
    def condition(self) -> Ast:
        return self.parts[0]

    @property
    def then(self) -> Ast:
        return self.parts[2]

    @property
    def otherwise(self) -> Ast:
        return self.parts[4]


class InstanceofExpression(Expression, kinds="InstanceofExpression PatternInstanceofExpression"):
    __slots__ = ()

    @property
    def operand(self) -> Ast:
        return self.parts[0]

    @property
    def tested(self) -> Ast:
        """A type or a pattern."""
        return self.parts[-1]


class LambdaExpression(Expression):
    __slots__ = ()

    @property
    def parameters(self) -> list[Ast]:
        """A `Declarator` for each without a type, and a `Parameter` for each with one."""
        return self._between("(", ")") if self.parts[0].value == "(" else self.parts[:1]

    @property
    def body(self) -> Ast:
        return self.parts[-1]


class SwitchExpression(Switch, Expression):
    __slots__ = ()
