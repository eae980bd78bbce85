import pytest

from lenient_core import Edit, analyze, apply_edits, wrap
from lenient_core.ide.paste import paste
from lenient_core.types import Options, infer
from lenient_core.types.problems import add_imports, diagnostics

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
    [found] = diagnostics(infer(analyze(before, mode="snippet")))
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
    [found] = diagnostics(infer(analyze(text, mode="snippet")))
    uses = [fix for fix in found.fixes if fix.title.startswith("Use")]
    assert [fix.edits[0].text for fix in uses] == offered
    assert all(not diagnostics(infer(analyze(apply_edits(text, fix.edits), mode="snippet"))) for fix in uses)


METHOD = "class A {\n    void f() {\n        $0\n    }\n}\n"
# The document, what is pasted at $0, and the result; None for a plain paste.
PASTES = [
    (METHOD, "List<String> l;", f"{LIST}\n" + METHOD.replace("$0", "List<String> l;")),
    (
        FILE + METHOD,
        f"{FILE}import java.awt.List;\n\nList l; File f;",
        "import java.awt.List;\n" + FILE + METHOD.replace("$0", "List l; File f;"),
    ),
    (
        METHOD,
        "import java.util.*;\nList<String> l;",
        "import java.util.*;\n\n" + METHOD.replace("$0", "List<String> l;"),
    ),
    (METHOD, "int n = 1\n        int m = 2;", METHOD.replace("$0", "int n = 1;\n        int m = 2;")),
    ("$0", "List<String> l;\n", f"{LIST}\nList<String> l;\n"),
    ("$0\n\nint n;", "List<String> l;", f"{LIST}\nList<String> l;\n\nint n;"),
    ("$0", f"package p;\n\n{FILE}\n{BODY}", f"package p;\n\n{FILE}{LIST}\n{BODY}"),
    ("class A { File f; $0 }", "int n;", None),
    ("class A { int n = $0; }", "1 + 2", None),
    ('class A { String s = "$0"; }', "List<String> l", None),
    ("class A { /* $0 */ }", f"{LIST}List<String> l;", None),
]


@pytest.mark.parametrize(("document", "pasted", "expected"), PASTES)
def test_paste(document, pasted, expected):
    at, text = document.index("$0"), document.replace("$0", "old")
    found = paste(text, at, at + 3, pasted, analyze, Options())
    assert (found and apply_edits(text, [*found.edits, Edit(at, at + 3, found.text)])) == expected


def test_wrap_adds_imports_and_declarations():
    text = "List<String> names = new ArrayList<>();\nnames.add(in.nextLine() + in.nextInt());\nfoo(...);\n"
    unit = wrap(analyze(text))
    assert unit.startswith(f"import java.util.ArrayList;\n{LIST}import java.util.Scanner;\n\npublic class")
    assert "\n        Scanner in = null;\n        names.add(" in unit
    assert not analyze(unit, mode="file").diagnostics
