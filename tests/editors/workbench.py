"""Starts VS Code on loopback and works it with keys and clicks. Every wait is for a condition."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 300  # Seconds; reached only by a test that fails.
QUIET_WORKBENCH = {
    "chat.disableAIFeatures": True,
    "editor.accessibilitySupport": "off",
    "editor.cursorBlinking": "solid",
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
# Playwright adds --no-sandbox and the flags that turn background networking off.
BROWSER_FLAGS = ["--disable-gpu", "--disable-quic"]

# Monaco recycles its lines, so their order in the page is not their order on the screen.
READ_LINES = """lines => lines.sort((a, b) => a.offsetTop - b.offsetTop)
    .map(line => line.textContent.replaceAll('\\u00a0', ' ')).join('\\n')"""
# The middle of a text's last occurrence on the screen.
FIND_TEXT = """(lines, text) => {
    const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
        const at = walker.currentNode.data.indexOf(text);
        if (at < 0) continue;
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + text.length);
    }
    const box = range.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def until(read, is_done=bool, patience=PATIENCE):
    """Polls `read` until its value `is_done`."""
    deadline = time.monotonic() + patience
    while not is_done(value := read()):
        assert time.monotonic() < deadline, f"gave up waiting; the last value was {value!r}"
        time.sleep(0.2)
    return value


class Profile:
    def __init__(self, home, code_server, chromium, vsix):
        self.home, self.chromium = home, chromium
        self.folder = home / "project"
        self.user = home / "data" / "User"
        self.folder.mkdir()
        self.user.mkdir(parents=True)
        (self.user / "settings.json").write_text(json.dumps(QUIET_WORKBENCH))
        (home / "data" / "Machine").mkdir()
        self.configure({})
        keys = [{"key": "f4", "command": "workbench.action.revertAndCloseActiveEditor"}]
        (self.user / "keybindings.json").write_text(json.dumps(keys))
        # conda-forge's launcher joins all its arguments into one, so its Node is started directly.
        entry = Path(code_server).parents[1] / "share/code-server/out/node/entry.js"
        launcher = [Path(code_server).with_name("node"), entry] if entry.exists() else [code_server]
        self.command = [*launcher, f"--user-data-dir={home}/data", f"--extensions-dir={home}/extensions"]
        self.command.append(f"--config={home}/config.yaml")
        # VSCODE_CLI keeps a login shell from changing PATH.
        self.environment = {**os.environ, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
        self.environment["XDG_DATA_HOME"] = str(home / "share")
        self.environment["XDG_CACHE_HOME"] = str(home / "cache")
        self.extensions = [vsix]

    def configure(self, settings):
        """Replaces the machine's settings, which code-server watches as it does not the user's."""
        draft = self.home / "settings.json"
        draft.write_text(json.dumps(settings))
        draft.replace(self.home / "data" / "Machine" / "settings.json")

    def log(self, name):
        return "".join(path.read_text("utf-8") for path in self.home.glob(f"data/logs/**/{name}.log"))

    def load(self, page, address):
        """VS Code gives up on an extension host that takes a minute to start, as on an overloaded machine."""
        for _ in range(3):
            page.goto(address)
            page.locator(".explorer-folders-view").wait_for()
            with suppress(AssertionError):
                return until(lambda: "Eager extensions activated" in self.log("remoteexthost"), patience=90)
        raise AssertionError(f"the extension host did not start: {self.log('remoteagent')}")

    @contextmanager
    def start(self, *flags, **variables):
        installs = [f"--install-extension={vsix}" for vsix in self.extensions]
        subprocess.run([*self.command, *installs], env=self.environment, check=True, timeout=PATIENCE)
        log = self.home / "code-server.log"
        flags += ("--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check")
        with log.open("w") as output:
            server = subprocess.Popen(
                [*self.command, *flags, "--disable-proxy"],
                env={**self.environment, **variables},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=self.chromium, args=BROWSER_FLAGS)
                page = browser.new_page(
                    viewport={"width": 1200, "height": 700}, permissions=["clipboard-read", "clipboard-write"]
                )
                page.set_default_timeout(PATIENCE * 1000)
                expect.set_options(timeout=PATIENCE * 1000)
                address = until(lambda: re.search(r"http://127\.0\.0\.1:\d+/", log.read_text()))[0]
                self.load(page, f"{address}?folder={self.folder}")
                yield Workbench(page, self)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()


class Workbench:
    until = staticmethod(until)

    def __init__(self, page, profile):
        self.page, self.profile = page, profile
        self.press, self.type = page.keyboard.press, page.keyboard.type
        self.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor")
        self.errors = self.editor.locator(".squiggly-error")
        self.suggestion = page.locator(".suggest-widget.visible .monaco-list-row.focused")
        self.status = page.locator('[id="lenient-java.lenient-java.status"]')
        self.changes = 0

    def configure(self, settings=None):
        """Returns once the window's title shows that VS Code has read the new settings."""
        self.changes += 1
        title = f"settings {self.changes}"
        self.profile.configure({**(settings or {}), "window.title": title})
        expect(self.page).to_have_title(title)

    def reset(self):
        """Leaves no tab, menu or setting for the next test."""
        self.press("Escape")
        self.configure()
        tabs = self.page.locator(".tabs-container .tab")
        while count := tabs.count():
            tabs.last.click()
            self.press("F4")
            expect(tabs).to_have_count(count - 1)
        self.rest_mouse()

    def rest_mouse(self):
        """Moves it to an empty spot, so that no tooltip covers what is clicked next."""
        self.page.mouse.move(600, 400)

    def screenshot(self, name):
        """Saves what a user would see, if $LENIENT_JAVA_SCREENSHOTS names a folder."""
        if folder := os.environ.get("LENIENT_JAVA_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))

    def open(self, name):
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        self.expect_focus(re.escape(name))

    def new_snippet(self):
        self.run("Lenient Java: New Scratch Snippet")
        self.expect_focus(r"Untitled-\d+")
        self.expect_text("")

    def expect_focus(self, name):
        expect(self.editor).to_have_attribute("data-uri", re.compile(f"{name}$"))
        expect(self.editor).to_contain_class("focused")

    def run(self, title):
        """Runs a command from the palette."""
        self.press("F1")
        palette = self.page.locator(".quick-input-widget")
        palette.locator("input[type=text]").fill(f">{title}")
        expect(palette.locator(".monaco-list-row.focused .label-name").first).to_have_text(title)
        self.press("Enter")

    def copy(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)

    def paste(self, text):
        self.copy(text)
        self.press("Control+V")

    def text(self):
        return self.editor.locator(".view-line").evaluate_all(READ_LINES)

    def expect_text(self, expected):
        until(self.text, lambda text: text == expected)

    def expect_text_to_hold(self, part):
        until(self.text, lambda text: part in text)

    def expect_saved(self, name, expected):
        expect(self.page.locator(".tab.dirty")).to_have_count(0)
        until(lambda: (self.profile.folder / name).read_text("utf-8"), lambda text: text == expected)

    def expect_beside(self, words):
        expect(self.page.locator(".editor-group-container:not(.active) .view-lines")).to_contain_text(words)

    def marks_beside(self):
        """The notes after the lines of the other editor. They are drawn by CSS, and are not in its text."""
        read = "spans => spans.map(span => getComputedStyle(span, '::after').content)"
        spans = self.page.locator(".editor-group-container:not(.active) .view-line span")
        return sorted(note.strip('"') for note in spans.evaluate_all(read) if note != "none")

    def expect_errors(self, count):
        expect(self.errors).to_have_count(count)

    def expect_status(self, words):
        expect(self.status).to_have_attribute("aria-label", re.compile(words))

    def expect_log(self, words, times=1):
        until(lambda: self.profile.log("Lenient Java"), lambda log: log.count(words) >= times)

    def click_on(self, word):
        self.expect_text_to_hold(word)
        self.page.mouse.click(*self.editor.locator(".view-lines").evaluate(FIND_TEXT, word))

    def press_until_shown(self, keys, widget):
        """Diagnostics or hints that arrive just then cancel a menu or a hover, so it is asked for again."""

        def attempt():
            self.press("Escape")
            for key in keys:
                self.press(key)
            with suppress(AssertionError):
                expect(widget).to_be_visible(timeout=10_000)
            return widget.is_visible()

        until(attempt)

    def expect_hover(self, word, words):
        self.click_on(word)
        hover = self.editor.locator(".monaco-resizable-hover", has_text=words).first
        self.press_until_shown(["Control+K", "Control+I"], hover)

    def choose(self, title, screenshot):
        """Picks from the open menu of quick-fixes or of ways to paste."""
        row = self.page.locator(".action-widget .monaco-list-row.action", has_text=title).first
        expect(row).to_be_visible()
        self.screenshot(screenshot)
        until(lambda: "focused" in row.get_attribute("class") or self.press("ArrowDown"))
        self.press("Enter")

    def quick_fix(self, word, title, screenshot):
        self.click_on(word)
        self.press_until_shown(["Control+."], self.page.locator(".action-widget").get_by_text(title).first)
        self.choose(title, screenshot)

    def notification(self, words):
        """Read in the notification centre, where it does not fade as a toast does."""
        centre = self.page.locator(".notifications-center.visible")
        found = centre.locator(".notification-list-item", has_text=words).first

        def is_shown():
            if not centre.count():  # It closes itself whenever its last notification goes.
                self.page.locator('[id="status.notifications"]').click()
                self.rest_mouse()
            return found.is_visible()

        until(is_shown)
        return found

    def answer(self, words, button):
        found = self.notification(words)
        if "expanded" not in found.get_attribute("class"):
            found.click()
        self.screenshot(re.sub(r"\W+", "-", words))
        found.get_by_role("button", name=button, exact=True).click()
        expect(found).to_have_count(0)
