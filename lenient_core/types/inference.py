"""Facts first, guesses for the rest: resolves a text, guesses what is missing, and resolves it again."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from lenient_core.api import Analysis
from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.jars import open_jars
from lenient_core.classpath.signatures import Type, simple_name
from lenient_core.diagnostics.codes import Code
from lenient_core.guess import tagging
from lenient_core.guess.classes import ClassGuesser, Ranking, best
from lenient_core.guess.evidence import Evidence, gather
from lenient_core.guess.namespaces import namespace_of
from lenient_core.guess.ranking import Weights, shipped_weights
from lenient_core.guess.tagging import Question
from lenient_core.guess.values import ValueGuesser
from lenient_core.text.limits import LimitError
from lenient_core.types.classpath import Classpath, Source
from lenient_core.types.facts import Assumptions, Facts, Mention, Unknown
from lenient_core.types.header import Header, Import, read_header
from lenient_core.types.memory import Memory
from lenient_core.types.parts import Part, carry_on, parts_of
from lenient_core.types.resolver import resolve
from lenient_core.types.sources import Folder

ALTERNATIVES = 5
# Guessing costs about a millisecond a name, so a generated text gets guesses for its first names only.
_MOST_GUESSES = 300
# Below this, a member most likely gives one of the author's own classes.
_WORTH_SAYING = 0.12
Scores = Mapping[Question, Mapping[str, float]]


@dataclass(frozen=True)
class Options:
    """`file` is where the text is saved, if it is; the classes beside it then count as known.

    `checkpoint` is called often, and may raise to end an inference that is no longer wanted.
    A `memory` that is passed again for the document's next version saves work, and never changes the result.
    """

    file: Path | None = None
    jars: Sequence[str | Path] = ()
    namespace: Literal["auto", "javax", "jakarta"] = "auto"
    models: str | Path | None = None
    use_model: bool = True
    checkpoint: Callable[[], None] = carry_on
    memory: Memory | None = None


class Guess(NamedTuple):
    type: Type
    confidence: float
    source: Literal["declared", "index", "model"]


class Ranked(NamedTuple):
    evidence: Evidence
    candidates: Ranking


class Name(NamedTuple):
    """One occurrence of a variable's, type's or method's name, with its types, best first."""

    token: Part
    mention: Mention
    guesses: list[Guess]


@dataclass
class Inference:
    """`classes`, `statics` and `variables` rank what each name may be that the text leaves open."""

    text: str
    root: Part
    header: Header
    classpath: Classpath
    facts: Facts
    is_snippet: bool = True
    notices: list[str] = field(default_factory=list)
    classes: dict[str, Ranking] = field(default_factory=dict)
    statics: dict[str, Ranking] = field(default_factory=dict)
    variables: dict[str, list[Guess]] = field(default_factory=dict)
    results: dict[Part, list[Guess]] = field(default_factory=dict)
    # What `variables` and `results` were chosen from. The weights are fitted on this.
    rankings: dict[Question, Ranked] = field(default_factory=dict)

    @cached_property
    def tokens(self) -> list[Part]:
        """The names that the author wrote, in order."""
        return sorted(
            (token for token in self.facts.mentions if token.end > token.start), key=lambda t: t.start
        )

    def name_at(self, offset: int) -> Name | None:
        at = bisect_right(self.tokens, offset, key=lambda token: token.start) - 1
        return self.name(self.tokens[at]) if at >= 0 and offset <= self.tokens[at].end else None

    def name(self, token: Part) -> Name:
        mention = self.facts.mentions[token]
        return Name(token, mention, self._guesses(token, mention))

    def is_undeclared(self, token: Part) -> bool:
        return token in self._undeclared

    @cached_property
    def _undeclared(self) -> set[Part]:
        return {token for name in self.variables for token in self.facts.variables[name].tokens}

    def _guesses(self, token: Part, mention: Mention) -> list[Guess]:
        if self.is_undeclared(token):
            return self.variables[token.value]
        type_ = mention.type
        results = self.results.get(token, [])
        if not type_ or (results and not mention.member and results[0][:2] == (type_, mention.confidence)):
            return results
        if mention.confidence == 1:
            return [
                Guess(
                    type_,
                    1.0,
                    "index" if mention.owner and self.classpath.is_library(mention.owner) else "declared",
                )
            ]
        guesses = [Guess(type_, mention.confidence, "model")]
        rivals = () if mention.member else self.classes.get(simple_name(type_.name), ())
        if any(rival.name == type_.name for rival in rivals):
            others = [rival for rival in rivals if rival.name not in ("", type_.name)]
            guesses += [
                Guess(type_._replace(name=c.name), min(c.confidence, mention.confidence), "model")
                for c in others
            ]
        return guesses[:ALTERNATIVES]

    def imports(self) -> list[Import]:
        """The imports to add: the best for each name that has a good one."""
        classes = [
            Import(name) for simple, (name, _) in _chosen(self.classes).items() if self.missing(simple)
        ]
        statics = _chosen(self.statics).items()
        return sorted(classes) + sorted(
            Import(f"{c}.{name}", True) for name, (c, _) in statics if self.missing(name)
        )

    def unknown(self, name: str) -> Unknown | None:
        return self.facts.classes.get(name) or self.facts.methods.get(name) or self.facts.variables.get(name)

    def missing(self, name: str, among: Mapping[str, Unknown] | None = None) -> Unknown | None:
        """The evidence on a name that surely needs an import or a declaration.

        In a whole file, one that may come from a wildcard import or a supertype that is not known does not.
        """
        unknown = among.get(name) if among else self.unknown(name)
        if not unknown or self.is_snippet:
            return unknown
        is_class = unknown is self.facts.classes.get(name)
        return None if (self.has_open_wildcard if is_class else unknown.inheritable) else unknown

    @cached_property
    def has_open_wildcard(self) -> bool:
        containers = self.header.wildcards
        return not all(self.classpath.has_package(name) or self.classpath.get(name) for name in containers)


def infer(analysis: Analysis, options: Options | None = None) -> Inference:
    """Raises `LimitError` on a chain of calls or operators too long to follow."""
    options = options or Options()
    is_java = not any(found.code == Code.NOT_JAVA for found in analysis.diagnostics) or any(
        token.value for token in analysis.tree.tokens()
    )
    root = parts_of(analysis.tree, options.checkpoint) if is_java else Part("Snippet", [])
    try:
        inference = infer_parts(analysis.text, root, options)
    except RecursionError:
        raise LimitError("an expression is too long to find its type") from None
    inference.is_snippet = analysis.is_snippet
    return inference


def infer_parts(
    text: str, root: Part, options: Options, weights: Mapping[str, Weights] | None = None
) -> Inference:
    header = read_header(root)
    jars, notices = open_jars(options.jars)
    folder = Folder(options.file, header.package) if options.file else None
    sources: list[Source] = [folder, *jars] if folder else [*jars]
    if options.memory:
        options.memory.begin(root, (jars, folder and folder.stamp()))
    classpath = Classpath(shipped_index(), sources)
    facts = _resolve(root, header, classpath, None, options)
    found = Inference(text, root, header, classpath, facts, notices=notices)
    if found.facts.classes or found.facts.variables or found.facts.methods:
        written = namespace_of(" ".join(import_.name for import_, _ in header.imports))
        namespace = options.namespace if options.namespace != "auto" else written or "jakarta"
        _guess(found, namespace, options, weights or shipped_weights())
    return found


def _resolve(
    root: Part, header: Header, classpath: Classpath, assumed: Assumptions | None, options: Options
) -> Facts:
    one_pass = options.memory.resolve if options.memory else resolve
    return one_pass(root, header, classpath, assumed, options.checkpoint)


def _guess(found: Inference, namespace: str, options: Options, weights: Mapping[str, Weights]) -> None:
    assumed, guesser = Assumptions(), ClassGuesser(found.facts, found.classpath, namespace)

    def resolve_with(classes: dict[str, Ranking]) -> None:
        found.classes = classes
        assumed.classes = _chosen(classes)
        found.facts = _resolve(found.root, found.header, found.classpath, assumed, options)

    # TypeFix reads the types of what is known, so a first choice of classes has to do without it.
    found.classes = guesser.rank(weights["classes"], {})
    found.statics = guesser.static_members(found.classes)
    assumed.statics = _chosen(found.statics)
    if found.classes or assumed.statics:
        resolve_with(found.classes)
    scores = _ask_model(found, options)
    packages = {question.name: row for question, row in scores.items() if question.kind == "class"}
    found.classes = guesser.rank(weights["classes with model" if packages else "classes"], packages)
    # The variables whose members are used come first, since their types explain those members and what is
    # passed to them.
    open_ = gather(found.facts)
    receivers = {q: evidence for q, evidence in open_.items() if q.kind == "variable" and evidence.calls}
    if receivers:
        _guess_values(found, receivers, scores, guesser, weights, assumed)
        resolve_with(found.classes)
        open_ = {q: evidence for q, evidence in gather(found.facts).items() if q not in found.rankings}
        scores = _ask_model(found, options) if open_ else {}
    if open_ or not receivers:
        _guess_values(found, open_, scores, guesser, weights, assumed)
        resolve_with(found.classes)
    # What a guessed supertype turned out to hold is not missing after all.
    found.variables = {
        name: guesses for name, guesses in found.variables.items() if name in found.facts.variables
    }


def _guess_values(
    found: Inference,
    questions: Mapping[Question, Evidence],
    scores: Scores,
    classes: ClassGuesser,
    weights: Mapping[str, Weights],
    assumed: Assumptions,
) -> None:
    guesser = ValueGuesser(found.facts, classes, found.classes)
    # Variables come first, since only they get a diagnostic.
    asked = [q for q in questions if q.kind != "variable" or q.name not in assumed.statics]
    for question in sorted(asked, key=lambda q: q.kind != "variable")[:_MOST_GUESSES]:
        evidence, model = questions[question], scores.get(question)
        ranking = guesser.rank(evidence, weights[f"{question.kind}s{' with model' * bool(model)}"], model)
        found.rankings[question] = Ranked(evidence, ranking)
        guesses = [
            Guess(guesser.with_arguments(guesser.type_of(c.name, evidence), evidence), c.confidence, "model")
            for c in islice((c for c in ranking if c.name), ALTERNATIVES)
        ]
        if question.kind == "variable":
            found.variables[question.name] = guesses
            if guesses:
                assumed.variables[question.name] = guesses[0][:2]
        elif guesses and guesses[0].confidence >= _WORTH_SAYING:
            found.results |= dict.fromkeys(evidence.tokens, guesses)
            assumed.results |= dict.fromkeys(evidence.tokens, guesses[0][:2])


def _chosen(rankings: Mapping[str, Ranking]) -> dict[str, tuple[str, float]]:
    return {name: (c.name, c.confidence) for name, ranking in rankings.items() if (c := best(ranking))}


def _ask_model(found: Inference, options: Options) -> Scores:
    if not options.use_model:
        return {}
    from lenient_core.models import runtime, typefix

    try:
        model = typefix.typefix(runtime.load(typefix.NAME, options.models))
    except runtime.ModelError as error:
        if (notice := f"{error}; types are guessed without it") not in found.notices:
            found.notices.append(notice)
        return {}
    reading = tagging.read(found.root, found.facts)
    asked = [q if q and (q.kind != "class" or q.name in found.classes) else None for q in reading.questions]
    return {
        question: model.packages(logits) if question.kind == "class" else model.types(logits)
        for question, logits in model.logits(reading.features, asked).items()
    }
