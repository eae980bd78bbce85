"""Modifiers that clash or are out of place, and methods whose body is missing or not allowed (JLS 8, 9)."""

from collections.abc import Iterator

from lenient_core.semantics import problems
from lenient_core.semantics.binder import declared_in
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.types import ClassSymbol, MethodSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

_ACCESS = words("public protected private")
_ON_TOP_LEVEL_CLASS = words("public abstract final strictfp sealed non-sealed")
_ON_MEMBER_CLASS = _ON_TOP_LEVEL_CLASS | _ACCESS | {"static"}
_ON_LOCAL_CLASS = words("abstract final strictfp")
_NOT_ON = {
    "interface": words("final"),
    "annotation": words("final sealed non-sealed"),
    "enum": words("abstract final sealed non-sealed"),
    "record": words("abstract sealed non-sealed"),
}
_ON_FIELD = _ACCESS | words("static final transient volatile")
_ON_METHOD = _ACCESS | words("abstract static final synchronized native strictfp")
_ON_INTERFACE_FIELD = words("public static final")
_ON_INTERFACE_METHOD = words("public private abstract default static strictfp")
_ON_METHOD_OF = {"annotation": words("public abstract"), "record": _ON_METHOD - {"native"}}
_CLASHES = [
    words(pair)
    for pair in (
        "public private",
        "public protected",
        "protected private",
        "abstract final",
        "final volatile",
        "final sealed",
        "final non-sealed",
        "sealed non-sealed",
    )
]
_METHOD_CLASHES = [
    *_CLASHES,
    *(words(f"abstract {other}") for other in ("private", "static", "default", "native", "synchronized")),
    *(words(f"default {other}") for other in ("static", "private")),
]


def modifier_problems(facts: Facts) -> Iterator[problems.Problem]:
    for node, symbol in declared_in(facts).items():
        if isinstance(node, ast.ClassDeclaration):
            yield from _illegal(node, _allowed_on(node, symbol), _CLASHES)
    for node, scope in facts.scopes.items():
        in_interface = scope.owner is not None and scope.owner.is_interface
        if isinstance(node, ast.FieldDeclaration):
            yield from _illegal(node, _ON_INTERFACE_FIELD if in_interface else _ON_FIELD, _CLASHES)
        elif isinstance(node, ast.VariableDeclarationStatement) and isinstance(
            node.first_part, ast.Mark | ast.Annotation
        ):
            yield from _illegal(node, words("final"), [])
        elif isinstance(node, ast.MethodDeclaration) and isinstance(
            method := facts.symbol(node.name), MethodSymbol
        ):
            allowed = (
                _ACCESS if method.is_constructor else _ON_INTERFACE_METHOD if in_interface else _ON_METHOD
            )
            if method.is_constructor and method.owner.kind == "enum":
                allowed = words("private")
            elif method.owner.kind in _ON_METHOD_OF:
                allowed &= _ON_METHOD_OF[method.owner.kind]
            yield from [*_illegal(node, allowed, _METHOD_CLASHES)] or _wrong_body(node, method)


def _allowed_on(node: ast.ClassDeclaration, symbol: ClassSymbol) -> frozenset[str]:
    allowed = _ON_MEMBER_CLASS if symbol.outer else _ON_TOP_LEVEL_CLASS
    if isinstance(node.parent, ast.TypeDeclarationStatement):
        allowed = _ON_LOCAL_CLASS
    elif symbol.outer and symbol.outer.is_interface:
        allowed -= words("protected private")
    return allowed - _NOT_ON.get(symbol.kind, frozenset())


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
