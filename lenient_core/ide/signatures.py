"""Signature help: the overloads of the call around the cursor, and which one is being written."""

from typing import NamedTuple

from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.ide.completion.items import shown_parameters
from lenient_core.ide.marker import EditedText, with_marker
from lenient_core.semantics.access import is_accessible
from lenient_core.semantics.answers import NO
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method
from lenient_core.semantics.model import Model
from lenient_core.semantics.typer.overloads import Overload
from lenient_core.semantics.types import Type
from lenient_core.syntax import ast


class CallForm(NamedTuple):
    """It reads `head`, the parameters with commas between them, and `)`."""

    head: str
    parameters: list[str]
    active_parameter: int


class Signatures(NamedTuple):
    overloads: list[CallForm]
    active: int
    # Whether they rest on a guess at the receiver's class.
    is_guess: bool


def signatures_at(document: EditedText, offset: int, preferences: Preferences) -> Signatures | None:
    text = document.text
    end = len(text[:offset].rstrip())
    is_blank = text[end - 1 : end] in ("(", ",") and text[offset:].lstrip(" \t")[:1] in ("", *"),;\r\n")
    marked = with_marker(document, offset, offset) if is_blank else None
    text, root = marked or (text, document.read(text))
    call = _call_around(root.at(max(end - 1, 0)), end)
    if call is None:
        return None
    model = Model(root, document.environment)
    resolution = model.facts_around(call).calls.get(call)
    is_guess = not resolution or not resolution.candidates
    if is_guess:
        model = guess_types(text, root, document.environment, preferences).model
        resolution = model.facts_around(call).calls.get(call)
    scope = model.scope_at(call.start)
    usable = [one for one in resolution.candidates if not one.symbol.is_removed] if resolution else []
    methods = [one for one in usable if is_accessible(one.symbol, scope)] or usable
    if not resolution or not methods:
        return None
    methods.sort(key=lambda one: len(one.parameters))
    at = sum(
        part.value == "," and part.end <= offset
        for part in call.parts[call.parts.index(call.symbol("(") or call) :]
    )
    given = [model.type_of(one) for one in call.arguments]
    chosen = [one.symbol for one in resolution.methods]
    ranks = [(one.symbol not in chosen, not _may_go_on(one, given)) for one in methods]
    return Signatures([_signature(one, at) for one in methods], ranks.index(min(ranks)), is_guess)


def _call_around(token: ast.Ast, offset: int) -> ast.Call | None:
    for node in token.ancestors():
        if isinstance(node, ast.Block | ast.AnonymousClassDeclaration):
            break
        opener, closer = node.symbol("("), node.symbol(")")
        if isinstance(node, ast.Call) and opener and closer and opener.end <= offset <= closer.start:
            return node
    return None


def _may_go_on(method: Method, given: list[Type]) -> bool:
    """Whether the arguments so far could be its first ones."""
    if len(given) > len(method.parameters) and not method.symbol.is_varargs:
        return False
    wanted = Overload(method, method.symbol.is_varargs).parameters(len(given))
    return all(
        is_assignable(one, method.erase(other)) is not NO for one, other in zip(given, wanted, strict=False)
    )


def _signature(method: Method, at: int) -> CallForm:
    symbol = method.symbol
    name = symbol.owner.simple_name if symbol.is_constructor else f"{display(method.result)} {symbol.name}"
    last = len(method.parameters) - 1
    return CallForm(f"{name}(", shown_parameters(method), min(at, last) if symbol.is_varargs else at)
