"""Applying many fixes at once, for `fix` and for the editor's fix-all."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from lenient_core import Analysis, Diagnostic, Edit, apply_edits


class Mended(NamedTuple):
    fixed: list[Diagnostic]
    edits: list[Edit]
    analysis: Analysis


def enabled(diagnostics: Iterable[Diagnostic], disabled: Collection[str]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.code not in disabled]


def count_errors(diagnostics: Iterable[Diagnostic]) -> int:
    return sum(diagnostic.severity == "error" for diagnostic in diagnostics)


def is_fixable(diagnostic: Diagnostic, *, guesses: bool) -> bool:
    """Whether its first fix is applied in bulk. Hints are not mistakes, so theirs never are."""
    if diagnostic.severity not in ("error", "warning") or not diagnostic.fixes:
        return False
    return guesses or diagnostic.fixes[0].safe


def mend(
    analysis: Analysis, reanalyze: Callable[[str], Analysis], disabled: Collection[str], *, guesses: bool
) -> Mended | None:
    """Applies the first fixes together. None if that would leave more errors than there were."""
    fixed = [d for d in enabled(analysis.diagnostics, disabled) if is_fixable(d, guesses=guesses)]
    edits = [edit for diagnostic in fixed for edit in diagnostic.fixes[0].edits]
    after = reanalyze(apply_edits(analysis.text, edits)) if edits else analysis
    if count_errors(after.diagnostics) > count_errors(analysis.diagnostics):
        return None
    return Mended(fixed, edits, after)
