"""Gives each name its meaning and each expression its type. A module holds the rules for one kind of node."""

# Importing a module registers its rules.
from lenient_core.semantics.typer import (  # noqa: F401
    annotations,
    calls,
    creations,
    declarations,
    expressions,
    functions,
    names,
    operators,
    patterns,
    references,
    statements,
    switches,
)
