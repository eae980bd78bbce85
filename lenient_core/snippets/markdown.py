"""Reads the fenced Java blocks of a Markdown text, and reports on them at their places in the whole."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lenient_core.codegen.placement import newline_of
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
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

    def placed(self, found: Diagnostic) -> Diagnostic:
        """A diagnostic on the block's code, at its place in the page."""
        inner = self.code.diagnostic(found)
        outer = moved(inner, lambda start, end: (self.start + start, self.start + end))
        return replace(outer, fixes=tuple(map(self.placed_fix, found.fixes)))

    def placed_fix(self, fix: Fix) -> Fix:
        """In a quotation, it replaces whole marks, and gives one to each line that it adds."""

        def placed(edit: Edit) -> Edit:
            text = re.sub(r"\r\n?|\n", rf"\g<0>{self.quote} ", edit.text) if self.quote else edit.text
            return Edit(
                self.start + self.code.start(edit.start), self.start + self.code.start(edit.end), text
            )

        return replace(fix, edits=tuple(map(placed, fix.edits)))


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
    for fenced in java_blocks(text):
        start, end, block = fenced.start, fenced.end, read(fenced.code.text)
        block = replace(block, written=fenced.code.tokens(block.written, DEBRIS))
        _extend(written, Tokens([gap], [text[at:start]], [ILLEGAL], [0]), 1, next_id)
        events += [(kind, a + len(repaired), b + len(repaired)) for kind, a, b in block.parsed.events]
        _extend(written, block.written, -1, next_id + 1)
        _extend(repaired, block.repaired, -1, next_id + 1)
        diagnostics += map(fenced.placed, block.diagnostics)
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
