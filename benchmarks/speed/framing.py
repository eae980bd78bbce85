"""LSP's framing and no more, so that the time measured is the server's and not a client library's."""

import json
from collections.abc import Iterator
from typing import IO, Any


def read_messages(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    length = 0
    for line in stream:
        if line.lower().startswith(b"content-length:"):
            length = int(line.partition(b":")[2])
        elif not line.strip():
            yield json.loads(stream.read(length))


def write_message(stream: IO[bytes], **fields: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", **fields}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    stream.flush()
