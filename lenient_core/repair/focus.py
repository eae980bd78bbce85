"""Sets the sound parts of a long file aside, so that the cost of repair does not grow with its length.

In a run of methods and classes that each parse, those in the middle say nothing about a mistake elsewhere.
Their text moves into the gap before the next token, so every offset stays right.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lenient_core.syntax.grammar.reader import Context, Stuck
from lenient_core.syntax.grammar.snippets import SnippetRules
from lenient_core.syntax.kinds import END, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Memo
from lenient_core.syntax.segmenter import TERMINATORS

LONG = 2500
_KEPT_AT_EACH_END = 2
_ANY_CLASS = Context("class")
_TYPE_BODIES = words("class interface enum record")
_TYPES = words("TypeDeclaration EnumDeclaration RecordDeclaration")


@dataclass(frozen=True)
class Focus:
    """`aside` has the ranges of `whole` that `tokens` lacks."""

    whole: Tokens
    tokens: Tokens
    aside: list[tuple[int, int]]

    def restore(self, repaired: Tokens) -> Tokens:
        """Puts what was set aside back among the repaired tokens, where the repair left it alone."""
        whole, result, at = self.whole, Tokens([], [], [], []), 0
        places = {id_: index for index, id_ in enumerate(repaired.ids)}
        for start, stop in self.aside:
            seam = places.get(whole.ids[stop])
            if seam is not None and repaired.gaps[seam] == _text_between(whole, start, stop):
                _extend(result, repaired, at, seam)
                _extend(result, whole, start, stop + 1)
                at = seam + 1
        _extend(result, repaired, at, len(repaired))
        return result


def focus(whole: Tokens, memo: Memo) -> Focus:
    aside = [
        (run[_KEPT_AT_EACH_END], run[-1 - _KEPT_AT_EACH_END])
        for run in _sound_runs(whole, memo)
        if len(run) > 2 * _KEPT_AT_EACH_END + 1
    ]
    tokens = Tokens([], [], [], [])
    for (hidden, start), (stop, _) in pairwise([(0, 0), *aside, (len(whole), 0)]):
        seam = len(tokens)
        _extend(tokens, whole, start, stop)
        if start:
            tokens.gaps[seam] = _text_between(whole, hidden, start)
    return Focus(whole, tokens, aside)


def _text_between(tokens: Tokens, start: int, stop: int) -> str:
    return tokens.text[tokens.ends[start - 1] : tokens.start(stop)]


def _extend(tokens: Tokens, source: Tokens, start: int, stop: int) -> None:
    tokens.gaps.extend(source.gaps[start:stop])
    tokens.texts.extend(source.texts[start:stop])
    tokens.kinds.extend(source.kinds[start:stop])
    tokens.ids.extend(source.ids[start:stop])


def _sound_runs(tokens: Tokens, memo: Memo) -> Iterator[list[int]]:
    """The bounds of each run of neighbouring sound members."""
    rules, kinds = SnippetRules(tokens, memo, snippet=False), tokens.kinds
    run = [0]
    while kinds[at := run[-1]] != END:
        if _read_sound_member(rules, at):
            run.append(rules.at)
            continue
        yield run
        while kinds[at] not in TERMINATORS and kinds[at + 1] != END:
            at += 1
        run = [at + 1]
    yield run


def _read_sound_member(rules: SnippetRules, start: int) -> bool:
    """Whether a method or class starts here that is valid in the body of any type.

    The context that the memo last saw it in is tried, to save parsing it again. That cannot change the
    answer, since constructors and fields, which do depend on it, never count.
    """
    known = rules.memo.get(rules.ids[start])
    context = known.context if known and known.context.place in _TYPE_BODIES else _ANY_CLASS
    rules.at, rules.depth, rules.events, rules.units = start, 0, [], []
    try:
        kind = rules.unit(rules.class_body_declaration, context)
    except Stuck:
        return False
    if kind != "MethodDeclaration":
        return kind in _TYPES and rules.at - start < LONG
    stop, rules.at = rules.at, start
    rules.modifiers()
    rules.type_parameters()
    first, rules.at = rules.skip_annotations(rules.at), stop
    # A `main` outside any class is what makes a compact source file valid.
    return rules.kinds[first + 1] not in ("(", "{") and rules.texts[first + 1] != "main"
