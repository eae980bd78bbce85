"""Holds pygls to the specification where it is lax: every request gets an answer, with the right error."""

import asyncio
import logging
from collections.abc import Callable
from enum import Enum
from typing import Any

from lsprotocol import types as lsp
from pygls import exceptions as errors
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, default_converter

logger = logging.getLogger(__name__)


def converter() -> Any:
    """Keeps an enum's unknown value as it is. The specification says that a later version may add any."""

    def member(value: object, enum: type[Enum]) -> object:
        return enum(value) if any(value == known.value for known in enum) else value

    result = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(lsp).values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            result.register_structure_hook(kind, member)
    return result


class StrictProtocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.params_types: dict[str, type] = {}
        self.on_exit: Callable[[], None] = lambda: None
        self._initialized = False
        # pygls would keep its own copy of each text, and it corrupts those that hold a form feed.
        for method in (lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def receive(self, data: object) -> None:
        """Takes one message as it was decoded from JSON, or the exception from decoding it."""
        if isinstance(data, Exception):
            return self._refuse(None, errors.JsonRpcParseError())
        message = data if isinstance(data, dict) else {}
        msg_id, method = message.get("id"), message.get("method")
        if type(msg_id) not in (int, str):
            msg_id = None
        if method is None and ("result" in message or "error" in message):
            return self._receive_response(message)
        bad_id = "id" in message and msg_id is None
        if message.get("jsonrpc") != self.VERSION or not isinstance(method, str) or bad_id:
            return self._refuse(msg_id, errors.JsonRpcInvalidRequest())
        try:
            self._dispatch(msg_id, method, message)
        except errors.JsonRpcException as error:
            if msg_id is not None:
                self._refuse(msg_id, error)
            elif not isinstance(error, errors.JsonRpcMethodNotFound):
                logger.warning("Dropped the notification %r: %s", method, error.message)
        except Exception:
            logger.exception("Could not handle %r", method)
            if msg_id is not None:
                self._refuse(msg_id, errors.JsonRpcInternalError())
        return None

    def _dispatch(self, msg_id: int | str | None, method: str, message: dict[str, Any]) -> None:
        if method == lsp.EXIT and msg_id is None:
            return self.on_exit()
        if self._shutdown:
            raise errors.JsonRpcInvalidRequest("The server has been shut down")
        if method == lsp.INITIALIZE and self._initialized:
            raise errors.JsonRpcInvalidRequest("The server is already initialized")
        if method != lsp.INITIALIZE and not self._initialized:
            raise errors.JsonRpcServerNotInitialized
        is_request = method in self.params_types or self.get_result_type(method) is not None
        if is_request != (msg_id is not None):
            raise errors.JsonRpcMethodNotFound.of(method)
        if method != lsp.CANCEL_REQUEST:
            self._get_handler(method)
        params = self._params(method, message.get("params"))
        self._initialized = True
        if msg_id is not None:
            self.handle_message(JsonRPCRequestMessage(msg_id, method, self.VERSION, params))
        elif method != lsp.CANCEL_REQUEST or isinstance(self._request_futures.get(params.id), asyncio.Task):
            self._handle_notification(method, params)
        return None

    def _params(self, method: str, given: object) -> Any:
        params_type: Any = self.params_types.get(method) or lsp.METHOD_TO_TYPES[method][2]
        if params_type is None:
            return None
        try:
            return self._converter.structure({} if given is None else given, params_type)
        except Exception as error:
            raise errors.JsonRpcInvalidParams(f"Invalid params for {method}") from error

    def _receive_response(self, message: dict[str, Any]) -> None:
        try:
            self.handle_message(self.structure_message(message))
        except Exception:
            logger.warning("Dropped a malformed response")

    def _refuse(self, msg_id: int | str | None, error: errors.JsonRpcException) -> None:
        # As plain data, since lsprotocol would leave out an id that is null.
        body = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": self.VERSION, "id": msg_id, "error": body})
