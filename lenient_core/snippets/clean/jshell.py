"""Finds what JShell adds to the code in a script or a transcript: its commands and its answers."""

import re
from collections.abc import Iterator

from lenient_core.snippets.detect.lines import LineKind, lines_of
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

PROMPT = re.compile(r"[ \t]*(?:jshell|\.\.\.)> ?")
COMMAND = re.compile(
    r"[ \t]*(?:jshell> *)?/(?:[!?]|-?\d+|drop|edit|env|ex|exit|help|history|imports|list|methods|open|reload"
    r"|reset|save|set|types|vars)(?:[ \t].*)?$"
)
_ANSWER = re.compile(r"[ \t]*(?:\|(?:  |$)|[\w$]+ ==> )")
_LINE = re.compile(r"[^\r\n\ufeff]+")


def is_session(text: str) -> bool:
    return any(line.lstrip().startswith("jshell>") or COMMAND.match(line) for line in _LINE.findall(text))


def answers(tokens: Tokens) -> Iterator[Edit]:
    """In a transcript, the lines between one input and the next prompt."""
    text = tokens.source()
    if not any(line.lstrip().startswith("jshell>") for line in _LINE.findall(text)):
        return
    depth, is_continued = 0, "...>" in text
    for line in lines_of(tokens):
        start = tokens.start(line.start)
        written = text[start : tokens.ends[line.stop - 1]]
        # A copy may have lost the prompts of an input's further lines.
        could_be_code = not is_continued and (depth > 0 or line.kind is LineKind.STATEMENT)
        if PROMPT.match(written) or (could_be_code and not _ANSWER.match(written)):
            kinds = tokens.kinds[line.start : line.stop]
            depth += kinds.count("{") + kinds.count("(") - kinds.count("}") - kinds.count(")")
        elif not written.startswith("```"):
            yield Edit(start, start + len(written), "")
