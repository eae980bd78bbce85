"""Each «name» gets a hint that it is unused, and nothing else does."""

import re

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.api import code_of, compilation_of, open_workspace
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Model

CASES = [
    "«import java.util.Map;» import java.util.List; «import java.io.*;» class Main { List<String> all; }",
    "«import static java.lang.Math.max;» import static java.lang.Math.PI; class Main { double pi = PI; }",
    """import java.util.List; import java.util.Set; import java.io.IOException; «import java.util.Map;»
    /** A Map. See {@link List#addAll(Set)}.
      * @throws IOException never */ class Main { }""",
    "import java.util.List;\n/// Like a [List].\nclass Main { }",
    'class Main { int field; void f(int given) { int «a» = 1, b = 2, «c»[]; String «s»; s = ""; f(b); } }',
    "class Main { void f() { { int «n» = 1; } { int n = 2; f(n); } } void f(int n) { int m = 0; m++; } }",
    "class Main { void f() { int ignored = 1; try (java.util.Scanner in = null) { } } }",
    "class Main { void f() { int k; if ((k = 1) > 0) { } } }",
    'class Main { @SuppressWarnings("unused") void f() { int n = 1; } }',
    'import java.util.List; class Main { void f() { int n = 1; System.out.println("a + n, List); } }',
]


@pytest.mark.parametrize("case", CASES)
def test_hints(case, tmp_path):
    text = re.sub("[«»]", "", case)
    analysis = check_compilation(analyze(text, name="Main.java"), file=tmp_path / "Main.java")
    hints = [one for one in analysis.diagnostics if one.severity == "hint"]
    assert [text[one.start : one.end] for one in hints] == re.findall("«(.*?)»", case)
    assert all(fix.kind == "possible" for one in hints for fix in one.fixes)


def test_a_keystroke_elsewhere_keeps_the_hint_and_does_not_type_its_method(tmp_path, monkeypatch):
    text = "import java.util.Map; class Main { int f() { return 1; } void g() { int idle = 0; } }"
    memory, first = Memory(), analyze(text, name="Main.java")
    environment = open_workspace().environment(code_of(first), tmp_path / "Main.java")
    compilation_of(environment, first, code_of(first), None, memory)
    typed, facts_of = [], Model.facts_of
    monkeypatch.setattr(Model, "facts_of", lambda model, piece: typed.append(piece) or facts_of(model, piece))
    second = analyze(text.replace("1", "100"), name="Main.java", previous=first)
    hints = compilation_of(environment, second, code_of(second), None, memory).diagnostics
    assert [second.text[one.start : one.end] for one in hints] == ["import java.util.Map;", "idle"]
    assert {piece.name.value for piece in typed} == {"f"}
