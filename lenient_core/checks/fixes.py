"""Turns the checks' suggestions into fixes that are verified, ranked, and can be applied together."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.chooser import confidences, read_chooser
from lenient_core.checks.specification import bends_to_the_code, is_test
from lenient_core.checks.verification import Effect, Verifier
from lenient_core.codegen.imports import Import, import_edits
from lenient_core.codegen.placement import newline_of
from lenient_core.diagnostics.diagnostic import Fix
from lenient_core.guess.ranking import CEILING, Features
from lenient_core.repair import safety
from lenient_core.semantics import problems
from lenient_core.semantics.problems import Problem
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit, apply_edits
from lenient_core.text.lines import LINE_END

MOST_FIXES = 5
_MOST_TRIED = 20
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


class Offer(NamedTuple):
    """A suggestion that works. It has no `effect` once the budget for verifying is spent."""

    suggestion: Suggestion
    edits: tuple[Edit, ...]
    effect: Effect | None
    features: Features
    confidence: float = 0

    @property
    def is_fallback(self) -> bool:
        """Whether it is for the case that no real fix is right, and so is not the chooser's to weigh."""
        return self.suggestion.is_stand_in or self.suggestion.last_resort


class Fixer:
    """Serves one text's errors in turn. `taken` are the edits of the first fixes that it has already."""

    def __init__(self, subject: Subject, tokens: Tokens, verifier: Verifier, taken: Iterable[Edit]) -> None:
        self._subject = subject
        self._tokens = tokens
        self._verifier = verifier
        self._chooser = read_chooser()
        self._is_test = is_test(subject)
        self._taken = list(taken)
        self._imported: set[Import] = set()
        # Their own fixes may remove them, so new imports are not put beside them.
        self._broken = [one for one in subject.root.imports if subject.facts(one).problems]

    def fixes(
        self, code: str, mistake: Sequence[Problem], suggestions: Iterable[Suggestion]
    ) -> tuple[tuple[Fix, ...], frozenset[Problem]]:
        """The fixes of one mistake, and all the problems that the first of them solves."""
        offers = self._ranked(self.offers(code, mistake, suggestions, MOST_FIXES))
        first = next((one for one in offers if self._goes_with_others(one)), None)
        if first is None:
            return (), frozenset()
        # Another error's first fix may bring an import that this one needs too.
        own = [one for one in first.suggestion.imports if one not in self._imported]
        self._taken += self._edits(first.suggestion._replace(imports=()))
        self._imported.update(own)
        ranked = [first._replace(edits=self._edits(first.suggestion._replace(imports=own)))]
        ranked += [one for one in offers if one is not first]
        is_forbidden = self._is_test and bends_to_the_code(self._subject, mistake, first.suggestion)
        may_be_likely = first is offers[0] and not is_forbidden
        is_likely = self._is_likely(first, offers)
        fixes = [
            self._fix(
                one, first.confidence, may_be_likely=may_be_likely and one is ranked[0], is_likely=is_likely
            )
            for one in ranked[:MOST_FIXES]
        ]
        return tuple(fixes), first.effect.solves if first.effect and not first.is_fallback else frozenset()

    def offers(
        self,
        code: str,
        mistake: Sequence[Problem],
        suggestions: Iterable[Suggestion],
        enough: int = _MOST_TRIED,
    ) -> list[Offer]:
        """The most promising suggestions are verified first, until `enough` of them add no problem."""
        listed = self._distinct(code, suggestions)
        promising = sorted(listed.values(), key=lambda one: (one.is_fallback, -self._score(one)))
        found: list[Offer] = []
        for offer in promising:
            clean = [one for one in found if not one.effect or not one.effect.adds]
            # One fallback is always wanted, since it is the first offer where all else is unlikely.
            has_fallback = any(one.is_fallback for one in found)
            if len(clean) >= enough and (has_fallback or not offer.is_fallback):
                continue
            if self._verifier.is_spent:
                found.append(offer)
            elif (effect := self._verifier.verdict(offer.edits)) and _works(offer, effect, mistake):
                features = offer.features | _effect_features(offer.suggestion, effect, mistake)
                found.append(offer._replace(effect=effect, features=features))
        found.sort(key=lambda one: list(listed).index(one.edits))
        ways = [one.suggestion.way for one in found]
        imports = [one for one in found if one.suggestion.way.startswith("import")]
        is_importable = any(not one.features.get("adds a problem") for one in imports)
        for at, one in enumerate(found):
            one.features["later of its way"] = math.log1p(ways[:at].count(ways[at]))
            one.features["an import would do"] = is_importable and one not in imports
        return found

    def _distinct(self, code: str, suggestions: Iterable[Suggestion]) -> dict[tuple[Edit, ...], Offer]:
        found: dict[tuple[Edit, ...], Offer] = {}
        for one in islice(suggestions, _MOST_TRIED):
            if (edits := self._edits(one)) and edits not in found:
                features: Features = {
                    "fix": 1,
                    f"for {code}": bool(one.way),
                    "sure": one.is_sure,
                    "evident": one.is_evident,
                    "drops code": self._drops_code(one),
                    "imports": bool(one.imports),
                }
                found[edits] = Offer(one, edits, None, {**features, **one.evidence} if one.way else features)
        return found

    def _score(self, offer: Offer) -> float:
        return self._chooser.score(offer.suggestion.way, offer.features)

    def _ranked(self, offers: Sequence[Offer]) -> list[Offer]:
        """The fallbacks share the chance that no other is right. A last resort comes last all the same."""
        real = [one for one in offers if not one.is_fallback]
        shares = confidences([self._score(one) for one in real])
        fallbacks = [one for one in offers if one.is_fallback]
        fallbacks.sort(
            key=lambda one: (one.suggestion.last_resort, len(one.effect.adds) if one.effect else 0)
        )
        left = max(CEILING - sum(shares), 0)
        for place, one in enumerate(fallbacks, 1):
            share = left / 2 ** min(place, len(fallbacks) - 1)
            shares.append(min(share, left / 2, *shares) if one.suggestion.last_resort else share)
        pairs = zip([*real, *fallbacks], shares, strict=True)
        return sorted(
            (one._replace(confidence=share) for one, share in pairs), key=lambda one: -one.confidence
        )

    def _is_likely(self, first: Offer, offers: Sequence[Offer]) -> bool:
        """Doubt between fixes that give one program, whichever spelling of a name it has, is no risk."""
        if first.confidence >= self._chooser.likely:
            return True
        text, meant = self._subject.text, first.suggestion.meant
        verified = [one for one in offers if one.effect and not one.is_fallback]
        result = apply_edits(text, first.edits) if first in verified else None
        alike = (
            one
            for one in verified
            if (meant and one.suggestion.meant is meant) or apply_edits(text, one.edits) == result
        )
        return sum(one.confidence for one in alike) >= self._chooser.likely

    def _edits(self, suggestion: Suggestion) -> tuple[Edit, ...]:
        text, root = self._subject.text, self._subject.root
        newline = newline_of(text)
        own = [Edit(one.start, one.end, LINE_END.sub(newline, one.text)) for one in suggestion.edits]
        edits = [
            *(import_edits(text, root, suggestion.imports, self._broken) if suggestion.imports else ()),
            *own,
        ]
        return tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))

    def _goes_with_others(self, offer: Offer) -> bool:
        if not offer.suggestion.edits and self._imported.issuperset(offer.suggestion.imports):
            return False
        pairs = [(a, b) for a in offer.edits for b in self._taken if a.start <= b.end and b.start <= a.end]
        if any(a == b or (a.start < b.end and b.start < a.end) for a, b in pairs):
            return False
        # Two insertions at one place, such as two `throws` clauses, may not parse together.
        meeting = [b for a, b in pairs if a.start == a.end == b.start == b.end]
        return not meeting or self._verifier.verdict([*dict.fromkeys(meeting), *offer.edits]) is not None

    def _drops_code(self, suggestion: Suggestion) -> bool:
        """An import is not code that anyone would miss."""
        imports = self._subject.root.imports
        edits = [one for one in suggestion.edits if not imports or one.start > imports[-1].end]
        return not suggestion.is_lossless and safety.drops_code(self._tokens, edits)

    def _fix(self, offer: Offer, ceiling: float, *, may_be_likely: bool, is_likely: bool) -> Fix:
        suggestion, effect = offer.suggestion, offer.effect
        may_be_likely &= effect is not None and not suggestion.is_doubtful and not offer.is_fallback
        is_sure = may_be_likely and suggestion.is_sure and not (effect and effect.adds)
        return Fix(
            suggestion.title,
            offer.edits,
            round(min(offer.confidence, ceiling), 4),
            safe=is_sure and safety.keeps_what_was_written(self._tokens, offer.edits),
            drops_code=bool(offer.features["drops code"]),
            is_doubtful=not (is_sure or (may_be_likely and is_likely)),
            is_stand_in=suggestion.is_stand_in,
        )


def _effect_features(suggestion: Suggestion, effect: Effect, mistake: Sequence[Problem]) -> Features:
    added = 0 if suggestion.is_evident else len(effect.adds) + suggestion.breaks_others
    return {
        "adds a problem": bool(added),
        "problems added": math.log1p(added),
        "others solved": math.log1p(len(effect.solves.difference(mistake))),
        "leaves some": not effect.solves.issuperset(mistake),
        "unknown result": not effect.is_known,
    }


def _works(offer: Offer, effect: Effect, mistake: Sequence[Problem]) -> bool:
    """Whether a fix solves its problem, and is to blame for no other. A lint has no problem to solve."""
    if not mistake:
        return offer.suggestion.is_evident or not effect.adds
    if mistake[0] not in effect.solves:
        return False
    if isinstance(mistake[0], _OF_TYPES) and not effect.is_known and not offer.suggestion.is_stand_in:
        return False
    if offer.suggestion.is_evident:
        return True
    if not isinstance(mistake[0], _HIDE_OTHERS):
        return not effect.adds
    return not any(
        start <= edit.end and edit.start <= end for start, end in effect.adds for edit in offer.edits
    )
