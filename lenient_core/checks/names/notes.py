"""Notes on the classes and variables that a text leaves open. Unlike errors, they rest on guesses."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.names.imports import add_imports, ranked_imports, title_of
from lenient_core.checks.names.renames import meant_names
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.variables import declaration
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.guess.classes import chosen
from lenient_core.guess.inference import ALTERNATIVES, Inference
from lenient_core.guess.names.likeness import is_misspelling
from lenient_core.semantics.members import Member
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast


def notes(inference: Inference) -> list[Diagnostic]:
    """One for each name, at its first use, in order."""
    found = [*_missing_imports(inference), *_undeclared_variables(inference)]
    return sorted(found, key=lambda one: one.start)


def import_fixes(inference: Inference, name: str) -> list[Fix]:
    return [
        Fix(title_of(import_), tuple(add_imports(inference, [import_])), confidence)
        for import_, confidence in ranked_imports(inference, name)
    ]


def _missing_imports(inference: Inference) -> Iterator[Diagnostic]:
    for name in chosen(inference.statics | inference.classes):
        if unknown := inference.missing(name):
            first, fixes = unknown.tokens[0], tuple(import_fixes(inference, name))
            message = f"`{name}` is not imported"
            yield Diagnostic(Code.MISSING_IMPORT, "information", message, first.start, first.end, fixes)


def _undeclared_variables(inference: Inference) -> Iterator[Diagnostic]:
    for name in inference.variables:
        if unknown := inference.missing(name, inference.usage.variables):
            first, fixes = unknown.tokens[0], tuple(_variable_fixes(inference, unknown.tokens)[:ALTERNATIVES])
            message = f"`{name}` is not declared"
            yield Diagnostic(Code.UNDECLARED_VARIABLE, "information", message, first.start, first.end, fixes)


def _variable_fixes(inference: Inference, uses: list[ast.Name]) -> list[Fix]:
    """In a snippet a name is seldom wrong, so another comes first only if it is a near spelling."""
    text, name, fixes = inference.text, uses[0].value, []
    for guess in inference.variables[name][:3]:
        speller = Speller()
        spelled = speller.spell_signature(guess.type, inference.reference(uses[0]).scope)
        declared = declaration(text, uses, guess.type, spelled)
        changes = (*add_imports(inference, speller.imports), declared)
        fixes.append(Fix(f"Declare `{spelled} {name}`", changes, guess.confidence))
    others = [one for one in meant_names(inference.model, uses) if _has_value_at(one.symbol, uses[0])]
    for other in reversed(others[:2]):
        changes = tuple(edits.replace(use, other.name) for use in uses)
        fix = Fix(f"Use `{other.name}` instead of `{name}`", changes, other.confidence)
        fixes.insert(0 if is_misspelling(name, other.name) else 1, fix)
    return fixes


def _has_value_at(symbol: Member, use: ast.Name) -> bool:
    """A library's field is left out, and so is a snippet's variable that is declared further down."""
    if not isinstance(symbol, VariableSymbol) or symbol.declaration is None:
        return False
    return bool(symbol.owner and symbol.owner.name) or symbol.declaration.name.start < use.start
