"""Hints on imports and local variables that nothing uses. Editors grey these out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lenient_core.checks import edits
from lenient_core.checks.check import Subject
from lenient_core.checks.names.unused_imports import unused_imports
from lenient_core.checks.uses import is_suppressed
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast

_CONFIDENCE = 0.9
_MEANT_TO_BE_UNUSED = ("_", "unused", "ignore")
_WITH_EFFECTS = (ast.Call, ast.Assignment, ast.UnaryExpression)


class UnusedVariable(NamedTuple):
    """`at` counts from its piece's offset, so this holds for as long as the piece is unchanged."""

    at: int
    is_assigned: bool


def import_hints(subject: Subject) -> Iterator[Diagnostic]:
    for node in [] if subject.root.is_snippet else unused_imports(subject.text, subject.model):
        remove = Fix("Remove the import", (edits.remove(subject.text, node),), _CONFIDENCE, is_doubtful=True)
        yield Diagnostic(
            Code.UNUSED_IMPORT, "hint", "this import is not needed", node.start, node.end, (remove,)
        )


def unused_variables(subject: Subject, piece: ast.Ast) -> tuple[UnusedVariable, ...]:
    facts = subject.model.facts_of(piece)
    mentions = Counter(one.symbol for one in facts.references.values())
    found = []
    for node in facts.scopes:
        if isinstance(node, ast.VariableDeclarationStatement) and not node.annotations:
            for name in (one.name for one in node.declarators):
                if isinstance(symbol := facts.symbol(name), VariableSymbol):
                    stores = sum(map(_only_stores, facts.writes.get(symbol, ())))
                    if mentions[symbol] == 1 + stores and not name.value.startswith(_MEANT_TO_BE_UNUSED):
                        found.append(UnusedVariable(name.start - piece.offset, stores > 0))
    # A name that was not resolved may yet be the variable, and so may code that a repair has dropped.
    names = {name.value for name, one in facts.references.items() if not one.symbol} if found else set()
    is_unsure = found and (subject.root.is_snippet or piece.is_repaired)
    return () if is_unsure else tuple(one for one in found if _name_of(one, piece).value not in names)


def _only_stores(name: ast.Name) -> bool:
    write = name.parent
    is_plain = isinstance(write, ast.Assignment) and write.operator == "="
    return is_plain and write is not None and isinstance(write.parent, ast.ExpressionStatement)


def _name_of(variable: UnusedVariable, piece: ast.Ast) -> ast.Ast:
    return piece.at(piece.offset + variable.at)


def variable_hints(text: str, piece: ast.Ast, variables: Sequence[UnusedVariable]) -> Iterator[Diagnostic]:
    for variable in variables:
        name = _name_of(variable, piece)
        whole = name.enclosing(ast.VariableDeclarationStatement)
        if whole and not is_suppressed(whole, "unused"):
            remove = Fix(f"Remove `{name.value}`", (edits.remove(text, whole),), _CONFIDENCE, drops_code=True)
            does_more = len(whole.declarators) > 1 or any(
                one.is_like(*_WITH_EFFECTS) for one in whole.descendants(ast.Ast)
            )
            fixes = () if does_more or variable.is_assigned else (remove,)
            message = f"the value of `{name.value}` is never used"
            yield Diagnostic(Code.UNUSED_VARIABLE, "hint", message, name.start, name.end, fixes)
