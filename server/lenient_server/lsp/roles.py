"""What each name is: what `semantics` resolves it to, or else what its place and its spelling suggest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from lenient_core.semantics.types import ClassSymbol, MethodSymbol, Symbol, TypeVariable, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS

if TYPE_CHECKING:
    from lenient_core.semantics.model import Model


class TokenRole(NamedTuple):
    """A semantic token type of LSP, and its modifiers."""

    type: str
    modifiers: tuple[str, ...] = ()


_VARIABLES = (ast.Declarator, ast.Parameter)
DECLARATIONS = (
    ast.ClassDeclaration,
    ast.MethodDeclaration,
    ast.EnumConstantDeclaration,
    ast.TypeParameter,
    *_VARIABLES,
)
_PATHS = (ast.PackageDeclaration, ast.ImportDeclaration, ast.ModuleDeclaration, ast.ModuleDirective)


def roles(root: ast.Root, model: Model | None) -> list[tuple[ast.Ast, TokenRole]]:
    """The written names, and the keywords that a highlighting grammar cannot know, in the text's order.

    There is no `model` of a text that is too deep to type.
    """
    found: list[tuple[ast.Ast, TokenRole]] = []
    stack: list[ast.Ast] = [root]
    while stack:
        node = stack.pop()
        found += _own_words(model, node)
        stack += [one for one in node.children if one.node.children and not one.is_like(ast.QualifiedName)]
    return sorted((pair for pair in found if pair[0].node.text), key=lambda pair: pair[0].offset)


def declared_role(declaration: ast.Ast) -> TokenRole:
    parent = declaration.parent or declaration
    owner = parent if declaration.is_like(ast.Declarator) else declaration
    # Modifiers and the keyword come first, and a declaration may have thousands of other parts.
    words = {part.value or part.text for part in owner.node.children[:12]}
    modifiers = ["static"] if "static" in words else []
    if declaration.is_like(*_VARIABLES):
        if "final" in words:
            modifiers.append("readonly")
        if parent.is_like(ast.FieldDeclaration, ast.ClassDeclaration):
            type_ = "property"
        elif parent.is_like(ast.MethodDeclaration, ast.LambdaExpression, ast.CatchClause):
            type_ = "parameter"
        else:
            type_ = "variable"
    elif declaration.is_like(ast.ClassDeclaration):
        keywords = (part.word for part in declaration.shown_parts)
        type_ = next((word for word in keywords if word in ("class", "interface", "enum")), "class")
    elif declaration.is_like(ast.EnumConstantDeclaration):
        type_ = "enumMember"
    else:
        type_ = "typeParameter" if declaration.is_like(ast.TypeParameter) else "method"
    return TokenRole(type_, tuple(modifiers))


def _own_words(model: Model | None, node: ast.Ast) -> Iterator[tuple[ast.Ast, TokenRole]]:
    parts = node.shown_parts
    own = node.written_name if node.is_like(*DECLARATIONS) else None
    if own:
        role = _resolved(model, own) or declared_role(node)
        yield own, TokenRole(role.type, ("declaration", *role.modifiers))
    for index, part in enumerate(parts):
        if part.is_like(ast.Mark, ast.PrimitiveType):
            if part.word.isidentifier() and part.node.text not in KEYWORDS:
                yield part, TokenRole("keyword")
        elif part.is_like(ast.Name, ast.QualifiedName) and part is not own:
            before = parts[index - 1].word if index else ""
            after = parts[index + 1].word if index + 1 < len(parts) else ""
            names = [] if node.is_like(ast.LabeledStatement, ast.Jump) else _dotted(part)
            for name, role in zip(names, _suggested(model, node, names, before, after), strict=True):
                yield name, role if role.type in ("decorator", "keyword") else _resolved(model, name) or role


def _resolved(model: Model | None, token: ast.Ast) -> TokenRole | None:
    reference = model.reference(token) if model and isinstance(token, ast.Name) else None
    return _role_of(reference.symbol) if reference else None


def _role_of(symbol: Symbol | None) -> TokenRole | None:
    match symbol:
        case ClassSymbol():
            return TokenRole(
                "interface" if symbol.is_interface else "enum" if symbol.kind == "enum" else "class"
            )
        case MethodSymbol():
            return TokenRole("method", ("static",) if symbol.is_static else ())
        case VariableSymbol(kind="enum constant"):
            return TokenRole("enumMember")
        case VariableSymbol():
            flags = {"static": symbol.is_static, "readonly": symbol.is_final}
            type_ = {"field": "property", "parameter": "parameter"}.get(symbol.kind, "variable")
            return TokenRole(type_, tuple(filter(flags.get, flags)))
        case TypeVariable():
            return TokenRole("typeParameter")
    return None


def _unparsed_variable(model: Model | None, token: ast.Ast) -> TokenRole | None:
    """Code that no repair reaches has the parameters that the annotator guessed, and the scope around it."""
    if not isinstance(token, ast.Skipped):
        return None
    from lenient_core.semantics.lookup import find_variable

    for outer in takewhile(lambda one: isinstance(one, ast.Skipped), token.ancestors()):
        for part in outer.shown_parts:
            if part.is_like(ast.Parameter) and (name := part.written_name) and name.word == token.word:
                return declared_role(part)
    field = find_variable(token.word, model.scope_at(token.start)).field if model else None
    return _role_of(field.symbol) if field else None


def _suggested(
    model: Model | None, owner: ast.Ast, tokens: list[ast.Ast], before: str, after: str
) -> list[TokenRole]:
    """The likely role of each part of a dotted name that stands in `owner`, between these two words."""
    names = [token.word for token in tokens]
    if not names:
        return []
    path = [TokenRole("type" if name[0].isupper() else "namespace") for name in names]
    if before == "@":
        return [*path[:-1], TokenRole("decorator")]
    if owner.is_like(ast.SimpleType, ast.QualifiedType):
        return [*path[:-1], TokenRole("keyword" if names == ["var"] else "type")]
    if owner.is_like(*_PATHS):
        if before == "static" and owner.is_like(ast.ImportDeclaration) and after != ".":
            path[-1] = TokenRole("method") if names[-1][0].islower() else _by_spelling(names[-1], "property")
        return path
    if before == "::" or after == "(" or (owner.is_like(ast.MemberValuePair) and after == "="):
        return [*path[:-1], TokenRole("method")]
    if before == ".":
        return [_by_spelling(name, "property") for name in names]
    if known := _unparsed_variable(model, tokens[0]):
        return [known, *(_by_spelling(name, "property") for name in names[1:])]
    first_type = next((at for at, name in enumerate(names) if _is_type_name(name)), 0)
    return path[:first_type] + [
        _by_spelling(name, "property" if at else "variable")
        for at, name in enumerate(names)
        if at >= first_type
    ]


def _is_type_name(name: str) -> bool:
    return name[0].isupper() and not name.isupper()


def _by_spelling(name: str, otherwise: str) -> TokenRole:
    return (
        TokenRole("type")
        if _is_type_name(name)
        else TokenRole(otherwise, ("readonly",) if name.isupper() else ())
    )


def _dotted(name: ast.Ast) -> list[ast.Ast]:
    return [token for token in name.walk() if token.is_like(ast.Name)]
