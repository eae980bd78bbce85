"""What an analysis reports. Offsets count code points of the text that was analysed."""

from dataclasses import dataclass
from typing import Literal

from lenient_core.text.edits import Edit

Severity = Literal["error", "warning", "information", "hint"]


@dataclass(frozen=True, slots=True)
class Fix:
    """One way to repair a mistake.

    A `safe` fix can be applied unseen. One that `drops_code` is for its author to pick, and no one else.
    """

    title: str
    edits: tuple[Edit, ...]
    confidence: float
    safe: bool = False
    drops_code: bool = False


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
