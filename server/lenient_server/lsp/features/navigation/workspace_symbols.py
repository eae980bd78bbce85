"""Workspace symbols: the classes and members in the workspace's folders and in the open files."""

import asyncio
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import read_file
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
        uris = [*server.workspace.folders] or [*filter(None, [server.workspace.root_uri])]
        folders = [Path(path) for uri in uris if (path := to_fs_path(uri))]
        buffers = {one.document.path: one.text for one in server.snapshots.values() if one.document.path}
        return await asyncio.to_thread(_search, params.query.strip(), folders, buffers, Locations(server))


def _search(
    query: str, folders: list[Path], buffers: dict[Path, str], locations: Locations
) -> list[lsp.SymbolInformation]:
    from lenient_core.classpath.files import Files
    from lenient_core.ide.navigation.symbols import java_files, search

    files = Files(buffers)
    # With no folder open, the files beside the open ones are the workspace.
    beside = [path for opened in buffers for path in files.sources(opened.parent).values()]
    paths = dict.fromkeys([*buffers, *beside, *(path for folder in folders for path in java_files(folder))])
    found = []
    for name, kind, container, (path, start, end) in search(
        query, ((path, files.text(path) or "") for path in paths), read_file
    ):
        where = locations.range(path, (path and files.text(path)) or "", start, end)
        location = lsp.Location(locations.uri(path), where)
        found.append(lsp.SymbolInformation(location, name, _KINDS[kind], container_name=container or None))
    return found
