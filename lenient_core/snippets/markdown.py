"""Reads the fenced Java blocks of a Markdown text, and reports on them at their places in the whole."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import Repair
from lenient_core.repair.splice import ADDED
from lenient_core.snippets.views import View, moved
from lenient_core.syntax.grammar.reader import Event
from lenient_core.syntax.kinds import DEBRIS, END, ILLEGAL
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.text.edits import Edit

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_OPENING = re.compile(r"((?:[ \t]*>)*)[ \t]*(?:(?:[-+*]|\d+[.)])[ \t]+)?(`{3,}(?!.*`)|~{3,})[ \t]*(.*)")
_JAVA = re.compile(r"(?i)\{?\.?(?:java|jshell|jsh)(?![\w-])")


def java_blocks(text: str) -> Iterator[tuple[int, int, str]]:
    """The range of each block's code, and the `>` marks before its lines if it is in a quotation."""
    lines = _LINE.finditer(text)
    for line in lines:
        if not (opening := _OPENING.fullmatch(line[1])):
            continue
        quote, fence, info = opening.groups()
        closing = re.compile(rf"(?:[ \t]*>){{{quote.count('>')}}}[ \t]*{fence}+[ \t]*")
        ends = (
            other.start()
            for other in lines
            if closing.fullmatch(other[1]) or (quote and not other[1].lstrip().startswith(">"))
        )
        end = next(ends, len(text))
        if _JAVA.match(info):
            yield line.end(), end, quote


def read_markdown(text: str, read: Callable[[str], Repair]) -> Repair:
    """The tree is one snippet of all the blocks, with the text between them as extra tokens."""
    written, repaired = Tokens([], [], [], []), Tokens([], [], [], [])
    events: list[Event] = []
    diagnostics: list[Diagnostic] = []
    notices: dict[str, None] = {}
    structure = None
    at, gap, next_id = 0, "", 0
    for start, end, quote in java_blocks(text):
        block = _read_block(text[start:end], quote, read)
        _extend(written, Tokens([gap], [text[at:start]], [ILLEGAL], [0]), 1, next_id)
        events += [(kind, a + len(repaired), b + len(repaired)) for kind, a, b in block.parsed.events]
        _extend(written, block.written, -1, next_id + 1)
        _extend(repaired, block.repaired, -1, next_id + 1)
        diagnostics += [_shifted(found, start) for found in block.diagnostics]
        structure = structure or block.structure
        notices |= dict.fromkeys(block.notices)
        at, gap, next_id = end, block.written.gaps[-1], next_id + max(block.written.ids) + 2
    if text[at:]:
        _extend(written, Tokens([gap], [text[at:]], [ILLEGAL], [0]), 1, next_id)
        gap = ""
    for tokens in (written, repaired):
        _extend(tokens, Tokens([gap], [""], [END], [1]), 1, next_id)
    return Repair(written, repaired, Parse("Snippet", events), tuple(diagnostics), tuple(notices), structure)


def _extend(tokens: Tokens, more: Tokens, stop: int, first_id: int) -> None:
    tokens.gaps.extend(more.gaps[:stop])
    tokens.texts.extend(more.texts[:stop])
    tokens.kinds.extend(more.kinds[:stop])
    tokens.ids.extend(id_ if id_ == ADDED else id_ + first_id for id_ in more.ids[:stop])


def _shifted(found: Diagnostic, by: int) -> Diagnostic:
    return moved(found, lambda start, end: (start + by, end + by))


def _read_block(code: str, quote: str, read: Callable[[str], Repair]) -> Repair:
    if not quote:
        return read(code)
    marks = re.finditer(rf"(?<![^\r\n])(?:[ \t]*>){{{quote.count('>')}}} ?", code)
    view = View(code, [Edit(*mark.span(), "") for mark in marks])
    block = read(view.text)
    diagnostics = tuple(_quoted(view, found, quote + " ") for found in block.diagnostics)
    return replace(block, written=view.tokens(block.written, DEBRIS), diagnostics=diagnostics)


def _quoted(view: View, found: Diagnostic, mark: str) -> Diagnostic:
    """Its fixes replace whole marks, and give one to each line that they add."""

    def placed(edit: Edit) -> Edit:
        start, end = view.start(edit.start), view.start(edit.end)
        text = re.sub(r"\r\n?|\n", lambda line_end: line_end[0] + mark, edit.text)
        if edit.end == len(view.text) and view.text.endswith(("\n", "\r")):
            # No marked line follows the last, so its mark goes before the new text instead.
            text = (mark * (start == end) + text).removesuffix(mark)
        return Edit(start, end, text)

    fixes = tuple(replace(fix, edits=tuple(map(placed, fix.edits))) for fix in found.fixes)
    return replace(view.diagnostic(found), fixes=fixes)
