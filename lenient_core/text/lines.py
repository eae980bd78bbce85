"""The one line index: offsets in code points to lines and columns, and back."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

# Not `str.splitlines`: Java and LSP end no line at a form feed, U+0085 or U+2028.
LINE_END = re.compile(r"\r\n?|\n")
# For each LSP position encoding that does not count code points: its codec and the bytes in a unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Lines:
    """A text and where its lines start. Lines and columns count from 0."""

    __slots__ = ("starts", "text")

    def __init__(self, text: str, starts: list[int] | None = None) -> None:
        self.text = text
        self.starts = starts or [0, *[match.end() for match in LINE_END.finditer(text)]]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def content(self, line: int) -> str:
        """The line without its line end."""
        end = self.starts[line + 1] if line + 1 < len(self.starts) else len(self.text)
        return self.text[self.starts[line] : end].rstrip("\r\n")

    def position(self, offset: int, encoding: str = "utf-32") -> tuple[int, int]:
        line = self.line_at(offset)
        if encoding not in _UNITS:
            return line, offset - self.starts[line]
        codec, size = _UNITS[encoding]
        return line, len(self.text[self.starts[line] : offset].encode(codec, "surrogatepass")) // size

    def offset(self, line: int, column: int, encoding: str = "utf-32") -> int:
        """A place past the end of its line, or of the text, means that end."""
        if line >= len(self.starts):
            return len(self.text)
        before = self.content(line)[:column]
        if encoding not in _UNITS or before.isascii():
            return self.starts[line] + len(before)
        codec, size = _UNITS[encoding]
        # Searching the prefixes puts a column that splits a character at that character's start.
        fitting = bisect_right(
            range(len(before) + 1),
            column * size,
            key=lambda count: len(before[:count].encode(codec, "surrogatepass")),
        )
        return self.starts[line] + fitting - 1

    def replace(self, start: int, end: int, new: str) -> Lines:
        """The index of the edited text. Only the new part is scanned."""
        text = self.text[:start] + new + self.text[end:]
        stop = start + len(new)
        # One character more on each side, since the edit may join or split a CRLF.
        ends = [match.end() for match in LINE_END.finditer(text, max(start - 1, 0), stop + 1)]
        starts = self.starts[: max(bisect_left(self.starts, start), 1)]
        starts += [at for at in ends if at <= stop]
        shift = stop - end
        starts += [at + shift for at in self.starts[bisect_right(self.starts, end) :]]
        return Lines(text, starts)
