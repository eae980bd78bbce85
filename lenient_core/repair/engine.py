"""The way into repair: tokens that do not parse in, tokens that do and diagnostics out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.search.focus import LONG, focus
from lenient_core.repair.search.steps import Checker, Judge
from lenient_core.syntax.builder import Structure
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Memo, Parse

if TYPE_CHECKING:
    from lenient_core.repair.typed.judge import EnvironmentOf


@dataclass(frozen=True)
class Repair:
    """`repaired` are the tokens that `parsed` accepted. They share ids with the `written` ones that stay."""

    written: Tokens
    repaired: Tokens
    parsed: Parse
    diagnostics: tuple[Diagnostic, ...] = ()
    notices: tuple[str, ...] = ()
    structure: Structure | None = None
    # What the text looks like, where it is not Java.
    language: str = ""


def repair(
    tokens: Tokens,
    *,
    snippet: bool = False,
    file_stem: str = "",
    models: str | Path | None = None,
    memo: Memo | None = None,
    judge: Judge | None = None,
    failure: Failure | None = None,
    environment: EnvironmentOf | None = None,
) -> Repair:
    """Parses, unless the `failure` is known, and repairs. The types judge in the text's `environment`."""
    checker = Checker(tokens, snippet, {} if memo is None else memo, judge)
    outcome = failure or checker.parse(tokens)
    if isinstance(outcome, Parse):
        return Repair(tokens, tokens, outcome)
    # Valid code never pays for numpy or a model.
    from lenient_core.repair.diagnosis import diagnose

    # A long file is first repaired without its sound members, which is almost always enough.
    if not snippet and len(tokens) > LONG:
        view = focus(tokens, checker.memo)
        if view.aside and isinstance(nearer := checker.parse(view.tokens), Failure):
            found = Repair(
                tokens,
                *diagnose(
                    replace(checker, written=view.tokens),
                    nearer,
                    file_stem,
                    models,
                    environment,
                    view.restore,
                ),
            )
            repaired = view.restore(found.repaired)
            if isinstance(parsed := checker.parse(repaired), Parse):
                return replace(found, repaired=repaired, parsed=parsed)
    return Repair(tokens, *diagnose(checker, outcome, file_stem, models, environment))
