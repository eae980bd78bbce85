"""The manual's Python examples run, its links lead somewhere, and the README lists its pages."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
# Code and help files name a page by its path from the root.
MENTIONS = ["NOTICE", "editors/neovim/doc/*.txt", "editors/*/src/*.ts", "editors/*/README.md"] + [
    f"{folder}/**/*.{suffix}"
    for folder in ("benchmarks", "lenient_core", "server", "tests/editors", "training")
    for suffix in ("py", "toml")
]


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    targets = [
        one.attrs.get("href") or one.attrs["src"] for one in inline if one.type in ("link_open", "image")
    ]
    return [target for target in targets if not re.match(r"https?:", target)]


def anchors_in(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", ["python-api.md", "data-sets.md"])
def test_the_python_examples_hold(page):
    examples = [token.content for token in tokens_of(ROOT / "docs" / page) if token.info == "python"]
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links_in(page) if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_in(ROOT / "README.md")}
    assert set(MANUAL) - linked == set()


def test_the_pages_that_code_names_exist():
    files = [file for pattern in MENTIONS for file in ROOT.glob(pattern)]
    named = {name for file in files for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()
