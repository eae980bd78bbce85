"""Facts first, guesses for the rest: types a text, guesses what is left open, and types it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from lenient_core.classpath.signatures import INT
from lenient_core.guess import tagging
from lenient_core.guess.classes import ClassGuesser, chosen
from lenient_core.guess.evidence import Evidence, Question, Vocabulary, gather
from lenient_core.guess.fit import with_arguments
from lenient_core.guess.inference import ALTERNATIVES, Guess, Inference, Ranked
from lenient_core.guess.namespaces import namespace_of
from lenient_core.guess.places import is_length
from lenient_core.guess.profiles import Profiler, known_labels
from lenient_core.guess.ranking import Weights, shipped_weights
from lenient_core.guess.survey import Summary
from lenient_core.guess.values import ValueGuesser
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Environment
from lenient_core.semantics.scopes import Assumptions
from lenient_core.syntax import ast

# Guessing costs about a millisecond a name, so a generated text gets guesses for its first names only.
_MOST_GUESSES = 300
# Below this, a member most likely gives one of the author's own classes.
_WORTH_SAYING = 0.12
Scores = Mapping[Question, Mapping[str, float]]


@dataclass(frozen=True)
class Preferences:
    """Where Java EE classes come from, and which TypeFix to ask, if any."""

    namespace: Literal["auto", "javax", "jakarta"] = "auto"
    models: str | Path | None = None
    use_model: bool = True


def guess_types(
    text: str,
    root: ast.Root,
    environment: Environment,
    preferences: Preferences | None = None,
    memory: Memory | None = None,
) -> Inference:
    """Raises `LimitError` on a chain of calls or operators too long to follow."""
    found = Inference(text, root, environment, root.is_snippet, list(environment.notices))
    summaries = _summaries(found, memory)
    if any(summary.has_unknown_names for summary in summaries.values()):
        _Guesser(found, summaries, preferences or Preferences()).run()
    return found


def _summaries(found: Inference, memory: Memory | None) -> dict[ast.Ast, Summary]:
    survey = found.survey
    if memory is None:
        return {piece: survey.summary(piece) for piece in survey.pieces}
    unchanged = set(survey.model.pieces) - set(memory.pieces_to_check(survey.model))
    summaries = {}
    for piece in survey.pieces:
        summary = summaries[piece] = memory.note(piece) if piece in unchanged else survey.summary(piece)
        if piece is not found.root and piece not in unchanged and not summary.has_unknown_names:
            memory.mark_clean(piece, survey.model, summary)
    return summaries


class _Guesser:
    """Only the pieces that a guess could change are typed again."""

    def __init__(
        self, found: Inference, summaries: Mapping[ast.Ast, Summary], preferences: Preferences
    ) -> None:
        self._found = found
        self._preferences = preferences
        self._unsettled = [piece for piece, summary in summaries.items() if not summary.is_settled]
        self._settled = Vocabulary()
        for summary in summaries.values():
            if summary.is_settled:
                self._settled.add(summary.vocabulary)
        self._survey()
        found.unaided = found.usage.mentions
        namespace: str | None = preferences.namespace
        if namespace == "auto":
            written = namespace_of(" ".join(import_.name for import_, _ in found.header.imports))
            namespace = written or found.environment.libraries.namespace
        self._classes = ClassGuesser(found.usage, self._classpath, namespace or "jakarta")

    def run(self) -> None:
        found, weights = self._found, shipped_weights()
        found.classes = self._classes.rank(weights["classes"])
        found.statics = self._classes.static_members(found.classes)
        self._type_again()
        # The variables whose members are used come first, since their types explain those members and what is
        # passed to them.
        open_ = gather(found.usage)
        if receivers := {
            q: evidence for q, evidence in open_.items() if q.kind == "variable" and evidence.calls
        }:
            self._guess_values(receivers, weights)
            self._type_again()
            open_ = {q: evidence for q, evidence in gather(found.usage).items() if q not in found.rankings}
        self._guess_values(open_, weights)
        self._type_again()
        # What a guessed supertype turned out to hold is not missing after all.
        found.variables = {
            name: guesses for name, guesses in found.variables.items() if name in found.usage.variables
        }

    def _survey(self) -> None:
        self._found.usage, self._classpath = self._found.survey.usage(self._unsettled, self._settled)

    def _type_again(self) -> None:
        found = self._found
        assumed = Assumptions(
            {name: one.name for name, one in chosen(found.classes).items()},
            {name: one.name for name, one in chosen(found.statics).items()},
            {name: guesses[0].type for name, guesses in found.variables.items() if guesses},
            {token: INT for token in found.unaided if is_length(token)}
            | {token: guesses[0].type for token, guesses in found.results.items()},
        )
        if assumed != found.assumed:
            found.assume(assumed)
            self._survey()

    def _guess_values(self, questions: Mapping[Question, Evidence], weights: Mapping[str, Weights]) -> None:
        found = self._found
        guesser = ValueGuesser(found.usage.vocabulary, self._classpath, self._classes, found.classes)
        asked = [q for q in questions if q.kind != "variable" or q.name not in found.assumed.statics]
        # Variables come first, since only they get a diagnostic.
        asked = sorted(asked, key=lambda q: q.kind != "variable")[:_MOST_GUESSES]
        scores = self._ask_model({q: questions[q] for q in asked}) if asked else {}
        for question in asked:
            found.environment.checkpoint()
            evidence, model = questions[question], scores.get(question)
            kind = f"{question.kind}s with model" if model else f"{question.kind}s"
            ranking = guesser.rank(evidence, weights[kind], model)
            found.rankings[question] = Ranked(evidence, ranking)
            guesses = [
                Guess(
                    with_arguments(self._classpath, guesser.type_of(c.name, evidence), evidence),
                    c.confidence,
                    "model",
                )
                for c in islice((c for c in ranking if c.name), ALTERNATIVES)
            ]
            if question.kind == "variable":
                found.variables[question.name] = guesses
            elif guesses and guesses[0].confidence >= _WORTH_SAYING:
                found.results |= dict.fromkeys(evidence.tokens, guesses)

    def _ask_model(self, questions: Mapping[Question, Evidence]) -> Scores:
        found = self._found
        if not self._preferences.use_model:
            return {}
        from lenient_core.models import runtime, typefix

        try:
            model = typefix.typefix(runtime.load(typefix.NAME, self._preferences.models))
        except runtime.ModelError as error:
            if (notice := f"{error}; types are guessed without it") not in found.notices:
                found.notices.append(notice)
            return {}
        if not model.reads_profiles:
            tagged = tagging.read(found.survey.tokens(self._unsettled), found.usage)
            return model.read_windows(tagged.features, tagged.questions)
        profiler = Profiler(known_labels(found.usage))
        return model.read_profiles(
            {
                q: profiler.profile(one.tokens, is_variable=q.kind == "variable")
                for q, one in questions.items()
            }
        )
