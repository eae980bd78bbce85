"""What the code around a value of unknown type says of that type."""

from collections.abc import Iterator, Sequence

from lenient_core.classpath.signatures import BOOLEAN, INT, NULL, OBJECT, STRING, VOID, Signature
from lenient_core.guess.evidence import Constraint, Hint, MemberUse, Relation
from lenient_core.guess.fit import NUMBERS, accepts
from lenient_core.guess.known import Classpath
from lenient_core.guess.places import ARITHMETIC, LOGICAL, Purpose, is_length, place_of
from lenient_core.semantics import types
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method
from lenient_core.semantics.typer.overloads import Overload
from lenient_core.syntax import ast

_THROUGH_ARITHMETIC: dict[Relation, Relation] = {
    "to": "within",
    "either": "within",
    "usually": "within",
    "cast": "narrowed",
}
_EXACT = (ast.ClassInstanceCreation, ast.ArrayCreation, ast.CastExpression)
_FUNCTIONS = (ast.LambdaExpression, ast.MethodReference)


class Constraints:
    """Reads the facts of one piece."""

    def __init__(self, facts: Facts, classpath: Classpath) -> None:
        self._facts = facts
        self._classpath = classpath

    def of(self, name: ast.Name) -> Constraint:
        whole = ast.expression_of(name)
        # The place of a method reference says nothing of the method's result.
        place, dims = place_of(name if isinstance(whole, ast.MethodReference) else whole), 0
        while place.purpose is Purpose.INDEXED:
            place, dims = place_of(place.parent), dims + 1
        if place.member and not place.member.is_invented:
            call = self.call(place.member)
            if call[:2] == ("length", None):
                return Constraint(dims=dims + 1)
            return Constraint(calls=(call,), dims=dims)
        hints = [*self._hints(place.node), *self._through_arithmetic(place.node)]
        return Constraint(tuple([hint.array(dims) for hint in hints]), dims=dims)

    def type_of(self, node: ast.Ast) -> Signature | None:
        if found := signature_of(self._facts.types.get(node, types.UNKNOWN)):
            return found
        node = ast.unparenthesized(node)
        if isinstance(node, ast.ConditionalExpression):
            return self.type_of(node.then) or self.type_of(node.otherwise)
        return INT if isinstance(node, ast.QualifiedName | ast.FieldAccess) and is_length(node.name) else None

    def arguments(self, call: ast.Call) -> tuple[Signature | None, ...]:
        return tuple(map(self._argument, call.arguments))

    def _argument(self, node: ast.Ast) -> Signature | None:
        if self._facts.types.get(node) is types.NULL:
            return NULL
        return None if isinstance(node, _FUNCTIONS) else self.type_of(node)

    def call(self, name: ast.Name) -> MemberUse:
        """The use of a member that this name is."""
        node = ast.expression_of(name)
        if not isinstance(node, ast.MethodInvocation):
            return MemberUse(name.value, None)
        return MemberUse(name.value, self.arguments(node), self._expected(node))

    def _expected(self, node: ast.Ast) -> Signature | None:
        return signature_of(self._facts.expected.get(node, types.UNKNOWN))

    def _hints(self, node: ast.Ast) -> Iterator[Hint]:
        for relation, found in self._neighbours(node):
            known = [one for one in dict.fromkeys(found) if one]
            if len(known) > 1 or (known and known[0] not in (VOID, OBJECT)):
                yield Hint(relation, known[0], tuple(known[1:]))

    def _neighbours(self, node: ast.Ast) -> Iterator[tuple[Relation, Sequence[Signature | None]]]:
        place = place_of(node)
        parent, peers = place.parent, map(self.type_of, place.peers)
        match place.purpose:
            case Purpose.ARGUMENT if isinstance(parent, ast.Call):
                yield self._parameters(parent, node)
            case Purpose.TARGET if value := place.assigned_value:
                if not isinstance(value, _FUNCTIONS):
                    yield "new" if isinstance(value, _EXACT) else "from", [self.type_of(value)]
            case Purpose.TARGET | Purpose.ASSIGNED | Purpose.SELECTOR if place.operator != "=":
                yield from (("operand", [one]) for one in peers)
            case Purpose.OPERAND if isinstance(parent, ast.InfixExpression) and place.operator not in LOGICAL:
                yield "operand", [self._other_operand(parent)]
            case Purpose.SOLE_OPERAND if place.is_written:
                yield "operand", [INT]
            case Purpose.CAST:
                yield "cast", [self.type_of(parent)]
            case Purpose.ITERATED if place.name:
                variable = self._facts.references.get(place.name)
                yield "each", [signature_of(variable.type) if variable else None]
            case Purpose.BRANCH:
                yield "to", [self._expected(node) or self._expected(parent)]
            case Purpose.THROWN:
                # Anything that is thrown goes to `Throwable`, and it is seldom declared as that.
                pass
            case _:
                yield "to", [self._expected(node)]

    def _other_operand(self, operation: ast.InfixExpression) -> Signature | None:
        known = [found for one in operation.operands if (found := self.type_of(one))]
        if not known or (operation.operator == "+" and STRING in known):
            return None
        if len(known) == 1 or BOOLEAN in known:
            return known[0]
        numbers = [one.unboxed().label for one in known]
        return Signature(max([*numbers, "int"], key=NUMBERS.index)) if {*numbers} <= {*NUMBERS} else None

    def _through_arithmetic(self, node: ast.Ast) -> Iterator[Hint]:
        whole = node
        while whole.parent and _is_arithmetic(whole.parent):
            whole = whole.parent
        for hint in self._hints(whole) if whole is not node else ():
            numbers = [one for one in hint.types if one.label in NUMBERS]
            if numbers and hint.relation in _THROUGH_ARITHMETIC:
                yield Hint(_THROUGH_ARITHMETIC[hint.relation], numbers[0], tuple(numbers[1:]))

    def _parameters(self, call: ast.Call, argument: ast.Ast) -> tuple[Relation, list[Signature | None]]:
        resolution = self._facts.calls.get(call)
        if resolution and resolution.parameters:
            return "to", [self._expected(argument)]
        given, at = self.arguments(call), call.arguments.index(argument)
        if resolution and resolution.candidates:
            methods = resolution.methods or [
                one for one in resolution.candidates if one.symbol.takes(len(given))
            ]
            found = [_parameter(one, given, at) for one in _closest(methods, given)]
            return "to" if len({*found}) == 1 else "either", [*found]
        # An unknown method probably takes what the best-known methods of its name do.
        usual = (
            self._classpath.usual_members(call.name.value) if isinstance(call, ast.MethodInvocation) else []
        )
        return "usually", [
            _parameter(one, given, at)
            for one in usual
            if isinstance(one, Method) and accepts(self._classpath, [one], given)
        ]


def _is_arithmetic(node: ast.Ast) -> bool:
    if isinstance(node, ast.InfixExpression | ast.UnaryExpression):
        return node.operator in ARITHMETIC
    return isinstance(node, ast.ParenthesizedExpression)


def _parameter(method: Method, given: Sequence[Signature | None], at: int) -> Signature:
    """Type variables that the call does not settle are left out."""
    last = given[-1]
    is_array = len(given) == len(method.parameters) and last is not None and last.dims > 0
    found = Overload(method, method.symbol.is_varargs and not is_array).parameters(len(given))[at]
    free = (*method.type_parameters, *method.symbol.owner.type_parameters)
    return signature_of(types.substitute(found, dict.fromkeys(free, types.UNKNOWN))) or OBJECT


def _closest(methods: Sequence[Method], given: Sequence[Signature | None]) -> list[Method]:
    """Those without varargs that take most of the known arguments just as they are."""

    def distance(method: Method) -> tuple[bool, int]:
        others = [
            at for at, one in enumerate(given) if one and _parameter(method, given, at).label != one.label
        ]
        return method.symbol.is_varargs, len(others)

    distances = [distance(one) for one in methods]
    return [one for one, found in zip(methods, distances, strict=True) if found == min(distances)]
