"""Sets the sound parts of a long file aside, so that the cost of repair does not grow with its length.

In a run of methods and classes that each parse, those in the middle say nothing about a mistake elsewhere.
Their text moves into the gap before the next token, so every offset stays right.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lenient_core.syntax.grammar.reader import Context, Stuck
from lenient_core.syntax.grammar.snippets import SnippetRules
from lenient_core.syntax.kinds import END, MODIFIERS, NAME, words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Memo
from lenient_core.syntax.segmenter import TERMINATORS

LONG = 2500
_KEPT_AT_EACH_END = 2
_ANY_CLASS = Context("class")
_BOUNDS = words("MethodDeclaration TypeDeclaration EnumDeclaration RecordDeclaration")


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
        (run[_KEPT_AT_EACH_END - 1][1], run[-_KEPT_AT_EACH_END][0])
        for run in _sound_runs(whole, memo)
        if len(run) > 2 * _KEPT_AT_EACH_END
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


def _sound_runs(tokens: Tokens, memo: Memo) -> Iterator[list[tuple[int, int]]]:
    """The ranges of the methods and classes in each run of neighbouring members that parse.

    Fields and constructors carry a run on but cannot begin or end it, since statements look like them.
    """
    rules, kinds = SnippetRules(tokens, memo, snippet=False), tokens.kinds
    run: list[tuple[int, int]] = []
    at = 0
    while kinds[at] != END:
        if kind := _read_member(rules, at):
            if kind in _BOUNDS:
                run.append((at, rules.at))
            at = rules.at
            continue
        yield run
        while kinds[at] not in TERMINATORS and kinds[at + 1] != END:
            at += 1
        run, at = [], at + 1
    yield run


def _read_member(rules: SnippetRules, start: int) -> str:
    """The kind of the member that starts here, if some class could hold it and it is not itself long.

    The class that the memo last saw it in is tried, to save parsing it again. That cannot change the answer,
    since only a constructor depends on its class.
    """
    known = rules.memo.get(rules.ids[start])
    context = known.context if known and known.context.place == "class" else _ANY_CLASS
    first = rules.skip_annotations(start)
    while rules.kinds[first] in MODIFIERS:
        first = rules.skip_annotations(first + 1)
    constructor = rules.kinds[first] == NAME and rules.kinds[first + 1] == "("
    if constructor:
        context = Context("class", rules.texts[first])
    elif rules.kinds[first] == "<":
        context = _ANY_CLASS
    rules.at, rules.depth, rules.events, rules.units = start, 0, [], []
    try:
        kind = rules.unit(rules.class_body_declaration, context)
    except Stuck:
        return ""
    # A `main` outside any class is what makes a compact source file valid.
    if rules.texts[first + 1] == "main" or (kind != "MethodDeclaration" and rules.at - start >= LONG):
        return ""
    return "Constructor" if constructor else kind
