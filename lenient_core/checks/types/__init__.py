"""Errors about types: a value in a place that cannot take it."""

from lenient_core.checks.types import arguments, incompatible, operands, type_arguments, values  # noqa: F401
