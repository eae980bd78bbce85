"""Turns the search's steps into mistakes, each with ranked fixes that refer to the written text."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os.path import commonprefix

from lenient_core.repair import costs, layout
from lenient_core.repair.proposals import PLACEHOLDER, UNFINISHED
from lenient_core.repair.search.beam import STEP_COST, Search
from lenient_core.repair.search.steps import Region, Step
from lenient_core.repair.splice import ADDED
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import breaks_line, line_stop, starts_line
from lenient_core.text.edits import Edit

MAX_FIXES = 5
# The probability that the author meant something that nothing proposed.
_UNSEEN = 0.01
_SKIPS = ("skip", "cut")


@dataclass(frozen=True)
class Candidate:
    """One way to mend a mistake, which may take several steps. `share` is its part of the probability."""

    steps: list[Step]
    regions: list[Region]
    share: float = 0.0

    @property
    def has_placeholder(self) -> bool:
        return any(step.proposal and PLACEHOLDER in step.proposal.text.split() for step in self.steps)

    @property
    def cost(self) -> float:
        """As a fix. Reading a line as unfinished is likelier than any one way to finish it."""
        unfinished = any(step.proposal and step.proposal.action == UNFINISHED for step in self.steps)
        return self.steps[-1].cost + (costs.COMPLETION_AS_FIX if unfinished else 0)


@dataclass(frozen=True)
class Mistake:
    """`chosen` is how the search got past it. `fixes` is empty where that was by dropping code."""

    chosen: Candidate
    fixes: list[Candidate]

    @property
    def is_skipped(self) -> bool:
        return any(step.proposal and step.proposal.action in _SKIPS for step in self.chosen.steps)

    @property
    def step(self) -> Step:
        """The step to tell of. Dropped code is shown where it begins, and named by how the dropping ends."""
        steps = self.chosen.steps
        dropped = [step for step in steps if step.proposal and step.proposal.action in _SKIPS]
        if not dropped:
            return steps[0]
        first, last = dropped[0].proposal, dropped[-1].proposal
        assert first and last
        return replace(dropped[0], proposal=replace(first, action=last.action))


def mistakes(search: Search, last: Step) -> list[Mistake]:
    written = search.checker.written
    groups: list[list[Step]] = []
    for step in last.path():
        # Edits of two mistakes must not overlap, so a step that reaches back joins all that it touches.
        first = next((n for n, group in enumerate(groups) if _touches(group, step.regions)), len(groups))
        if first == len(groups) and groups and _continues(written, groups[-1][-1], step):
            first -= 1
        groups[first:] = [[*(earlier for group in groups[first:] for earlier in group), step]]
    chosen = [_candidate(group) for group in groups]
    return [
        Mistake(one, _ranked(search, one, [other for other in chosen if other is not one])) for one in chosen
    ]


def _commented(written: Tokens, candidate: Candidate) -> Candidate:
    """Where a fix gives up a half-typed line, the line stays as a comment."""
    (step, *more), (left, right, _) = candidate.steps, candidate.regions[0]
    assert step.proposal
    is_line = right > left + 2 and starts_line(written, left + 1) and line_stop(written, left + 1) == right
    if more or step.proposal.action != "delete" or not is_line:
        return candidate
    step = replace(step, proposal=replace(step.proposal, action="comment"))
    return Candidate(
        [step], [Region(left, right, layout.comment_out(written, left + 1, right).text)], candidate.share
    )


def _touches(steps: list[Step], regions: tuple[Region, ...] | list[Region]) -> bool:
    return any(own.overlaps(other) for step in steps for own in step.regions for other in regions)


def _continues(written: Tokens, before: Step, step: Step) -> bool:
    """Whether two steps mend one mistake, as the two parentheses around a condition do."""
    assert before.proposal and step.proposal
    if step.proposal.action in _SKIPS:
        return False
    if (before.proposal.text, step.proposal.text) == ("{", "}") and before.imbalance > step.imbalance:
        return before.parent is not None and before.parent.imbalance == step.imbalance
    low, high = sorted((_anchor(before), _anchor(step)))
    if high - low > 60 or any(map(breaks_line, written.gaps[low + 1 : high + 1])):
        return False
    texts = before.proposal.text, step.proposal.text
    alike = before.proposal.action == step.proposal.action and (texts[0] == texts[1] or texts == ("(", ")"))
    return alike or before.stalls > 0


def _anchor(step: Step) -> int:
    """A token on the line of the change. Inserted punctuation joins the token before it."""
    start, stop = step.shown
    assert step.proposal
    return start - 1 if start == stop and step.proposal.leans_back else start


def _candidate(steps: list[Step]) -> Candidate:
    """A later region holds all of an earlier one that it overlaps."""
    regions: list[Region] = []
    for step in steps:
        regions = [old for old in regions if not any(map(old.overlaps, step.regions))] + list(step.regions)
    return Candidate(steps, sorted(regions))


def _ranked(search: Search, chosen: Candidate, others: list[Candidate]) -> list[Candidate]:
    """The chosen fix, then the others from the same start that get as far without unbalancing brackets."""
    if any(step.proposal and step.proposal.action in _SKIPS for step in chosen.steps):
        return []
    base, goal = chosen.steps[0].parent, chosen.steps[-1]
    assert base is not None
    rivals = [
        _candidate(steps)
        for steps in _routes(search, base, goal, min(3, len(chosen.steps) + 1))
        if steps != chosen.steps[: len(steps)]
    ]
    rivals = [rival for rival in rivals if not any(_touches(other.steps, rival.regions) for other in others)]
    ranked = [chosen, *sorted(rivals, key=lambda rival: rival.cost)]
    if chosen.cost > goal.cost:
        ranked = [_commented(search.checker.written, one) for one in sorted(ranked, key=lambda one: one.cost)]
    ranked = [one for one in ranked if not one.has_placeholder]
    if not ranked:
        return []
    free = base.cost + STEP_COST * len(chosen.steps)
    # Only a rule that is beyond doubt has a negative cost, and so outweighs a model's certainty.
    bonuses = [max(0.0, -first.cost) if (first := one.steps[0].proposal) else 0.0 for one in ranked]
    weights = [math.exp(min(bonus, free - one.cost)) for one, bonus in zip(ranked, bonuses, strict=True)]
    total = sum(weights) + _UNSEEN
    # The chosen fix can lose to a rival here and still be better for the text as a whole.
    shares = [min(weight, weights[0]) / total for weight in weights]
    distinct = {
        tuple(one.regions): replace(one, share=share)
        for one, share in reversed(list(zip(ranked, shares, strict=True)))
    }
    return list(reversed(distinct.values()))[:MAX_FIXES]


def _routes(search: Search, start: Step, goal: Step, length: int) -> Iterator[list[Step]]:
    for step in search.children.get(start, []):
        if step.reach >= goal.reach and step.imbalance <= goal.imbalance and not step.stalls:
            yield [step]
        elif length > 1:
            yield from ([step, *rest] for rest in _routes(search, step, goal, length - 1))


def edits(written: Tokens, candidate: Candidate) -> tuple[Edit, ...]:
    """The smallest edits that give the candidate's regions, without cutting a word or a CRLF in two."""
    found = []
    for left, right, new in candidate.regions:
        start, end = written.ends[left] if left >= 0 else 0, written.start(right)
        old = written.source(left + 1, right) + written.gaps[right]
        head = len(commonprefix([old, new]))
        while head and (_joined(old, head) or _joined(new, head)):
            head -= 1
        tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
        while tail and (_joined(old, len(old) - tail) or _joined(new, len(new) - tail)):
            tail -= 1
        found.append(Edit(start + head, end - tail, new[head : len(new) - tail]))
    return tuple(found)


def _joined(text: str, cut: int) -> bool:
    pair = text[cut - 1 : cut + 1]
    return 0 < cut < len(text) and (pair.isalnum() or pair == "\r\n")


def with_respellings(written: Tokens, repaired: Tokens, found: list[Mistake]) -> Tokens:
    """The repaired tokens, where a word that replaced another has its id, and so its place in the tree."""
    ids = repaired.ids.copy()
    for mistake in found:
        for left, right, text in mistake.chosen.regions:
            at = repaired.ids.index(written.ids[right]) - 1
            alone = at >= 0 and ids[at] == ADDED and (not at or ids[at - 1] != ADDED)
            if (
                right == left + 2
                and alone
                and written.texts[right - 1].isidentifier()
                and text.strip().isidentifier()
            ):
                ids[at] = written.ids[right - 1]
    return replace(repaired, ids=ids)
