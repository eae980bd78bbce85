"""Maps offsets in an edited text back to the text as it was written."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from lenient_core.text.edits import Edit, apply_edits


class OffsetMap:
    """`text` is `written` after `edits`, which are in order and do not overlap."""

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
