"""The stages of repair in their order: search, merge, judge by the types, word, and mark what is safe."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.models import runtime
from lenient_core.repair import blockfix, fragfix, merger, safety
from lenient_core.repair.calibration import Calibration
from lenient_core.repair.faults import Fault
from lenient_core.repair.messages.builder import MessageBuilder
from lenient_core.repair.proposals import Proposer
from lenient_core.repair.rules import rule_proposers
from lenient_core.repair.search.beam import BeamSearch
from lenient_core.repair.search.steps import Checker
from lenient_core.repair.typed.review import Review
from lenient_core.syntax.builder import Structure
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Parse
from lenient_core.syntax.tree import Node

if TYPE_CHECKING:
    from lenient_core.repair.typed.judge import EnvironmentOf


class Diagnosis(NamedTuple):
    repaired: Tokens
    parsed: Parse
    diagnostics: tuple[Diagnostic, ...]
    notices: tuple[str, ...]
    structure: Structure | None


class _Models:
    """A model that cannot be loaded leaves a line in `notices` and proposes nothing."""

    def __init__(self, folder: str | Path | None) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self.proposers: list[Proposer] = []
        self.calibration = Calibration()
        if model := self.load("fragfix"):
            self.proposers.append(partial(fragfix.proposals, model))
            self.calibration = Calibration(**model.metadata.get("calibration", {}))
        if model := self.load("blockfix"):
            self.proposers.insert(0, partial(blockfix.proposals, model))

    def load(self, name: str) -> runtime.TrainedModel | None:
        try:
            return runtime.load(name, self.folder)
        except runtime.ModelError as error:
            self.notices.append(f"{error}; fixes come from the grammar alone")
            return None

    def annotator(self) -> Structure | None:
        """What structures the code that was dropped as hopeless. Without the model, that code stays flat."""
        from lenient_core.models.annotator import Annotator

        try:
            Annotator(self.folder)
        except runtime.ModelError as error:
            self.notices.append(str(error))
            return None
        return _TokenAnnotation(self.folder)


@dataclass(frozen=True)
class _TokenAnnotation:
    """Holds the models' folder and not the model, so that an analysis can be pickled."""

    folder: str | Path | None

    def __call__(self, tokens: Tokens, start: int, leaves: list[Node]) -> list[Node]:
        from lenient_core.models.annotator import Annotator

        return Annotator(self.folder).structure(tokens, start, leaves)


def diagnose(
    checker: Checker,
    failure: Failure,
    file_stem: str,
    folder: str | Path | None,
    environment: EnvironmentOf | None,
    whole: Callable[[Tokens], Tokens] = lambda tokens: tokens,
) -> Diagnosis:
    """`whole` puts back the members that the checker's tokens lack, which the types need."""
    models, written = _Models(folder), checker.written
    search = BeamSearch(checker, [*models.proposers, *rule_proposers(models.load)], file_stem)
    last = search.run(failure)
    assert isinstance(last.outcome, Parse)
    review = Review(search, whole, environment)
    mistakes, tokens, parsed = review.reviewed(merger.mistakes(search, last.step), last.tokens, last.outcome)
    builder = MessageBuilder(written, tokens, parsed)
    errors = [_diagnostic(builder, mistake, models.calibration) for mistake in mistakes]
    repaired = safety.Repaired(written, tokens, parsed, checker.parse, partial(review.is_worse, tokens))
    errors = [
        replace(one, fixes=(replace(one.fixes[0], safe=True), *one.fixes[1:])) if safe else one
        for one, safe in zip(
            errors, safety.safe_fixes(repaired, errors, models.calibration.safe), strict=True
        )
    ]
    structure = models.annotator() if any(one.is_skipped for one in mistakes) else None
    return Diagnosis(
        merger.with_respellings(written, tokens, mistakes),
        parsed,
        tuple(sorted(errors, key=lambda one: one.start)),
        tuple(dict.fromkeys(models.notices)),
        structure,
    )


def _diagnostic(builder: MessageBuilder, mistake: merger.Mistake, calibration: Calibration) -> Diagnostic:
    confidences = calibration.confidences([fix.share for fix in mistake.fixes])
    fixes: dict[str, Fix] = {}
    for candidate, title, confidence in zip(
        mistake.fixes, builder.titles(mistake.fixes), confidences, strict=True
    ):
        edits = merger.edits(builder.written, candidate)
        drops_code = safety.drops_code(builder.written, edits)
        fix = Fix(
            title,
            edits,
            round(confidence, 4),
            drops_code=drops_code,
            is_doubtful=bool(fixes) or _may_change_the_meaning(candidate),
            is_stand_in=candidate.is_stand_in,
        )
        fixes.setdefault(title, fix)
    code, message = builder.message(mistake)
    return Diagnostic(
        code,
        "error",
        message,
        *builder.span(mistake.step),
        tuple(fixes.values()),
        builder.related(mistake.step),
    )


def _may_change_the_meaning(fix: merger.Remedy) -> bool:
    """Whether it picks a value or does without one, or puts statements where they may never run."""
    faults = (Fault.WITHOUT_METHOD, Fault.WITHOUT_INITIALIZER, Fault.DANGLING)
    return any(step.change.fault in faults for step in fix.steps) or (
        fix.fill is not None and fix.fill.is_guess
    )
