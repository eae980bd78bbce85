"""Prices a candidate by what the compiler would reject in its result, within one member."""

import re
from collections.abc import Callable

from lenient_core.repair import costs
from lenient_core.repair.proposals import PLACEHOLDER
from lenient_core.repair.search.steps import Checker, Fill, Step, TypedCost
from lenient_core.repair.splice import ADDED, with_texts
from lenient_core.repair.typed import holes
from lenient_core.semantics import problems
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.text.limits import LimitError

# How many tokens may be typed for one mistake. A candidate past that is taken to have an error.
_BUDGET, _PER_MODEL = 12_000, 400
_MOST_ERRORS = 2
_MOST_FILLS = 3
# A snippet's own placeholders have the usual name, so the one to fill gets another.
_HOLE = "$hole"
_SMALL_DELETION = 3

# Gives what a text can see. It is asked only for a mistake that needs the types.
EnvironmentOf = Callable[[ast.Root], Environment]


class TypeJudge:
    """For the candidates of one mistake.

    `change` has the offsets of what the first of them writes, and `word` is where the parser stopped.
    """

    def __init__(
        self,
        checker: Checker,
        whole: Callable[[Tokens], Tokens],
        environment: EnvironmentOf | None,
        change: range,
        word: str,
    ) -> None:
        self._checker, self._whole, self._change, self._word = checker, whole, change, word
        self._environment, self._at = environment, change.start
        self._written = set(re.findall(r"[\w$]+", " ".join(checker.written.texts)))
        self._budget = _BUDGET
        self._verdicts: dict[tuple[str, ...], TypedCost] = {}
        # What the first candidate costs, and the part of that which is no fault of its own.
        self._first = self._elsewhere = 0.0
        self._minds_unknown_names = True

    def calibrated(self, first: Tokens) -> TypedCost:
        """Learns from the first candidate what else is wrong in the member, and gives that one's verdict."""
        model = self._model(first, exact=True)
        found = self._problems_in(model)
        if found is None:
            self._first = costs.TYPE_ERROR
            return self._verdict(first)
        names = [one.node for one in found if self._is_unknown_word(one)]
        # Where other names are unknown too, or none is known, the text is only a part, as a snippet is.
        self._minds_unknown_names = all(map(self._touches_change, names)) and self._knows_a_variable(model)
        self._elsewhere = sum(self._price(one) for one in found if not self._is_near(one))
        verdict = self._verdict(first, found)
        self._first = verdict.cost
        return verdict

    def __call__(self, step: Step, tokens: Tokens) -> TypedCost:
        verdict = self._verdict(tokens)
        gives_up = any(
            not one.change.fault and one.shown[1] - one.shown[0] > _SMALL_DELETION for one in step.path()
        )
        # Code that is gone has no errors, which is no merit.
        return verdict._replace(cost=max(verdict.cost, self._first)) if gives_up else verdict

    def errors(self, tokens: Tokens) -> int:
        return sum(not isinstance(one, problems.UnknownName) for one in self._problems(tokens) or ())

    def _verdict(self, tokens: Tokens, found: list[problems.Problem] | None = None) -> TypedCost:
        key = tuple(tokens.texts)
        if key not in self._verdicts:
            places = [at for at, text in enumerate(key) if text == PLACEHOLDER and tokens.ids[at] == ADDED]
            if places:
                fills = self._fills(tokens, places)
                real = [one.cost for one in fills if not one.is_stand_in]
                cost = real[0] if real else self._cost(self._problems(tokens)) + costs.NO_WORD
                relative = (one if one.is_stand_in else one._replace(cost=one.cost - cost) for one in fills)
                self._verdicts[key] = TypedCost(cost, tuple(relative))
            else:
                self._verdicts[key] = TypedCost(
                    self._cost(self._problems(tokens) if found is None else found)
                )
        return self._verdicts[key]

    def _fills(self, tokens: Tokens, places: list[int]) -> list[Fill]:
        """Ways to fill the placeholders, best first, and then one with a stand-in.

        They are filled from the last, since a method's result follows from its parameters. Only the first
        gets several words.
        """
        later: list[holes.HoleFillers] = []
        for count in range(len(places), 0, -1):
            words = [*[_HOLE] * count, *(one.best for one in later)]
            offer = self._offer(with_texts(tokens, dict(zip(places, words, strict=True))), count)
            if offer is None or not offer.best:
                return []
            later.insert(0, offer)
        first, *others = later
        rest, blind = [one.best for one in others], costs.GUESSED_NAME * sum(one.is_blind for one in later)
        fills = []
        for rank, word in enumerate(first.words[:_MOST_FILLS] if all(one.words for one in others) else ()):
            found = self._problems(with_texts(tokens, dict(zip(places, (word, *rest), strict=True))))
            cost = self._cost(found) + blind + costs.NEXT_CHOICE * rank
            fills.append(Fill((word, *rest), cost, is_guess=any(one.is_value for one in later)))
        fills.sort(key=lambda fill: fill.cost)
        if not fills or (first.is_value and first.stand_in):
            fills.append(Fill((first.stand_in or first.best, *rest), 0.0, is_stand_in=True))
        return fills

    def _offer(self, tokens: Tokens, count: int) -> holes.HoleFillers | None:
        """For the last of the `count` holes that the tokens have."""
        model = self._model(tokens, exact=False)
        if not model:
            return None
        around = model.piece_around(model.root.at(self._at)) or model.root
        nodes = [one for one in around.descendants(ast.Name) if one.value == _HOLE]
        try:
            return holes.offer_for(model, nodes[-1], self._word) if len(nodes) == count else None
        except LimitError:
            return None

    def _cost(self, found: list[problems.Problem] | None) -> float:
        if found is None:
            return costs.TYPE_ERROR
        own = sum(map(self._price, found)) - self._elsewhere
        return min(max(0.0, own), _MOST_ERRORS * costs.TYPE_ERROR)

    def _price(self, problem: problems.Problem) -> float:
        if isinstance(problem, problems.UnreportedException):
            # Whoever writes a `throw` or a call may well have forgotten `throws` too.
            return 0.0
        if not self._is_unknown_word(problem) or _calls_a_variable(problem):
            return costs.TYPE_ERROR
        if not self._minds_unknown_names:
            return 0.0
        # A lone letter that names nothing is a slip of the finger.
        return costs.TYPE_ERROR if len(problem.node.value) == 1 else costs.UNKNOWN_NAME

    def _is_unknown_word(self, problem: problems.Problem) -> bool:
        """Whether it is about a name that the author wrote, and not one that a fix made up."""
        return isinstance(problem, problems.UnknownName) and problem.node.value in self._written

    def _is_near(self, problem: problems.Problem) -> bool:
        method = problem.node.enclosing(ast.MethodDeclaration)
        if isinstance(problem, problems.UnexpectedResult) and method and self._touches_change(method.name):
            return True
        statement = (
            problem.node if isinstance(problem.node, ast.Statement) else problem.node.enclosing(ast.Statement)
        )
        if statement is None or isinstance(statement, ast.Block):
            return True
        return self._touches_change(statement)

    def _touches_change(self, node: ast.Ast) -> bool:
        return node.offset <= self._change.stop and self._change.start <= node.end + 1

    def _knows_a_variable(self, model: Model | None) -> bool:
        references = model.facts_around(model.root.at(self._at)).references.values() if model else ()
        return any(
            one.role == "variable" and one.status == "found" and not one.receiver for one in references
        )

    def _problems(self, tokens: Tokens) -> list[problems.Problem] | None:
        """None where they cannot be had."""
        return self._problems_in(self._model(tokens, exact=True))

    def _problems_in(self, model: Model | None) -> list[problems.Problem] | None:
        if not model:
            return None
        piece = model.piece_around(model.root.at(self._at))
        try:
            found = model.problems(piece) if piece else []
        except LimitError:
            return None
        self._budget -= piece.node.width // 5 if piece and not isinstance(piece, ast.ClassDeclaration) else 0
        return [one for one in found if not one.node.value.startswith(PLACEHOLDER)]

    def _model(self, tokens: Tokens, *, exact: bool) -> Model | None:
        """The tree takes the fix's tokens for written ones, so that they are judged like any others."""
        if self._budget < 0:
            return None
        tokens = self._whole(tokens)
        self._budget -= _PER_MODEL + len(tokens) // 20
        parsed = self._checker.parse(tokens)
        if not isinstance(parsed, Parse):
            return None
        root = ast.view(build_tree(parsed, parsed.tokens_read(tokens)))
        return Model(root, self._environment(root) if self._environment else None, exact=exact)


def _calls_a_variable(problem: problems.Problem) -> bool:
    if not isinstance(problem, problems.UnknownName) or problem.role != "method":
        return False
    return find_variable(problem.node.value, problem.scope).field is not None
