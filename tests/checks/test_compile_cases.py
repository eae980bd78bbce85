"""Runs cases/*.txt. A case is `=== NAME LEVEL CODE...`, and then Java in which «a⇒b» is what the fixes do.

LEVEL says what the text is put in: a `method`, a `class`, or nothing for a `file` or a `snippet`. The codes
are those of all its errors and warnings, in order; one that ends in `!` has a safe fix. `--- PATH` begins
another file of the project. A `// says: TEXT` line must be in a message, and `// offers: TEXT` in a title.
`// kinds: KIND...` gives the kinds of the first fixes.
An empty `--- FOLDER/Main.java` says where the text itself lies, if that is not its package's folder.
"""

import re
import textwrap
from pathlib import Path

import pytest

from lenient_core import analyze, check_compilation

WRAPPERS = {
    "snippet": ("", "", ""),
    "file": ("", "", ""),
    "class": ("public class Main {\n", " " * 4, "}\n"),
    "method": ("public class Main {\n    void run() {\n", " " * 8, "    }\n}\n"),
}
CASES = {
    f"{path.stem}/{name}": (level, codes.split(), body)
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for name, level, codes, body in re.findall(
        r"(?ms)^=== (\S+) (\w+)([^\n]*)\n(.*?)(?=^===|\Z)", path.read_text("utf-8")
    )
}
EXPECTATION = re.compile(r"(?m)^// (says|offers|kinds): (.*)\n")


def compiled(text, level, others, folder):
    if level == "snippet":
        return check_compilation(analyze(text, mode="snippet"))
    package = re.search(r"(?m)^package ([\w.]+);", text)
    own = next((path for path in others if path.endswith("/Main.java")), None)
    file = folder / own if own else folder.joinpath(*package[1].split(".") if package else (), "Main.java")
    sources = {folder / path: other for path, other in others.items()}
    return check_compilation(analyze(text, name=file.name), file=file, sources=sources)


def texts_of(level, body):
    own, *rest = re.split(r"(?m)^--- (\S+)\n", EXPECTATION.sub("", body))
    head, indent, tail = WRAPPERS[level]
    marked = head + textwrap.indent(own, indent) + tail
    wrong, right = (re.sub("(?s)«(.*?)⇒(.*?)»", side, marked) for side in (r"\1", r"\2"))
    return wrong, right, dict(zip(rest[::2], rest[1::2], strict=True))


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("name", CASES)
def test_case(name, newline, tmp_path):
    level, codes, body = CASES[name]
    wrong, right, others = texts_of(level, body)
    for path in others:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    analysis = compiled(wrong.replace("\n", newline), level, others, tmp_path)
    found = [one for one in analysis.diagnostics if one.severity in ("error", "warning")]
    assert [one.code + ("!" if one.fixes and one.fixes[0].safe else "") for one in found] == codes
    assert analysis.repaired == right.replace("\n", newline)
    shown = {"says": [one.message for one in found], "offers": [f.title for one in found for f in one.fixes]}
    shown["kinds"] = [" ".join(fix.kind for one in found for fix in one.fixes[:1])]
    for kind, wanted in EXPECTATION.findall(body):
        assert any(wanted in one for one in shown[kind]), shown[kind]
