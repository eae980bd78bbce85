"""Slips: code that parses, but is almost surely not what its author meant.

This runs on every valid file, so each finder picks its suspects with whole-list operations, and looks at
single tokens only then.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.engine import Repair
from lenient_core.repair.safety import keeps_what_was_written
from lenient_core.repair.slips.class_name import misnamed_class
from lenient_core.repair.slips.shapes import odd_shapes
from lenient_core.repair.slips.slip import Code, Remedy, Slip
from lenient_core.repair.slips.words import misspelled_words
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit

_CONFIDENCE = 0.9


def with_warnings(mended: Repair, file_stem: str) -> Repair:
    """Adds the slips of the repaired tokens, but none whose fix would touch the first fix of an error."""
    code = Code(mended.repaired, mended.parsed, mended.parsed.kind == "Snippet", file_stem)
    found = [*mended.diagnostics, *_warnings(code, mended.written, mended.diagnostics)]
    if len(found) == len(mended.diagnostics):
        return mended
    return replace(mended, diagnostics=tuple(sorted(found, key=lambda diagnostic: diagnostic.start)))


def _warnings(code: Code, written: Tokens, errors: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    slips = [*misspelled_words(code), *odd_shapes(code), *misnamed_class(code)]
    if not slips:
        return
    places = {id_: place for place, id_ in enumerate(written.ids)}
    taken = [edit for error in errors for fix in error.fixes[:1] for edit in fix.edits]

    def edit(index: int, text: str) -> Edit | None:
        """None for a token that repair has put there or changed."""
        place = places.get(code.tokens.ids[index])
        if place is None or written.texts[place] != code.tokens.texts[index]:
            return None
        found = Edit(written.start(place), written.ends[place], text)
        if not text:
            before, after = written.gaps[place : place + 2]
            found = _with_spaces(found, before, after, written.texts[place + 1])
        return None if any(other.start < found.end and found.start < other.end for other in taken) else found

    def fix(remedy: Remedy) -> Fix | None:
        edits = [found for index in remedy.indices if (found := edit(index, remedy.text))]
        whole = len(edits) == len(remedy.indices)
        safe = remedy.safe and keeps_what_was_written(written, edits)
        return Fix(remedy.title, tuple(edits), _CONFIDENCE, safe) if whole else None

    for slip in slips:
        fixes = [fix(remedy) for remedy in slip.remedies]
        if fixes[0] and edit(slip.at, "x"):
            yield _diagnostic(slip, written, places[code.tokens.ids[slip.at]], [*filter(None, fixes)])


def _with_spaces(removal: Edit, before: str, after: str, following: str) -> Edit:
    """Widens a removal, so that it leaves no double space behind."""
    if before == " " and (after or not following):
        return replace(removal, start=removal.start - 1)
    return (
        replace(removal, end=removal.end + 1) if after == " " and removal.end - removal.start > 1 else removal
    )


def _diagnostic(slip: Slip, written: Tokens, place: int, fixes: list[Fix]) -> Diagnostic:
    ranked = (fixes[0], *(replace(other, confidence=round(1 - _CONFIDENCE, 3)) for other in fixes[1:]))
    return Diagnostic(slip.code, "warning", slip.message, written.start(place), written.ends[place], ranked)
