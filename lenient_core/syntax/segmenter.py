"""Cuts tokens into lines and segments. It needs no parse, so it works on any text."""

from lenient_core.syntax.kinds import END
from lenient_core.syntax.lexer import Tokens

TERMINATORS = frozenset({";", "{", "}"})


def breaks_line(gap: str) -> bool:
    return "\n" in gap or "\r" in gap


def starts_line(tokens: Tokens, index: int) -> bool:
    """The end of the text counts as a line of its own."""
    return not index or breaks_line(tokens.gaps[index]) or tokens.kinds[index] == END


def line_start(tokens: Tokens, index: int) -> int:
    while not starts_line(tokens, index):
        index -= 1
    return index


def line_stop(tokens: Tokens, index: int) -> int:
    """The first token of the next line, or the `END` token."""
    index = min(index + 1, len(tokens) - 1)
    while not starts_line(tokens, index):
        index += 1
    return index


def indentation(gap: str) -> str:
    """The blanks that start the last line of a gap."""
    line = gap[max(gap.rfind("\n"), gap.rfind("\r")) + 1 :]
    return line[: len(line) - len(line.lstrip(" \t"))]


def columns(gap: str) -> int:
    return len(indentation(gap).expandtabs(4))


def segment_starts(tokens: Tokens, stop: int) -> list[int]:
    """Where each segment before `stop` begins. A segment ends with its line, or after `;`, `{` or `}`.

    A `}` is always a segment of its own, and so is the `END` token.
    """
    kinds = tokens.kinds
    return [0] + [
        index
        for index, (before, gap, kind) in enumerate(
            zip(kinds, tokens.gaps[1:stop], kinds[1:stop], strict=False), 1
        )
        if before in TERMINATORS or (gap and ("\n" in gap or "\r" in gap)) or kind in ("}", END)
    ]
