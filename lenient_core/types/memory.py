"""Lets a keystroke skip the method bodies that it did not touch.

A body is remembered only if it is closed: it uses no undeclared name or class, and declares no class. It is
then recalled only while all that it could depend on is the same, so the result equals a fresh one.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple

from lenient_core.classpath.signatures import Type
from lenient_core.syntax.tree import TYPE_DECLARATIONS
from lenient_core.types.classpath import Classpath
from lenient_core.types.facts import Assumptions, Clue, Facts, Mention, Scope, Unknown
from lenient_core.types.header import Header
from lenient_core.types.parts import METHODS, Part
from lenient_core.types.resolver import Resolver

# A body has an entry for each pass of an inference.
_ENTRIES_EACH = 5


class _Body(NamedTuple):
    number: int
    tokens: list[Part]
    words: tuple[str, ...]


class _Outcome(NamedTuple):
    """`mentions` and `clues` count the body's tokens."""

    mentions: list[tuple[int, Mention]]
    clues: list[tuple[int, Clue]]
    declared: dict[str, list[Type]]


def _outcome(found: Facts, body: _Body) -> _Outcome | None:
    places = {token: at for at, token in enumerate(body.tokens)}
    if not places.keys() >= found.mentions.keys():
        return None
    mentions = [(places[token], mention) for token, mention in found.mentions.items()]
    return _Outcome(mentions, [(places[token], clue) for token, clue in found.clues.items()], found.declared)


class Memory:
    """Belongs to one document, and serves one inference at a time."""

    def __init__(self) -> None:
        self.bodies: dict[Part, _Body] = {}
        self.outcomes: dict[int, dict[Hashable, _Outcome]] = {}
        self._surroundings: object = None

    def begin(self, root: Part, sources: object) -> None:
        """Forgets everything if the text outside the bodies, or the user's other classes, have changed."""
        self.bodies, outside = {}, [root.kind]
        stack = [(root, part) for part in root.parts]
        while stack:
            parent, part = stack.pop()
            if part.kind == "Block" and parent.kind in METHODS:
                tokens = part.tokens()
                self.bodies[part] = _Body(len(self.bodies), tokens, tuple([token.value for token in tokens]))
            else:
                stack += [(part, inner) for inner in part.parts]
            outside.append(part.value or part.kind)
        if self._surroundings != (outside, sources):
            self._surroundings, self.outcomes = (outside, sources), {}

    def resolve(
        self,
        root: Part,
        header: Header,
        classpath: Classpath,
        assumed: Assumptions | None,
        checkpoint: Callable[[], None],
    ) -> Facts:
        resolver = _Recalling(root, header, classpath, assumed)
        resolver.checkpoint, resolver.memory = checkpoint, self
        scope = Scope(resolver.declare_file())
        resolver.has_local_class = False
        resolver.sequence(root, scope)
        return resolver.facts


class _Recalling(Resolver):
    memory: Memory
    is_closed = True
    # Later bodies may see such a class, and it is not among the surroundings.
    has_local_class = False

    def visit(self, part: Part, scope: Scope) -> None:
        body = self.memory.bodies.get(part)
        if body is None or self.has_local_class:
            return super().visit(part, scope)
        facts, known = self.facts, self.memory.outcomes.setdefault(body.number, {})
        state = (self.assumed.classes.items(), self.bounds.items(), facts.classes, facts.methods)
        guessed = map(self.assumed.results.get, body.tokens)
        key = (body.words, *map(tuple, (*state, guessed)))
        if outcome := known.pop(key, None):
            found = Facts(
                {body.tokens[at]: mention for at, mention in outcome.mentions},
                {body.tokens[at]: clue for at, clue in outcome.clues},
                declared=outcome.declared,
            )
        else:
            found = self._resolve_body(part, scope)
            outcome = _outcome(found, body) if self.is_closed else None
        if outcome:
            known[key] = outcome
            if len(known) > _ENTRIES_EACH:
                del known[next(iter(known))]
        facts.mentions |= found.mentions
        facts.clues |= found.clues
        for name, types in found.declared.items():
            facts.declared.setdefault(name, []).extend(types)
        return None

    def _resolve_body(self, part: Part, scope: Scope) -> Facts:
        """What belongs to the body alone is gathered apart. Evidence on unknown names goes straight in."""
        outer, evidence = self.facts, self._evidence()
        self.facts = inner = replace(outer, mentions={}, clues={}, declared={})
        self.is_closed = True
        super().visit(part, scope)
        self.facts = outer
        self.is_closed &= evidence == self._evidence()
        return inner

    def _evidence(self) -> tuple[int, int]:
        return sum(len(unknown.calls) for unknown in self.facts.methods.values()), len(self.classpath.own)

    def note(self, unknowns: dict[str, Unknown], token: Part, scope: Scope) -> Unknown:
        self.is_closed = False
        return super().note(unknowns, token, scope)

    def unknown_class(self, type_: Type) -> Unknown | None:
        unknown = super().unknown_class(type_)
        self.is_closed &= unknown is None
        return unknown

    def declare_classes(self, parts: Iterable[Part], outer: Scope, prefix: str) -> None:
        parts = list(parts)
        if any(part.kind in TYPE_DECLARATIONS for part in parts):
            self.has_local_class, self.is_closed = True, False
        super().declare_classes(parts, outer, prefix)
