"""What TypeFix reads of a name, in training and in use alike: its spelling, its neighbours and its uses.

A profile comes from the tree and from the types of other variables. So a file need not be typed to learn
from it, and a name's own type cannot show through the overloads that it selects.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from lenient_core.guess.evidence import Usage
from lenient_core.guess.places import Place, Purpose, place_of
from lenient_core.guess.words import sub_words
from lenient_core.syntax import ast

# The most features in one row of a profile.
FIELDS = 16
# A profile's rows are the name, the types near it, and then the uses.
FIRST_USE = 2
_MOST_USES = 8
_NEAR = 30
# In these places, what becomes of the larger expression tells of the value too.
_PASSING_ON = (Purpose.RECEIVER, Purpose.ARGUMENT, Purpose.OPERAND, Purpose.BRANCH, Purpose.SOLE_OPERAND)
_LITERALS = {
    "StringLiteral": "String",
    "TextBlock": "String",
    "CharacterLiteral": "char",
    "BooleanLiteral": "boolean",
    "NullLiteral": "null",
}
_CONVERSION = re.compile(r"%[-#+ 0,(\d.]*([a-zA-Z%])")
Profile = list[list[str]]


def known_labels(usage: Usage) -> dict[ast.Name, str]:
    """What a `Profiler` takes, for a text that has been typed."""
    labels = {}
    for token, (role, type_, _) in usage.mentions.items():
        if role == "type":
            labels[token] = token.value
        elif type_ and (role == "variable" or isinstance(token.parent, ast.MethodDeclaration)):
            labels[token] = type_.label
    return labels


def written_label(node: ast.Ast) -> str:
    """The simple, erased form of a written type, or "" if it has none."""
    match node:
        case ast.PrimitiveType():
            return node.keyword
        case ast.ParameterizedType():
            return written_label(node.type)
        case ast.ArrayTypeNode():
            return written_label(node.type) + "[]" * len(node.dimensions)
    name = node.name if isinstance(node, ast.QualifiedType) else ast.last_name(node)
    return name.value if name else ""


class Profiler:
    def __init__(self, labels: Mapping[ast.Name, str]) -> None:
        """`labels` has the simple type of each known class name, variable and declared method."""
        self._labels = labels
        self._known = sorted(labels, key=lambda token: token.offset)
        self._offsets = [token.offset for token in self._known]
        self._name = ""

    def profile(
        self,
        tokens: Sequence[ast.Name],
        *,
        is_variable: bool,
        is_example: bool = True,
        without: range = range(0),
    ) -> Profile:
        """Of the name that the `tokens` share. Nothing is read at the offsets `without`.

        Pasted code is more like a book's examples than like a large program, which training tells apart.
        """
        self._name, whole = tokens[0].value, ast.expression_of(tokens[0])
        if is_variable:
            kind = "variable"
        else:
            kind = f"method/{min(len(whole.arguments), 3)}" if isinstance(whole, ast.Call) else "member"
        uses = dict.fromkeys([tuple(self._use(token)) for token in tokens[: 3 * _MOST_USES]])
        return [
            [kind, *_spelling(self._name)],
            ["example" if is_example else "program", *self._near(tokens[0], without)],
            *[list(dict.fromkeys(use))[:FIELDS] for use in islice(uses, _MOST_USES)],
        ]

    def _near(self, first: ast.Name, without: range) -> list[str]:
        at = bisect_left(self._offsets, first.offset)
        found: dict[str, None] = {}
        for token in sorted(
            self._known[max(at - _NEAR, 0) : at + _NEAR], key=lambda one: abs(one.offset - first.offset)
        ):
            if token.value != self._name and token.offset not in without:
                label = self._labels[token]
                # A class's name, and a variable of that class, are different signs.
                found[f"near {label}" if label == token.value else f"near a {label}"] = None
        return list(found)[: FIELDS - 1]

    def _use(self, token: ast.Name) -> Iterator[str]:
        whole = ast.expression_of(token)
        # The place of a method reference says nothing of the method's result.
        place, dims = place_of(token if isinstance(whole, ast.MethodReference) else whole), 0
        while place.purpose is Purpose.INDEXED:
            place, dims = place_of(place.parent), dims + 1
        yield _purpose(place)
        if dims:
            yield f"indexed {dims}"
        yield from self._details(place)
        if place.purpose in _PASSING_ON:
            outer = place_of(place.parent)
            yield f"then {_purpose(outer)}"
            yield from (f"then {detail}" for detail in islice(self._details(outer), 3))

    def _details(self, place: Place) -> Iterator[str]:
        """The most telling ones first."""
        parent, name = place.parent, place.name
        if place.purpose is Purpose.RECEIVER and name:
            yield from self._member(name.value, parent)
        elif isinstance(parent, ast.Call) and place.purpose is Purpose.ARGUMENT:
            yield from self._argument(place.node, parent)
        elif name:
            yield from self._value(name, "each" if place.purpose is Purpose.ITERATED else "to")
        elif isinstance(parent, ast.CastExpression):
            yield f"cast to {written_label(parent.type)}"
        elif isinstance(parent, ast.InstanceofExpression):
            tested = parent.tested
            if isinstance(tested, ast.TypePattern) and tested.variable:
                tested = tested.variable.type
            yield f"is {written_label(tested)}"
        side = {Purpose.TARGET: "from", Purpose.ASSIGNED: "to"}.get(place.purpose, "beside")
        # Anything can be joined to a string.
        if place.operator == "+" and any(peer.kind == "StringLiteral" for peer in place.peers):
            yield "joined"
        else:
            for peer in place.peers[:2]:
                yield from self._value(peer, side)

    def _member(self, name: str, access: ast.Ast) -> Iterator[str]:
        if not isinstance(access, ast.Call):
            yield f"field {name}"
        else:
            yield f".{name}"
            labels = [self._label(one) or "?" for one in access.arguments]
            yield f".{name}/{len(labels)}"
            yield f".{name}({','.join(labels)})"
            yield from (f"given {at} {label}" for at, label in enumerate(labels[:2]))
        words = sub_words(name)
        yield f".{words[0]}-"
        yield f".-{words[-1]}"

    def _argument(self, node: ast.Ast, call: ast.Call) -> Iterator[str]:
        arguments = call.arguments
        at, name = arguments.index(node), _callee(call)
        yield f"{name}:{at}"
        if owner := self._owner(call):
            yield f"{owner}.{name}:{at}/{len(arguments)}"
        yield f"-{sub_words(name)[-1]}:{min(at, 2)}"
        yield f"{sub_words(name)[0]}-"
        yield f"argument {min(at, 4)}/{min(len(arguments), 5)}"
        if owner:
            yield f"given to {owner}"
        for place, other in enumerate(arguments[:at]):
            if other.kind == "StringLiteral" and "%" in other.word:
                conversions = [one for one in _CONVERSION.findall(other.word) if one not in "n%"]
                yield from (f"%{one}" for one in conversions[at - place - 1 : at - place])
        for other in (*arguments[max(at - 1, 0) : at], *arguments[at + 1 : at + 2]):
            if label := self._label(other):
                yield f"{name} with {label}"

    def _value(self, node: ast.Ast, side: str) -> Iterator[str]:
        """What is known of an expression that the name meets."""
        node = ast.unparenthesized(node)
        if label := self._label(node):
            yield f"{side} {label}"
        match node:
            case ast.ClassInstanceCreation() | ast.CastExpression():
                yield f"{side} {node.kind} {label}"
            case ast.InfixExpression():
                yield f"{side} {node.operator}"
                yield from (f"{side} a part {self._label(one) or '?'}" for one in node.operands[:3])
            case ast.ConditionalExpression():
                yield from self._value(node.then, side)
                yield from self._value(node.otherwise, side)
            case _ if (name := ast.last_name(node)) and name.value != self._name:
                if isinstance(node, ast.MethodInvocation):
                    yield f"{side} {name.value}()"
                    yield f"{side} {sub_words(name.value)[0]}-"
                if owner := self._owner(node):
                    yield f"{side} {owner}.{name.value}"
                    yield f"{side} a member of {owner}"
                yield f"{side} -{sub_words(name.value)[-1]}"
            case ast.Literal() if len(node.word) < 5:
                yield f"{side} the literal {node.word}"
            case _:
                yield f"{side} {node.kind}"

    def _owner(self, node: ast.Ast) -> str:
        receiver = ast.receiver_of(node)
        return self._label(receiver) if receiver else ""

    def _label(self, node: ast.Ast) -> str:
        match node:
            case ast.Name():
                return self._labels.get(node, "") if node.value != self._name else ""
            case ast.Literal():
                return _LITERALS.get(node.kind) or _number(node.word.lower())
            case ast.ClassInstanceCreation() | ast.ArrayCreation() | ast.CastExpression():
                return written_label(node.type)
            case ast.ArrayAccess():
                array = self._label(node.array)
                return array[:-2] if array.endswith("[]") else ""
            case ast.FieldAccess() if isinstance(node.receiver, ast.ThisExpression):
                return self._label(node.name)
            case ast.LambdaExpression() | ast.MethodReference():
                return "->"
        return ""


def _purpose(place: Place) -> str:
    if place.purpose is Purpose.OTHER:
        return f"in {place.parent.kind}"
    return place.purpose.name + place.operator


def _callee(call: ast.Call) -> str:
    if isinstance(call, ast.ClassInstanceCreation):
        return f"new{written_label(call.type)}"
    name = ast.last_name(call)
    return name.value if name else "super"


def _number(word: str) -> str:
    if word.endswith("l"):
        return "long"
    if word.startswith(("0x", "0b")):
        return "bits"
    if word.endswith("f"):
        return "float"
    return "int" if word.replace("_", "").isdigit() else "double"


@lru_cache(maxsize=8192)
def _spelling(name: str) -> list[str]:
    words = sub_words(name)
    first, last = words[0], words[-1]
    shape = "capitals" if name.isupper() else "numbered" if name[-1].isdigit() else "plain"
    found = [
        f"n:{''.join(words)}",
        f"l:{last}",
        f"{shape} {min(len(words), 3)}",
        f"length {min(len(last), 5)}",
    ]
    found += [f"f:{first}", f"p:{' '.join(words[-2:])}"] if len(words) > 1 else []
    found += [f"s:{last[:3]}", *(f"e:{last[-count:]}" for count in (1, 3, 5))]
    return [*dict.fromkeys([*found, *(f"w:{word}" for word in words[-4:])])]
