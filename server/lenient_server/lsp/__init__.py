"""The language server. A feature is a module in `features` with a `register(server)` function."""

from lenient_server.lsp.features import (
    closed_files,
    code_actions,
    compile_errors,
    completion,
    configuration,
    diagnostics,
    formatting,
    hover,
    paste,
    project_changes,
    sync,
)
from lenient_server.lsp.features.navigation import (
    call_hierarchy,
    definitions,
    references,
    rename,
    workspace_symbols,
)
from lenient_server.lsp.features.structure import folding, selection, semantic_tokens, symbols, tree
from lenient_server.lsp.server import Server

FEATURES = [
    sync,
    configuration,
    diagnostics,
    project_changes,
    closed_files,
    code_actions,
    hover,
    paste,
    tree,
    compile_errors,
    semantic_tokens,
    symbols,
    folding,
    selection,
    formatting,
    completion,
    definitions,
    call_hierarchy,
    references,
    rename,
    workspace_symbols,
]


def create_server() -> Server:
    server = Server()
    for feature in FEATURES:
        feature.register(server)
    return server
