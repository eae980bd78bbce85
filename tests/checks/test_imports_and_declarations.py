import pytest

from lenient_core import analyze, apply_edits, wrap
from lenient_core.checks.names.imports import add_imports
from lenient_core.checks.names.notes import notes
from lenient_core.types import infer

LIST, FILE = "import java.util.List;\n", "import java.io.File;\n"
BODY = "class A { List<File> l; }\n"

# The text, with what adding all imports puts into it between « and ».
IMPORTS = [
    f"«{FILE}{LIST}\n»{BODY}",
    f"package p; // mine\n«\n{FILE}{LIST}»\n{BODY}",
    f"// Licence\n\n«{FILE}{LIST}\n»/**\n * About.\n */\n// More.\n{BODY}",
    f"import java.io.Reader;\n{FILE}\nimport java.util.Deque; // why\n«{LIST}»import java.util.Map;\n{BODY}",
    f"«{FILE}»// For the list.\n{LIST}\n{BODY}",
    f"import java.util.*;\nimport java.io.*;\n{BODY}",
    f"    {FILE}«    {LIST}»    {BODY}",
    "import org.junit.Test;\n«\nimport static org.junit.Assert.assertTrue;\n»\n"
    "class A { @Test void f() { assertTrue(true); } }",
]


def sides(marked):
    before = "".join(piece.rpartition("»")[2] for piece in marked.split("«"))
    return before, marked.replace("«", "").replace("»", "")


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize("marked", IMPORTS)
def test_imports_go_in_their_place_once(marked, saved):
    before, after = map(saved, sides(marked))
    for text in (before, after):
        inference = infer(analyze(text))
        assert apply_edits(text, add_imports(inference, inference.imports())) == after


DECLARATIONS = [
    '«String »name = "Ann";\nname.trim();',
    "void f() {\n    «int count = 0;\n    »if (true) {\n        count++;\n    }\n    count--;\n}",
    "class A {«\n\tprivate static boolean done;»\n\tstatic void f() { done = true; }\n"
    "\tvoid g() { done = false; }\n}",
    "class A {«\n  private String name;»\n  A(String name) { this.name = name; }\n}",
    "«import java.util.Scanner;\n\nScanner in = null;\n»int n = in.nextInt(); in.nextLine();",
]


@pytest.mark.parametrize("marked", DECLARATIONS)
def test_declare(marked):
    before, after = sides(marked)
    [found] = notes(infer(analyze(before, mode="snippet")))
    assert apply_edits(before, found.fixes[0].edits) == after


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("java.util.Scanner keyboard; String s; in.nextLine(); in.nextInt();", ["keyboard"]),
        ("class A { int counter; void f() { conter++; } }", ["counter"]),
        ("{ java.util.Scanner gone; } in.nextLine(); java.util.Scanner later;", []),
    ],
)
def test_use_a_variable_in_scope(text, offered):
    [found] = notes(infer(analyze(text, mode="snippet")))
    uses = [fix for fix in found.fixes if fix.title.startswith("Use")]
    assert [fix.edits[0].text for fix in uses] == offered
    assert all(not notes(infer(analyze(apply_edits(text, fix.edits), mode="snippet"))) for fix in uses)


def test_wrap_adds_imports_and_declarations():
    text = "List<String> names = new ArrayList<>();\nnames.add(in.nextLine() + in.nextInt());\nfoo(...);\n"
    unit = wrap(analyze(text))
    rest = "import java.util.Objects;\nimport java.util.Scanner;\n\npublic class"
    assert unit.startswith(f"import java.util.ArrayList;\n{LIST}{rest}")
    assert "foo(Objects.<Object>requireNonNull(null, " in unit
    assert "\n        Scanner in = Objects.<Scanner>requireNonNull(null, " in unit
    assert not analyze(unit, mode="file").diagnostics
