"""Small searches in tokens that need no parse."""

from collections.abc import Iterator

from lenient_core.syntax.kinds import CLOSER_OF, OPENER_OF
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import indentation, line_start


def occurrences(items: list[str], item: str, start: int = 0) -> Iterator[int]:
    try:
        while True:
            start = items.index(item, start) + 1
            yield start - 1
    except ValueError:
        return


def line_indentation(tokens: Tokens, index: int) -> str:
    return indentation(tokens.gaps[line_start(tokens, index)])


def closer_of(tokens: Tokens, index: int) -> int | None:
    """The partner of the bracket at `index`."""
    kinds, depth = tokens.kinds, 0
    opener = kinds[index]
    closer = CLOSER_OF[opener]
    for at in range(index, len(kinds)):
        depth += (kinds[at] == opener) - (kinds[at] == closer)
        if not depth:
            return at
    return None


def opener_of(tokens: Tokens, index: int, closer: str) -> int | None:
    """The bracket that a `closer` before token `index` would close."""
    kinds, opener, depth = tokens.kinds, OPENER_OF[closer], 0
    for at in range(index - 1, -1, -1):
        if kinds[at] == closer:
            depth += 1
        elif kinds[at] == opener:
            if not depth:
                return at
            depth -= 1
    return None


def token_after(tokens: Tokens, index: int) -> int:
    """The next token, past all that a bracket at `index` holds."""
    return ((closer_of(tokens, index) if tokens.kinds[index] in CLOSER_OF else None) or index) + 1


def token_before(tokens: Tokens, index: int) -> int:
    kind = tokens.kinds[index]
    return ((opener_of(tokens, index, kind) if kind in OPENER_OF else None) or index) - 1


def imbalance(tokens: Tokens) -> int:
    """How many brackets lack a partner."""
    count = tokens.kinds.count
    return sum(abs(count(opener) - count(closer)) for opener, closer in CLOSER_OF.items())
