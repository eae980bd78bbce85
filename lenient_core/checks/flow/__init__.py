"""Errors in how control, values and exceptions flow through a body."""

from lenient_core.checks.flow import (  # noqa: F401
    declared_twice,
    final_assigned,
    forward_reference,
    misplaced_jump,
    missing_return,
    not_constant,
    not_effectively_final,
    not_exhaustive,
    not_initialized,
    unexpected_result,
    unreachable,
    unreported_exception,
    useless_catch,
)
