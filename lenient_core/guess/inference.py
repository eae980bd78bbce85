"""The result of guessing: each name's types, and the imports that are missing."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from lenient_core.classpath.signatures import Signature, simple_name
from lenient_core.codegen.imports import Header, Import, read_header
from lenient_core.guess.classes import Ranking, chosen
from lenient_core.guess.confidence import Guessed, confidences
from lenient_core.guess.evidence import Evidence, Mention, Question, Unknown, Usage
from lenient_core.guess.known import Classpath
from lenient_core.guess.places import is_length
from lenient_core.guess.survey import Runs, Survey
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.library import LibraryClass
from lenient_core.semantics.model import Environment, Model
from lenient_core.semantics.scopes import Assumptions
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.checkpoints import checkpoint
from lenient_core.text.lazy import cached_property

ALTERNATIVES = 5
_SURELY_AN_ARRAY = 0.95


class Guess(NamedTuple):
    type: Signature
    confidence: float
    source: Literal["declared", "index", "model"]


class Ranked(NamedTuple):
    evidence: Evidence
    candidates: Ranking


class TypedName(NamedTuple):
    """One occurrence of a variable's, type's or method's name, with its types, best first."""

    token: ast.Name
    mention: Mention
    guesses: list[Guess]


@dataclass(eq=False)
class Inference:
    """`classes`, `statics` and `variables` rank what each name may be that the text leaves open."""

    text: str = field(repr=False)
    root: ast.Root
    environment: Environment = field(repr=False)
    is_snippet: bool = True
    notices: list[str] = field(default_factory=list)
    classes: dict[str, Ranking] = field(default_factory=dict)
    statics: dict[str, Ranking] = field(default_factory=dict)
    variables: dict[str, list[Guess]] = field(default_factory=dict)
    results: dict[ast.Name, list[Guess]] = field(default_factory=dict)
    # What `variables` and `results` were chosen from. The weights are fitted on this.
    rankings: dict[Question, Ranked] = field(default_factory=dict, repr=False)
    assumed: Assumptions = field(default_factory=Assumptions, repr=False)
    # What is open with those assumptions, and what the same names meant without any.
    usage: Usage = field(default_factory=Usage, repr=False)
    unaided: dict[ast.Name, Mention] = field(default_factory=dict, repr=False)
    _runs: Runs = field(default_factory=dict, init=False, repr=False)
    _names: dict[ast.Name, TypedName] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def survey(self) -> Survey:
        return Survey(Model(self.root, self.environment, assumed=self.assumed), self._runs)

    @property
    def model(self) -> Model:
        """The meaning of the text, with the best guesses assumed."""
        return self.survey.model

    @cached_property
    def classpath(self) -> Classpath:
        return Classpath(self.model)

    def assume(self, assumed: Assumptions) -> None:
        self.assumed = assumed
        for stale in ("survey", "classpath"):
            vars(self).pop(stale, None)

    def __getstate__(self) -> dict[str, Any]:
        """Every answer goes along, since the files and jars may not be there. The model is made again."""
        for answer in ("facts", "has_open_wildcard"):
            getattr(self, answer)
        state = {name: value for name, value in vars(self).items() if name not in ("survey", "classpath")}
        return state | {"environment": replace(self.environment, checkpoint=checkpoint)}

    @cached_property
    def header(self) -> Header:
        return read_header(self.root)

    @cached_property
    def tokens(self) -> list[ast.Name]:
        """The names that the author wrote, in order."""
        found = (name for piece in self.survey.pieces for name, _ in self.survey.references(piece))
        return sorted((name for name in found if not name.is_invented), key=_start)

    @cached_property
    def facts(self) -> Usage:
        """`usage`, with the mentions of the whole text."""
        return replace(self.usage, mentions={token: self.name(token).mention for token in self.tokens})

    def name_at(self, offset: int) -> TypedName | None:
        if "tokens" in vars(self):
            tokens = self.tokens
        else:
            # One name is no reason to type more than the member that it is in.
            pieces = {self.survey.piece_around(self.root.at(at)) for at in (offset - 1, offset)}
            found = (name for piece in pieces for name, _ in self.survey.references(piece))
            tokens = sorted((name for name in found if not name.is_invented), key=_start)
        at = bisect_right(tokens, offset, key=_start) - 1
        return self.name(tokens[at]) if at >= 0 and offset <= tokens[at].end else None

    def reference(self, token: ast.Name) -> Reference:
        return self.survey.facts_around(token).references[token]

    def symbol(self, token: ast.Name) -> ClassSymbol | MethodSymbol | VariableSymbol | None:
        """The class, field or method that a name stands for. Of overloads that are in doubt, the first."""
        reference = self.reference(token)
        if isinstance(reference.symbol, ClassSymbol | MethodSymbol | VariableSymbol):
            return reference.symbol
        call = self.survey.facts_around(token).calls.get(token.parent or token)
        is_called = call and reference.role == "method" and token not in self.results
        return call.methods[0].symbol if call and is_called and call.methods else None

    def name(self, token: ast.Name) -> TypedName:
        if token not in self._names:
            mention = self.survey.mention(token, self.reference(token))
            mention = mention._replace(confidence=self._confidence(token))
            self._names[token] = TypedName(token, mention, self._guesses(token, mention))
        return self._names[token]

    def _confidence(self, token: ast.Name) -> float:
        if is_length(token) and not self.reference(token).symbol:
            return _SURELY_AN_ARRAY
        return self._confidences.get(token, 1.0)

    def is_undeclared(self, token: ast.Name) -> bool:
        return token in self._undeclared

    @cached_property
    def _undeclared(self) -> set[ast.Name]:
        return {token for name in self.variables for token in self.usage.variables[name].tokens}

    @cached_property
    def _confidences(self) -> dict[ast.Name, float]:
        names = {
            token: guesses[0].confidence
            for token, guesses in self.results.items()
            if token in self.usage.mentions and not self.reference(token).symbol
        }
        names |= {
            token: self.variables[token.value][0].confidence
            for token in self._undeclared
            if self.variables[token.value]
        }
        for name, candidate in chosen(self.statics).items():
            for unknown in filter(None, (self.usage.methods.get(name), self.usage.variables.get(name))):
                names |= dict.fromkeys(unknown.tokens, candidate.confidence)
        classes = {one.name: one.confidence for one in chosen(self.classes).values()}
        return confidences(self.survey, self.usage.mentions, self.unaided, Guessed(classes, names))

    def _guesses(self, token: ast.Name, mention: Mention) -> list[Guess]:
        if self.is_undeclared(token):
            return self.variables[token.value]
        type_, results = mention.type, self.results.get(token, [])
        symbol = self.symbol(token)
        owner = symbol if isinstance(symbol, ClassSymbol) else symbol and symbol.owner
        is_member = owner is not None and owner is not symbol
        if not type_ or (results and not is_member and results[0].type.label == type_.label):
            return results
        if mention.role == "type" and not owner and self.reference(token).status in ("open", "missing"):
            return []
        if mention.confidence == 1:
            return [Guess(type_, 1.0, "index" if isinstance(owner, LibraryClass) else "declared")]
        guesses = [Guess(type_, mention.confidence, "model")]
        rivals = () if is_member else self.classes.get(simple_name(type_.name), ())
        if any(rival.name == type_.name for rival in rivals):
            others = [rival for rival in rivals if rival.name not in ("", type_.name)]
            guesses += [
                Guess(type_._replace(name=c.name), min(c.confidence, mention.confidence), "model")
                for c in others
            ]
        return guesses[:ALTERNATIVES]

    def names(self) -> list[dict[str, Any]]:
        """Every name as plain data, as `types --format json` gives it."""
        return [
            {
                "start": token.start,
                "end": token.end,
                "text": self.text[token.start : token.end],
                "kind": mention.role,
                "types": [
                    {"type": str(type_), "confidence": round(confidence, 3), "source": source}
                    for type_, confidence, source in guesses
                ],
            }
            for token, mention, guesses in map(self.name, self.tokens)
        ]

    def imports(self) -> list[Import]:
        """The imports to add: the best for each name that has a good one."""
        classes = [Import(one.name) for simple, one in chosen(self.classes).items() if self.missing(simple)]
        statics = [
            Import(f"{one.name}.{name}", True)
            for name, one in chosen(self.statics).items()
            if self.missing(name)
        ]
        return sorted(classes) + sorted(statics)

    def unknown(self, name: str) -> Unknown | None:
        return self.usage.classes.get(name) or self.usage.methods.get(name) or self.usage.variables.get(name)

    def missing(self, name: str, among: Mapping[str, Unknown] | None = None) -> Unknown | None:
        """The evidence on a name that surely needs an import or a declaration.

        In a whole file, one that may come from a wildcard import or a supertype that is not known does not.
        """
        unknown = among.get(name) if among else self.unknown(name)
        if not unknown or self.is_snippet:
            return unknown
        is_class = unknown is self.usage.classes.get(name)
        return None if (self.has_open_wildcard if is_class else unknown.inheritable) else unknown

    @cached_property
    def has_open_wildcard(self) -> bool:
        return not all(map(self.classpath.has_container, self.header.wildcards))


def _start(token: ast.Name) -> int:
    return token.start
