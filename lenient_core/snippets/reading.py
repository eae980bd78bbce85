"""Reads a text as a snippet: clears the debris, takes the usual liberties, and mends the real mistakes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import Repair, repair
from lenient_core.snippets import debris, language, prose
from lenient_core.snippets.completion import Completed, Judge, complete
from lenient_core.snippets.hints import hint, hints
from lenient_core.snippets.lines import lines_of
from lenient_core.snippets.misplaced import misplaced_statements
from lenient_core.snippets.views import View
from lenient_core.syntax.kinds import DEBRIS, END, ILLEGAL, words
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Memo, Parse, parse
from lenient_core.syntax.segmenter import line_stop
from lenient_core.text.edits import Edit

_PASSES = [
    ("debris", debris.margins),
    ("debris", debris.markup),
    ("placeholder", prose.placeholders),
    ("prose", prose.remarks),
]
_MOST_HINTS = 50
_SIGNS = words("; { } ( = == @ < [ ? -> :: ...")


class Snippet:
    """A text on its way to being read. `tokens` are those of the text without its debris and prose."""

    def __init__(self, written: Tokens) -> None:
        self.written = self.tokens = written
        self._views: list[tuple[str, View]] = []
        self._memo: Memo = {}
        self.evidence = language.Evidence(1, 0, 0, 0, "")
        parsed = parse(written, snippet=True, memo=self._memo)
        # Lines of output, such as `true` or `42`, are expressions too.
        if isinstance(parsed, Parse) and (len(parsed.events) < 2 or not _SIGNS.isdisjoint(written.kinds)):
            return
        for code, find in _PASSES:
            if code == "placeholder":
                self.evidence = language.weigh(lines_of(self.tokens))
                if self.evidence.is_foreign:
                    return
            if edits := _apart(find(self.tokens)):
                view = View(self.tokens.source(), edits)
                self._views.append((code, view))
                self.tokens = lex(view.text)

    @property
    def is_tidy(self) -> bool:
        return not self._views

    def completed(self) -> Completed | None:
        """The lenient parse, or None where the snippet has a real mistake."""
        outcome = complete(self.tokens, self._memo)
        return outcome if isinstance(outcome, Completed) else None

    def is_java(self) -> bool:
        if self.evidence.is_foreign or (len(self.tokens) == 1 and self.evidence.other > 0):
            return False
        if not self.evidence.java and _SIGNS.isdisjoint(self.tokens.kinds):
            return False
        return not self.evidence.is_doubtful or self.completed() is not None

    def as_other_language(self) -> Repair:
        written = self.written
        nothing = Tokens([""], [""], [END], written.ids[-1:])
        note = language.note(self.evidence, written.start(0), written.ends[line_stop(written, 0) - 1])
        return Repair(written, nothing, Parse("Snippet", []), (note,))

    def read(self, models: str | Path | None) -> Repair:
        mended = repair(
            self.tokens,
            snippet=True,
            models=models,
            memo=self._memo,
            rules=[misplaced_statements],
            judge=Judge(),
        )
        completed = complete(mended.repaired, self._memo)
        assert isinstance(completed, Completed)
        found = [*mended.diagnostics, *hints(self.tokens, mended.repaired, completed)]
        written = self.tokens
        for code, view in reversed(self._views):
            found = _with_hints(code, view, [view.diagnostic(one) for one in found])
            written = view.tokens(written, DEBRIS if code == "debris" else ILLEGAL)
        found.sort(key=lambda one: one.start)
        surplus = set([id(one) for one in found if one.severity == "hint"][_MOST_HINTS:])
        kept = tuple(one for one in found if id(one) not in surplus)
        parsed = Parse(completed.kind, completed.events)
        return replace(mended, written=written, repaired=completed.tokens, parsed=parsed, diagnostics=kept)


def _apart(edits: Iterable[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < edit.end and (not kept or kept[-1].end <= edit.start):
            kept.append(edit)
    return kept


def _with_hints(code: str, view: View, found: list[Diagnostic]) -> list[Diagnostic]:
    """Adds the hints for what one pass changed: one for all its debris, and one for each run of prose."""
    edits = view.edits
    if code == "debris":
        return [*found, hint(code, edits[0].start, edits[0].end, "Clean up the copied text", *edits)]
    if code == "placeholder":
        starts = {edit.start for edit in edits if view.written[edit.start : edit.end].strip(". …")}
        return [
            hint(code, one.start, one.end) if one.code == "ellipsis" and one.start in starts else one
            for one in found
        ]
    runs: list[list[Edit]] = []
    for edit in edits:
        if not runs or view.written[runs[-1][-1].end : edit.start].strip():
            runs.append([])
        runs[-1].append(edit)
    return found + [
        hint(
            code,
            run[0].start,
            run[-1].end,
            "Make it a comment",
            *(Edit(e.start, e.start, "// ") for e in run),
        )
        for run in runs
    ]
