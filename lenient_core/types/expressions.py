"""The resolver's fourth layer: the type of each expression."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from lenient_core.classpath.signatures import BOOLEAN, INT, NULL, STRING, Type
from lenient_core.syntax.kinds import words
from lenient_core.types.calls import NUMBERS
from lenient_core.types.facts import Clue, Scope
from lenient_core.types.invocations import REFERENCES, Invocations
from lenient_core.types.names import NOTHING, Value
from lenient_core.types.parts import NAME, TYPES, Part

_LITERALS = {
    "StringLiteral": Value(STRING),
    "TextBlock": Value(STRING),
    "CharacterLiteral": Value(Type("char")),
    "BooleanLiteral": Value(BOOLEAN),
    "NullLiteral": Value(NULL),
}
_COMPARISONS = words("== != < > <= >=")
_SYMBOLS = words("+ - * / % & | ^ && || << > = += -= *= /= %= &= |= ^= <<=") | _COMPARISONS


class Expressions(Invocations):
    @abstractmethod
    def switch(self, part: Part, scope: Scope, expected: Type | None) -> Value: ...

    def value(self, part: Part, scope: Scope, expected: Type | None = None) -> Value:
        if rule := RULES.get(part.kind):
            return rule(self, part, scope, expected)
        if part.kind in _LITERALS:
            return _LITERALS[part.kind]
        self.visit(part, scope)
        return NOTHING

    def assign(self, part: Part, scope: Scope, target: Type | None) -> Value:
        """Resolves an expression whose value goes to a place of type `target`."""
        value = self.value(part, scope, target)
        self.meet(part, "to", target)
        return value

    def name(self, part: Part, scope: Scope, _: Type | None) -> Value:
        return self.dotted_name(part.names(), scope, qualifier=False)

    def number(self, part: Part, *_: object) -> Value:
        text = part.value.lower()
        if text.endswith("l"):
            return Value(Type("long"))
        if not any(mark in text for mark in ("p" if text.startswith("0x") else ".efd")):
            return Value(INT)
        return Value(Type("float" if text.endswith("f") else "double"))

    def field_access(self, part: Part, scope: Scope, _: Type | None) -> Value:
        first = part.parts[0]
        return self.field(self.qualifier(first, scope), part.parts[-1], first, scope)

    def this_expression(self, part: Part, scope: Scope, _: Type | None) -> Value:
        return Value(self.type_name(names, scope)) if (names := part.names()) else self.this(scope)

    def type_literal(self, part: Part, scope: Scope, _: Type | None) -> Value:
        type_ = self.type(part.parts[0], scope)
        return Value(Type("java.lang.Class", (type_.boxed(),) if type_ else ()))

    def parenthesized(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        return self.value(part.parts[1], scope, expected)

    def cast(self, part: Part, scope: Scope, _: Type | None) -> Value:
        type_ = self.type(part.parts[1], scope)
        self.value(part.parts[-1], scope, type_)
        self.meet(part.parts[-1], "cast", type_)
        return Value(type_, self.confidence(type_))

    def instanceof(self, part: Part, scope: Scope, _: Type | None) -> Value:
        self.value(part.parts[0], scope)
        self.visit(part.parts[-1], scope)
        return Value(BOOLEAN)

    def array_access(self, part: Part, scope: Scope, _: Type | None) -> Value:
        array = self.value(part.parts[0], scope)
        self.assign(part.parts[2], scope, INT)
        self.clue(part, Clue())
        return array._replace(type=array.type.array(-1)) if array.type and array.type.dims else NOTHING

    def array_creation(self, part: Part, scope: Scope, _: Type | None) -> Value:
        written = part.all(TYPES)[0]
        type_ = self.type(written, scope)
        for dimension in written.all("Dimension"):
            if size := dimension.after("[")[:-1]:
                self.assign(size[0], scope, INT)
        if initializer := part.find("ArrayInitializer"):
            self.value(initializer, scope, type_)
        return Value(type_, self.confidence(type_))

    def array_initializer(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        element = expected.array(-1) if expected and expected.dims else None
        types = [self.assign(inner, scope, element).type for inner in part.parts[1:-1] if inner.kind != ","]
        return Value(expected or (types[0].array() if types and types[0] and types[0] != NULL else None))

    def assignment(self, part: Part, scope: Scope, _: Type | None) -> Value:
        left, right = part.parts[0], part.parts[-1]
        target = self.value(left, scope)
        if part.parts[1].kind != "=":
            source = self.value(right, scope)
            self.meet(left, "operand", source.type)
            self.meet(right, "operand", target.type)
            return target
        source = self.assign(right, scope, target.type)
        exact = right.kind in ("ClassInstanceCreation", "ArrayCreation", "CastExpression")
        self.meet(left, "new" if exact else "from", source.type)
        return target if target.type else source

    def conditional(self, part: Part, scope: Scope, expected: Type | None) -> Value:
        self.assign(part.parts[0], scope, BOOLEAN)
        branches = [self.assign(inner, scope, expected) for inner in part.parts[2::2]]
        known = [branch for branch in branches if branch.type not in (None, NULL)]
        if known and (number := _promoted([branch.type for branch in known])) and len({*known}) > 1:
            return Value(number)
        return known[0] if known else NOTHING

    def unary(self, part: Part, scope: Scope, _: Type | None) -> Value:
        prefix = part.kind == "PrefixExpression"
        operator, operand = part.parts[not prefix].kind, part.parts[prefix]
        if operator == "!":
            self.assign(operand, scope, BOOLEAN)
            return Value(BOOLEAN)
        value = self.value(operand, scope)
        if operator in ("++", "--"):
            self.meet(operand, "operand", INT)
            return value
        return value._replace(type=_promoted([value.type]))

    def infix(self, part: Part, scope: Scope, _: Type | None) -> Value:
        operands = [inner for inner in part.parts if inner.kind not in _SYMBOLS]
        is_shift = part.parts[1].kind == "<<" or part.parts[2].kind == ">"
        operator = "<<" if is_shift else part.parts[1].kind
        if operator in ("&&", "||"):
            for operand in operands:
                self.assign(operand, scope, BOOLEAN)
            return Value(BOOLEAN)
        values = [self.value(operand, scope) for operand in operands]
        known = [value.type for value in values if value.type]
        confidence = min(value.confidence for value in values)
        if operator == "+" and STRING in known:
            return Value(STRING)
        result = BOOLEAN if BOOLEAN in known else _promoted(known[:1] if is_shift else known)
        beside = known[0] if len(known) == 1 else result
        for operand, value in zip(operands, values, strict=True):
            if not value.type:
                self.meet(operand, "operand", beside)
        if operator in _COMPARISONS:
            return Value(BOOLEAN)
        # An operand of unknown type may be wider than the others, unless one is as wide as can be.
        certain = len(known) == len(values) or result in (Type("double"), BOOLEAN)
        return Value(result, confidence) if certain else NOTHING


def _promoted(types: list[Type | None] | list[Type]) -> Type | None:
    """Numeric promotion, or None where one of the types is no number."""
    names = [type_.unboxed().label if type_ else "" for type_ in types]
    if not names or any(name not in NUMBERS for name in names):
        return None
    return Type(max([*names, "int"], key=NUMBERS.index))


RULES: dict[str, Callable[[Any, Part, Scope, Type | None], Value]] = {
    NAME: Expressions.name,
    "QualifiedName": Expressions.name,
    "NumberLiteral": Expressions.number,
    "FieldAccess": Expressions.field_access,
    "SuperFieldAccess": Expressions.field_access,
    "ThisExpression": Expressions.this_expression,
    "TypeLiteral": Expressions.type_literal,
    "ParenthesizedExpression": Expressions.parenthesized,
    "CastExpression": Expressions.cast,
    "InstanceofExpression": Expressions.instanceof,
    "PatternInstanceofExpression": Expressions.instanceof,
    "ArrayAccess": Expressions.array_access,
    "ArrayCreation": Expressions.array_creation,
    "ArrayInitializer": Expressions.array_initializer,
    "Assignment": Expressions.assignment,
    "ConditionalExpression": Expressions.conditional,
    "PrefixExpression": Expressions.unary,
    "PostfixExpression": Expressions.unary,
    "InfixExpression": Expressions.infix,
    "MethodInvocation": Expressions.method_invocation,
    "SuperMethodInvocation": Expressions.method_invocation,
    "ConstructorInvocation": Expressions.constructor_invocation,
    "SuperConstructorInvocation": Expressions.constructor_invocation,
    "ClassInstanceCreation": Expressions.creation,
    "LambdaExpression": Expressions.function,
    **dict.fromkeys(REFERENCES, Expressions.function),
    "SwitchExpression": lambda self, *arguments: self.switch(*arguments),
    "SwitchStatement": lambda self, *arguments: self.switch(*arguments),
}
