"""What an analysis reports. Offsets count code points of the text that was analysed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "information", "hint"]


class LimitError(ValueError):
    """The text is past a stated limit on size or nesting."""


class UnsupportedSyntaxError(ValueError):
    """The code uses syntax that javalang has no nodes for."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces `text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    """One way to mend a mistake. A `safe` fix can be applied unseen."""

    title: str
    edits: tuple[Edit, ...]
    confidence: float
    safe: bool = False


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that explains a mistake, such as the `{` that is never closed."""

    message: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One mistake, with its fixes, best first."""

    code: str
    severity: Severity
    message: str
    start: int
    end: int
    fixes: tuple[Fix, ...] = ()
    related: tuple[Related, ...] = ()


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that all refer to `text`. Edits at one place keep their order; overlaps are refused."""
    pieces, at = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < at:
            raise ValueError(f"edits overlap at offset {edit.start}")
        pieces += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join(pieces) + text[at:]
