"""Undoes what typesetting does to code: a PDF breaks long lines anywhere, and has ligatures."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.tree import Node
from lenient_core.text.edits import Edit, apply_edits

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BREAK = re.compile(r"(?m)^(?=([^\r\n]*?)((?<=[^\W\d])[-\u00ad\u2010])?([ \t]*\r?\n[ \t]*)([^\r\n]+))")
_CLOSED = re.compile(r"""'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|“[^“”"]*”|//.*|/\*.*?\*/""")
_QUOTE = re.compile(r'(?<!\\)["“”]')
_LAST_WORD, _FIRST_WORD = re.compile(r"[^\W\d]\w*$"), re.compile(r"\w+")
_MOST_JOINS = 20


def without_typesetting(text: str, read: Callable[[str], tuple[Node, Sequence[Diagnostic]]]) -> str:
    """The text with its ligatures spelled out, and those lines joined whose joining repairs something."""

    def damage(version: str) -> tuple[int, int]:
        tree, diagnostics = read(version)
        errors = [found for found in diagnostics if found.severity == "error"]
        return len(errors), sum(1 for token in tree.tokens() if token.text and not token.value)

    if _LIGATURE.search(text):
        text = apply_edits(text, _ligatures(text))
    joins = list(_line_breaks(text)) if damage(text) > (0, 0) else []
    # From the end, so that each join leaves the offsets of those to come as they are.
    for join in reversed(joins[:_MOST_JOINS]):
        if damage(joined := apply_edits(text, [join])) < damage(text):
            text = joined
    return text


def _ligatures(text: str) -> Iterator[Edit]:
    tokens = lex(text)
    for at, word in enumerate(tokens.texts):
        if tokens.kinds[at] == NAME and _LIGATURE.search(word):
            yield Edit(tokens.start(at), tokens.ends[at], unicodedata.normalize("NFKC", word))


def _line_breaks(text: str) -> Iterator[Edit]:
    """Joins for the breaks inside a string or a word. Each is only a guess, which the parser must judge."""
    words = set(re.findall(r"\w+", text))
    in_string = False
    for found in _BREAK.finditer(text):
        above, hyphen, _, below = found.groups()
        start, end = found.end(1), found.start(4)
        # A line that a string runs into reads as if it began with a quote.
        rest = _CLOSED.sub("", f'"{above}' if in_string else above)
        in_string = bool(_QUOTE.search(rest)) and '"""' not in above and not above.endswith(";")
        head, tail = _LAST_WORD.search(above), _FIRST_WORD.match(below)
        if hyphen and tail and (in_string or "//" not in above):
            yield Edit(start, end, "")
        elif in_string:
            yield Edit(found.start(3), end, " ")
        elif head and tail and "//" not in above and head[0] + tail[0] in words:
            yield Edit(start, end, "")
