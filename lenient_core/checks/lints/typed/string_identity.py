"""`answer == "yes"`.

Libraries compare strings with `==` on purpose: interned ones, sentinels, and as a shortcut before `equals`.
So it takes a sign that this is no such place.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import variable_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.constants import constant_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import MethodSymbol, is_string
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words
from lenient_core.text.edits import Edit

# Each string that these classes give has just been read or built.
_MAKERS = words(
    "java.io.BufferedReader java.io.Console java.lang.IO java.lang.Character java.lang.Double"
    " java.lang.Integer java.lang.String java.lang.StringBuffer java.lang.StringBuilder java.sql.ResultSet"
    " java.util.Scanner java.util.StringTokenizer javax.swing.JOptionPane javax.swing.text.JTextComponent"
)
_COMPARES_TEXT = re.compile(r"\b(?:equals|compareTo)(?:IgnoreCase)?\b")
_COMPARES_TO_A_CONSTANT = re.compile(r"[=!]=\s*[\w.]+\.[A-Z_]{2,}\b")
_SPEAKS_OF_INTERNING = re.compile(r"\b(?:[iI]ntern(?:s|ed|ing)?|identity (?:test|check|comparison)s?)\b")


def string_identity(subject: Subject, facts: Facts, node: ast.InfixExpression) -> Finding | None:
    operands = node.operands
    if not all(is_string(facts.types.get(one)) for one in operands) or len(operands) > 2:
        return None
    if node.operator not in ("==", "!=") or not _is_unintended(subject, facts, node):
        return None
    message = f"`{node.operator}` tells whether two strings are one object; `equals` compares their text"
    return Finding(Code.STRING_IDENTITY, message, _suggestions(node), node.operator_tokens[0])


def _is_unintended(subject: Subject, facts: Facts, node: ast.InfixExpression) -> bool:
    left, right = map(ast.unparenthesized, node.operands)
    if constant_in(left, facts) and constant_in(right, facts):
        return False
    sources = [*_sources(left, facts), *_sources(right, facts)]
    if not any(_is_new(one, facts) for one in sources) and (
        any(_is_shared(one, facts) for one in sources)
        or _occurs(_COMPARES_TEXT, subject.text)
        or _may_be_symbols(subject, facts, left, right)
    ):
        return False
    if _occurs(_SPEAKS_OF_INTERNING, subject.text) or _is_shortcut(left, right):
        return False
    return not _may_be(left, right, facts) and not _may_be(right, left, facts)


@lru_cache(maxsize=3)
def _occurs(sign: re.Pattern[str], text: str) -> bool:
    """A file is searched once for each sign, however many comparisons it has."""
    return sign.search(text) is not None


def _sources(operand: ast.Ast, facts: Facts) -> Iterator[ast.Ast]:
    """The operand, and the values that this member gives to its variable or its array."""
    yield operand
    holder = operand.array if isinstance(operand, ast.ArrayAccess) else operand
    variable = variable_of(holder, facts)
    if variable is None:
        return
    declarator = variable.declaration and variable.declaration.node
    if variable.kind == "local" and isinstance(declarator, ast.Declarator) and declarator.initializer:
        yield declarator.initializer
    may_repeat = variable.owner is not None or operand.enclosing(ast.Loop) is not None
    for name in facts.writes.get(variable, ()):
        if (may_repeat or name.start < operand.start) and (assignment := name.enclosing(ast.Assignment)):
            yield assignment.expression


def _is_new(value: ast.Ast, facts: Facts) -> bool:
    if isinstance(value, ast.MethodInvocation):
        method = facts.symbol(value.name)
        return isinstance(method, MethodSymbol) and method.owner.name in _MAKERS
    if isinstance(value, ast.ArrayAccess):
        method_node, array = value.enclosing(ast.MethodDeclaration), variable_of(value.array, facts)
        return bool(method_node and array and (method_node.name.value, array.kind) == ("main", "parameter"))
    return isinstance(value, ast.ClassInstanceCreation | ast.InfixExpression) and not constant_in(
        value, facts
    )


def _is_shared(value: ast.Ast, facts: Facts) -> bool:
    """A static field may be a sentinel, and a library may give the very string that it was given."""
    if isinstance(value, ast.MethodInvocation):
        method = facts.symbol(value.name)
        return isinstance(method, MethodSymbol) and method.owner.package.startswith("java")
    variable = variable_of(value.array if isinstance(value, ast.ArrayAccess) else value, facts)
    return variable is not None and variable.is_static


def _may_be_symbols(subject: Subject, facts: Facts, *operands: ast.Ast) -> bool:
    """Strings from a table of unique ones, which another file may see to."""
    if any(isinstance(one, ast.Literal) for one in operands):
        return False
    declarations = [(variable := variable_of(one, facts)) and variable.declaration for one in operands]
    are_foreign = all(one and not subject.is_here(one.name) for one in declarations)
    return are_foreign or _occurs(_COMPARES_TO_A_CONSTANT, subject.text)


def _passed(call: ast.MethodInvocation) -> set[str]:
    return {one.source for one in (call.receiver, *call.arguments) if one}


def _may_be(operand: ast.Ast, other: ast.Ast, facts: Facts) -> bool:
    """`trimmed == text` asks whether `text.trim()` changed anything."""
    return not isinstance(other, ast.Literal) and any(
        other.source in (_passed(one) if isinstance(one, ast.MethodInvocation) else [one.source])
        for one in _sources(operand, facts)
    )


def _is_shortcut(left: ast.Ast, right: ast.Ast) -> bool:
    """Whether the same two strings are compared by their text too."""
    block = left.enclosing(ast.Block)
    calls = block.descendants(ast.MethodInvocation) if block else ()
    return any(
        _COMPARES_TEXT.match(one.name.value) and {left.source, right.source} <= _passed(one) for one in calls
    )


def _suggestions(node: ast.InfixExpression) -> Iterator[Suggestion]:
    left, right = node.operands
    negation = "!" if node.operator == "!=" else ""
    opener, closer = ("(", ")") if isinstance(left, ast.Operation | ast.CastExpression) else ("", "")
    changes = [
        *([edits.before(left, negation + opener)] if negation or opener else []),
        Edit(left.end, right.start, f"{closer}.equals("),
        edits.after(right, ")"),
    ]
    yield Suggestion("Compare with `equals`", changes)
