"""Cases as marked Java, and the one helper that checks them.

    === NAME LEVEL [FILE NAME]
    int copy = width«⇒;»
    ^ missing-semicolon safe: needs a `;`

`«a⇒b»` is text `a` that the first fixes must turn into `b`, to the character. A `^` line stands for one
diagnostic that starts on the line of Java above it: its code, then `safe`, `unsafe` or `unfixed` where that
matters, then a part of its message. These lines and the diagnostics pair one to one, so a case without any is
correct code. LEVEL is `file`, `snippet`, or `class` or `method` for text that is indented into a wrapper.
"""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from lenient_core import analyze

_WRAPPERS = {
    "file": ("", 0, ""),
    "snippet": ("", 0, ""),
    "class": ("class Main {\n", 4, "}\n"),
    "method": ("class Main {\n    void run() {\n", 8, "    }\n}\n"),
}
_CASE = re.compile(r"^=== (\S+) (\w+)(?: (\S+))?\n(.*?)(?=^=== |\Z)", re.MULTILINE | re.DOTALL)
_EXPECTATION = re.compile(r"^ *\^ ([a-z-]+)(?: (safe|unsafe|unfixed))?(?:: (.*))?\n", re.MULTILINE)
_MARK = re.compile("«(.*?)⇒(.*?)»", re.DOTALL)


class Case(NamedTuple):
    id: str
    level: str
    marked: str
    name: str = "Main.java"


def read_cases(path: Path):
    return [
        Case(f"{path.stem}/{name}", level, body.rstrip("\n") + "\n", file_name or "Main.java")
        for name, level, file_name, body in _CASE.findall(path.read_text("utf-8"))
    ]


def texts(case):
    """The broken text, the fixed text, and each expectation as (line, code, safety, words)."""
    head, indent, tail = _WRAPPERS[case.level]
    marked = head + textwrap.indent(case.marked, " " * indent) + tail
    broken, fixed = (_MARK.sub(side, marked) for side in (r"\1", r"\2"))
    expected = [
        (broken.count("\n", 0, found.start()) - earlier, *found.groups())
        for earlier, found in enumerate(_EXPECTATION.finditer(broken))
    ]
    return _EXPECTATION.sub("", broken), _EXPECTATION.sub("", fixed), expected


def check(case, line_end="\n"):
    """Gives the analysis, for a test that wants to see more."""
    broken, fixed, expected = texts(case)
    broken, fixed = broken.replace("\n", line_end), fixed.replace("\n", line_end)
    mode = "snippet" if case.level == "snippet" else "file"
    analysis = analyze(broken, name=case.name, mode=mode)
    assert analysis.repaired == fixed
    found = [(broken.count("\n", 0, d.start) + 1, d.code) for d in analysis.diagnostics]
    assert found == [(line, code) for line, code, _, _ in expected]
    for diagnostic, (_, _, safety, words) in zip(analysis.diagnostics, expected, strict=True):
        fixes = diagnostic.fixes
        assert safety in (None, "unfixed" if not fixes else "safe" if fixes[0].safe else "unsafe")
        assert (words or "") in diagnostic.message
    if all(d.fixes for d in analysis.diagnostics if d.severity in ("error", "warning")):
        left = analyze(fixed, name=case.name, mode=mode).diagnostics
        assert not [d for d in left if d.severity in ("error", "warning")]
    return analysis
