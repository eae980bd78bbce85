"""Searches again for each doubtful mistake, this time with the types.

The first search sees a text with all its mistakes, which has no tree. Here the others are repaired, so that
each candidate gives a whole tree, and pays for what the compiler would reject in the member that it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lenient_core.diagnostics.codes import Code
from lenient_core.repair import costs, merger
from lenient_core.repair.merger import Mistake, Remedy
from lenient_core.repair.proposals import PLACEHOLDER
from lenient_core.repair.search.beam import BeamSearch
from lenient_core.repair.search.steps import Step
from lenient_core.repair.splice import Splice, spliced_all
from lenient_core.syntax.kinds import SEPARATORS
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Parse
from lenient_core.syntax.segmenter import TERMINATORS

if TYPE_CHECKING:
    from lenient_core.repair.typed.judge import EnvironmentOf, TypeJudge

# So many mistakes are reviewed in a short text, and fewer in a long one.
_MOST_REVIEWS, _TOKENS_PER_REVIEW = 12, 5000
_PLAIN_SHARE = 0.9
_PLAIN_INSERTIONS = (";", ")", "]", "{")
_NEAR_BRACE = 30
# The placeholders of the other mistakes are left alone under this name.
OTHERS_PLACEHOLDER = PLACEHOLDER + "_"


@dataclass(frozen=True)
class Review:
    search: BeamSearch
    whole: Callable[[Tokens], Tokens]
    environment: EnvironmentOf | None

    def reviewed(
        self, mistakes: list[Mistake], tokens: Tokens, parsed: Parse
    ) -> tuple[list[Mistake], Tokens, Parse]:
        """The mistakes with better fixes, and the tokens after them. A plain mistake costs nothing here."""
        doubtful = [one for one in mistakes if self._needs_types(one)]
        written, current = self.search.checker.written, mistakes
        # A method's result type follows from the other types in it.
        doubtful.sort(
            key=lambda one: one.step.change.action == "type" and written.kinds[one.step.shown[0] + 1] == "("
        )
        for mistake in doubtful[: max(1, _MOST_REVIEWS - len(written) // _TOKENS_PER_REVIEW)]:
            others = [one for one in current if one is not mistake]
            if mistake in current and (better := self._review(mistake, others)):
                at = current.index(mistake)
                current = self._needed([*current[:at], *better, *current[at + 1 :]], better)
        if current is not mistakes:
            changed = self._applied([one.chosen for one in current])
            if changed and isinstance(outcome := self.search.checker.parse(changed), Parse):
                return current, changed, outcome
        return mistakes, tokens, parsed

    def _needed(self, mistakes: list[Mistake], better: list[Mistake]) -> list[Mistake]:
        """Without the mistake after the `better` ones, where that only followed from a wrong fix."""
        after = mistakes.index(better[-1]) + 1
        fewer = [*mistakes[:after], *mistakes[after + 1 :]]
        changed = self._applied([one.chosen for one in fewer]) if after < len(mistakes) else None
        return fewer if changed and isinstance(self.search.checker.parse(changed), Parse) else mistakes

    def is_worse(self, tokens: Tokens, rival: Tokens, at: int) -> bool:
        """Whether the compiler would reject more of `rival` than of `tokens`, in the member of token `at`."""
        judge = self._judge(range(tokens.start(at), tokens.ends[at]))
        return judge.errors(rival) > judge.errors(tokens)

    def _needs_types(self, mistake: Mistake) -> bool:
        if mistake.is_skipped:
            return False
        if mistake.chosen.is_unfinished:
            # Most keystrokes leave such a line, so it has to be cheap.
            return not mistake.fixes and mistake.chosen.placeholders == 1
        if mistake.chosen.placeholders:
            return True
        return mistake.fixes[0].share < _PLAIN_SHARE or not all(map(self._is_plain, mistake.chosen.steps))

    def _is_plain(self, step: Step) -> bool:
        change, kinds = step.change, self.search.checker.written.kinds
        start, stop = step.shown
        if change.action == "delete":
            return stop == start + 1 and (kinds[start] in SEPARATORS or kinds[start - 1] in TERMINATORS)
        if change.fault:
            return change.cost <= costs.STRONG or change.fault.code == Code.UNCLOSED_STRING
        if change.text == ";" and kinds[start - 1] == "return":
            # Only a `void` method may stop there.
            return False
        if change.text == "}":
            # A `}` that comes too early or too late can leave a method without its result.
            return "return" not in kinds[max(0, start - _NEAR_BRACE) : start + _NEAR_BRACE]
        return change.action == "respell" or (change.action == "insert" and change.text in _PLAIN_INSERTIONS)

    def _review(self, mistake: Mistake, others: list[Mistake]) -> list[Mistake]:
        checker, taken = self.search.checker, [one.chosen for one in others]
        broken = self._applied(taken, hiding=taken)
        first = self._applied([*taken, mistake.chosen], hiding=taken)
        if not broken or not first or not isinstance(failure := checker.parse(broken), Failure):
            return []
        judge = self._judge(_change_between(broken, first), broken.texts[failure.at])
        verdict = judge.calibrated(first)
        if mistake.chosen.is_unfinished:
            return [replace(mistake, fixes=merger.filled(mistake.chosen, verdict.fills))]
        if (
            not verdict.cost
            and not verdict.fills
            and mistake.fixes
            and mistake.fixes[0].share >= _PLAIN_SHARE
        ):
            return []
        search = replace(self.search, children={}, work=0.0, weigh=judge)
        best = search.best_from(checker.start(failure, broken))
        found = merger.mistakes(search, best.step, taken) if best.step.complete else []
        clashes = any(one.chosen.touches(other) for one in found for other in taken)
        return [] if clashes else found

    def _judge(self, change: range, word: str = "") -> TypeJudge:
        # The semantic layer and its index are loaded only for a mistake that needs them.
        from lenient_core.repair.typed.judge import TypeJudge

        return TypeJudge(self.search.checker, self.whole, self.environment, change, word)

    def _applied(self, candidates: Sequence[Remedy], hiding: Sequence[Remedy] = ()) -> Tokens | None:
        """The written tokens after these candidates. The placeholders of those in `hiding` are renamed."""
        written = self.search.checker.written
        regions = [
            region
            for one in candidates
            for region in (
                one.with_words([OTHERS_PLACEHOLDER] * one.placeholders) if one in hiding else one
            ).regions
        ]
        if not regions:
            return written
        changed = spliced_all(
            written, [Splice(left + 1, right, text) for left, right, text in sorted(regions)]
        )
        return changed and changed[0]


def _change_between(old: Tokens, new: Tokens) -> range:
    """The offsets in the new text of the tokens that differ."""
    head, tail, most = 0, 0, min(len(old), len(new)) - 1
    while head < most and old.texts[head] == new.texts[head]:
        head += 1
    while head + tail < most and old.texts[-2 - tail] == new.texts[-2 - tail]:
        tail += 1
    first = head
    # Any of several `}` in a row can be the new one, so the change is to the member that they close.
    while first and new.texts[first] == "}":
        first -= 1
    return range(new.start(first), new.start(len(new) - 1 - tail))
