"""Lenient Java: text in, diagnostics with ranked fixes and a lossless tree out."""

from lenient_core.api import Analysis, analyze, wrap
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.text.edits import Edit
from lenient_core.diagnostics.diagnostic import Fix
from lenient_core.text.limits import LimitError
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.export.errors import UnsupportedSyntaxError
from lenient_core.text.edits import apply_edits
from lenient_core.export import to_javalang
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
