"""Turns the checks' suggestions into fixes that are verified, ranked, and can be applied together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.verification import Effect, Verifier
from lenient_core.codegen.imports import Import, import_edits
from lenient_core.codegen.placement import newline_of
from lenient_core.diagnostics.diagnostic import Fix
from lenient_core.repair import safety
from lenient_core.semantics import problems
from lenient_core.semantics.problems import Problem
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

MOST_FIXES = 5
_MOST_TRIED = 16
_FIRST_CONFIDENCE = 0.7
_LINE_END = re.compile(r"\r\n?|\n")
# What these leave unknown silences other problems, so that a right fix may bring those to light.
_HIDE_OTHERS = (
    problems.UnknownName,
    problems.UnknownMember,
    problems.UnknownInPackage,
    problems.AmbiguousClass,
    problems.WrongTypeArguments,
    problems.BadSupertype,
)
# A value of unknown type passes for any, so these also go where a fix only hides them.
_OF_TYPES = (
    problems.IncompatibleTypes,
    problems.WrongArguments,
    problems.BadOperands,
    problems.WrongKindOfValue,
    problems.ImpossibleCast,
)


class _Judged(NamedTuple):
    """There is no `verdict` once the budget for verifying is spent."""

    suggestion: Suggestion
    verdict: Effect | None

    @property
    def rank(self) -> tuple[bool, bool, int]:
        verdict = self.verdict
        adds = len(verdict.adds) if verdict and not self.suggestion.is_evident else 0
        growth = adds - len(verdict.solves) if verdict else 0
        return self.suggestion.last_resort or self.suggestion.is_stand_in, verdict is None, growth


class Fixer:
    """Serves one text's errors in turn. `taken` are the edits of the first fixes that it has already."""

    def __init__(self, subject: Subject, tokens: Tokens, verifier: Verifier, taken: Iterable[Edit]) -> None:
        self._subject = subject
        self._tokens = tokens
        self._verifier = verifier
        self._taken = list(taken)
        self._imported: set[Import] = set()
        # Their own fixes may remove them, so new imports are not put beside them.
        self._broken = [one for one in subject.root.imports if subject.facts(one).problems]

    def fixes(
        self, mistake: Sequence[Problem], suggestions: Iterable[Suggestion]
    ) -> tuple[tuple[Fix, ...], frozenset[Problem]]:
        """The fixes of one mistake, and all the problems that the first of them solves."""
        judged = sorted(self._working(mistake, suggestions), key=lambda one: one.rank)
        first = next((one for one in judged if self._goes_with_others(one.suggestion)), None)
        if first is None:
            return (), frozenset()
        # Another error's first fix may bring an import that this one needs too.
        own = [one for one in first.suggestion.imports if one not in self._imported]
        ranked = [first._replace(suggestion=first.suggestion._replace(imports=own))]
        ranked += [one for one in judged if one is not first]
        self._taken += self._edits(first.suggestion._replace(imports=()))
        self._imported.update(own)
        fixes: list[Fix] = []
        for one in ranked[:MOST_FIXES]:
            fixes.append(self._fix(one, fixes, may_be_safe=one is ranked[0] and first is judged[0]))
        solves = first.verdict.solves if first.verdict and not first.suggestion.last_resort else frozenset()
        return tuple(fixes), solves

    def _working(self, mistake: Sequence[Problem], suggestions: Iterable[Suggestion]) -> list[_Judged]:
        found: list[_Judged] = []
        seen: set[tuple[Edit, ...]] = {()}
        for suggestion in islice(suggestions, _MOST_TRIED):
            if (edits := self._edits(suggestion)) in seen:
                continue
            seen.add(edits)
            if self._verifier.is_spent:
                found.append(_Judged(suggestion, None))
            elif (verdict := self._verifier.verdict(edits)) and _works(suggestion, verdict, mistake, edits):
                found.append(_Judged(suggestion, verdict))
            if sum(not one.verdict or not one.verdict.adds for one in found) == MOST_FIXES:
                break
        return found

    def _edits(self, suggestion: Suggestion) -> tuple[Edit, ...]:
        text, root = self._subject.text, self._subject.root
        newline = newline_of(text)
        own = [Edit(one.start, one.end, _LINE_END.sub(newline, one.text)) for one in suggestion.edits]
        edits = [
            *(import_edits(text, root, suggestion.imports, self._broken) if suggestion.imports else ()),
            *own,
        ]
        return tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))

    def _goes_with_others(self, suggestion: Suggestion) -> bool:
        if not suggestion.edits and self._imported.issuperset(suggestion.imports):
            return False
        edits = self._edits(suggestion)
        pairs = [(a, b) for a in edits for b in self._taken if a.start <= b.end and b.start <= a.end]
        if any(a == b or (a.start < b.end and b.start < a.end) for a, b in pairs):
            return False
        # Two insertions at one place, such as two `throws` clauses, may not parse together.
        meeting = [b for a, b in pairs if a.start == a.end == b.start == b.end]
        return not meeting or self._verifier.verdict([*dict.fromkeys(meeting), *edits]) is not None

    def _fix(self, judged: _Judged, better: Sequence[Fix], *, may_be_safe: bool) -> Fix:
        suggestion, verdict = judged
        edits = self._edits(suggestion)
        is_sure = may_be_safe and suggestion.is_sure and verdict is not None and not verdict.adds
        left = 1 - sum(fix.confidence for fix in better)
        confidence = suggestion.confidence or (0.99 if is_sure else _FIRST_CONFIDENCE * left)
        return Fix(
            suggestion.title,
            edits,
            round(min(confidence, left, *(fix.confidence for fix in better)), 4),
            safe=is_sure and safety.keeps_what_was_written(self._tokens, edits),
            drops_code=safety.drops_code(self._tokens, edits),
            is_doubtful=suggestion.is_doubtful or bool(better),
            is_stand_in=suggestion.is_stand_in,
        )


def _works(
    suggestion: Suggestion, verdict: Effect, mistake: Sequence[Problem], edits: Sequence[Edit]
) -> bool:
    """Whether a fix solves its problem, and is to blame for no other. A lint has no problem to solve."""
    if not mistake:
        return not verdict.adds
    if mistake[0] not in verdict.solves:
        return False
    if isinstance(mistake[0], _OF_TYPES) and not verdict.is_known and not suggestion.is_stand_in:
        return False
    if suggestion.is_evident:
        return True
    if not isinstance(mistake[0], _HIDE_OTHERS):
        return not verdict.adds
    return not any(start <= edit.end and edit.start <= end for start, end in verdict.adds for edit in edits)
