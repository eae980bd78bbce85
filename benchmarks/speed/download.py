"""The time from the start of a download's program to its first underline in examples/Grades.java.

python -m benchmarks.speed.download ~/lenient-java/bin/lenient-java
"""

import argparse
import asyncio
import time
from pathlib import Path

import psutil
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

EXAMPLE = Path(__file__).parents[2] / "examples" / "Grades.java"


async def first_underline(program: str) -> tuple[float, float]:
    """The seconds that pass, and those that the server spends on a processor."""
    client, underlined = LanguageClient("benchmark", "1"), asyncio.Event()

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params: lsp.PublishDiagnosticsParams) -> None:
        if params.diagnostics:
            underlined.set()

    start = time.perf_counter()
    await client.start_io(program, "serve")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    item = lsp.TextDocumentItem(EXAMPLE.as_uri(), "java", 1, EXAMPLE.read_text("utf-8"))
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await asyncio.wait_for(underlined.wait(), 120)
    passed = time.perf_counter() - start
    spent = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return passed, spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    program = parser.parse_args().program
    for _ in range(3):
        print("{:.2f} s, with {:.2f} s of processor time".format(*asyncio.run(first_underline(program))))


if __name__ == "__main__":
    main()
