"""Times completion through the running server, straight after a typed `.` in a long file.

python -m benchmarks.completion.speed FILE.java [--server PROGRAM] [--at-once]

It gives the time that passes and the server's processor time, for which it needs Linux.
"""

import argparse
import asyncio
import random
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from benchmarks.completion import REST_OF_LINE, member_dots
from lenient_core.text.lines import Lines

# In seconds.
_PAUSE, _READING = 0.3, 2.0


def _processor_time(process: int) -> float:
    """This is the clock that `clock_getcpuclockid` gives. It is far finer than the ticks in /proc."""
    return time.clock_gettime(~process << 3 | 2)


async def _pause(process: int) -> None:
    """That of a typist, in which the server catches up."""
    before = -1.0
    while (now := _processor_time(process)) - before > 0.002:
        before = now
        await asyncio.sleep(_PAUSE)


async def measure(path: Path, count: int, server: list[str], *, at_once: bool) -> list[tuple[float, float]]:
    client = LanguageClient("benchmark", "1")
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    answered, decode = [(0.0, 0.0)], client.protocol.structure_message

    def timed(data: dict[str, Any]) -> Any:
        """The clocks stop as an answer arrives. While this client decodes it, the server does other work."""
        if "result" in data:
            answered[0] = time.perf_counter(), _processor_time(process)
        return decode(data)

    client.protocol.structure_message = timed
    await client.start_io(*server, "serve")
    process = client._server.pid
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    text, uri, version = path.read_text(encoding="utf-8"), path.absolute().as_uri(), 0
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "java", 0, text)))
    lines, times = Lines(text), []
    await asyncio.sleep(_PAUSE if at_once else _READING)

    def replace(at: lsp.Position, old: str, new: str) -> None:
        nonlocal version
        version += 1
        where = lsp.Range(at, lsp.Position(at.line, at.character + len(old.encode("utf-16-le")) // 2))
        change = lsp.TextDocumentContentChangePartial(where, new)
        document = lsp.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    for offset in random.Random(1).choices(member_dots(text), k=count + 1):
        dot, after = (lsp.Position(*lines.position(at, "utf-16")) for at in (offset - 1, offset))
        rest = REST_OF_LINE.match(text, offset)[0]
        replace(dot, f".{rest}", "")
        if times or not at_once:
            await _pause(process)
        start, used = time.perf_counter(), _processor_time(process)
        replace(dot, "", ".")
        await client.text_document_completion_async(
            lsp.CompletionParams(lsp.TextDocumentIdentifier(uri), after)
        )
        [(end, spent)] = answered
        times.append((1000 * (end - start), 1000 * (spent - used)))
        replace(after, "", rest)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--server", help="another `lenient-java`, such as an earlier release's")
    parser.add_argument("--at-once", action="store_true", help="ask for the first list 0.3 s after opening")
    options = parser.parse_args()
    server = [options.server] if options.server else [sys.executable, "-m", "lenient_server"]
    times = asyncio.run(measure(options.file, options.count, server, at_once=options.at_once))
    for clock, (first, *warm) in zip(("passed", "processor"), zip(*times, strict=True), strict=True):
        slow = quantiles(warm, n=10)[-1]
        print(f"{clock}: first {first:.0f} ms; then {median(warm):.1f} ms median, {slow:.1f} ms at 90%")


if __name__ == "__main__":
    main()
