"""Finds the cheapest series of proposals after which the whole text parses.

It is a beam search, so a change is judged by what it does to the rest of the text too, and several mistakes
are repaired jointly. Budgets count work, not time, so that a result does not depend on the machine's load.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from lenient_core.repair import costs, unfinished
from lenient_core.repair.proposals import Proposal, Proposer, Site
from lenient_core.repair.rivals import indentation_agrees, swallows_line
from lenient_core.repair.search import grammar, skips
from lenient_core.repair.search.steps import Checker, State, Step, TypedCost
from lenient_core.syntax.kinds import OPERATORS
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Parse
from lenient_core.syntax.segmenter import line_start, starts_line

MAX_CHANGES = 100
_BEAM, _BEAM_MARGIN = 3, 4.5
_MOST_CHECKS, _CHECK_MARGIN = 16, 7.0
_MOST_STALLS = 3
# Where the best proposal that clears a failure costs more than this, the grammar search is asked too.
_DOUBT, _STALL_DOUBT, _MOST_FALLBACK_CHECKS = costs.GRAMMAR, 4.0, 150
_SURE = costs.CHANGE + 2
# Going this far past the best answer finds its rivals.
_RIVAL_MARGIN = 2.0
# A check counts as one, and one more for every so many tokens that it has to copy.
_WORK, _SKIPPING_WORK, _TOKENS_PER_WORK = 5000, 1000, 2500
_PROPOSING_WORK = 15


@dataclass
class BeamSearch:
    """`children` keeps every step that was checked, so that a mistake's other fixes can be ranked.

    `weigh` is asked about each step after which the whole text parses.
    """

    checker: Checker
    proposers: Sequence[Proposer]
    file_stem: str
    children: dict[Step, list[Step]] = field(default_factory=dict)
    work: float = 0.0
    weigh: Callable[[Step, Tokens], TypedCost] | None = None
    # The proposals for the text as it was written, which a second search needs again.
    first_proposals: list[Proposal] = field(default_factory=list)

    def run(self, failure: Failure) -> State:
        """Always ends in a state that parses: what cannot be repaired is dropped."""
        state = self.checker.start(failure)
        while isinstance(state.outcome, Failure):
            state = self.best_from(state)
            if isinstance(state.outcome, Failure):
                state = self._skip(state, Site(state.tokens, state.outcome, self.file_stem))
        return state

    def _spent(self, step: Step, budget: int = _WORK) -> bool:
        return self.work > budget or len(step.path()) >= MAX_CHANGES

    def best_from(self, start: State) -> State:
        """The best complete state, or else the last that cleared something."""
        beam, furthest = [start], start
        best: State | None = None
        while beam and not self._spent(beam[0].step):
            reached = [child for state in beam for child in self._expand(state, leads=state is beam[0])]
            complete = [state for state in (best, *reached) if state and state.step.complete]
            best = min(complete, key=lambda state: state.step.cost, default=None)
            beam = _most_promising(
                [s for s in reached if not s.step.complete and s.step.stalls <= _MOST_STALLS]
            )
            if best:
                beam = [state for state in beam if _estimate(state.step) < best.step.cost + _RIVAL_MARGIN]
            furthest = next((state for state in beam if not state.step.stalls), furthest)
        return best or furthest

    def _expand(self, state: State, *, leads: bool) -> list[State]:
        assert isinstance(state.outcome, Failure)
        site, step = Site(state.tokens, state.outcome, self.file_stem, self.checker.parse), state.step
        self._charge(_PROPOSING_WORK)
        seen: dict[tuple[str, ...], State] = {}
        self._check(state, self._proposals(site), seen, _MOST_CHECKS)
        if not step.stalls:
            completions = unfinished.completions(site, _explained_lines(site, seen.values()))
            self._check(state, completions, seen, _MOST_CHECKS)
        # What will not compile is as doubtful as what no model believes in.
        doubts = (
            child.own_cost + child.penalty + (_STALL_DOUBT if child.stalls else 0)
            for child in (one.step for one in seen.values())
        )
        if min(doubts, default=math.inf) > _DOUBT and (leads or not step.stalls):
            self._check(state, grammar.nearby_changes(site), seen, _MOST_FALLBACK_CHECKS)
        # A change that makes the parser stop sooner is followed only where a proposer is sure of it.
        children = [s for s in seen.values() if s.step.reach >= step.reach - 1 or s.step.own_cost < _SURE]
        self.children[step] = [child.step for child in children]
        return children

    def _proposals(self, site: Site) -> list[Proposal]:
        is_first = site.tokens is self.checker.written
        if is_first and self.first_proposals:
            return self.first_proposals
        found = [one for proposer in (*self.proposers, grammar.expected_changes) for one in proposer(site)]
        if is_first:
            self.first_proposals += found
        return found

    def _check(
        self, state: State, proposals: Iterable[Proposal], seen: dict[tuple[str, ...], State], most: int
    ) -> None:
        """Checks the cheapest first, until the rest are far dearer than one that worked."""
        bound = math.inf
        for proposal in sorted(proposals, key=lambda proposal: proposal.cost):
            cost = proposal.cost
            if state.step.cost + cost > bound or not most:
                return
            applied = self.checker.apply(state.tokens, proposal)
            if applied is None:
                continue
            if twin := seen.get(
                key := (*applied[0].texts, "unfinished" if proposal.action == "unfinished" else "")
            ):
                # Proposals that give the same tokens are one, and pool their probability. That a line is
                # unfinished stays a reading of its own.
                twin.step.cost -= math.log1p(math.exp(twin.step.own_cost - twin.step.penalty - cost))
                continue
            most -= 1
            self._charge(1)
            child = seen[key] = self.checker.check(state, proposal, cost, *applied)
            if isinstance(child.outcome, Parse):
                self._judge(state, child, child.outcome)
            if not child.step.stalls:
                left = 0 if child.step.complete else max(0, child.step.imbalance - state.step.imbalance + 1)
                bound = min(bound, child.step.cost + _CHECK_MARGIN + costs.PER_OPEN_BRACKET * left)

    def _judge(self, parent: State, child: State, parsed: Parse) -> None:
        """Prices a whole result by its indentation and its types."""
        step, change = child.step, child.step.change
        if self.weigh:
            step.penalty, step.fills = self.weigh(step, child.tokens)
        touched = [change.text, *parent.tokens.kinds[change.start : change.stop]]
        at = min(change.start, len(child.tokens) - 1)
        if ("{" in touched or "}" in touched) and not indentation_agrees(child.tokens, parsed, at):
            step.penalty += costs.AGAINST_INDENTATION
        if change.action == "insert" and change.text == ")" and swallows_line(child.tokens, at):
            step.penalty += costs.JOINS_STATEMENTS
        step.cost += step.penalty

    def _charge(self, work: int) -> None:
        self.work += work * (1 + len(self.checker.written) / _TOKENS_PER_WORK)

    def _skip(self, state: State, site: Site) -> State:
        spent = self._spent(state.step, _WORK + _SKIPPING_WORK)
        drops = [] if spent else list(skips.skips(site))
        for number, proposal in enumerate([*drops, *skips.cuts(site, "cut" if spent else "skip")]):
            if applied := self.checker.apply(state.tokens, proposal):
                self._charge(1)
                child = self.checker.check(state, proposal, proposal.cost, *applied)
                if child.step.complete or (number < len(drops) and not child.step.stalls):
                    return child
        raise AssertionError("an empty text always parses")


def _explained_lines(site: Site, states: Iterable[State]) -> set[int]:
    """The lines on which one likely change, that gives nothing up and joins no lines, clears the failure."""
    tokens, lines = site.tokens, set()
    lacks_opener = tokens.kinds.count("}") > tokens.kinds.count("{")
    for step in (state.step for state in states):
        change, parent = step.change, step.parent
        assert parent
        gets_on = step.reach > parent.reach + 2 and step.imbalance <= parent.imbalance and not lacks_opener
        if not (step.complete or gets_on) or step.own_cost >= _SURE:
            continue
        joins_lines = change.text in OPERATORS and starts_line(tokens, change.start)
        if not joins_lines and change.action not in ("delete", "comment", "replace", "swap"):
            leans_back = change.start == change.stop and change.start and change.leans_back
            lines.add(line_start(tokens, change.start - 1 if leans_back else change.start))
    return lines


def _estimate(step: Step) -> float:
    """The cost so far, with a guess at what the mistakes that are left will add."""
    return step.cost + costs.CHANGE + costs.PER_OPEN_BRACKET * max(0, step.imbalance - 1)


def _most_promising(states: list[State]) -> list[State]:
    """States that cleared their way to one place have the same future, so only the cheapest goes on."""
    distinct: dict[object, State] = {}
    for state in sorted(states, key=lambda state: state.step.cost):
        step = state.step
        distinct.setdefault(step if step.stalls else (step.reach, step.imbalance), state)
    lead = max((state.step.reach for state in states), default=0)
    scores = {
        state.step: _estimate(state.step)
        + costs.PER_OPEN_BRACKET * min(1, state.step.imbalance)
        + costs.CHANGE * (1 if state.step.stalls else min(1, (lead - state.step.reach) / 10))
        for state in distinct.values()
    }
    ranked = sorted(distinct.values(), key=lambda state: scores[state.step])[:_BEAM]
    return [state for state in ranked if scores[state.step] <= scores[ranked[0].step] + _BEAM_MARGIN]
