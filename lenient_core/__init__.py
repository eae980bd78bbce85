"""Lenient Java: text in, diagnostics with ranked fixes and a lossless tree out."""

from lenient_core.api import Analysis, analyze, check_compilation, to_javalang, wrap
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix, Related
from lenient_core.export.errors import UnsupportedSyntaxError
from lenient_core.records.record import record
from lenient_core.syntax.tree import Cursor, Node
from lenient_core.text.edits import Edit, apply_edits
from lenient_core.text.limits import LimitError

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
    "check_compilation",
    "record",
    "to_javalang",
    "wrap",
]
