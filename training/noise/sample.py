"""A valid text with the places where a mistake can be seeded."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from lenient_core.repair.splice import Splice
from lenient_core.syntax.grammar.reader import Unit
from lenient_core.syntax.grammar.snippets import SnippetRules
from lenient_core.syntax.kinds import CLOSER_OF
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, Memo, parse
from lenient_core.syntax.segmenter import TERMINATORS, breaks_line
from lenient_core.text.lazy import cached_property

T = TypeVar("T")


class Flaw(NamedTuple):
    """One change to the text. `action`, at the splice's first token or `offset` tokens on, undoes it.

    The action is empty where a rule, and no model, is to repair it.
    """

    splice: Splice
    action: str
    offset: int = 0


class NoPlace(Exception):
    """This text has no place for that kind of mistake."""


class Sample:
    def __init__(self, tokens: Tokens, random: Random, *, snippet: bool = False) -> None:
        self.tokens, self.random, self.snippet = tokens, random, snippet
        self.kinds, self.texts, self.gaps = tokens.kinds, tokens.texts, tokens.gaps
        self.memo: Memo = {}
        if isinstance(parse(tokens, snippet=snippet, memo=self.memo), Failure):
            raise NoPlace
        self.units = list(self.memo.values())
        self.places: dict[str, list[int]] = defaultdict(list)
        for index, kind in enumerate(self.kinds):
            self.places[kind].append(index)

    def one_of(self, choices: list[T]) -> T:
        if not choices:
            raise NoPlace
        return self.random.choice(choices)

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def find(self, kind: str, *, after: str = "", before: str = "") -> int:
        """A token of this kind. `after` and `before` list the kinds allowed beside it, between spaces."""
        places, kinds = self.places[kind], self.kinds
        if after:
            places = [index for index in places if kinds[index - 1] in after.split()]
        if before:
            places = [index for index in places if kinds[index + 1] in before.split()]
        return self.one_of(places)

    def anywhere(self) -> int:
        return self.one_of(self.tokens.ids[:-1])

    @cached_property
    def boundaries(self) -> list[int]:
        """Tokens that start a line after a whole statement, and the two ends of the text."""
        inner = [
            i
            for i in range(1, len(self.kinds) - 1)
            if self.kinds[i - 1] in TERMINATORS and breaks_line(self.gaps[i])
        ]
        return [0, *inner, len(self.kinds) - 1]

    def unit(self, *kinds: str) -> Unit:
        return self.one_of([unit for unit in self.units if unit.kind in kinds])

    def after_modifiers(self, unit: Unit) -> int:
        rules = SnippetRules(self.tokens, {}, snippet=self.snippet)
        rules.at = unit.base
        rules.modifiers()
        rules.type_parameters()
        return rules.at

    def type_stop(self, start: int) -> int:
        stop = SnippetRules(self.tokens, {}, snippet=self.snippet).skip_type(start)
        if not stop:
            raise NoPlace
        return stop

    def closer(self, opener: int) -> int:
        return self._closers[opener]

    @cached_property
    def _closers(self) -> dict[int, int]:
        closers, openers = {}, []
        for index, kind in enumerate(self.kinds):
            if kind in CLOSER_OF:
                openers.append(index)
            elif kind in (")", "]", "}"):
                closers[openers.pop()] = index
        return closers

    @cached_property
    def array_initializers(self) -> list[int]:
        """The `{` of each list of values, and of each row in one."""
        found: list[int] = []
        for index in self.places["{"]:
            if self.kinds[index - 1] in ("=", "]", "(", ",") or found[-1:] == [index - 1]:
                found.append(index)
        return found
