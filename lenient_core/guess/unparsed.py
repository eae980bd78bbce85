"""Reads the names in code that no repair could parse, each by its neighbours."""

from collections.abc import Iterator

from lenient_core.semantics.facts import Facts, Reference
from lenient_core.semantics.lookup import find_variable
from lenient_core.semantics.model import Model
from lenient_core.semantics.scopes import Scope, VariableScope
from lenient_core.semantics.type_names import read_simple_class
from lenient_core.semantics.typer.core import Typer
from lenient_core.semantics.typer.names import assumed_result
from lenient_core.semantics.types import PRIMITIVES, UNKNOWN, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS
from lenient_core.syntax.tree import leaf


def unparsed_names(parent: ast.Ast) -> list[list[ast.Ast]]:
    """The runs of dropped tokens among a node's children, with a `Name` made for each name."""
    runs: list[list[ast.Ast]] = [[]]
    for child in parent.children if parent.skipped else ():
        if isinstance(child, ast.Skipped):
            runs[-1] += [_readable(token) for token in child.walk() if token.node.text]
        elif runs[-1]:
            runs.append([])
    # A semicolon tells code that no repair makes parse from a remark.
    return [run for run in runs if any(token.word == ";" for token in run)]


def _readable(token: ast.Ast) -> ast.Ast:
    word = token.word
    if not word.isidentifier() or word in KEYWORDS or word in ("true", "false", "null"):
        return token
    return ast.Name(leaf("SimpleName", token.node.trivia, word, word), token.offset, token.parent)


def read_unparsed(model: Model, run: list[ast.Ast]) -> Facts:
    typer, scope = Typer(model.table, model.environment.checkpoint), model.scope_at(run[0].start)
    facts = typer.facts
    for before, name, after in _names(run):
        word, previous = name.value, facts.references.get(before) if isinstance(before, ast.Name) else None
        ends_type = isinstance(before, ast.Name) or before.word in (*PRIMITIVES, ">", "]")
        if word[0].isupper() and (not word.isupper() or isinstance(after, ast.Name)):
            read_simple_class(name, scope, facts)
        elif after.word == "(":
            facts.references[name] = Reference("method", "foreign", None, assumed_result(name, scope), scope)
        elif ends_type and after.word in ("=", ";", ",", ")", ":"):
            type_ = previous.type if previous and previous.role == "type" else UNKNOWN
            symbol = VariableSymbol(word, PRIMITIVES.get(before.word, type_), "local")
            facts.references[name] = Reference("variable", "declaration", symbol, symbol.type, scope)
            scope = VariableScope(scope, symbol)
        elif _is_variable(name, after, scope):
            typer.expression(name, scope)
    return facts


def _names(run: list[ast.Ast]) -> Iterator[tuple[ast.Ast, ast.Name, ast.Ast]]:
    """Each name that follows no `.`, between its neighbours."""
    edge = next(token for token in run if token.word == ";")
    for before, token, after in zip([edge, *run], run, [*run[1:], edge], strict=False):
        if isinstance(token, ast.Name) and before.word != ".":
            yield before, token, after


def _is_variable(name: ast.Name, after: ast.Ast, scope: Scope) -> bool:
    return after.word in (".", "[", "=", "++", "--") or find_variable(name.value, scope).field is not None
