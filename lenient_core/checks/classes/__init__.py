"""Errors in the declarations of classes and their members."""

from lenient_core.checks.classes import file_name  # noqa: F401
