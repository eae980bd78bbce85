"""Measures the page that `make web` built, and exits with 1 if the goal is missed.

python -m benchmarks.web [--visits N] [--edits N]
"""

import argparse
import gzip
import random
import re
import shutil
import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.web.browser import PATIENCE, SITE, checked, enter, hosted, launched

GOAL = 0.5
PROGRAM = Path(__file__).with_name("Library.java").read_text("utf-8")
# What a mistake deletes: a mark, or the last letter of a method's name.
MISTAKES = {"syntax": r"[;)}]", "compile": r"(?<=\.\w{2})\w(?=\w*\()"}
# The page's own clock leaves Playwright's delays out.
STOPWATCH = """
window.times = {};
addEventListener("paste", () => { times.edit = performance.now(); }, true);
new MutationObserver(changes => {
    const now = performance.now();
    if (document.querySelector(".cm-lintRange, .cm-lintPoint")) times.underline ??= now;
    if (changes.some(({target}) => target.id == "problems" && target.ariaBusy == "false")) times.done = now;
}).observe(document, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
"""


def visit(page: Page, url: str) -> tuple[float, float]:
    """The seconds to the first underline, and to all of them."""
    page.goto(url)
    checked(page)
    page.locator("#offline").wait_for(timeout=PATIENCE)
    times = page.evaluate("times")
    return times["underline"] / 1000, times["done"] / 1000


def edit_times(page: Page, pattern: str, count: int) -> list[float]:
    """Each edit makes one mistake in the sound program. The first only warms up."""
    places = [found.start() for found in re.finditer(pattern, PROGRAM)]
    times = []
    for at in random.Random(0).sample(places, min(count + 1, len(places))):
        enter(page, PROGRAM)
        assert not re.match(r"\d+ error", checked(page))
        enter(page, PROGRAM[:at] + PROGRAM[at + 1 :])
        assert re.match(r"\d+ error", checked(page))
        times.append(page.evaluate("times.done - times.edit") / 1000)
    return times[1:]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--edits", type=int, default=15, help="of each kind")
    options, chromium = parser.parse_args(), shutil.which("chromium")
    if not chromium or not (SITE / "index.html").exists():
        parser.error("it needs chromium on PATH, and the page: run `make web`")
    files = [path.read_bytes() for path in SITE.rglob("*") if path.is_file()]
    stored, zipped = sum(map(len, files)), sum(len(gzip.compress(data, 6)) for data in files)
    print(f"download: {stored / 1e6:.1f} MB, or {zipped / 1e6:.1f} MB from a host that uses gzip")
    with hosted() as host, launched(chromium) as browser:
        visits: dict[str, list[tuple[float, float]]] = {"first": [], "second": []}
        for _ in range(options.visits):
            for context in browser.contexts:
                context.close()
            page = browser.new_page()
            page.add_init_script(STOPWATCH)
            for times in visits.values():
                times.append(visit(page, host.url))
        for name, times in visits.items():
            first, every = map(median, zip(*times, strict=True))
            print(f"{name} visit: first underline after {first:.1f} s, all after {every:.1f} s")
        is_missed = False
        for kind, pattern in MISTAKES.items():
            edits = edit_times(page, pattern, options.edits)
            slow = quantiles(edits, n=10, method="inclusive")[-1]
            is_missed |= slow > GOAL
            print(
                f"edit to all errors, {len(edits)} {kind} mistakes: median {median(edits):.2f} s, "
                f"90th percentile {slow:.2f} s, goal {GOAL}{': MISSED' if slow > GOAL else ''}"
            )
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
