"""Applying many fixes at once, for `fix` and for the editor's fix-all."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lenient_core import Analysis, Diagnostic, Edit
from lenient_core.diagnostics.codes import Code
from lenient_core.text.diff import edits_between
from lenient_core.text.offsets import OffsetMap

# One round repairs up to a hundred errors. The bound only ends a series of guesses that never settles.
_MOST_ROUNDS = 200


class Applied(NamedTuple):
    """`rounds` lead from the text that was given to that of the `analysis`."""

    fixed: list[Diagnostic]
    edits: list[Edit]
    analysis: Analysis
    rounds: Sequence[OffsetMap] = ()


def enabled(diagnostics: Iterable[Diagnostic], disabled: Collection[str]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.code not in disabled]


def with_notes(diagnostics: Sequence[Diagnostic], notes: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Adds the notes on missing imports and declarations, but not where an error already is."""
    errors = [one for one in diagnostics if one.severity == "error"]
    places = {one.start for one in errors} | {place.start for one in errors for place in one.related}
    found = [*diagnostics, *(note for note in notes if note.start not in places)]
    return sorted(found, key=lambda diagnostic: diagnostic.start)


def count_errors(diagnostics: Iterable[Diagnostic]) -> int:
    return sum(diagnostic.severity == "error" for diagnostic in diagnostics)


def is_fixable(diagnostic: Diagnostic, *, guesses: bool) -> bool:
    """Whether its first fix is applied in bulk. Hints are not mistakes, so theirs never are."""
    if not diagnostic.is_mistake or not diagnostic.fixes:
        return False
    return diagnostic.fixes[0].kind in (("safe", "likely") if guesses else ("safe",))


def _with_stand_ins(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The errors that have a stand-in, with that as their fix. One that meets an earlier one must wait."""
    found: list[Diagnostic] = []
    taken: list[Edit] = []
    for diagnostic in diagnostics:
        fix = next((one for one in diagnostic.fixes if one.kind == "stand-in"), None)
        if diagnostic.severity != "error" or fix is None:
            continue
        if not any(a.start <= b.end and b.start <= a.end for a in fix.edits for b in taken):
            found.append(replace(diagnostic, fixes=(fix,)))
            taken += fix.edits
    return found


def apply_fixes(
    analysis: Analysis,
    reanalyze: Callable[[str], Analysis],
    disabled: Collection[str],
    *,
    guesses: bool,
    stand_ins: bool = False,
) -> Applied | None:
    """Applies the first fixes together, again and again until that changes nothing.

    `guesses` are the likely fixes. `stand_ins` are written last, for what no other fix has mended.
    It stops before a round that would leave more syntax errors than there were. None if that is the first.
    """
    from lenient_core.codegen.imports import joined_imports

    current, seen = analysis, {analysis.text}
    fixed: list[Diagnostic] = []
    rounds: list[OffsetMap] = []

    def fixable() -> list[Diagnostic]:
        left = enabled(current.diagnostics, disabled)
        found = [one for one in left if is_fixable(one, guesses=guesses)]
        return found if found or not stand_ins else _with_stand_ins(left)

    while found := fixable():
        edits = joined_imports(edit for diagnostic in found for edit in diagnostic.fixes[0].edits)
        change = OffsetMap(current.text, sorted(edits, key=lambda edit: (edit.start, edit.end)))
        if change.text in seen or len(rounds) == _MOST_ROUNDS:
            break
        after = reanalyze(change.text)
        if _is_worse(after, current):
            if not rounds:
                return None
            break
        fixed += (as_written(diagnostic, rounds) for diagnostic in found)
        rounds.append(change)
        seen.add(change.text)
        current = after
    fixed.sort(key=lambda diagnostic: diagnostic.start)
    together = (
        rounds[0].edits if len(rounds) == 1 else edits_between(analysis.text, current.text) if rounds else ()
    )
    return Applied(fixed, list(together), current, rounds)


def _is_worse(after: Analysis, before: Analysis) -> bool:
    """Compile errors do not count, since a right fix may reveal them. Past the cap, no number counts."""
    if any(found.code == Code.TOO_MANY_ERRORS for found in before.syntax_errors):
        return False
    return len(after.syntax_errors) > len(before.syntax_errors)


def as_written(diagnostic: Diagnostic, rounds: Sequence[OffsetMap]) -> Diagnostic:
    """A diagnostic of a later round, with its first fix, at the places in the text that was given."""
    for earlier in reversed(rounds):
        fixes = tuple(
            replace(fix, edits=tuple(Edit(*earlier.span(one.start, one.end), one.text) for one in fix.edits))
            for fix in diagnostic.fixes[:1]
        )
        start, end = earlier.span(diagnostic.start, diagnostic.end)
        diagnostic = replace(diagnostic, start=start, end=end, fixes=fixes, related=())
    return diagnostic
