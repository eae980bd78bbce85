"""The call hierarchy. An item is known again by its place, which may be in a file that is not open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from lenient_core.text.lines import Lines
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.navigation.definitions import writing_to_cache
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.live_workspace import is_library
from lenient_server.lsp.server import Server
from lenient_server.visible import visible

if TYPE_CHECKING:
    from lenient_core.ide.navigation.calls import Routine
    from lenient_core.ide.navigation.search import Search

T = TypeVar("T")


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY, partial(_prepare, server))

    @server.feature(lsp.CALL_HIERARCHY_INCOMING_CALLS)
    async def incoming(
        params: lsp.CallHierarchyIncomingCallsParams,
    ) -> list[lsp.CallHierarchyIncomingCall] | None:
        # The callers of a library's method are looked for in the project that led to it.
        item, seen = params.item, params.item.data
        if isinstance(seen, dict):
            return await _at(server, seen["uri"], lsp.Position(*seen["position"]), _incoming)
        return await _at(server, item.uri, item.selection_range.start, _incoming)

    @server.feature(lsp.CALL_HIERARCHY_OUTGOING_CALLS)
    async def outgoing(
        params: lsp.CallHierarchyOutgoingCallsParams,
    ) -> list[lsp.CallHierarchyOutgoingCall] | None:
        return await _at(server, params.item.uri, params.item.selection_range.start, _outgoing)


def _prepare(
    server: Server, snapshot: Snapshot, params: lsp.CallHierarchyPrepareParams
) -> list[lsp.CallHierarchyItem] | None:
    from lenient_core.ide.navigation.calls import routines_at

    search, locations = search_of(snapshot), Locations(server, snapshot)
    with writing_to_cache():
        routines = routines_at(search, snapshot.offset(params.position)) if search else []
    seen = lsp.Location(snapshot.document.uri, lsp.Range(params.position, params.position))
    return [_item(one, locations, seen) for one in routines] or None


async def _at(
    server: Server, uri: str, at: lsp.Position, work: Callable[[Search, int, Locations], T]
) -> T | None:
    def in_document(snapshot: Snapshot) -> T | None:
        search = search_of(snapshot)
        return work(search, snapshot.offset(at), Locations(server, snapshot)) if search else None

    def in_file(path: Path) -> T:
        from lenient_core.ide.navigation.search import Search

        workspace = server.live.around(path)
        text = workspace.files.text(path) or ""
        root = workspace.tree(text, path)
        search = Search(workspace, text, root, workspace.environment(root, path))
        return work(
            search, Lines(text).offset(at.line, at.character, server.client.encoding), Locations(server)
        )

    if uri in server.snapshots:
        return await server.answer(uri, in_document)
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return await asyncio.to_thread(in_file, Path(path)) if path else None


def _incoming(search: Search, offset: int, locations: Locations) -> list[lsp.CallHierarchyIncomingCall]:
    from lenient_core.ide.navigation.calls import callers

    return [
        lsp.CallHierarchyIncomingCall(
            _item(caller, locations),
            [locations.range(caller.target.place.path, caller.target.text, *span) for span in spans],
        )
        for caller, spans in callers(search, offset)
    ]


def _outgoing(search: Search, offset: int, locations: Locations) -> list[lsp.CallHierarchyOutgoingCall]:
    from lenient_core.ide.navigation.calls import callees

    with writing_to_cache():
        found = callees(search, offset)
    calls = []
    for callee, spans in found:
        places = [locations.of((search.path, *span), search.text(search.path)) for span in spans]
        calls.append(
            lsp.CallHierarchyOutgoingCall(_item(callee, locations, places[0]), [one.range for one in places])
        )
    return calls


def _item(routine: Routine, locations: Locations, seen: lsp.Location | None = None) -> lsp.CallHierarchyItem:
    """`seen` is where its name was met."""
    place, span, text = routine.target
    name = locations.of(place, text)
    whole, kind = locations.range(place.path, text, *span), lsp.SymbolKind[routine.kind.title()]
    detail, data = visible(routine.container) or None, None
    if seen and is_library(place.path):
        data = {"uri": seen.uri, "position": [seen.range.start.line, seen.range.start.character]}
    return lsp.CallHierarchyItem(
        visible(routine.name), kind, name.uri, whole, name.range, detail=detail, data=data
    )
