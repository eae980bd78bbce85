"""The values of constant expressions (JLS 15.29)."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import Any

from lenient_core.semantics.facts import Facts
from lenient_core.semantics.lookup import find_type, find_variable
from lenient_core.semantics.members import find_field
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.type_names import read_class_name
from lenient_core.semantics.types import (
    UNKNOWN_CONSTANT,
    Constant,
    Primitive,
    Type,
    VariableSymbol,
    is_string,
)
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import read_escapes

NameValue = Callable[[ast.AnyName], Constant | None]
_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
_WIDTHS = ("int", "long", "float", "double")
_ESCAPE = re.compile(r"\\([0-3][0-7][0-7]|[0-7][0-7]?|.)")
_ESCAPED = dict(zip("btnfrs", "\b\t\n\f\r ", strict=True))
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "&&": operator.and_,
    "||": operator.or_,
}


def constant_in(node: ast.Ast, facts: Facts) -> Constant | None:
    """The value of an expression that has been typed. None where it is surely no constant."""

    def name_value(name: ast.AnyName) -> Constant | None:
        *qualifiers, last = name.names
        if qualifiers and isinstance(facts.symbol(qualifiers[-1]), VariableSymbol):
            return None
        symbol = facts.symbol(last)
        return symbol.constant() if isinstance(symbol, VariableSymbol) else UNKNOWN_CONSTANT

    return _evaluate(node, name_value)


def variable_constant(initializer: ast.Ast, type_: Type, scope: Scope) -> Constant | None:
    """The value of a final variable, whose initializer need not have been typed."""

    def name_value(name: ast.AnyName) -> Constant | None:
        *qualifiers, last = name.names
        if not qualifiers:
            field = find_variable(last.value, scope).field
        elif (
            find_variable(qualifiers[0].value, scope).field and not find_type(qualifiers[0].value, scope).type
        ):
            return None
        else:
            field = find_field(read_class_name(qualifiers, scope, Facts()), last.value)
        return field.symbol.constant() if field else UNKNOWN_CONSTANT

    if not isinstance(type_, Primitive) and not is_string(type_):
        return None
    found = _evaluate(initializer, name_value)
    return _converted(found, type_.name) if found and isinstance(type_, Primitive) else found


def literal_type_name(literal: ast.Literal) -> str:
    """A primitive type, `String` or `null`."""
    text = literal.value.lower()
    if text[0] in "\"'":
        return "String" if text[0] == '"' else "char"
    if text[0] not in "0123456789.":
        return {"true": "boolean", "false": "boolean", "null": "null"}.get(text, "")
    if text.endswith("l"):
        return "long"
    if not any(mark in text for mark in ("p" if text.startswith("0x") else ".efd")):
        return "int"
    return "float" if text.endswith("f") else "double"


def _literal(literal: ast.Literal) -> Constant | None:
    type_name, text = literal_type_name(literal), literal.value
    if type_name == "null":
        return None
    if not type_name or literal.is_repaired or text.startswith('"""'):
        return UNKNOWN_CONSTANT
    if type_name == "boolean":
        return Constant(type_name, text == "true")
    if type_name in ("String", "char"):
        content = _ESCAPE.sub(_unescaped, read_escapes(text)[0][1:-1])
        return Constant(type_name, content if type_name == "String" else ord(content[0]))
    digits = text.lower().replace("_", "")
    if type_name in _BITS:
        digits = digits.removesuffix("l")
        return _converted(Constant("long", int(digits, 8 if re.match(r"0\d", digits) else 0)), type_name)
    return Constant(type_name, None if digits.startswith("0x") else float(digits.rstrip("fd")))


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 8)) if escape[1].isdigit() else _ESCAPED.get(escape[1], escape[1])


def _evaluate(node: ast.Ast, name_value: NameValue) -> Constant | None:
    match node:
        case ast.Literal():
            return _literal(node)
        case ast.Name() | ast.QualifiedName():
            return name_value(node)
        case ast.ParenthesizedExpression():
            return _evaluate(node.expression, name_value)
        case ast.UnaryExpression() if node.operator not in ("++", "--"):
            operand = _evaluate(node.operand, name_value)
            return operand and _unary(node.operator, operand)
        case ast.CastExpression():
            target = node.type
            if isinstance(target, ast.PrimitiveType):
                operand = _evaluate(node.operand, name_value)
                return operand and _converted(operand, target.keyword)
            return _evaluate(node.operand, name_value) if target.source.endswith("String") else None
        case ast.InfixExpression():
            first, *rest = node.operands
            found = _evaluate(first, name_value)
            for right in rest:
                operand = found and _evaluate(right, name_value)
                found = found and operand and _binary(node.operator, found, operand)
            return found
        case ast.ConditionalExpression():
            test, then, otherwise = (
                _evaluate(one, name_value) for one in (node.condition, node.then, node.otherwise)
            )
            if not test or not then or not otherwise:
                return None
            if None in (test.value, then.value, otherwise.value) or then.type_name != otherwise.type_name:
                return UNKNOWN_CONSTANT
            return then if test.value else otherwise
    return None if isinstance(node, ast.Expression) else UNKNOWN_CONSTANT


def _converted(constant: Constant, type_name: str) -> Constant:
    value = constant.value
    if constant.type_name == type_name and type_name not in _BITS:
        return constant
    if type_name in ("float", "double") and isinstance(value, int | float):
        return Constant(type_name, float(value))
    if type(value) is not int or type_name == "boolean":
        return UNKNOWN_CONSTANT
    if type_name == "char":
        return Constant(type_name, value & 0xFFFF)
    half = 1 << _BITS.get(type_name, 64) - 1
    return Constant(type_name, (value + half) % (2 * half) - half)


def _promoted(*operands: Constant) -> str:
    return max(["int", *(one.type_name for one in operands if one.type_name in _WIDTHS)], key=_WIDTHS.index)


def _unary(symbol: str, operand: Constant) -> Constant:
    value = operand.value
    if isinstance(value, bool):
        return Constant("boolean", not value)
    if not isinstance(value, int | float) or (symbol == "~" and not isinstance(value, int)):
        return UNKNOWN_CONSTANT
    result = ~int(value) if symbol == "~" else -value if symbol == "-" else value
    return _converted(Constant("", result), _promoted(operand))


def _binary(symbol: str, left: Constant, right: Constant) -> Constant:
    """Floating point and most uses of strings are left unknown: nothing that is checked turns on them."""
    a, b = left.value, right.value
    if isinstance(a, str) and isinstance(b, str) and symbol == "+":
        return Constant("String", a + b)
    if not isinstance(a, int) or not isinstance(b, int):
        return UNKNOWN_CONSTANT
    if symbol in _TESTS:
        return Constant("boolean", _TESTS[symbol](a, b))
    if isinstance(a, bool) or isinstance(b, bool):
        return (
            Constant("boolean", bool(_ARITHMETIC[symbol](a, b)))
            if symbol in _ARITHMETIC
            else UNKNOWN_CONSTANT
        )
    if symbol in ("<<", ">>", ">>>"):
        type_name = _promoted(left)
        distance = b % _BITS[type_name]
        unsigned = a % (1 << _BITS[type_name]) if symbol == ">>>" else a
        return _converted(Constant("", a << distance if symbol == "<<" else unsigned >> distance), type_name)
    if symbol in _ARITHMETIC:
        result = _ARITHMETIC[symbol](a, b)
    elif b == 0:
        return UNKNOWN_CONSTANT
    else:
        # Java rounds towards zero.
        quotient = abs(a) // abs(b) if (a < 0) == (b < 0) else -(abs(a) // abs(b))
        result = quotient if symbol == "/" else a - quotient * b
    return _converted(Constant("", result), _promoted(left, right))
