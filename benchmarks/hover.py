"""Times hovers through the running server, on snippets that it has to guess about.

python -m benchmarks.hover SET.jsonl.gz

The set has a JSON object a line, with a snippet's `text` and an offset `at` to hover on.
"""

import argparse
import asyncio
import gzip
import json
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from lenient_core.text.lines import Lines


async def measure(rows: list[tuple[str, int]]) -> dict[str, list[float]]:
    client = LanguageClient("benchmark", "1")
    await client.start_io(sys.executable, "-m", "lenient_server", "serve")
    # A client that pulls diagnostics and never asks, so that the first hover pays for the whole analysis.
    pulls = lsp.TextDocumentClientCapabilities(diagnostic=lsp.DiagnosticClientCapabilities())
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(text_document=pulls)))
    client.initialized(lsp.InitializedParams())
    times: dict[str, list[float]] = {"first on a new text": [], "again on that text": []}
    for number, (text, at) in enumerate(rows):
        document = lsp.TextDocumentIdentifier(f"untitled:{number}")
        params = lsp.HoverParams(document, lsp.Position(*Lines(text).position(at, "utf-16")))
        client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(document.uri, "java", 1, text))
        )
        for found in times.values():
            start = time.perf_counter()
            await client.text_document_hover_async(params)
            found.append(1000 * (time.perf_counter() - start))
        client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path, metavar="SET")
    parser.add_argument("--count", type=int, default=200, help="how many snippets to take")
    options = parser.parse_args()
    with gzip.open(options.set, "rt", encoding="utf-8") as lines:
        rows = [(row["text"], row["at"]) for row in map(json.loads, lines)][: options.count]
    times = asyncio.run(measure(rows))
    print(f"very first hover     {times['first on a new text'][0]:6.0f} ms")
    for title, found in times.items():
        print(f"{title:21}{median(found[1:]):6.1f} ms median, {quantiles(found[1:], n=20)[-1]:.1f} ms at 95%")


if __name__ == "__main__":
    main()
