"""Reads a text as a snippet: cleans it, tolerates what is normal in one, and repairs the real mistakes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.engine import Repair, repair
from lenient_core.repair.splice import with_words
from lenient_core.snippets.clean import debris, diffs, fences, jshell, prose
from lenient_core.snippets.clean.cleaned import CleanedText
from lenient_core.snippets.detect import language
from lenient_core.snippets.parse.hints import hint, hints
from lenient_core.snippets.parse.lenient import LenientParse, LenientParser, parse_leniently
from lenient_core.syntax.kinds import DEBRIS, END, ILLEGAL, KEYWORDS, PRIMITIVES, words
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Memo, Parse, parse
from lenient_core.syntax.segmenter import line_stop, starts_line
from lenient_core.text.edits import Edit

_PASSES = [
    (Code.PROSE, fences.around_fences),
    (Code.DEBRIS, debris.labels),
    (Code.DEBRIS, diffs.old_side),
    (Code.PROSE, jshell.answers),
    (Code.DEBRIS, debris.margins),
    (Code.DEBRIS, debris.markup),
    (Code.PLACEHOLDER, prose.placeholders),
    (Code.PROSE, prose.remarks),
]
_MOST_HINTS, _MOST_LOST_SEMICOLONS = 50, 2
_WORDS_OF_JAVA = PRIMITIVES | words("void static public new if for while")
_ENDS = words(") }") | {END}
_SIGNS = words("; { } ( = == @ < [ ? -> :: ...")


class Snippet:
    """A text on its way to being read. `tokens` are those of the text without its debris and prose."""

    def __init__(self, written: Tokens, *, is_jshell: bool = False) -> None:
        self.written = self.tokens = written
        self.is_jshell = is_jshell
        self._cleanings: list[tuple[Code, CleanedText]] = []
        self._memo: Memo = {}
        self.score = language.LanguageScore()
        parsed = parse(written, snippet=True, memo=self._memo)
        # Lines of output, such as `true` or `42`, are expressions too.
        is_code = isinstance(parsed, Parse) and (
            len(parsed.events) < 2 or not _SIGNS.isdisjoint(written.kinds)
        )
        if is_code and not debris.starts_with_label(written.text):
            return
        self.is_jshell = is_jshell or jshell.is_session(written.text)
        for code, find in _PASSES:
            if code == Code.PLACEHOLDER:
                self.score = self._weighed()
                if self.score.is_foreign and not self.is_jshell:
                    return
            # In JShell, a name or a number on a line of its own is an input and no remark.
            if code == Code.PROSE and self.is_jshell and self.lenient_parse():
                continue
            if edits := _apart(find(self.tokens)):
                cleaned = CleanedText(self.tokens.source(), edits)
                self._cleanings.append((code, cleaned))
                self.tokens = lex(cleaned.text)

    def _weighed(self) -> language.LanguageScore:
        """Statements and calls that the grammar takes are Java, whichever language would take them too."""
        score, kinds = language.weigh(self.tokens), self.tokens.kinds
        is_code = ";" in kinds or (
            score.is_lookalike and ("(" in kinds or kinds[0] in ("package", "class", "public"))
        )
        if not score.is_doubtful or not is_code:
            return score
        is_nearly = score.is_lookalike and not _WORDS_OF_JAVA.isdisjoint(kinds) and self._lacks_only_ends()
        return language.LanguageScore() if is_nearly or self.lenient_parse() else score

    def _lacks_only_ends(self) -> bool:
        """Short Java with a lost `;` or two, or a half-typed last line, looks like Groovy or Kotlin."""
        tokens = self.tokens
        for _ in range(1 + _MOST_LOST_SEMICOLONS):
            outcome = parse_leniently(tokens, self._memo, is_jshell=self.is_jshell)
            if isinstance(outcome, LenientParse) or _ENDS.issuperset(tokens.kinds[outcome.at :]):
                return True
            at = outcome.at
            if outcome.expected != ";" or not (starts_line(tokens, at) or tokens.kinds[at] == "}"):
                break
            tokens = with_words(tokens, ((at, ";"),))
        return False

    @property
    def is_tidy(self) -> bool:
        return not self._cleanings

    def lenient_parse(self) -> LenientParse | None:
        """The lenient parse, or None where the snippet has a real mistake."""
        outcome = parse_leniently(self.tokens, self._memo, is_jshell=self.is_jshell)
        return outcome if isinstance(outcome, LenientParse) else None

    def is_java(self) -> bool:
        if self.is_jshell and len(self.tokens) > 1 and self.lenient_parse():
            return True
        if self.score.is_foreign or (len(self.tokens) == 1 and not self.is_tidy):
            return False
        if _SIGNS.isdisjoint(self.tokens.kinds):
            # A word or a number alone would parse as an expression.
            return not self.score.is_doubtful and not KEYWORDS.isdisjoint(self.tokens.kinds)
        return not self.score.is_doubtful or self.lenient_parse() is not None

    def as_other_language(self) -> Repair:
        written = self.written
        nothing = Tokens([""], [""], [END], written.ids[-1:])
        note = language.note(self.score, written.start(0), written.ends[line_stop(written, 0) - 1])
        return Repair(written, nothing, Parse("Snippet", []), (note,), language=self.score.language)

    def parse(self, models: str | Path | None) -> Repair:
        result = repair(
            self.tokens,
            snippet=True,
            models=models,
            memo=self._memo,
            judge=LenientParser(is_jshell=self.is_jshell),
        )
        lenient = parse_leniently(result.repaired, self._memo, is_jshell=self.is_jshell)
        assert isinstance(lenient, LenientParse)
        found = [*result.diagnostics, *hints(self.tokens, result.repaired, lenient)]
        written = self.tokens
        for code, cleaned in reversed(self._cleanings):
            found = _with_hints(code, cleaned, [cleaned.diagnostic(one) for one in found])
            written = cleaned.tokens(written, DEBRIS if code == Code.DEBRIS else ILLEGAL)
        found.sort(key=lambda one: one.start)
        surplus = set([id(one) for one in found if one.severity == "hint"][_MOST_HINTS:])
        kept = tuple(one for one in found if id(one) not in surplus)
        parsed = Parse(lenient.kind, lenient.events)
        return replace(result, written=written, repaired=lenient.tokens, parsed=parsed, diagnostics=kept)


def _apart(edits: Iterable[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < edit.end and (not kept or kept[-1].end <= edit.start):
            kept.append(edit)
    return kept


def _with_hints(code: Code, cleaned: CleanedText, found: list[Diagnostic]) -> list[Diagnostic]:
    """Adds the hints for what one pass changed: one for all its debris, and one for each run of prose."""
    edits = cleaned.edits
    if code == Code.DEBRIS:
        return [*found, hint(code, edits[0].start, edits[0].end, "Clean up the copied text", *edits)]
    if code == Code.PLACEHOLDER:
        starts = {edit.start for edit in edits if cleaned.written[edit.start : edit.end].strip(". …")}
        return [
            hint(code, one.start, one.end) if one.code == Code.ELLIPSIS and one.start in starts else one
            for one in found
        ]
    runs: list[list[Edit]] = []
    for edit in edits:
        if not runs or cleaned.written[runs[-1][-1].end : edit.start].strip():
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
