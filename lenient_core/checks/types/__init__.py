"""Errors about types: a value in a place that cannot take it."""

from lenient_core.checks.types import (  # noqa: F401
    ambiguous_call,
    arguments,
    generics,
    hiding,
    incompatible,
    operands,
    type_arguments,
    values,
)
