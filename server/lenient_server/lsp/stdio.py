"""The server's life: reading messages from standard input, and ending when the editor says so or dies."""

import asyncio
import contextlib
import logging
import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, NoReturn

from pygls import io_
from pygls.exceptions import JsonRpcContentModified

from lenient_server.lsp.server import Server

_LOOK_SECONDS = 3


def serve(server: Server) -> NoReturn:
    _start_logging()
    # The protocol takes standard output for itself, so that a library's stray print cannot corrupt it.
    server.protocol.set_writer(io_.StdoutWriter(os.fdopen(os.dup(1), "wb")))
    os.dup2(2, 1)
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        asyncio.run(_run(server, _take_standard_input()))
    _leave(server)


def _take_standard_input() -> BinaryIO:
    """Leaves an empty one in its place.

    On Windows, a library such as numpy looks at standard input as it loads, and there it would wait for our
    read to end, that is, for the editor's next message.
    """
    messages = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as empty:
        os.dup2(empty.fileno(), 0)
    return messages


def _leave(server: Server) -> NoReturn:
    # An orderly exit would wait for the analysis and the read under way, and there is nothing to save.
    os._exit(0 if server.protocol.is_shut_down else 1)


def _start_logging() -> None:
    def is_news(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcContentModified))

    handler = logging.StreamHandler()
    handler.addFilter(is_news)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s", handlers=[handler])


async def _run(server: Server, messages: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    inbox: asyncio.Queue[object] = asyncio.Queue()

    def post(message: object, *_: object) -> None:
        loop.call_soon_threadsafe(inbox.put_nowait, message)

    def read() -> None:
        # pygls cuts the stream into messages. Its asynchronous reader would hop threads for each header.
        sink: Any = SimpleNamespace(structure_message=None, handle_message=post)
        try:
            io_.run(threading.Event(), messages, sink, error_handler=post)
        finally:
            post({"jsonrpc": "2.0", "method": "exit"})

    server.protocol.on_exit = lambda: _leave(server)
    threading.Thread(target=read, name="stdin", daemon=True).start()
    watching = False
    while True:
        server.protocol.receive(await inbox.get())
        if server.process_id and not watching:
            watching = True
            server.spawn(_watch_editor(server, server.process_id))
        # A request's handler must see the text as it is now, so it starts before the next message is taken.
        await asyncio.sleep(0)


async def _watch_editor(server: Server, process_id: int) -> None:
    """For an editor whose death does not close standard input. From inside a container it cannot be seen."""
    # On Windows, `os.kill` has no signal that only looks.
    if sys.platform != "win32" and _is_running(process_id):
        while _is_running(process_id):
            await asyncio.sleep(_LOOK_SECONDS)
        _leave(server)


def _is_running(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True
