import re
from pathlib import Path

import pytest

from lenient_core import LimitError, analyze
from lenient_core.checks.names.notes import notes
from lenient_core.ide.describe import short
from lenient_core.types import Options, infer

HERE = Path(__file__).parent
TEXT = (HERE / "certain_types.txt").read_text("utf-8")
CASES = dict(re.findall(r"(?ms)^=== ([^\n]*)\n(.*?)(?=^===|\Z)", TEXT))


@pytest.mark.parametrize("name", CASES)
def test_resolved(name):
    text = CASES[name]
    inference = infer(analyze(text, mode="snippet"))
    markers = list(re.finditer(r"(\w+)/\*(.*?)\*/", text))
    found = [
        (m[1], short(g.type), g.confidence) for m in markers for g in inference.name_at(m.start()).guesses
    ]
    assert found == [(marker[1], marker[2], 1) for marker in markers]
    assert not notes(inference)


@pytest.mark.parametrize(
    "text",
    [
        "class A extends B {} class B extends A { int n = f().x; }",
        "class A<T extends T> extends A<A<T>> { T t; void f() { t.x(); for (var y : this) new A<>(this); } }",
        "foo(..., x); if (...) { ... } for (...) y[...] = new Z(...);",
        "case A: x = 1; break; default: return y;",
        "é.ñ(变量, \\ud800x); $ = _$;",
        "a ? x = true : y = false;",
        "",
    ],
)
def test_odd_code_gets_edits_within_the_text(text):
    inference = infer(analyze(text, mode="snippet"))
    edits = [e for d in notes(inference) for fix in d.fixes for e in fix.edits]
    assert all(0 <= edit.start <= edit.end <= len(text) for edit in edits)


def test_every_shape_of_the_grammar_resolves():
    lines = (HERE.parent / "syntax" / "valid.txt").read_text("utf-8").splitlines()
    analyses, frame = [], ""
    for line in lines:
        if line.startswith("== "):
            frame = line[3:]
        elif line and not line.startswith("##"):
            analyses.append(analyze(frame.replace("…", line).replace("⏎", "\n")))
    assert sum(len(infer(analysis, Options(use_model=False)).tokens) for analysis in analyses) > len(analyses)


def test_a_chain_too_long_to_follow_is_refused():
    with pytest.raises(LimitError, match="too long"):
        infer(analyze("x" + ".f()" * 5000 + ";", mode="snippet"))
