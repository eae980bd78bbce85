"""A cleaned text, and the way back from what was found in it to the text as it was written."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from lenient_core.diagnostics.diagnostic import Diagnostic, Related
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit, apply_edits


class View:
    """`text` is `written` after `edits`, which are in order, apart, and each replace something."""

    def __init__(self, written: str, edits: Sequence[Edit]) -> None:
        self.written = written
        self.edits = edits
        self.text = apply_edits(written, edits)
        self._starts: list[int] = []
        shift = 0
        for edit in edits:
            self._starts.append(edit.start + shift)
            shift += len(edit.text) - (edit.end - edit.start)

    def start(self, offset: int) -> int:
        """The written offset of something that starts here: after any text that was removed."""
        return self._after(bisect_right(self._starts, offset), offset)

    def end(self, offset: int) -> int:
        return self._after(bisect_left(self._starts, offset), offset)

    def _after(self, edits: int, offset: int) -> int:
        if not edits:
            return offset
        edit, into = self.edits[edits - 1], offset - self._starts[edits - 1]
        return edit.start if edit.text and not into else edit.end + max(0, into - len(edit.text))

    def span(self, start: int, end: int) -> tuple[int, int]:
        return min(self.start(start), self.end(end)), self.end(end)

    def diagnostic(self, found: Diagnostic) -> Diagnostic:
        return moved(found, self.span)

    def tokens(self, tokens: Tokens, removed_kind: str) -> Tokens:
        """The same tokens as they were written, with one more for each piece that was removed."""
        removed = [edit for edit in reversed(self.edits) if not edit.text.strip()]
        found: list[tuple[int, int, str, int]] = []
        fresh = max(tokens.ids) + 1
        for index, (kind, id_) in enumerate(zip(tokens.kinds, tokens.ids, strict=True)):
            start = self.start(tokens.start(index))
            while removed and removed[-1].start < start:
                edit = removed.pop()
                if not found or edit.start >= found[-1][1]:
                    found.append((edit.start, edit.end, removed_kind, fresh + len(found)))
            start = max(start, found[-1][1] if found else 0)
            found.append((start, max(start, self.end(tokens.ends[index])), kind, id_))
        ends = [0, *(end for _, end, _, _ in found)]
        return Tokens(
            [self.written[ends[index] : token[0]] for index, token in enumerate(found)],
            [self.written[start:end] for start, end, _, _ in found],
            [token[2] for token in found],
            [token[3] for token in found],
        )


def moved(found: Diagnostic, span: Callable[[int, int], tuple[int, int]]) -> Diagnostic:
    """The diagnostic with each of its ranges put through `span`."""
    fixes = tuple(
        replace(fix, edits=tuple(Edit(*span(edit.start, edit.end), edit.text) for edit in fix.edits))
        for fix in found.fixes
    )
    related = tuple(Related(place.message, *span(place.start, place.end)) for place in found.related)
    start, end = span(found.start, found.end)
    return replace(found, start=start, end=end, fixes=fixes, related=related)
