"""The way into repair: tokens that do not parse in, tokens that do and diagnostics out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair import merger, safety
from lenient_core.repair.calibration import Calibration
from lenient_core.repair.messages import Narrator
from lenient_core.repair.proposals import Proposer
from lenient_core.repair.search.beam import Search
from lenient_core.repair.search.focus import LONG, focus
from lenient_core.repair.search.steps import Checker, Judge
from lenient_core.syntax.builder import Structure
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Memo, Parse


@dataclass(frozen=True)
class Repair:
    """`repaired` are the tokens that `parsed` accepted. They share ids with the `written` ones that stay."""

    written: Tokens
    repaired: Tokens
    parsed: Parse
    diagnostics: tuple[Diagnostic, ...] = ()
    notices: tuple[str, ...] = ()
    structure: Structure | None = None


def repair(
    tokens: Tokens,
    *,
    snippet: bool = False,
    file_stem: str = "",
    models: str | Path | None = None,
    memo: Memo | None = None,
    rules: Sequence[Proposer] = (),
    judge: Judge | None = None,
    failure: Failure | None = None,
) -> Repair:
    """Parses, unless the `failure` is known, and repairs. `rules` propose changes beside the usual ones."""
    checker = Checker(tokens, snippet, {} if memo is None else memo, judge)
    outcome = failure or checker.parse(tokens)
    if isinstance(outcome, Parse):
        return Repair(tokens, tokens, outcome)
    # Valid code never pays for numpy or a model.
    from lenient_core.repair.learned import Learned
    from lenient_core.repair.rules import rule_proposers

    learned = Learned(models)

    def searched(checker: Checker, failure: Failure) -> Repair:
        search = Search(checker, [learned, *rule_proposers(learned.load), *rules], file_stem)
        last = search.run(failure)
        assert isinstance(last.outcome, Parse)
        mistakes = merger.mistakes(search, last.step)
        narrator = Narrator(checker.written, last.tokens, last.outcome)
        diagnostics = [_diagnostic(narrator, mistake, learned.calibration) for mistake in mistakes]
        diagnostics = _with_safety(
            safety.Repaired(checker.written, last.tokens, last.outcome, checker.parse),
            diagnostics,
            learned.calibration.safe,
        )
        diagnostics.sort(key=lambda found: found.start)
        repaired = merger.with_respellings(checker.written, last.tokens, mistakes)
        structure = (
            None if not any(one.is_skipped for one in mistakes) else _annotator(models, learned.notices)
        )
        notices = tuple(dict.fromkeys(learned.notices))
        return Repair(tokens, repaired, last.outcome, tuple(diagnostics), notices, structure)

    # A long file is first repaired without its sound members, which is almost always enough.
    if not snippet and len(tokens) > LONG:
        view = focus(tokens, checker.memo)
        if view.aside and isinstance(nearer := checker.parse(view.tokens), Failure):
            mended = searched(replace(checker, written=view.tokens), nearer)
            repaired = view.restore(mended.repaired)
            if isinstance(parsed := checker.parse(repaired), Parse):
                return replace(mended, repaired=repaired, parsed=parsed)
    return searched(checker, outcome)


def _annotator(models: str | Path | None, notices: list[str]) -> Structure | None:
    """What structures the code that was dropped as hopeless. Without the model, that code stays flat."""
    from lenient_core.models.annotator import Annotator
    from lenient_core.models.runtime import ModelError

    try:
        return Annotator(models).structure
    except ModelError as error:
        notices.append(str(error))
        return None


def _diagnostic(narrator: Narrator, mistake: merger.Mistake, calibration: Calibration) -> Diagnostic:
    step = mistake.step
    wording = narrator.wording(step)
    confidences = calibration.confidences([fix.share for fix in mistake.fixes])
    fixes = tuple(
        Fix(
            narrator.title(fix),
            edits := merger.edits(narrator.written, fix),
            round(confidence, 4),
            drops_code=safety.drops_code(narrator.written, edits),
        )
        for fix, confidence in zip(mistake.fixes, confidences, strict=True)
    )
    return Diagnostic(
        wording.code, "error", wording.message, *narrator.span(step), fixes, narrator.related(step)
    )


def _with_safety(repaired: safety.Repaired, diagnostics: list[Diagnostic], sure: float) -> list[Diagnostic]:
    return [
        replace(found, fixes=(replace(found.fixes[0], safe=True), *found.fixes[1:])) if safe else found
        for found, safe in zip(diagnostics, safety.safe_fixes(repaired, diagnostics, sure), strict=True)
    ]
