"""Measures completion straight after a `.`, with the rest of the line not yet typed."""

import re

from lenient_core.syntax.lexer import lex

# A `{` at the line's end stays, since its block is there.
REST_OF_LINE = re.compile(r"[^\r\n]*?(?=\s*\{?\s*$)", re.MULTILINE)


def member_dots(text: str) -> list[int]:
    """The offsets after the dots in the bodies of methods."""
    tokens, depth, found = lex(text), 0, []
    for kind, end in zip(tokens.kinds, tokens.ends, strict=True):
        depth += {"{": 1, "}": -1}.get(kind, 0)
        if kind == "." and depth > 1:
            found.append(end)
    return found
