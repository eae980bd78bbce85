"""What each name is: from its place in the tree, else from a declaration in reach, else from its spelling."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lenient_core import Cursor
from lenient_core.syntax.kinds import KEYWORDS
from lenient_server.lsp import shapes
from lenient_server.lsp.shapes import declared_name, has_word, kind_of, parts_of, word_of


class Role(NamedTuple):
    """A semantic token type of LSP, and its modifiers."""

    type: str
    modifiers: tuple[str, ...] = ()


_DECLARATIONS = (
    shapes.TYPE_DECLARATIONS
    | shapes.METHOD_DECLARATIONS
    | shapes.VARIABLE_DECLARATIONS
    | {"EnumConstantDeclaration", "TypeParameter"}
)
_FIXED_TYPES = {
    "EnumDeclaration": "enum",
    "RecordDeclaration": "class",
    "AnnotationTypeDeclaration": "interface",
    "EnumConstantDeclaration": "enumMember",
    "TypeParameter": "typeParameter",
}
_VARIABLE_TYPES = {
    "FieldDeclaration": "property",
    "RecordDeclaration": "property",
    "MethodDeclaration": "parameter",
    "LambdaExpression": "parameter",
    "CatchClause": "parameter",
}
_SCOPES = (
    shapes.TYPE_DECLARATIONS
    | {"AnonymousClassDeclaration", "MethodDeclaration", "LambdaExpression", "Block", "CatchClause"}
    | {"ForStatement", "EnhancedForStatement", "TryStatement", "SwitchStatement", "SwitchExpression"}
)
_LABELLED = ("LabeledStatement", "BreakStatement", "ContinueStatement")
_PATHS = ("PackageDeclaration", "ImportDeclaration", "ModuleDeclaration", "Directive")


def roles(tree: Cursor) -> list[tuple[Cursor, Role]]:
    """The written names, and the keywords that a highlighting grammar cannot know, in the text's order."""
    reader = _Reader()
    found: list[tuple[Cursor, Role]] = []
    stack = [(tree, tree.end)]
    while stack:
        node, reach = stack.pop()
        if kind_of(node) in _SCOPES:
            reach = node.end
        found += reader.read(node, reach)
        stack += [
            (child, reach)
            for child in reversed(node.children)
            if child.node.children and kind_of(child) != "QualifiedName"
        ]
    return sorted((pair for pair in found if pair[0].node.text), key=lambda pair: pair[0].offset)


def declared_role(declaration: Cursor) -> Role:
    kind, owner = kind_of(declaration), declaration
    if kind in shapes.VARIABLE_DECLARATIONS:
        type_ = _VARIABLE_TYPES.get(kind_of(declaration.parent), "variable")
        if kind == "VariableDeclarationFragment":
            owner = declaration.parent or declaration
    elif kind == "TypeDeclaration":
        type_ = "interface" if has_word(declaration, "interface") else "class"
    else:
        type_ = _FIXED_TYPES.get(kind, "method")
    # Modifiers come first, and a declaration may have thousands of other parts.
    words = {part.value or part.text for part in owner.node.children[:12]}
    readonly = "final" in words and kind in shapes.VARIABLE_DECLARATIONS
    return Role(type_, ("static",) * ("static" in words) + ("readonly",) * readonly)


class _Reader:
    def __init__(self) -> None:
        # For each name, its roles with the offsets where their scopes end, innermost last.
        self.declared: dict[str, list[tuple[Role, int]]] = defaultdict(list)

    def read(self, node: Cursor, reach: int) -> Iterator[tuple[Cursor, Role]]:
        """The roles of the node's own words. `reach` is the end of the innermost scope."""
        kind, parts = kind_of(node), parts_of(node)
        own = declared_name(node) if kind in _DECLARATIONS else None
        if own:
            role = declared_role(node)
            yield own, Role(role.type, ("declaration", *role.modifiers))
            if role.type == "variable":
                self.declared[word_of(own)].append((role, reach))
        for index, part in enumerate(parts):
            part_kind = kind_of(part)
            if part_kind in ("Keyword", "Modifier", "PrimitiveType"):
                if part.node.text not in KEYWORDS and not part.children:
                    yield part, Role("keyword")
            elif part_kind in ("SimpleName", "QualifiedName"):
                if part is not own and kind not in _LABELLED:
                    before = word_of(parts[index - 1]) if index else ""
                    after = word_of(parts[index + 1]) if index + 1 < len(parts) else ""
                    names = _dotted(part)
                    yield from zip(
                        names, self.used(node, list(map(word_of, names)), before, after), strict=True
                    )
            else:
                self.declare_member(part, reach)

    def declare_member(self, member: Cursor, reach: int) -> None:
        """Members and parameters are in reach throughout their owner."""
        for declaration in parts_of(member) if kind_of(member) == "FieldDeclaration" else [member]:
            if kind_of(declaration) in _DECLARATIONS and (name := declared_name(declaration)):
                role = declared_role(declaration)
                if role.type not in ("method", "variable"):
                    self.declared[word_of(name)].append((role, reach))

    def look_up(self, name: str, offset: int) -> Role | None:
        scopes = self.declared.get(name)
        while scopes and scopes[-1][1] <= offset:
            scopes.pop()
        return scopes[-1][0] if scopes else None

    def used(self, owner: Cursor, names: list[str], before: str, after: str) -> list[Role]:
        """The role of each part of a dotted name that stands in `owner`, between these two words."""
        kind = kind_of(owner)
        if not names:
            return []
        path = [Role("type" if name[0].isupper() else "namespace") for name in names]
        known = self.look_up(names[0], owner.offset) if len(names) == 1 or "Type" not in kind else None
        if before == "@":
            return [*path[:-1], Role("decorator")]
        if kind in ("SimpleType", "QualifiedType"):
            is_type = known and known.type in ("class", "interface", "enum", "typeParameter")
            last = known.type if known and is_type else "keyword" if names == ["var"] else "type"
            return [*path[:-1], Role(last)]
        if kind.endswith(_PATHS):
            if before == "static" and kind == "ImportDeclaration" and after != ".":
                path[-1] = Role("method") if names[-1][0].islower() else _by_spelling(names[-1], "property")
            return path
        if before == "::" or after == "(" or (kind == "MemberValuePair" and after == "="):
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
    return Role("type") if _is_type_name(name) else Role(otherwise, ("readonly",) * name.isupper())


def _dotted(name: Cursor) -> list[Cursor]:
    return [token for token in name.walk() if kind_of(token) == "SimpleName"]
