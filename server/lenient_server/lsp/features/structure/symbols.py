"""Document symbols: the outline of types and members, and of the variables at the top of a snippet."""

from lsprotocol import types as lsp

from lenient_core.syntax import ast
from lenient_core.syntax.kinds import PRIMITIVES
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.roles import DECLARATIONS, declared_role
from lenient_server.lsp.server import Server

# Deeper symbols are listed at this depth, since clients read nested JSON by recursion.
_MAX_DEPTH = 40
_BASIC_TYPES = PRIMITIVES | {"void"}
_KINDS = {
    "class": lsp.SymbolKind.Class,
    "interface": lsp.SymbolKind.Interface,
    "enum": lsp.SymbolKind.Enum,
    "enumMember": lsp.SymbolKind.EnumMember,
    "method": lsp.SymbolKind.Method,
    "property": lsp.SymbolKind.Field,
    "variable": lsp.SymbolKind.Variable,
}


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _symbols)


def _symbols(
    snapshot: Snapshot, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation] | None:
    if snapshot.document.is_markdown or snapshot.is_left_to_another_server:
        return None
    outline: list[lsp.DocumentSymbol] = []
    flat: list[lsp.SymbolInformation] = []
    stack: list[tuple[ast.Ast, list[lsp.DocumentSymbol], str | None, int]] = [
        (ast.view(snapshot.analysis.tree), outline, None, 0)
    ]
    while stack:
        node, siblings, container, depth = stack.pop()
        if symbol := _symbol(snapshot, node):
            siblings.append(symbol)
            location = lsp.Location(snapshot.document.uri, symbol.range)
            flat.append(lsp.SymbolInformation(location, symbol.name, symbol.kind, container_name=container))
            if depth < _MAX_DEPTH:
                symbol.children = siblings = []
                container, depth = symbol.name, depth + 1
        stack += [(child, siblings, container, depth) for child in node.children[::-1] if child.node.children]
    return outline if snapshot.client.nested_symbols else flat


def _symbol(snapshot: Snapshot, node: ast.Ast) -> lsp.DocumentSymbol | None:
    name = node.written_name if node.is_like(*DECLARATIONS) else None
    if name is None:
        return None
    role, parent = declared_role(node), node.parent or node
    if role.type not in _KINDS or (role.type == "variable" and not isinstance(parent.parent, ast.Root)):
        return None
    kind, whole = _KINDS[role.type], node
    if node.is_like(ast.Declarator):
        # The first of `int a, b;` starts with the type, and the others at their names.
        first = next(part for part in parent.children if part.is_like(ast.Declarator))
        whole = parent if node is first else node
        detail = _type_in(parent)
    else:
        detail = "" if node.is_like(ast.ClassDeclaration) else _type_in(node)
    if kind == lsp.SymbolKind.Method:
        kind = kind if detail else lsp.SymbolKind.Constructor
        parameters = [_type_in(part) for part in node.shown_parts if part.is_like(ast.Parameter)]
        detail = f"({', '.join(parameters)})" + (detail and f": {detail}")
    elif kind == lsp.SymbolKind.Field and role.modifiers == ("static", "readonly"):
        kind = lsp.SymbolKind.Constant
    return lsp.DocumentSymbol(
        name.word,
        kind,
        range=snapshot.range(whole.start, node.end),
        selection_range=snapshot.range(name.start, name.end),
        detail=detail or None,
    )


def _type_in(declaration: ast.Ast) -> str:
    """The type that stands before the declared name, on one line and without comments."""
    for part in declaration.children:
        if part.is_like(ast.TypeNode) or part.word in _BASIC_TYPES:
            words = [(" " if one.trivia else "") + (one.value or one.text) for one in part.node.tokens()]
            return "".join(words).strip()
        if isinstance(part, ast.Name) or part.word == "(":
            break
    return ""
