"""A step of the search: one proposal, applied and checked by the parser."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lenient_core.repair.proposals import SKIPS, Proposal
from lenient_core.repair.scan import imbalance
from lenient_core.repair.splice import ADDED, spliced_all
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Memo, Parse, parse
from lenient_core.text.lazy import cached_property

# A change has cleared a failure once the parser gets this many tokens past it.
_CLEARANCE = 3
# Stands in for the exact parser, as the lenient reading of a snippet does.
Judge = Callable[[Tokens, Memo], Parse | Failure]


class Region(NamedTuple):
    """`text` now stands between the written tokens `left` and `right`. At the top, `left` is -1."""

    left: int
    right: int
    text: str

    def overlaps(self, other: Region) -> bool:
        return self.left < other.right and other.left < self.right


class Fill(NamedTuple):
    """Words for a candidate's placeholders, in order. `cost` is what they add.

    A value from the scope `is_guess`, since another would compile as well and do something else.
    """

    words: tuple[str, ...]
    cost: float
    is_guess: bool = False
    is_stand_in: bool = False


class TypedCost(NamedTuple):
    """What the types say of a complete candidate."""

    cost: float = 0.0
    fills: tuple[Fill, ...] = ()


@dataclass(eq=False)
class Step:
    """Places count the written tokens.

    `shown` is the range that the proposal is about, and `reach` is where the parser then stops, past the last
    token if it does not. `imbalance` counts brackets that lack a partner. `stalls` counts the steps in a row,
    this one included, that cleared nothing. `expected` is what the parser wanted where it had stopped before.
    """

    parent: Step | None
    proposal: Proposal | None
    cost: float
    regions: tuple[Region, ...]
    shown: tuple[int, int]
    reach: int
    imbalance: int
    stalls: int
    complete: bool
    expected: str = ""
    # The part of `cost` that is for the result and not for the change.
    penalty: float = 0.0
    fills: tuple[Fill, ...] = ()

    @property
    def change(self) -> Proposal:
        """Only the start has none."""
        assert self.proposal
        return self.proposal

    @property
    def own_cost(self) -> float:
        return self.cost - self.parent.cost if self.parent else 0.0

    def path(self) -> list[Step]:
        """The steps from the first change to this one."""
        steps, step = [], self
        while step.parent is not None:
            steps.append(step)
            step = step.parent
        return steps[::-1]


@dataclass(frozen=True)
class State:
    """A step with its tokens. Only the few that the search may go on from are kept."""

    step: Step
    tokens: Tokens
    outcome: Parse | Failure


@dataclass(frozen=True)
class Checker:
    written: Tokens
    snippet: bool
    memo: Memo
    judge: Judge | None = None

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self.written.ids, range(len(self.written)), strict=True))

    def parse(self, tokens: Tokens) -> Parse | Failure:
        if self.judge:
            return self.judge(tokens, self.memo)
        return parse(tokens, snippet=self.snippet, memo=self.memo)

    def start(self, failure: Failure, tokens: Tokens | None = None) -> State:
        """`tokens` are the written ones, after any changes that the search is to take as given."""
        tokens = tokens or self.written
        step = Step(None, None, 0.0, (), (0, 0), self.place(tokens, failure.at), imbalance(tokens), 0, False)
        return State(step, tokens, failure)

    def apply(self, tokens: Tokens, proposal: Proposal) -> tuple[Tokens, tuple[Region, ...]] | None:
        """None where the change cannot be made, or would undo an earlier one."""
        ids = tokens.ids[proposal.start : proposal.stop]
        if ADDED in ids[:1] or not (proposal.fault or proposal.action in SKIPS or self._is_untouched(ids)):
            return None
        changed = spliced_all(tokens, proposal.splices)
        if changed is None:
            return None
        result, regions = changed[0], {}
        for added in changed[1]:
            left = next(_written_from(result, added.start - 1, -1), -1)
            right = next(_written_from(result, added.stop, 1))
            regions[left] = Region(
                self._places[result.ids[left]] if left >= 0 else -1,
                self._places[result.ids[right]],
                result.source(left + 1, right) + result.gaps[right],
            )
        return result, tuple(regions.values())

    def _is_untouched(self, ids: list[int]) -> bool:
        """Whether these tokens still stand together as they were written."""
        return not ids or (ADDED not in ids and self._places[ids[-1]] - self._places[ids[0]] == len(ids) - 1)

    def check(
        self, state: State, proposal: Proposal, cost: float, tokens: Tokens, regions: tuple[Region, ...]
    ) -> State:
        parent = state.step
        outcome = self.parse(tokens)
        complete = isinstance(outcome, Parse)
        reach = self.place(tokens, outcome.at) if isinstance(outcome, Failure) else len(self.written)
        unpaired = 0 if complete else imbalance(tokens)
        # A change in several places need not be followed to those that lie past the next mistake.
        passed = [region for region in regions if region.right < reach] or regions
        cleared = (
            complete
            or reach >= max(parent.reach, passed[-1].right - 1) + _CLEARANCE
            or (unpaired < parent.imbalance and reach >= parent.reach)
        )
        shown = self.place(state.tokens, proposal.start), self.place(state.tokens, proposal.stop)
        stalls = 0 if cleared else parent.stalls + 1
        step = Step(parent, proposal, parent.cost + cost, regions, shown, reach, unpaired, stalls, complete)
        step.expected = state.outcome.expected if isinstance(state.outcome, Failure) else ""
        return State(step, tokens, outcome)

    def place(self, tokens: Tokens, index: int) -> int:
        """The place among the written tokens of token `index`, or of the next one that was written."""
        return self._places[tokens.ids[next(_written_from(tokens, index, 1))]]


def _written_from(tokens: Tokens, index: int, direction: int) -> Iterator[int]:
    stop = len(tokens) if direction > 0 else -1
    return (at for at in range(index, stop, direction) if tokens.ids[at] != ADDED)
