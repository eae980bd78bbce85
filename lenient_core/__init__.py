"""Lenient Java: text in, diagnostics with ranked fixes and a lossless tree out."""

from lenient_core.analysis import Analysis, analyze
from lenient_core.results import Diagnostic, Edit, Fix, LimitError, Related, apply_edits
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
    "analyze",
    "apply_edits",
]
