"""Reduces a diff to its new side."""

import re
from collections.abc import Iterator

from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

_HUNK = re.compile(r"@@(?: -\d[\d,]* \+\d[\d,]* @@.*|[ .…]*@*)$")
_HEADER = re.compile(
    r"diff -|[Ii]ndex:? \S+(?: \d+)?$|(?:---|\+\+\+) \S|(?:new|deleted) file mode |\\ No newline|={20,}$"
)
_NEW_FILE = re.compile(r"\+\+\+ \S+?(\.\w+)(?:\s|$)")
# No statement or member starts with one sign, though a line that continues an expression may.
_CHANGED_CODE = re.compile(r"[-+](?![-+]).*[;{}][ \t]*(?://.*)?$")
_ENDS_STATEMENT = re.compile(r"(?:[;{}:`]|\*/|^\W*@\w.*|//.*|```\w+)[ \t]*$")


def old_side(tokens: Tokens) -> Iterator[Edit]:
    """The headers, the removed lines, the marks of the others, and all of any file that is not Java."""
    lines = list(re.finditer(r"([^\r\n\ufeff]+)(?:\r\n?|\n)?", tokens.source()))
    if not _is_diff([line[1] for line in lines]):
        return
    is_java = True
    for line in lines:
        if named := _NEW_FILE.match(line[1]):
            is_java = named[1] in (".java", ".jsh")
        if not is_java or line[1].startswith("-") or _HUNK.match(line[1]) or _HEADER.match(line[1]):
            yield Edit(*line.span(), "")
        elif line[1].startswith(("+", " ")):
            yield Edit(line.start(), line.start() + 1, "")


def _is_diff(lines: list[str]) -> bool:
    if any(map(_HUNK.match, lines)):
        return any(line.startswith(("+", "-")) for line in lines)
    changes = [
        line[0]
        for above, line in zip([";", *lines], lines, strict=False)
        if _CHANGED_CODE.match(line) and _ENDS_STATEMENT.search(above)
    ]
    # Lines with only `-` before them are as likely a list.
    return "+" in changes
