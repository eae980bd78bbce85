"""Modifiers that clash or are out of place, and methods whose body is missing or not allowed (JLS 8, 9)."""

from collections.abc import Iterator

from lenient_core.semantics import problems
from lenient_core.semantics.binder import declared_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import MethodSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

_ACCESS = words("public protected private")
_ON_TOP_LEVEL_CLASS = words("public abstract final strictfp sealed non-sealed")
_ON_MEMBER_CLASS = _ON_TOP_LEVEL_CLASS | _ACCESS | {"static"}
_ON_FIELD = _ACCESS | words("static final transient volatile")
_ON_METHOD = _ACCESS | words("abstract static final synchronized native strictfp")
_ON_INTERFACE_FIELD = words("public static final")
_ON_INTERFACE_METHOD = words("public private abstract default static strictfp")
_CLASHES = [
    words(pair)
    for pair in (
        "public private",
        "public protected",
        "protected private",
        "abstract final",
        "final volatile",
    )
]
_METHOD_CLASHES = _CLASHES + [
    words(pair) for pair in ("abstract private", "abstract static", "abstract default", "default static")
]


def modifier_problems(facts: Facts) -> Iterator[problems.Problem]:
    for node, symbol in declared_in(facts).items():
        if isinstance(node, ast.ClassDeclaration):
            yield from _illegal(node, _ON_MEMBER_CLASS if symbol.outer else _ON_TOP_LEVEL_CLASS, _CLASHES)
    for node, scope in facts.scopes.items():
        in_interface = scope.owner is not None and scope.owner.is_interface
        if isinstance(node, ast.FieldDeclaration):
            yield from _illegal(node, _ON_INTERFACE_FIELD if in_interface else _ON_FIELD, _CLASHES)
        elif isinstance(node, ast.MethodDeclaration) and isinstance(
            method := facts.symbol(node.name), MethodSymbol
        ):
            allowed = (
                _ACCESS if method.is_constructor else _ON_INTERFACE_METHOD if in_interface else _ON_METHOD
            )
            if method.is_constructor and method.owner.kind == "enum":
                allowed = words("private")
            yield from [*_illegal(node, allowed, _METHOD_CLASHES)] or _wrong_body(node, method)


def _illegal(
    node: ast.Modified, allowed: frozenset[str], clashes: list[frozenset[str]]
) -> Iterator[problems.Problem]:
    modifiers = node.modifiers
    for at, (token, word) in enumerate(zip(node.modifier_tokens, modifiers, strict=True)):
        other = next((one for one in modifiers[:at] if {one, word} in clashes), "")
        if other or word not in allowed:
            yield problems.IllegalModifier(token, other)
            return


def _wrong_body(node: ast.MethodDeclaration, method: MethodSymbol) -> Iterator[problems.Problem]:
    if method.owner.is_interface:
        needs_body = not {"default", "static", "private"}.isdisjoint(node.modifiers)
    else:
        needs_body = {"abstract", "native"}.isdisjoint(node.modifiers)
    if needs_body != (node.body is not None):
        yield problems.WrongBody(node.name, method)
