"""What a fix does to the tokens, worked out from its edits, whoever proposed them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.text.edits import Edit, apply_edits

_LONGEST_DIFF = 200


class Change(NamedTuple):
    """The tokens `new` stand in place of the written ones `start..stop`. `source` is the new text around."""

    start: int
    stop: int
    new: list[str]
    source: str


def changes_of(written: Tokens, edits: Iterable[Edit]) -> Iterator[Change]:
    for first, stop, run in _runs(written, edits):
        base = written.ends[first - 1] if first else 0
        before = written.source(first, stop) + written.gaps[stop]
        source = apply_edits(before, (Edit(one.start - base, one.end - base, one.text) for one in run))
        old, new = written.texts[first:stop], lex(source).texts[:-1]
        if len(old) > _LONGEST_DIFF:
            yield Change(first, stop, new, source)
            continue
        for verb, low, high, new_low, new_high in SequenceMatcher(None, old, new, False).get_opcodes():
            if verb != "equal":
                yield _slid(written, Change(first + low, first + high, new[new_low:new_high], source))


def _slid(written: Tokens, change: Change) -> Change:
    """Of several equal tokens in a row, the one that is added or dropped is taken to be the last."""
    start, stop, new, source = change
    only = new if start == stop else [] if new else written.texts[start:stop]
    while len(only) == 1 and written.texts[stop] == only[0]:
        start, stop = start + 1, stop + 1
    return Change(start, stop, new, source)


def _runs(written: Tokens, edits: Iterable[Edit]) -> list[tuple[int, int, list[Edit]]]:
    """The edits that touch the same tokens, each group with the range of those tokens."""
    runs: list[tuple[int, int, list[Edit]]] = []
    last = len(written) - 1
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        first = min(bisect_left(written.ends, edit.start), last)
        stop = min(bisect_right(written.ends, edit.end), last)
        if stop < last and written.start(stop) <= edit.end:
            stop += 1
        if runs and first <= runs[-1][1]:
            runs[-1][2].append(edit)
            runs[-1] = runs[-1][0], stop, runs[-1][2]
        else:
            runs.append((first, stop, [edit]))
    return runs
