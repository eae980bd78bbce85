"""Lenient Java: text in, diagnostics with ranked fixes and a lossless tree out."""

from lenient_core.analysis import Analysis, analyze, wrap
from lenient_core.export import to_javalang
from lenient_core.results import (
    Diagnostic,
    Edit,
    Fix,
    LimitError,
    Related,
    UnsupportedSyntaxError,
    apply_edits,
)
from lenient_core.syntax.tree import Cursor, Node

__all__ = [
    "Analysis",
    "Cursor",
    "Diagnostic",
    "Edit",
    "Fix",
    "LimitError",
    "Node",
    "Related",
    "UnsupportedSyntaxError",
    "analyze",
    "apply_edits",
    "to_javalang",
    "wrap",
]
