"""Document symbols: the outline of types and members, and of the variables at the top of a snippet."""

from lsprotocol import types as lsp

from lenient_core import Cursor
from lenient_core.syntax.kinds import PRIMITIVES
from lenient_server.lsp import shapes
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.roles import declared_role
from lenient_server.lsp.server import Server
from lenient_server.lsp.shapes import declared_name, kind_of, parts_of, word_of

# Deeper symbols are listed at this depth, since clients read nested JSON by recursion.
_MAX_DEPTH = 40
_DECLARATIONS = (
    shapes.TYPE_DECLARATIONS
    | shapes.METHOD_DECLARATIONS
    | shapes.VARIABLE_DECLARATIONS
    | {"EnumConstantDeclaration"}
)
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
    if snapshot.document.is_markdown:
        return None
    outline: list[lsp.DocumentSymbol] = []
    flat: list[lsp.SymbolInformation] = []
    stack: list[tuple[Cursor, list[lsp.DocumentSymbol], str | None, int]] = [
        (Cursor(snapshot.analysis.tree), outline, None, 0)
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


def _symbol(snapshot: Snapshot, node: Cursor) -> lsp.DocumentSymbol | None:
    name = declared_name(node) if kind_of(node) in _DECLARATIONS else None
    if name is None:
        return None
    role, parent = declared_role(node), node.parent or node
    if role.type not in _KINDS or (role.type == "variable" and kind_of(parent.parent) != "Snippet"):
        return None
    kind, whole = _KINDS[role.type], node
    if kind_of(node) == "VariableDeclarationFragment":
        # The first of `int a, b;` starts with the type, and the others at their names.
        first = next(part for part in parent.children if part.kind == node.kind)
        whole = parent if node is first else node
        detail = _type_in(parent)
    else:
        detail = _type_in(node) if kind_of(node) not in shapes.TYPE_DECLARATIONS else ""
    if kind == lsp.SymbolKind.Method:
        kind = kind if detail else lsp.SymbolKind.Constructor
        parameters = [
            _type_in(part) for part in parts_of(node) if kind_of(part) == "SingleVariableDeclaration"
        ]
        detail = f"({', '.join(parameters)})" + (detail and f": {detail}")
    elif kind == lsp.SymbolKind.Field and role.modifiers == ("static", "readonly"):
        kind = lsp.SymbolKind.Constant
    return lsp.DocumentSymbol(
        word_of(name),
        kind,
        range=snapshot.range(whole.start, node.end),
        selection_range=snapshot.range(name.start, name.end),
        detail=detail or None,
    )


def _type_in(declaration: Cursor) -> str:
    """The type that stands before the declared name, on one line and without comments."""
    for part in declaration.children:
        if kind_of(part).endswith("Type") or word_of(part) in _BASIC_TYPES:
            tokens = part.node.tokens()
            return "".join(" " * bool(token.trivia) + (token.value or token.text) for token in tokens).strip()
        if part.kind == "SimpleName" or word_of(part) == "(":
            break
    return ""
