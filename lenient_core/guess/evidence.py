"""How a text uses the names that it does not explain, as plain values. `survey` collects them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lenient_core.classpath.signatures import Signature
from lenient_core.semantics.problems import Role
from lenient_core.syntax import ast

# How a value of unknown type meets a known type: it is assigned `from` one or from a `new` object or cast,
# goes `to` one, is an `operand` beside one, is iterated with `each` element one, or is `cast` to one.
# It is `within` arithmetic that goes to one, or arithmetic that is `narrowed` to one by a cast. It goes to
# `either` of several overloads' parameters, or to what an unknown method of that name `usually` takes.
Relation = Literal["from", "new", "to", "operand", "each", "cast", "within", "narrowed", "either", "usually"]


class Mention(NamedTuple):
    """One occurrence of a name. A method's `type` is its result. `confidence` is below 1 after a guess."""

    role: Role
    type: Signature | None
    confidence: float = 1.0


class Hint(NamedTuple):
    """`rivals` are the further types, where there is a choice."""

    relation: Relation
    type: Signature
    rivals: tuple[Signature, ...] = ()

    @property
    def types(self) -> tuple[Signature, ...]:
        return (self.type, *self.rivals)

    def array(self, dims: int) -> Hint:
        """What a hint on an element says of its array."""
        return Hint(self.relation, self.type.array(dims), tuple([rival.array(dims) for rival in self.rivals]))


class MemberUse(NamedTuple):
    """A use of a member. A field has no `arguments`."""

    name: str
    arguments: tuple[Signature | None, ...] | None
    expected: Signature | None = None


class Constraint(NamedTuple):
    """How one occurrence of a name of unknown type is used. `dims` is how deeply it is indexed."""

    hints: tuple[Hint, ...] = ()
    calls: tuple[MemberUse, ...] = ()
    dims: int = 0


@dataclass(slots=True, eq=False)
class Unknown:
    """A name that nothing declares or imports, and how the text uses it. Its `tokens` are in order.

    `roles` are for classes: annotation, new, anonymous, extends, implements, thrown, or the number of type
    arguments. `inheritable` says that it may come from a supertype, an import or code that cannot be seen.
    A class `holds` those whose new objects its variables start with. Its `statics` are the members that are
    used on its name, one for each such use.
    """

    name: str
    inheritable: bool = False
    tokens: list[ast.Name] = field(default_factory=list)
    calls: list[MemberUse] = field(default_factory=list)
    roles: set[str | int] = field(default_factory=set)
    holds: set[str] = field(default_factory=set)
    statics: list[str] = field(default_factory=list)


class Question(NamedTuple):
    """The package of a `class`, the type of a `variable`, or the type that an unknown `member` gives."""

    kind: str
    name: str


@dataclass(slots=True)
class Vocabulary:
    """The types and names of some code, without their places."""

    # All types in use, and those of them that are written and that variables have, by their labels.
    types: set[Signature] = field(default_factory=set)
    written: dict[str, Signature] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)
    # The names of variables, fields and methods.
    words: set[str] = field(default_factory=set)
    # Each variable's name with a label that it is declared with, in scope or not.
    declared: dict[tuple[str, str], None] = field(default_factory=dict)

    def add(self, other: Vocabulary) -> None:
        self.types |= other.types
        self.written |= other.written
        self.held |= other.held
        self.words |= other.words
        self.declared |= other.declared


@dataclass(slots=True)
class Usage:
    """What one typing of a text leaves open. `mentions` has only the pieces in which something is."""

    mentions: dict[ast.Name, Mention] = field(default_factory=dict)
    constraints: dict[ast.Name, Constraint] = field(default_factory=dict)
    classes: dict[str, Unknown] = field(default_factory=dict)
    variables: dict[str, Unknown] = field(default_factory=dict)
    methods: dict[str, Unknown] = field(default_factory=dict)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    def questions(self) -> dict[ast.Name, Question]:
        """The one that each variable, field or method of unknown type raises, in the order of the text."""
        undeclared = {token for unknown in self.variables.values() for token in unknown.tokens}
        return {
            token: Question("variable" if token in undeclared else "member", token.value)
            for token in sorted(self.constraints, key=lambda token: token.offset)
        }


@dataclass(slots=True)
class Evidence:
    """The constraints on all of one name's `tokens`."""

    name: str
    is_method: bool = False
    tokens: list[ast.Name] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    calls: list[MemberUse] = field(default_factory=list)
    dims: int = 0


def gather(usage: Usage) -> dict[Question, Evidence]:
    found: dict[Question, Evidence] = {}
    for token, question in usage.questions().items():
        if question not in found:
            found[question] = Evidence(token.value, usage.mentions[token].role == "method")
        evidence, constraint = found[question], usage.constraints[token]
        evidence.tokens.append(token)
        evidence.hints += constraint.hints
        evidence.calls += constraint.calls
        evidence.dims = max(evidence.dims, constraint.dims)
    for evidence in found.values():
        evidence.hints, evidence.calls = [*dict.fromkeys(evidence.hints)], [*dict.fromkeys(evidence.calls)]
    return found
