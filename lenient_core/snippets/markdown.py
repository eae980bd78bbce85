"""Reads the fenced Java blocks of a Markdown text, and reports on them at their places in the whole."""

import re
from collections.abc import Callable
from dataclasses import replace

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import Repair
from lenient_core.repair.splice import ADDED
from lenient_core.snippets.clean.cleaned import CleanedText, moved
from lenient_core.snippets.clean.fences import fenced_blocks
from lenient_core.syntax.grammar.reader import Event
from lenient_core.syntax.kinds import DEBRIS, END, ILLEGAL
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.text.edits import Edit


def parse_markdown(text: str, read: Callable[[str], Repair]) -> Repair:
    """The tree is one snippet of all the blocks, with the text between them as extra tokens."""
    written, repaired = Tokens([], [], [], []), Tokens([], [], [], [])
    events: list[Event] = []
    diagnostics: list[Diagnostic] = []
    notices: dict[str, None] = {}
    structure = None
    at, gap, next_id = 0, "", 0
    for start, end, _, quote in (block for block in fenced_blocks(text) if block.is_java):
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
    cleaned = CleanedText(code, [Edit(*mark.span(), "") for mark in marks])
    block = read(cleaned.text)
    diagnostics = tuple(_quoted(cleaned, found, quote + " ") for found in block.diagnostics)
    return replace(block, written=cleaned.tokens(block.written, DEBRIS), diagnostics=diagnostics)


def _quoted(cleaned: CleanedText, found: Diagnostic, mark: str) -> Diagnostic:
    """Its fixes replace whole marks, and give one to each line that they add."""

    def placed(edit: Edit) -> Edit:
        start, end = cleaned.start(edit.start), cleaned.start(edit.end)
        text = re.sub(r"\r\n?|\n", lambda line_end: line_end[0] + mark, edit.text)
        if edit.end == len(cleaned.text) and cleaned.text.endswith(("\n", "\r")):
            # No marked line follows the last, so its mark goes before the new text instead.
            text = (mark + text if start == end else text).removesuffix(mark)
        return Edit(start, end, text)

    fixes = tuple(replace(fix, edits=tuple(map(placed, fix.edits))) for fix in found.fixes)
    return replace(cleaned.diagnostic(found), fixes=fixes)
