"""A cleaned text, and the way back from what was found in it to the text as it was written."""

from collections.abc import Callable
from dataclasses import replace

from lenient_core.diagnostics.diagnostic import Diagnostic, Related
from lenient_core.syntax.lexer import Tokens
from lenient_core.text.edits import Edit
from lenient_core.text.offsets import OffsetMap


class CleanedText(OffsetMap):
    def diagnostic(self, found: Diagnostic) -> Diagnostic:
        return moved(found, self.span)

    def tokens(self, tokens: Tokens, removed_kind: str) -> Tokens:
        """The same tokens as they were written, with one more for each piece that was removed."""
        removed = [edit for edit in reversed(self.edits) if edit.start < edit.end and not edit.text.strip()]
        found: list[tuple[int, int, str, int]] = []
        fresh = max(tokens.ids) + 1
        for index, (kind, id_) in enumerate(zip(tokens.kinds, tokens.ids, strict=True)):
            start = self.start(tokens.start(index))
            while removed and removed[-1].start < start:
                edit = removed.pop()
                if not found or edit.start >= found[-1][1]:
                    found.append((edit.start, edit.end, removed_kind, fresh + len(found)))
            start = max(start, found[-1][1] if found else 0)
            found.append((start, max(start, self.end(tokens.ends[index])), kind, id_))
        ends = [0, *(end for _, end, _, _ in found)]
        return Tokens(
            [self.written[ends[index] : token[0]] for index, token in enumerate(found)],
            [self.written[start:end] for start, end, _, _ in found],
            [token[2] for token in found],
            [token[3] for token in found],
        )


def moved(found: Diagnostic, span: Callable[[int, int], tuple[int, int]]) -> Diagnostic:
    """The diagnostic with each of its ranges put through `span`."""
    fixes = tuple(
        replace(fix, edits=tuple(Edit(*span(edit.start, edit.end), edit.text) for edit in fix.edits))
        for fix in found.fixes
    )
    related = tuple(Related(place.message, *span(place.start, place.end)) for place in found.related)
    start, end = span(found.start, found.end)
    return replace(found, start=start, end=end, fixes=fixes, related=related)
