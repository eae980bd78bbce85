"""Turns the search's steps into mistakes, each with ranked fixes that refer to the written text."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os.path import commonprefix

from lenient_core.repair import costs, layout
from lenient_core.repair.proposals import PLACEHOLDER, SKIPS
from lenient_core.repair.search.beam import BeamSearch
from lenient_core.repair.search.steps import Fill, Region, Step
from lenient_core.repair.splice import ADDED
from lenient_core.syntax.kinds import CLOSER_OF
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import breaks_line, line_stop, starts_line
from lenient_core.text.edits import Edit
from lenient_core.text.lazy import cached_property

MAX_FIXES = 5
# The probability that the author meant something that nothing proposed.
_UNSEEN = 0.01
_LONGEST_MISTAKE, _LONGEST_ROUTE = 60, 3
_PAIRS = CLOSER_OF.items()


@dataclass(frozen=True, eq=False)
class Remedy:
    """One way to repair a mistake, which may take several steps. `share` is its part of the probability."""

    steps: list[Step]
    regions: list[Region]
    cost: float
    share: float = 0.0
    # Where its placeholders got their words.
    fill: Fill | None = None

    @cached_property
    def placeholders(self) -> int:
        return sum(
            lex(region.text).texts.count(PLACEHOLDER) for region in self.regions if PLACEHOLDER in region.text
        )

    @property
    def told_steps(self) -> list[Step]:
        """The search may add the closer of a pair before its opener."""
        is_reversed = (
            len(self.steps) == 2 and (self.steps[1].change.text, self.steps[0].change.text) in _PAIRS
        )
        return sorted(self.steps, key=lambda step: step.shown) if is_reversed else self.steps

    @property
    def is_stand_in(self) -> bool:
        return self.fill is not None and self.fill.is_stand_in

    @property
    def is_unfinished(self) -> bool:
        return any(step.change.action == "unfinished" for step in self.steps)

    def touches(self, other: Remedy) -> bool:
        return _overlap(self.regions, other.regions)

    def with_words(self, words: Sequence[str]) -> Remedy:
        """With these words for its placeholders, in the order of the text."""
        left = list(words)
        regions = [region._replace(text=_written_in(region.text, left)) for region in self.regions]
        left, changes = list(words), {}
        for step in sorted(self.steps, key=lambda step: step.shown):
            details = {key: _written_in(text, left) for key, text in step.change.details.items()}
            changes[step] = replace(step.change, text=_written_in(step.change.text, left), details=details)
        return replace(
            self, steps=[replace(step, proposal=changes[step]) for step in self.steps], regions=regions
        )


def _written_in(text: str, words: list[str]) -> str:
    """Takes a word off the list for each placeholder in the code."""
    if PLACEHOLDER not in text:
        return text
    tokens = lex(text)
    texts = (words.pop(0) if one == PLACEHOLDER and words else one for one in tokens.texts)
    return "".join(gap + one for gap, one in zip(tokens.gaps, texts, strict=True))


def filled(candidate: Remedy, fills: Sequence[Fill]) -> list[Remedy]:
    """What can be offered for a candidate: itself, or versions with words for its placeholders."""
    if not candidate.placeholders:
        return [candidate]
    return [
        replace(candidate.with_words(fill.words), cost=candidate.cost + fill.cost, fill=fill)
        for fill in fills
        if len(fill.words) == candidate.placeholders
    ]


@dataclass(frozen=True, eq=False)
class Mistake:
    """`chosen` is how the tree gets past it, which is the first of `fixes` unless it is no fix to offer."""

    chosen: Remedy
    fixes: list[Remedy]

    @property
    def is_skipped(self) -> bool:
        return any(step.change.action in SKIPS for step in self.chosen.steps)

    @property
    def step(self) -> Step:
        """The step to tell of. Dropped code is shown where it begins, and named by how the dropping ends."""
        steps = self.chosen.told_steps
        dropped = [step for step in steps if step.change.action in SKIPS]
        if not dropped:
            return steps[0]
        return replace(dropped[0], proposal=replace(dropped[0].change, action=dropped[-1].change.action))


def mistakes(search: BeamSearch, last: Step, taken: Sequence[Remedy] = ()) -> list[Mistake]:
    """`taken` are the fixes of other mistakes, which the search began with."""
    written = search.checker.written
    groups: list[list[Step]] = []
    for step in last.path():
        # Edits of two mistakes must not overlap, so a step that reaches back joins all that it touches.
        touched = (
            n for n, group in enumerate(groups) if any(_overlap(one.regions, step.regions) for one in group)
        )
        first = next(touched, len(groups))
        if first == len(groups) and groups and _continues(written, groups[-1], step):
            first -= 1
        groups[first:] = [[*(earlier for group in groups[first:] for earlier in group), step]]
    chosen = [_candidate(group) for group in groups]
    return [
        _mistake(search, one, [*taken, *(other for other in chosen if other is not one)]) for one in chosen
    ]


def _commented(written: Tokens, candidate: Remedy) -> Remedy:
    """Where a fix gives up a half-typed line, the line stays as a comment."""
    (step, *more), (left, right, _) = candidate.steps, candidate.regions[0]
    is_line = right > left + 2 and starts_line(written, left + 1) and line_stop(written, left + 1) == right
    if more or step.change.action != "delete" or not is_line:
        return candidate
    step = replace(step, proposal=replace(step.change, action="comment"))
    return replace(
        candidate,
        steps=[step],
        regions=[Region(left, right, layout.comment_out(written, left + 1, right).text)],
    )


def _overlap(these: Sequence[Region], those: Sequence[Region]) -> bool:
    """Both are in order, and one fix can have thousands."""
    few, many = sorted((these, those), key=len)
    for region in few:
        at = bisect_right(many, region.left, key=lambda one: one.right)
        if at < len(many) and many[at].overlaps(region):
            return True
    return False


def _continues(written: Tokens, group: list[Step], step: Step) -> bool:
    """Whether two steps repair one mistake, as the two parentheses around a condition do."""
    if step.change.action in SKIPS:
        return False
    before, start = group[-1], group[0].parent
    assert start
    texts = before.change.text, step.change.text
    if {*texts} == {"{", "}"} and before.imbalance > step.imbalance:
        return before.parent is not None and before.parent.imbalance == step.imbalance
    low, high = sorted((_anchor(before), _anchor(step)))
    if high - low > _LONGEST_MISTAKE or any(map(breaks_line, written.gaps[low + 1 : high + 1])):
        return False
    alike = before.change.action == step.change.action and (texts[0] == texts[1] or texts in _PAIRS)
    return alike or before.stalls > 0 or before.imbalance > max(start.imbalance, step.imbalance)


def _anchor(step: Step) -> int:
    """A token on the line of the change. Inserted punctuation joins the token before it."""
    start, stop = step.shown
    return start - 1 if start == stop and step.change.leans_back else start


def _candidate(steps: list[Step]) -> Remedy:
    """A later region holds all of an earlier one that it overlaps."""
    regions: list[Region] = []
    for step in steps:
        regions = [old for old in regions if not _overlap([old], step.regions)] + list(step.regions)
    found = Remedy(steps, sorted(regions), steps[-1].cost)
    return replace(found, cost=found.cost + costs.FINISHING) if found.is_unfinished else found


def _mistake(search: BeamSearch, chosen: Remedy, others: list[Remedy]) -> Mistake:
    """The chosen fix, then others from the same start that get as far without unbalancing brackets."""
    if any(step.change.action in SKIPS for step in chosen.steps):
        return Mistake(chosen, [])
    base, goal = chosen.steps[0].parent, chosen.steps[-1]
    assert base is not None
    routes = _routes(search, base, goal, min(_LONGEST_ROUTE, len(chosen.steps) + 1))
    rivals = [_candidate(steps) for steps in routes if steps != chosen.steps[: len(steps)]]
    rivals = [
        one
        for rival in rivals
        if not any(map(rival.touches, others))
        for one in filled(rival, rival.steps[-1].fills)
        if not one.is_stand_in
    ]
    versions = filled(chosen, goal.fills)
    own = [one for one in versions if not one.is_stand_in]
    if chosen.is_unfinished or chosen.placeholders:
        rivals = [one for one in rivals if not _drops_what_awaits_a_value(search.checker.written, one)]
    if chosen.is_unfinished:
        ranked = [_commented(search.checker.written, one) for one in sorted([*own, *rivals], key=_cost)]
    else:
        ranked = [*own[:1], *sorted([*own[1:], *rivals], key=_cost)]
        chosen = own[0] if own else chosen
    fixes = _with_shares(ranked, base.cost + costs.CHANGE * len(chosen.steps))
    fixes = [one for one in fixes if _is_worth_offering(one, chosen)]
    # A stand-in comes last, and is never in the tree.
    stand_ins = _with_shares([one for one in versions if one.is_stand_in], goal.cost - costs.NO_WORD)
    return Mistake(chosen, [*fixes[: MAX_FIXES - len(stand_ins)], *stand_ins])


def _drops_what_awaits_a_value(written: Tokens, fix: Remedy) -> bool:
    """Such a `return` or `=` is no stray token."""
    changes = [(written.kinds[left + 1 : right], text.strip()) for left, right, text in fix.regions]
    return changes in ([(["return"], "")], [(["="], "")])


def _is_worth_offering(fix: Remedy, chosen: Remedy) -> bool:
    """Not where it is far less likely than the chosen one, or has a compile error that this one lacks."""
    if fix.steps[-1].penalty >= (0 if chosen.is_unfinished else chosen.steps[-1].penalty) + costs.TYPE_ERROR:
        return False
    if chosen.placeholders and not chosen.is_unfinished:
        # What is missing is known, and only the author can write it.
        return len(fix.steps) == 1 and not fix.steps[0].penalty and fix.cost <= chosen.cost + costs.CHANGE
    if chosen.is_unfinished:
        return len(fix.steps) <= len(chosen.steps)
    return fix.cost <= chosen.cost + costs.MENU_MARGIN


def _cost(candidate: Remedy) -> float:
    return candidate.cost


def _with_shares(ranked: list[Remedy], certain: float) -> list[Remedy]:
    """`certain` is the cost of a fix that a model is sure of. Only a rule beyond doubt can outweigh that."""
    weights = [
        math.exp(min(max(0.0, costs.CHANGE - one.steps[0].change.cost), certain - one.cost)) for one in ranked
    ]
    total = sum(weights) + _UNSEEN
    distinct: dict[tuple[Region, ...], Remedy] = {}
    for one, weight in zip(ranked, weights, strict=True):
        # The chosen fix can lose to a rival here and still be better for the text as a whole.
        distinct.setdefault(tuple(one.regions), replace(one, share=min(weight, weights[0]) / total))
    return list(distinct.values())


def _routes(search: BeamSearch, start: Step, goal: Step, length: int) -> Iterator[list[Step]]:
    for step in search.children.get(start, []):
        if step.reach >= goal.reach and step.imbalance <= goal.imbalance and not step.stalls:
            yield [step]
        elif length > 1:
            yield from ([step, *rest] for rest in _routes(search, step, goal, length - 1))


def edits(written: Tokens, candidate: Remedy) -> tuple[Edit, ...]:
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
            if right == left + 2 and written.texts[right - 1].isidentifier() and text.strip().isidentifier():
                at = repaired.ids.index(written.ids[right]) - 1
                if at >= 0 and ids[at] == ADDED and (not at or ids[at - 1] != ADDED):
                    ids[at] = written.ids[right - 1]
    return replace(repaired, ids=ids)
