"""Workspace symbols: the classes and members in the workspace's folders and in the open files."""

import asyncio

from lsprotocol import types as lsp

from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.server import Server

_KINDS = {
    "class": lsp.SymbolKind.Class,
    "record": lsp.SymbolKind.Class,
    "interface": lsp.SymbolKind.Interface,
    "annotation": lsp.SymbolKind.Interface,
    "enum": lsp.SymbolKind.Enum,
    "constant": lsp.SymbolKind.EnumMember,
    "method": lsp.SymbolKind.Method,
    "constructor": lsp.SymbolKind.Constructor,
    "field": lsp.SymbolKind.Field,
}


def register(server: Server) -> None:
    @server.feature(lsp.WORKSPACE_SYMBOL)
    async def workspace_symbols(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
        if not server.settings.show_errors:
            return []
        return await asyncio.to_thread(_search, server, params.query.strip(), Locations(server))


def _search(server: Server, query: str, locations: Locations) -> list[lsp.SymbolInformation]:
    from lenient_core.ide.navigation.symbols import symbols_named

    workspace, opened = server.live.get(), server.buffers()
    files, found = workspace.files, []
    # With no folder open, the files beside the open ones are the workspace.
    beside = [path for one in opened for path in files.sources(one.parent).values()]
    paths = dict.fromkeys([*opened, *beside, *workspace.sources()])
    for name, kind, container, (path, start, end) in symbols_named(query, paths, workspace):
        where = locations.range(path, (path and files.text(path)) or "", start, end)
        location = lsp.Location(locations.uri(path), where)
        found.append(lsp.SymbolInformation(location, name, _KINDS[kind], container_name=container or None))
    return found
