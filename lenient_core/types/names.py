"""The resolver's second layer: variables and fields, and the evidence on those that nothing declares."""

from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.classpath.signatures import INT, NULL, OBJECT, UNKNOWN, VOID, Member, Type
from lenient_core.syntax.kinds import words
from lenient_core.types.calls import NUMBERS
from lenient_core.types.classpath import Found
from lenient_core.types.declarations import NAMELESS, Declarations
from lenient_core.types.facts import Call, Clue, Hint, Mention, Relation, Role, Scope, Variable
from lenient_core.types.parts import Part

_PACKAGE_ROOTS = frozenset(
    {"java", "javax", "jakarta", "javafx", "android", "androidx", "com", "org", "net", "io"}
)
_THROUGH_ARITHMETIC: dict[Relation, Relation] = {
    "to": "within",
    "either": "within",
    "usually": "within",
    "cast": "narrowed",
}
_SURELY_AN_ARRAY = 0.95
_COMPOUND = words("InfixExpression PrefixExpression ParenthesizedExpression")
_ARITHMETIC = words("+ - * / % ( )")


class Value(NamedTuple):
    """What an expression gives. `is_class` marks a class's name used as a qualifier."""

    type: Type | None = None
    confidence: float = 1.0
    is_class: bool = False


NOTHING = Value()


class Names(Declarations):
    def declare(self, token: Part | None, value: Value, scope: Scope) -> None:
        if token:
            type_ = None if value.type == NULL else value.type
            confidence = min(value.confidence, self.confidence(type_))
            scope.variables[token.value] = Variable(type_, confidence, token)
            self.facts.mentions[token] = Mention("variable", type_, confidence)
            if type_:
                self.facts.declared.setdefault(token.value, []).append(type_)

    def dotted_name(self, tokens: list[Part], scope: Scope, *, qualifier: bool) -> Value:
        """A name such as `a.b.c`, whose start may be a variable, a class or a package."""
        first, at = tokens[0], 1
        value = self.variable(first, scope)
        if value is None and (qualifier or len(tokens) > 1):
            capital = next((i for i, token in enumerate(tokens) if token.value[0].isupper()), 0)
            if capital > 1 or (capital and first.value == "android"):
                at = capital + 1 if first.value in _PACKAGE_ROOTS else 1
            if at > 1 or self._is_class(first.value, scope):
                type_ = self.type_name(tokens[:at], scope, "static")
                value = Value(type_, self.confidence(type_), is_class=True)
        if value is None:
            value = self.undeclared(first, scope)
        for token in tokens[at:]:
            value = self.field(value, token, tokens[at - 1], scope)
            at += 1
        return value

    def _is_class(self, name: str, scope: Scope) -> bool:
        if self.visible_class(name, scope):
            return True
        if not name[0].isupper():
            return False
        # `URL` and `R` are classes; `LOGGER` and `N` are variables.
        return not name.isupper() or name == "R" or any(self.classpath.index.counts("class", name))

    def variable(self, token: Part, scope: Scope) -> Value | None:
        name = token.value
        for outer in scope.chain():
            if variable := outer.variables.get(name):
                self.facts.mentions[token] = Mention("variable", variable.type, variable.confidence)
                return Value(variable.type, variable.confidence)
            if outer.owner and (found := self.classpath.field(outer.owner.type, name)):
                return self.mention_field(token, found, self.inherited_confidence(outer, found))
        for container in self.static_containers(name):
            if found := self.classpath.field(Type(container), name):
                return self.mention_field(token, found, 1.0)
        if name in self.header.members:
            self.facts.mentions[token] = Mention("variable", None)
            return NOTHING
        return None

    def inherited_confidence(self, scope: Scope, found: Found) -> float:
        assert scope.owner
        return (
            1.0 if found.owner is scope.owner else min(map(self.confidence, scope.owner.supers), default=1.0)
        )

    def static_containers(self, name: str) -> list[str]:
        single = [self.header.members[name].container] if name in self.header.members else []
        return single + self.header.static_wildcards

    def undeclared(self, token: Part, scope: Scope) -> Value:
        self.note(self.facts.variables, token, scope)
        container, confidence = self.assumed.statics.get(token.value, ("", 1.0))
        if container and (found := self.classpath.field(Type(container), token.value)):
            return self.mention_field(token, found, confidence)
        type_, confidence = self.assumed.variables.get(token.value, (None, 1.0))
        self.facts.mentions[token] = Mention("variable", type_, confidence)
        return Value(type_, confidence)

    def field(self, receiver: Value, token: Part, qualifier: Part, scope: Scope) -> Value:
        self.used(receiver, qualifier, Call(token.value, None))
        type_ = self.receiver_type(receiver)
        if token.value == "length" and (not type_ or type_.dims):
            confidence = receiver.confidence if type_ else _SURELY_AN_ARRAY
            self.facts.mentions[token] = Mention("variable", INT, confidence)
            return Value(INT, confidence)
        if type_ and (found := self.classpath.field(type_, token.value)):
            return self.mention_field(token, found, receiver.confidence)
        if type_ and receiver.is_class:
            looks_like_class = token.value[0].isupper() and not token.value.isupper()
            if looks_like_class or self.classpath.nested(type_, token.value):
                return receiver._replace(type=self.member_class(type_, token))
        if qualifier.kind == "ThisExpression":
            return self.undeclared(token, scope)
        return self.unexplained(token, "variable")

    def receiver_type(self, receiver: Value) -> Type | None:
        type_ = receiver.type
        if type_ and not type_.dims and type_.name in self.bounds:
            return self.bounds[type_.name]
        return type_

    def mention_field(self, token: Part, found: Found, confidence: float) -> Value:
        type_ = found.member.type.substitute(found.bindings)
        type_ = OBJECT if type_ == UNKNOWN else type_.bound()
        return self.mention_member(token, "variable", found, found.member._replace(type=type_), confidence)

    def mention_member(self, token: Part, role: Role, found: Found, seen: Member, confidence: float) -> Value:
        confidence = min(confidence, self.confidence(seen.type))
        self.facts.mentions[token] = Mention(role, seen.type, confidence, found.owner, seen)
        return Value(seen.type, confidence)

    def unexplained(self, token: Part, role: Role) -> Value:
        """A member that no known class has."""
        type_, confidence = self.assumed.results.get(token, (None, 1.0))
        self.facts.mentions[token] = Mention(role, type_, confidence)
        return Value(type_, confidence)

    def used(self, receiver: Value, qualifier: Part, call: Call) -> None:
        """Records a member's use with the class or value that has to have it."""
        if not receiver.type:
            is_length = call[:2] == ("length", None)
            self.clue(qualifier, Clue(dims=1) if is_length else Clue(calls=(call,)))
        elif unknown := self.unknown_class(receiver.type):
            unknown.calls.append(call)

    def meet(self, part: Part, relation: Relation, type_: Type | None, *rivals: Type) -> None:
        """Records a known type beside the expression `part`, where that one's own type is not known."""
        if type_ is None or (type_ in (NULL, VOID, OBJECT) and not rivals):
            return
        self.clue(part, Clue(hints=(Hint(relation, type_, rivals),)))
        numbers = [choice for choice in (type_, *rivals) if choice.label in NUMBERS]
        if numbers and relation in _THROUGH_ARITHMETIC:
            hint = Hint(_THROUGH_ARITHMETIC[relation], numbers[0], tuple(numbers[1:]))
            for operand in _operands(part):
                self.clue(operand, Clue(hints=(hint,)))

    def clue(self, part: Part, clue: Clue) -> None:
        """Adds what is learned of an expression to the name that gives it its type, if that has none."""
        token, dims = _subject(part)
        mention = self.facts.mentions.get(token)
        if mention and not mention.type:
            old = self.facts.clues.get(token, Clue())
            hints = [hint.array(dims) for hint in clue.hints]
            self.facts.clues[token] = Clue(
                (*old.hints, *hints), old.calls + clue.calls, max(old.dims, dims + clue.dims)
            )

    def this(self, scope: Scope) -> Value:
        owner = next(outer.owner for outer in scope.chain() if outer.owner)
        return Value(owner.type)

    def super(self, scope: Scope) -> Value:
        owner = next(outer.owner for outer in scope.chain() if outer.owner)
        if owner.name == NAMELESS:
            return NOTHING
        parent = owner.supers[0] if owner.supers else OBJECT
        return Value(parent, self.confidence(parent))


def method_name(call: Part) -> Part:
    opening = call.find("(")
    assert opening
    return call.parts[call.parts.index(opening) - 1]


def _subject(part: Part) -> tuple[Part, int]:
    """The name that gives an expression its type, and how often it is indexed."""
    dims = 0
    while part.kind in ("ArrayAccess", "ParenthesizedExpression"):
        dims += part.kind == "ArrayAccess"
        part = part.parts[part.kind != "ArrayAccess"]
    if part.kind in ("QualifiedName", "FieldAccess", "SuperFieldAccess"):
        return part.parts[-1], dims
    return method_name(part) if part.kind in ("MethodInvocation", "SuperMethodInvocation") else part, dims


def _operands(part: Part) -> Iterator[Part]:
    """The innermost operands, where the expression is arithmetic."""
    stack = [part]
    while stack:
        inner = stack.pop()
        if inner.kind in _COMPOUND and not _ARITHMETIC.isdisjoint(piece.kind for piece in inner.parts):
            stack += [piece for piece in inner.parts if piece.kind not in _ARITHMETIC]
        elif _subject(inner) != _subject(part):
            yield inner
