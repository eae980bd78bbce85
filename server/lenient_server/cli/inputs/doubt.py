"""Keeps a guess at a file's encoding from changing the file.

A wrong guess makes mistakes of its own. In Shift-JIS, Big5 and GBK the second byte of a character can be that
of `\\`, `{`, `}`, `[` or `]`, so valid code read in another code page has bad escapes and loose brackets.
"""

import json
import re
from dataclasses import replace

from lenient_core import Analysis, Diagnostic, Fix
from lenient_core.text.lines import Lines
from lenient_server.cli.inputs.sources import Source

_HALF_A_CHARACTER = re.compile(rb"[\x80-\xff][\\{}\[\]]")
_PAIRED = re.compile(r'["{}\[\]]')
# Their characters are the same in every code page, and are never half of another.
_PLAIN_MISTAKES = ("missing-semicolon", "missing-parenthesis")


class _Doubts:
    def __init__(self, source: Source, analysis: Analysis) -> None:
        self._lines = Lines(analysis.text)
        self._pairs_are_unsure = bool(_HALF_A_CHARACTER.search(source.data))
        # A loose bracket or quote causes errors on other lines too. A bad escape stays within its string.
        self._all_is_unsure = self._pairs_are_unsure and any(
            found.code not in (*_PLAIN_MISTAKES, "bad-escape") and self.on_lines(found.start, found.end)
            for found in analysis.diagnostics
        )

    def on_lines(self, start: int, end: int) -> bool:
        lines = self._lines
        numbers = range(lines.line_at(start), lines.line_at(end) + 1)
        return not all(lines.content(number).isascii() for number in numbers)

    def about(self, fix: Fix) -> bool:
        return any(
            self.on_lines(edit.start, edit.end)
            or (
                self._pairs_are_unsure and _PAIRED.search(edit.text + self._lines.text[edit.start : edit.end])
            )
            for edit in fix.edits
        )

    def cover(self, found: Diagnostic) -> bool:
        if self._all_is_unsure:
            return True
        return self.on_lines(found.start, found.end) or any(map(self.about, found.fixes[:1]))


def _note(source: Source) -> str:
    return f"the file's encoding was guessed to be {source.encoding}; name it with --encoding"


def about_output(source: Source, output: str | bytes) -> tuple[str, ...]:
    """A notice, if the output shows a character that rests on the guess. Bytes are as they came."""
    if not source.is_guessed or isinstance(output, bytes):
        return ()
    guessed = (character for character in set(source.text) if not character.isascii())
    is_shown = any(character in output or json.dumps(character)[1:-1] in output for character in guessed)
    return (f"{source.path}: {_note(source)}",) if is_shown else ()


def marked(analysis: Analysis, source: Source) -> Analysis:
    """Each mistake that may come from the guess says so, and no fix that rests on the guess is safe."""
    if not source.is_guessed or not analysis.diagnostics:
        return analysis
    doubts = _Doubts(source, analysis)
    note = _note(source)

    def mark(found: Diagnostic) -> Diagnostic:
        is_doubted = doubts.cover(found)
        fixes = tuple(
            replace(fix, safe=False) if is_doubted or doubts.about(fix) else fix for fix in found.fixes
        )
        return replace(
            found, message=f"{found.message} ({note})" if is_doubted else found.message, fixes=fixes
        )

    # `wrap` and `fix --diff` show no diagnostics.
    notices = [f"{source.path}: {note}"] if any(map(doubts.cover, analysis.diagnostics)) else []
    diagnostics = tuple(map(mark, analysis.diagnostics))
    return replace(analysis, diagnostics=diagnostics, notices=(*analysis.notices, *notices))


def without_doubted_fixes(analysis: Analysis, source: Source) -> Analysis:
    """For `fix --all`, whose best guess must not be built on a second guess."""
    if not source.is_guessed:
        return analysis
    doubted = set(filter(_Doubts(source, analysis).cover, analysis.diagnostics))
    if all(found.code in _PLAIN_MISTAKES for found in doubted):
        return analysis
    kept = (replace(found, fixes=()) if found in doubted else found for found in analysis.diagnostics)
    return replace(analysis, diagnostics=tuple(kept))
