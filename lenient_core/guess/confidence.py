"""How sure each name's type is: what follows from a guess is a guess, and no surer than that."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lenient_core.classpath.signatures import Signature
from lenient_core.guess.evidence import Mention
from lenient_core.guess.places import is_length
from lenient_core.guess.ranking import CEILING
from lenient_core.guess.survey import Survey
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.scopes import ClassScope
from lenient_core.semantics.types import MethodSymbol, VariableSymbol
from lenient_core.syntax import ast


class Guessed(NamedTuple):
    """The confidence of each guess: of classes by qualified name, and of other names by place."""

    classes: Mapping[str, float]
    names: Mapping[ast.Name, float]


def confidences(
    survey: Survey, final: Mapping[ast.Name, Mention], unaided: Mapping[ast.Name, Mention], guessed: Guessed
) -> dict[ast.Name, float]:
    """For the names whose `final` meaning is not the one that was found `unaided`."""
    found = dict(guessed.names)
    for name, mention in final.items():
        if name in found or not mention.type:
            continue
        reference = survey.facts_around(name).references[name]
        # A `length` is taken for an `int` from the start, so it does not change when its array is guessed.
        if mention != unaided.get(name) or (is_length(name) and not _is_certain(name, found)):
            bases = [
                guessed.classes.get(one, 1) for type_ in _classes(mention, reference) for one in type_.names()
            ]
            bases += [found.get(one, 1) for one in _sources(name, reference)]
            found[name] = min(CEILING, *bases)
    return found


def _is_certain(name: ast.Name, found: Mapping[ast.Name, float]) -> bool:
    return not name.parent or not any(one in found for one in name.parent.descendants(ast.Name))


def _classes(mention: Mention, reference: Reference) -> Iterator[Signature]:
    """The types that a name's meaning rests on: its own, and its receiver's or those it inherits from."""
    yield from filter(None, [mention.type])
    if reference.receiver:
        yield from filter(None, [signature_of(reference.receiver)])
    elif owner := getattr(reference.symbol, "owner", None) or getattr(reference.symbol, "outer", None):
        for scope in reference.scope.around():
            if (
                isinstance(scope, ClassScope)
                and scope.symbol is not owner
                and owner in scope.symbol.ancestors
            ):
                yield from filter(None, map(signature_of, scope.symbol.supertypes))


def _sources(name: ast.Name, reference: Reference) -> Iterator[ast.Name]:
    """The names that this one's type is worked out from."""
    symbol, parent = reference.symbol, name.parent
    if reference.status == "declaration":
        if parent and reference.role == "variable":
            yield from _inferred_from(parent)
    elif isinstance(symbol, VariableSymbol) and symbol.declaration and not reference.receiver:
        yield symbol.declaration.name
    elif isinstance(parent, ast.Access | ast.QualifiedName):
        receiver = parent.qualifier if isinstance(parent, ast.QualifiedName) else parent.receiver
        if receiver and receiver is not name and reference.receiver:
            yield from _giving_names(receiver)
        if (
            isinstance(parent, ast.MethodInvocation)
            and isinstance(symbol, MethodSymbol)
            and symbol.type_parameters
        ):
            yield from (one for argument in parent.arguments for one in _giving_names(argument))


def _inferred_from(declaration: ast.Ast) -> Iterator[ast.Name]:
    """What gives a variable its type, where that is not written."""
    around = declaration.parent
    typed = declaration if isinstance(declaration, ast.Typed) else around
    if isinstance(typed, ast.Typed) and typed.type.source not in ("var", "val"):
        return
    if isinstance(around, ast.LambdaExpression) and isinstance(call := around.parent, ast.MethodInvocation):
        yield from _giving_names(call.receiver) if call.receiver else [call.name]
    elif isinstance(around, ast.EnhancedForStatement):
        yield from _giving_names(around.iterable)
    elif isinstance(declaration, ast.Declarator) and declaration.initializer:
        yield from _giving_names(declaration.initializer)


def _giving_names(expression: ast.Ast) -> Iterator[ast.Name]:
    """The names in an expression, but for those in the arguments of its calls."""
    stack = [expression]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.Name):
            yield node
        elif isinstance(node, ast.Call):
            stack += [
                part for part in node.parts if part not in node.arguments and not isinstance(part, ast.Body)
            ]
        elif not isinstance(node, ast.LambdaExpression):
            stack += node.parts
