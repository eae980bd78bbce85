"""What each name is: from its place in the tree, else from a declaration in reach, else from its spelling."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.syntax import ast
from lenient_core.syntax.kinds import KEYWORDS


class Role(NamedTuple):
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
_SCOPES = (
    ast.ClassDeclaration,
    ast.AnonymousClassDeclaration,
    ast.MethodDeclaration,
    ast.LambdaExpression,
    ast.Block,
    ast.CatchClause,
    ast.ForStatement,
    ast.EnhancedForStatement,
    ast.TryStatement,
    ast.Switch,
)
_PATHS = (ast.PackageDeclaration, ast.ImportDeclaration, ast.ModuleDeclaration, ast.ModuleDirective)


def roles(tree: ast.Ast) -> list[tuple[ast.Ast, Role]]:
    """The written names, and the keywords that a highlighting grammar cannot know, in the text's order."""
    reader = _Reader()
    found: list[tuple[ast.Ast, Role]] = []
    stack = [(tree, tree.end)]
    while stack:
        node, reach = stack.pop()
        if node.is_like(*_SCOPES):
            reach = node.end
        found += reader.read(node, reach)
        stack += [
            (child, reach)
            for child in reversed(node.children)
            if child.node.children and not child.is_like(ast.QualifiedName)
        ]
    return sorted((pair for pair in found if pair[0].node.text), key=lambda pair: pair[0].offset)


def declared_role(declaration: ast.Ast) -> Role:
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
    return Role(type_, tuple(modifiers))


class _Reader:
    def __init__(self) -> None:
        # For each name, its roles with the offsets where their scopes end, innermost last.
        self.declared: dict[str, list[tuple[Role, int]]] = defaultdict(list)

    def read(self, node: ast.Ast, reach: int) -> Iterator[tuple[ast.Ast, Role]]:
        """The roles of the node's own words. `reach` is the end of the innermost scope."""
        parts = node.shown_parts
        own = node.written_name if node.is_like(*DECLARATIONS) else None
        if own:
            role = declared_role(node)
            yield own, Role(role.type, ("declaration", *role.modifiers))
            if role.type == "variable":
                self.declared[own.word].append((role, reach))
        for index, part in enumerate(parts):
            if part.is_like(ast.Symbol, ast.PrimitiveType):
                if part.word.isidentifier() and part.node.text not in KEYWORDS:
                    yield part, Role("keyword")
            elif part.is_like(ast.Name, ast.QualifiedName):
                if part is not own and not node.is_like(ast.LabeledStatement, ast.Jump):
                    before = parts[index - 1].word if index else ""
                    after = parts[index + 1].word if index + 1 < len(parts) else ""
                    names = _dotted(part)
                    yield from zip(
                        names, self.used(node, [name.word for name in names], before, after), strict=True
                    )
            else:
                self.declare_member(part, reach)

    def declare_member(self, member: ast.Ast, reach: int) -> None:
        """Members and parameters are in reach throughout their owner."""
        for declaration in member.shown_parts if member.is_like(ast.FieldDeclaration) else [member]:
            if declaration.is_like(*DECLARATIONS) and (name := declaration.written_name):
                role = declared_role(declaration)
                if role.type not in ("method", "variable"):
                    self.declared[name.word].append((role, reach))

    def look_up(self, name: str, offset: int) -> Role | None:
        scopes = self.declared.get(name)
        while scopes and scopes[-1][1] <= offset:
            scopes.pop()
        return scopes[-1][0] if scopes else None

    def used(self, owner: ast.Ast, names: list[str], before: str, after: str) -> list[Role]:
        """The role of each part of a dotted name that stands in `owner`, between these two words."""
        if not names:
            return []
        path = [Role("type" if name[0].isupper() else "namespace") for name in names]
        in_type = owner.is_like(ast.SimpleType, ast.QualifiedType)
        known = None if in_type and len(names) > 1 else self.look_up(names[0], owner.offset)
        if before == "@":
            return [*path[:-1], Role("decorator")]
        if in_type:
            is_type = known and known.type in ("class", "interface", "enum", "typeParameter")
            last = known.type if known and is_type else "keyword" if names == ["var"] else "type"
            return [*path[:-1], Role(last)]
        if owner.is_like(*_PATHS):
            if before == "static" and owner.is_like(ast.ImportDeclaration) and after != ".":
                path[-1] = Role("method") if names[-1][0].islower() else _by_spelling(names[-1], "property")
            return path
        if before == "::" or after == "(" or (owner.is_like(ast.MemberValuePair) and after == "="):
            return [*path[:-1], Role("method")]
        if before == ".":
            return [_by_spelling(name, "property") for name in names]
        if known:
            return [known, *(_by_spelling(name, "property") for name in names[1:])]
        first_type = next((at for at, name in enumerate(names) if _is_type_name(name)), 0)
        return path[:first_type] + [
            _by_spelling(name, "property" if at else "variable")
            for at, name in enumerate(names)
            if at >= first_type
        ]


def _is_type_name(name: str) -> bool:
    return name[0].isupper() and not name.isupper()


def _by_spelling(name: str, otherwise: str) -> Role:
    return Role("type") if _is_type_name(name) else Role(otherwise, ("readonly",) if name.isupper() else ())


def _dotted(name: ast.Ast) -> list[ast.Ast]:
    return [token for token in name.walk() if token.is_like(ast.Name)]
