"""The language server. A feature is a module in `features` with a `register(server)` function."""

from lenient_server.lsp.features import code_actions, configuration, diagnostics, sync, tree
from lenient_server.lsp.server import Server

FEATURES = [
    sync,
    configuration,
    diagnostics,
    code_actions,
    tree,
]


def create_server() -> Server:
    server = Server()
    for feature in FEATURES:
        feature.register(server)
    return server
