"""What one pass of the resolver finds: each name's meaning, and the evidence on those it cannot explain."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lenient_core.classpath.signatures import ClassInfo, Member, Type
from lenient_core.types.parts import Part

Role = Literal["variable", "type", "method"]
# How a value of unknown type meets a known type: it is assigned `from` one or from a `new` object or cast,
# goes `to` one, is an `operand` beside one, is iterated with `each` element one, or is `cast` to one.
# It is `within` arithmetic that goes to one, or arithmetic that is `narrowed` to one by a cast. It goes to
# `either` of several overloads' parameters, or to what an unknown method of that name `usually` takes.
Relation = Literal["from", "new", "to", "operand", "each", "cast", "within", "narrowed", "either", "usually"]


class Mention(NamedTuple):
    """One occurrence of a name. A method's `type` is its result. `confidence` is below 1 after a guess."""

    role: Role
    type: Type | None
    confidence: float = 1.0
    owner: ClassInfo | None = None
    member: Member | None = None


class Hint(NamedTuple):
    """`rivals` are the further types, where there is a choice."""

    relation: Relation
    type: Type
    rivals: tuple[Type, ...] = ()

    @property
    def types(self) -> tuple[Type, ...]:
        return (self.type, *self.rivals)

    def array(self, dims: int) -> Hint:
        """What a hint on an element says of its array."""
        return Hint(self.relation, self.type.array(dims), tuple([rival.array(dims) for rival in self.rivals]))


class Variable(NamedTuple):
    type: Type | None
    confidence: float
    token: Part


@dataclass(slots=True, eq=False)
class Scope:
    """A block, or the body of the class `owner`. Methods, lambdas and switches (`yields`) have `results`."""

    parent: Scope | None = None
    owner: ClassInfo | None = None
    returns: Type | None = None
    results: list[Type] | None = None
    yields: bool = False
    variables: dict[str, Variable] = field(default_factory=dict)
    types: dict[str, Type] = field(default_factory=dict)

    def chain(self) -> list[Scope]:
        """This scope and those around it, innermost first."""
        scopes = [self]
        while parent := scopes[-1].parent:
            scopes.append(parent)
        return scopes


class Call(NamedTuple):
    """A use of a member. A field has no `arguments`."""

    name: str
    arguments: tuple[Type | None, ...] | None
    expected: Type | None = None


class Clue(NamedTuple):
    """How one occurrence of a name of unknown type is used. `dims` is how deeply it is indexed."""

    hints: tuple[Hint, ...] = ()
    calls: tuple[Call, ...] = ()
    dims: int = 0


@dataclass(slots=True, eq=False)
class Unknown:
    """A name that nothing declares or imports, and how the text uses it.

    `roles` are for classes: annotation, new, anonymous, extends, implements, thrown, static, or the number
    of type arguments. `inheritable` says that it may come from a supertype or static import whose members
    are not known.
    """

    name: str
    scope: Scope
    inheritable: bool = False
    tokens: list[Part] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    roles: set[str | int] = field(default_factory=set)


@dataclass(slots=True)
class Facts:
    mentions: dict[Part, Mention] = field(default_factory=dict)
    clues: dict[Part, Clue] = field(default_factory=dict)
    classes: dict[str, Unknown] = field(default_factory=dict)
    variables: dict[str, Unknown] = field(default_factory=dict)
    methods: dict[str, Unknown] = field(default_factory=dict)
    # The types that each name is declared with anywhere in the text, in scope or not.
    declared: dict[str, list[Type]] = field(default_factory=dict)


@dataclass(slots=True)
class Assumptions:
    """Guesses for a pass to build on, by name, each with its confidence. `statics` gives a member's class."""

    classes: dict[str, tuple[str, float]] = field(default_factory=dict)
    statics: dict[str, tuple[str, float]] = field(default_factory=dict)
    variables: dict[str, tuple[Type, float]] = field(default_factory=dict)
    results: dict[Part, tuple[Type, float]] = field(default_factory=dict)
