"""Edits to a text. Offsets count code points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces `text[start:end]`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that all refer to `text`. Edits at one place keep their order; overlaps are refused."""
    pieces, at = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < at:
            raise ValueError(f"edits overlap at offset {edit.start}")
        pieces += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join(pieces) + text[at:]


def edited_spans(edits: Sequence[Edit]) -> list[tuple[int, int]]:
    """Where the text of each edit stands once all are applied. The edits are in order."""
    spans, shift = [], 0
    for edit in edits:
        spans.append((edit.start + shift, edit.start + shift + len(edit.text)))
        shift = spans[-1][1] - edit.end
    return spans


def compose_edits(edits: Sequence[Edit], later: Iterable[Edit]) -> list[Edit]:
    """One list, in order, for `edits` and then the `later` ones, which refer to the edited text.

    Each later edit lies wholly inside or wholly outside the text of each earlier one.
    """
    spans = edited_spans(edits)
    inside: list[list[Edit]] = [[] for _ in edits]
    outside = []
    for edit in later:
        shift = 0
        for (start, end), earlier, own in zip(spans, edits, inside, strict=True):
            if start <= edit.start and edit.end <= end:
                own.append(Edit(edit.start - start, edit.end - start, edit.text))
                break
            if end <= edit.start:
                shift = end - earlier.end
        else:
            outside.append(Edit(edit.start - shift, edit.end - shift, edit.text))
    changed = [
        Edit(edit.start, edit.end, apply_edits(edit.text, own))
        for edit, own in zip(edits, inside, strict=True)
    ]
    return sorted([*changed, *outside], key=lambda edit: (edit.start, edit.end))
