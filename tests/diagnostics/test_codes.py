"""codes.toml, the product and docs/diagnostics.md agree. UPDATE_SNAPSHOTS=1 writes the page anew."""

import json
import os
import re
from itertools import groupby
from pathlib import Path

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.checks.names.notes import notes
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.explanations import explanations
from lenient_core.snippets.parse.hints import MESSAGES
from lenient_core.types import infer

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "diagnostics.md"
HEADINGS = {"error": "Errors", "warning": "Warnings", "information": "Information", "hint": "Hints"}
# A code is the first argument of a diagnostic's parts, or comes before its message.
WRITTEN_CODE = re.compile(r'(?:Wording|Diagnostic|hint)\(\s*"([a-z-]+)"|"([a-z]+(?:-[a-z]+)+)",\s+f?"\S+ ')


@pytest.mark.parametrize(
    "one", [one for one in explanations().values() if one.wrong], ids=lambda one: one.code
)
def test_an_example_gets_its_code_and_its_fix(one, tmp_path):
    whole = one.code == "fragment" or "class " in one.wrong
    analysis = analyze(
        one.wrong + "\n", name="Main.java" if whole else None, mode="auto" if whole else "snippet"
    )
    if one.needs_compile:
        analysis = check_compilation(analysis, file=tmp_path / "Main.java")
    found = analysis.diagnostics or notes(infer(analysis))
    assert {(diagnostic.code, diagnostic.severity) for diagnostic in found} == {(one.code, one.severity)}
    if one.right != one.wrong:
        assert analysis.repaired.strip("\n") == one.right


def test_every_code_in_the_source_is_explained():
    sources = [
        path.read_text("utf-8") for part in ("lenient_core", "server") for path in (ROOT / part).rglob("*.py")
    ]
    sources = [source for source in sources if re.search(r"\b(Wording|Diagnostic)\(", source)]
    codes = {"".join(found) for source in sources for found in WRITTEN_CODE.findall(source)}
    codes |= {*MESSAGES, *Code}
    assert len(codes) > 40
    assert codes - explanations().keys() == set()


def reference():
    lines = []
    for severity, group in groupby(explanations().values(), lambda one: one.severity):
        lines += [f"## {HEADINGS[severity]}"]
        for one in group:
            lines += [f"### {one.code}", f"{one.summary}. {one.text}"]
    return "\n\n".join(lines) + "\n"


def test_the_page_has_every_explanation():
    page = PAGE.read_text("utf-8").partition("## Errors")[0] + reference()
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        PAGE.write_text(page, "utf-8")
    assert PAGE.read_text("utf-8") == page


def test_explain(cli):
    assert "    if (count > 2) {" in cli("explain", "empty-body").stdout
    assert len(cli("explain").stdout.splitlines()) == len(explanations())
    unknown = cli("explain", "empty-bdy")
    assert unknown.returncode == 2
    assert "did you mean empty-body?" in unknown.stderr


def test_a_disabled_code_is_neither_shown_nor_fixed(cli):
    text = "class A { string s; void f() { if (a); { g(); } } }\n"
    shown = json.loads(cli("check", "--format", "json", "--disable", "empty-body", "-", stdin=text).stdout)
    assert [found["code"] for found in shown[0]["diagnostics"]] == ["misspelled-word"]
    assert cli("fix", "--all", "--disable", "empty-body", "-", stdin=text).stdout == text.replace(
        "string", "String"
    )
