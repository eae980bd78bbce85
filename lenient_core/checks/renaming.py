"""Gives a declaration another name, at all its uses in the text."""

from lenient_core.checks import edits
from lenient_core.checks.check import Subject
from lenient_core.codegen.stubs import fresh_name
from lenient_core.guess.names.usage import words_of
from lenient_core.semantics.types import Symbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def uses_of(subject: Subject, symbol: Symbol) -> list[ast.Name]:
    """With the name that declares it."""
    local = symbol.declaration if isinstance(symbol, VariableSymbol) and not symbol.owner else None
    facts = subject.facts(local.name) if local else subject.model.facts
    return [name for name, reference in facts.references.items() if reference.symbol is symbol]


def renaming(subject: Subject, symbol: Symbol, new: str) -> list[Edit]:
    return [edits.replace(one, new) for one in uses_of(subject, symbol)]


def unused_name(subject: Subject, wanted: str) -> str:
    """With a number after it, if the text has that name already."""
    return fresh_name(wanted, words_of(subject.text).counts)
