"""Times completion through the running server, straight after a typed `.` in a long file.

python -m benchmarks.completion.speed FILE.java
"""

import argparse
import asyncio
import random
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from benchmarks.completion import REST_OF_LINE, member_dots
from lenient_core.text.lines import Lines


async def measure(path: Path, count: int) -> list[float]:
    client = LanguageClient("benchmark", "1")
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    await client.start_io(sys.executable, "-m", "lenient_server", "serve")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    text, uri, version = path.read_text(encoding="utf-8"), path.absolute().as_uri(), 0
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "java", 0, text)))
    lines, times = Lines(text), []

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
        # The pause of a typist, in which the server catches up.
        await asyncio.sleep(0.3)
        start = time.perf_counter()
        replace(dot, "", ".")
        await client.text_document_completion_async(
            lsp.CompletionParams(lsp.TextDocumentIdentifier(uri), after)
        )
        times.append(1000 * (time.perf_counter() - start))
        replace(after, "", rest)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    first, *warm = asyncio.run(measure(options.file, options.count))
    print(
        f"first {first:.0f} ms; then {median(warm):.1f} ms median, {quantiles(warm, n=10)[-1]:.1f} ms at 90%"
    )


if __name__ == "__main__":
    main()
