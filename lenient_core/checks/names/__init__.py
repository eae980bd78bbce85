"""Errors in names: those that lead nowhere, to two classes, or to what may not be used there."""

from lenient_core.checks.names import access, bad_import, holes, static_context, unknown  # noqa: F401
