"""What a place wants: what becomes of an expression's value, and the types that would suit it there.

This is the one reading of the code around an expression. TypeFix's constraints, the name ranker's slots,
repair's holes and the scaffold all start from it.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from lenient_core.classpath.signatures import BOOLEAN, INT, OBJECT, STRING, VOID, Signature
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import UNKNOWN
from lenient_core.syntax import ast

LOGICAL = ("&&", "||", "!")
ARITHMETIC = ("+", "-", "*", "/", "%")


class Purpose(Enum):
    """What the expression is to its parent."""

    RECEIVER = auto()
    ARGUMENT = auto()
    INDEXED = auto()
    ITERATED = auto()
    INITIALIZER = auto()
    TARGET = auto()
    ASSIGNED = auto()
    OPERAND = auto()
    SOLE_OPERAND = auto()
    CAST = auto()
    SELECTOR = auto()
    BRANCH = auto()
    THROWN = auto()
    RETURNED = auto()
    STATEMENT = auto()
    OTHER = auto()


class Place(NamedTuple):
    """`node` is the expression with any parentheses around it.

    `peers` have a type like its own: the other operands, side or branch, or the labels of its `switch`.
    `name` is that of the member which is used on it, or of the variable or method that it goes to.
    """

    node: ast.Ast
    parent: ast.Ast
    purpose: Purpose
    operator: str = ""
    peers: tuple[ast.Ast, ...] = ()
    name: ast.Name | None = None

    @property
    def member(self) -> ast.Name | None:
        return self.name if self.purpose is Purpose.RECEIVER else None

    @property
    def assigned_value(self) -> ast.Ast | None:
        return self.peers[0] if (self.purpose, self.operator) == (Purpose.TARGET, "=") else None

    @property
    def is_written(self) -> bool:
        return self.purpose is Purpose.TARGET or self.operator in ("++", "--")


def place_of(node: ast.Ast) -> Place:
    while isinstance(node.parent, ast.ParenthesizedExpression):
        node = node.parent
    match parent := node.parent or node:
        case ast.QualifiedName() | ast.Access() if ast.receiver_of(parent) is node:
            return Place(node, parent, Purpose.RECEIVER, name=ast.last_name(parent))
        case ast.Call() if node in parent.arguments:
            return Place(node, parent, Purpose.ARGUMENT, name=ast.last_name(parent))
        case ast.ArrayAccess() if parent.array is node:
            return Place(node, parent, Purpose.INDEXED)
        case ast.EnhancedForStatement() if parent.iterable is node:
            return Place(node, parent, Purpose.ITERATED, name=parent.variable.name)
        case ast.Declarator():
            return Place(node, parent, Purpose.INITIALIZER, name=parent.name)
        case ast.Assignment() if parent.target is node:
            return Place(node, parent, Purpose.TARGET, parent.operator, (parent.expression,))
        case ast.Assignment():
            return Place(node, parent, Purpose.ASSIGNED, parent.operator, (parent.target,))
        case ast.InfixExpression():
            others = tuple([one for one in parent.operands if one is not node])
            return Place(node, parent, Purpose.OPERAND, parent.operator, others)
        case ast.UnaryExpression():
            return Place(node, parent, Purpose.SOLE_OPERAND, parent.operator)
        case ast.CastExpression():
            return Place(node, parent, Purpose.CAST)
        case ast.Switch() if parent.selector is node:
            labels = tuple([label for case in parent.cases for label in case.labels])
            return Place(node, parent, Purpose.SELECTOR, peers=labels)
        case ast.ConditionalExpression() if parent.condition is not node:
            other = parent.otherwise if node is parent.then else parent.then
            return Place(node, parent, Purpose.BRANCH, peers=(other,))
        case ast.ThrowStatement():
            return Place(node, parent, Purpose.THROWN)
        case ast.ReturnStatement():
            method = parent.enclosing(ast.MethodDeclaration)
            return Place(node, parent, Purpose.RETURNED, name=method.name if method else None)
        case ast.ExpressionStatement():
            return Place(node, parent, Purpose.STATEMENT)
    return Place(node, parent, Purpose.OTHER)


def evident_types(facts: Facts, node: ast.Ast) -> list[Signature]:
    """The types that the code around an expression shows to suit it, likeliest first."""
    return _declarable(_evident(facts, node))


def wanted_types(facts: Facts, node: ast.Ast) -> list[Signature]:
    """The evident types, and then what is usual in such a place."""
    return _declarable([*_evident(facts, node), _usual(facts, place_of(node))])


def _declarable(types: Iterable[Signature | None]) -> list[Signature]:
    found = (one.bound() for one in types if one)
    return [one for one in dict.fromkeys(found) if one not in (OBJECT, VOID)]


def _evident(facts: Facts, node: ast.Ast) -> Iterator[Signature | None]:
    if isinstance(node, ast.MethodReference):
        function = facts.functions.get(node)
        yield signature_of(function.result) if function else None
        return
    place = place_of(node)
    yield from (signature_of(facts.expected.get(one, UNKNOWN)) for one in (node, place.node))
    parent, peers = place.parent, [signature_of(facts.types.get(one, UNKNOWN)) for one in place.peers]
    match place.purpose:
        case Purpose.OPERAND | Purpose.SOLE_OPERAND if place.operator in LOGICAL:
            yield BOOLEAN
        case Purpose.OPERAND if place.operator in ("==", "!="):
            yield from peers
        case Purpose.OPERAND if STRING not in peers:
            yield from (one.unboxed() for one in peers if one and one.unboxed().is_primitive)
            yield from _evident(facts, parent) if place.operator in ARITHMETIC else ()
        case Purpose.TARGET | Purpose.ASSIGNED:
            yield from peers
        case Purpose.SELECTOR if not _has_patterns(place):
            yield from peers
        case Purpose.BRANCH:
            yield from peers
            yield from _evident(facts, parent)
        case Purpose.INDEXED:
            yield from (element.array() for element in evident_types(facts, parent))
        case Purpose.ITERATED if isinstance(parent, ast.EnhancedForStatement):
            if element := signature_of(facts.types.get(parent.variable.type, UNKNOWN)):
                yield element.array() if element.is_primitive else None
                yield Signature("java.util.List", (element.boxed(),))
        case Purpose.ARGUMENT if isinstance(parent, ast.Call):
            yield from _parameter_types(facts, parent, parent.arguments.index(place.node))


def _parameter_types(facts: Facts, call: ast.Call, at: int) -> list[Signature]:
    """Those of the overloads that take so many arguments. Where one takes anything, none says much."""
    resolution = facts.calls.get(call)
    methods = (resolution.methods or resolution.candidates) if resolution else []
    types = [
        signature_of(one.erased_parameters()[min(at, len(one.parameters) - 1)])
        for one in methods
        if one.symbol.takes(len(call.arguments))
    ]
    return [] if OBJECT in types else sorted(filter(None, types), key=lambda one: one not in (STRING, INT))


def _usual(facts: Facts, place: Place) -> Signature | None:
    match place.purpose:
        case Purpose.OPERAND | Purpose.SOLE_OPERAND if place.operator not in (*LOGICAL, "==", "!="):
            is_text = any(signature_of(facts.types.get(one, UNKNOWN)) == STRING for one in place.peers)
            return None if is_text else INT
        case Purpose.TARGET | Purpose.ASSIGNED if place.operator != "=":
            return INT
        case Purpose.SELECTOR if not _has_patterns(place):
            return INT
        case Purpose.BRANCH:
            return _usual(facts, place_of(place.parent))
        case Purpose.INDEXED if not place_of(place.parent).member:
            return (_usual(facts, place_of(place.parent)) or INT).array()
        case Purpose.THROWN:
            return Signature("java.lang.RuntimeException")
        case Purpose.RECEIVER if place.name and is_length(place.name):
            return INT.array()
    return None


def _has_patterns(place: Place) -> bool:
    return any(isinstance(label, ast.Pattern) for label in place.peers)


def is_length(name: ast.Name) -> bool:
    """A field of this name is taken for an array's, where its receiver is not known."""
    return name.value == "length" and isinstance(ast.expression_of(name), ast.QualifiedName | ast.FieldAccess)
