"""What an analysis reports. Offsets count code points of the text that was analysed."""

from dataclasses import dataclass
from typing import Literal

from lenient_core.text.edits import Edit

Severity = Literal["error", "warning", "information", "hint"]
FixKind = Literal["safe", "likely", "possible", "stand-in"]


@dataclass(frozen=True, slots=True)
class Fix:
    """One way to repair a mistake.

    A `safe` fix can be applied unseen. One that `drops_code` or `is_doubtful` is for its author to pick, and
    no one else. One that `is_stand_in` writes a stub or a value that throws, for the author to replace.
    """

    title: str
    edits: tuple[Edit, ...]
    confidence: float
    safe: bool = False
    drops_code: bool = False
    is_doubtful: bool = False
    is_stand_in: bool = False

    @property
    def kind(self) -> FixKind:
        """`fix` writes the safe ones, `--all` also the likely ones, and `--stand-ins` also those."""
        if self.is_stand_in:
            return "stand-in"
        if self.safe:
            return "safe"
        return "possible" if self.drops_code or self.is_doubtful else "likely"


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

    @property
    def is_mistake(self) -> bool:
        """Whether it is an error or a warning, and not a mere note or hint."""
        return self.severity in ("error", "warning")
