"""Reads the fenced Java blocks of a Markdown text, and reports on them at their places in the whole."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lenient_core.codegen.placement import newline_of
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
from lenient_core.text.lines import Lines


class JavaBlock(NamedTuple):
    """The code at `start..end` of a page, and the `>` marks that its lines have there."""

    start: int
    end: int
    code: CleanedText
    quote: str


def java_blocks(text: str) -> Iterator[JavaBlock]:
    """Each block's code stands below as many empty lines as it has above it, so messages count the page's.

    Its last line end belongs to the fence, where no open comment or text block can take it along.
    """
    lines, newline = Lines(text), newline_of(text)
    for start, stop, _, quote in (block for block in fenced_blocks(text) if block.is_java):
        code = text[start:stop].removesuffix("\n").removesuffix("\r")
        marks = re.finditer(rf"(?<![^\r\n])(?:[ \t]*>){{{quote.count('>')}}} ?", code) if quote else ()
        edits = [Edit(0, 0, newline * lines.line_at(start)), *(Edit(*mark.span(), "") for mark in marks)]
        yield JavaBlock(start, start + len(code), CleanedText(code, edits), quote)


def parse_markdown(text: str, read: Callable[[str], Repair]) -> Repair:
    """The tree is one snippet of all the blocks, with the text between them as extra tokens."""
    written, repaired = Tokens([], [], [], []), Tokens([], [], [], [])
    events: list[Event] = []
    diagnostics: list[Diagnostic] = []
    notices: dict[str, None] = {}
    structure = None
    at, gap, next_id = 0, "", 0
    for start, end, cleaned, quote in java_blocks(text):
        block = _read_block(cleaned, quote, read)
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


def _read_block(cleaned: CleanedText, quote: str, read: Callable[[str], Repair]) -> Repair:
    block = read(cleaned.text)
    diagnostics = tuple(_placed(cleaned, found, quote) for found in block.diagnostics)
    return replace(block, written=cleaned.tokens(block.written, DEBRIS), diagnostics=diagnostics)


def _placed(cleaned: CleanedText, found: Diagnostic, quote: str) -> Diagnostic:
    """In a quotation, its fixes replace whole marks, and give one to each line that they add."""

    def placed(edit: Edit) -> Edit:
        text = re.sub(r"\r\n?|\n", rf"\g<0>{quote} ", edit.text) if quote else edit.text
        return Edit(cleaned.start(edit.start), cleaned.start(edit.end), text)

    fixes = tuple(replace(fix, edits=tuple(map(placed, fix.edits))) for fix in found.fixes)
    return replace(cleaned.diagnostic(found), fixes=fixes)
