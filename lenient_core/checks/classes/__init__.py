"""Errors in the declarations of classes and their members."""

from lenient_core.checks.classes import (  # noqa: F401
    bad_override,
    bad_supertype,
    broken_rule,
    builder_constructor,
    constant_body,
    constructor_call,
    file_name,
    illegal_modifier,
    missing_super,
    not_implemented,
    not_instantiable,
    overrides_nothing,
    wrong_body,
)
