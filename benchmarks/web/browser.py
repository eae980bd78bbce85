"""The built page on a loopback server, and a Chromium to open it in. The page's tests use these too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

SITE = Path(__file__).parents[2] / "dist" / "web"
PATIENCE = 120_000  # Milliseconds; reached only by a failure.
# Playwright adds --no-sandbox, a new profile, and the flags that turn background networking off.
_FLAGS = ["--disable-gpu", "--disable-quic"]
_PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


class StaticHost(ThreadingHTTPServer):
    """It serves the page from a subfolder, as most hosts would."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=SITE.parent))
        self.url = f"http://127.0.0.1:{self.server_port}/{SITE.name}/"
        # Each answer's path and status.
        self.log: list[tuple[str, int]] = []
        # Whether to hang up on a request for this path.
        self.drops = lambda path: False


class _Handler(SimpleHTTPRequestHandler):
    server: StaticHost

    def do_GET(self) -> None:
        if not self.server.drops(self.path):
            super().do_GET()

    def log_request(self, code: int | str = 0, size: int | str = 0) -> None:
        self.server.log.append((self.path, int(code)))


@contextmanager
def hosted() -> Iterator[StaticHost]:
    with StaticHost() as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def launched(chromium: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


def enter(page: Page, text: str) -> None:
    """Pastes `text` in place of the editor's."""
    editor = page.locator(".cm-content")
    editor.press("ControlOrMeta+a")
    editor.evaluate(_PASTE, text)


def checked(page: Page) -> str:
    """Waits until the present text is checked, and gives the count of its problems."""
    expect(page.locator("#problems")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    return page.locator("#summary").inner_text()
