"""Lenient Java: text in, diagnostics with ranked fixes and a lossless tree out."""

from lenient_core.results import Diagnostic, Edit, Fix, LimitError, Related, apply_edits

__all__ = ["Diagnostic", "Edit", "Fix", "LimitError", "Related", "apply_edits"]
