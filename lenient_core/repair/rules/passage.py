"""A stretch of tokens as text, for rules that are easier to state on characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate

from lenient_core.repair.splice import Splice
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import line_start, line_stop
from lenient_core.text.edits import Edit, apply_edits

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_PIECE = re.compile(r"\d+\.\d\w*|\w+|\s+|[-=<>!:*]+|.", re.DOTALL)


class Passage:
    """The tokens `start..stop`. `text` has the gaps on both sides too, and offsets count in it."""

    def __init__(self, tokens: Tokens, start: int, stop: int) -> None:
        self.tokens, self.start, self.stop = tokens, start, stop
        self.text = tokens.source(start, stop) + tokens.gaps[stop]
        pieces = zip(tokens.gaps[start:stop], tokens.texts[start:stop], strict=True)
        cuts = list(accumulate((len(piece) for pair in pieces for piece in pair), initial=0))
        self._gap_starts, self._token_starts = cuts[::2], [*cuts[1::2], len(self.text)]

    @classmethod
    def line(cls, tokens: Tokens, index: int) -> "Passage":
        return cls(tokens, line_start(tokens, index), line_stop(tokens, index))

    def offset(self, index: int) -> int:
        return self._token_starts[index - self.start]

    def end(self, index: int) -> int:
        return self._gap_starts[index + 1 - self.start]

    def line_end(self, offset: int) -> int:
        rest = _REST_OF_LINE.match(self.text, offset)
        return rest.end() if rest else offset

    def relexed(self, *edits: Edit) -> tuple[Splice, ...]:
        """One splice of the whole passage, for edits that change how the text around them is lexed."""
        return (Splice(self.start, self.stop, apply_edits(self.text, edits)),)

    def splices(self, edits: Iterable[Edit]) -> tuple[Splice, ...]:
        """A splice for each run of edits, so that the tokens between them stay the author's."""
        runs: list[tuple[int, int, list[Edit]]] = []
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            first = bisect_right(self._gap_starts, edit.start) - 1
            last = max(first, bisect_left(self._token_starts, edit.end))
            if runs and first <= runs[-1][1]:
                runs[-1] = runs[-1][0], last, runs[-1][2]
                runs[-1][2].append(edit)
            else:
                runs.append((first, last, [edit]))
        splices = []
        for first, last, run in runs:
            base = self._gap_starts[first]
            shifted = (Edit(edit.start - base, edit.end - base, edit.text) for edit in run)
            text = apply_edits(self.text[base : self._token_starts[last]], shifted)
            splices.append(Splice(self.start + first, self.start + last, text))
        return tuple(splices)

    def edits_to(self, start: int, end: int, text: str) -> list[Edit]:
        """The small edits that turn `self.text[start:end]` into `text`."""
        old, new = _PIECE.findall(self.text, start, end), _PIECE.findall(text)
        offsets = list(accumulate(map(len, old), initial=start))
        return [
            Edit(offsets[low], offsets[high], "".join(new[first:last]))
            for change, low, high, first, last in SequenceMatcher(None, old, new, False).get_opcodes()
            if change != "equal"
        ]
