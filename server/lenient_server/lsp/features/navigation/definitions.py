"""Definition, type definition and implementations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import inference_of
from lenient_server.lsp.features.navigation.locations import Locations
from lenient_server.lsp.features.navigation.references import search_of
from lenient_server.lsp.server import Server

if TYPE_CHECKING:
    from lenient_core.semantics.model import Model
    from lenient_core.semantics.types import Symbol


def register(server: Server) -> None:
    server.document_request(lsp.TEXT_DOCUMENT_DEFINITION, partial(_definition, server))
    server.document_request(lsp.TEXT_DOCUMENT_TYPE_DEFINITION, partial(_type_definition, server))
    server.document_request(lsp.TEXT_DOCUMENT_IMPLEMENTATION, partial(_implementations, server))


@contextmanager
def writing_to_cache() -> Iterator[None]:
    """Makes a failure an error answer, whose message the editor shows."""
    try:
        yield
    except OSError as error:
        message = f"Cannot write the library's source to {error.filename}: {error.strerror}"
        raise JsonRpcException(message, lsp.LSPErrorCodes.RequestFailed.value) from None


def _definition(
    server: Server, snapshot: Snapshot, params: lsp.DefinitionParams
) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.definitions import symbols_at

    return _declarations(server, snapshot, partial(symbols_at, offset=snapshot.offset(params.position)))


def _type_definition(
    server: Server, snapshot: Snapshot, params: lsp.TypeDefinitionParams
) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.definitions import types_at

    return _declarations(server, snapshot, partial(types_at, offset=snapshot.offset(params.position)))


def _declarations(
    server: Server, snapshot: Snapshot, find: Callable[[Model], list[Symbol]]
) -> list[lsp.Location] | None:
    """In a snippet, a name that nothing imports leads to the class that its hover shows."""
    from lenient_core.ide.navigation.definitions import targets_of

    if not (search := search_of(snapshot)):
        return None
    symbols, locations = find(search.model), Locations(server, snapshot)
    if not symbols and snapshot.analysis.is_snippet and (inference := inference_of(snapshot)):
        symbols = find(inference.model)
    with writing_to_cache():
        return [locations.of(one.place, one.text) for one in targets_of(symbols, search)]


def _implementations(
    server: Server, snapshot: Snapshot, params: lsp.ImplementationParams
) -> list[lsp.Location] | None:
    from lenient_core.ide.navigation.definitions import symbols_at
    from lenient_core.ide.navigation.implementations import implementations

    if not (search := search_of(snapshot)):
        return None
    symbols, locations = (
        symbols_at(search.model, snapshot.offset(params.position)),
        Locations(server, snapshot),
    )
    places = dict.fromkeys(place for symbol in symbols for place in implementations(search, symbol))
    return [locations.of(place, search.text(place.path)) for place in places]
