import pytest

from lenient_core import analyze, wrap
from lenient_core.api import code_of
from lenient_core.snippets.wrap.unit import wrap_tree

MAIN = "    public static void main(String[] args) throws Exception {\n"
CASES = {
    "each part in its place": (
        "int count = 0; // so far\nint next() { return count++; }\nimport java.io.File;\nshow(next());\n",
        "import java.io.File;\n\npublic class Main {\n    static int count = 0; // so far\n"
        f"    static int next() {{ return count++; }}\n\n{MAIN}        show(next());\n    }}\n}}\n",
    ),
    "holes and prose": (
        "Then call it so:\nopen(<your url>, ...);\n...\n",
        f"public class Main {{\n{MAIN}        // Then call it so:\n"
        "        open(TODO /* <your url> */, TODO);\n        // TODO\n    }\n}\n",
    ),
    "a constructor names the class": (
        "public Pet(int age) {\n    super(age);\n",
        "public class Pet {\n    public Pet(int age) {\n        super(age);\n    }\n}\n",
    ),
    "a signature gets a body": ("int size()", "public class Main {\n    int size() { /* TODO */ }\n}\n"),
    "case labels get a switch": (
        "case 1:\n    go();\n",
        f"public class Main {{\n{MAIN}        switch (TODO) {{\n            case 1:\n                go();\n"
        "        }\n    }\n}\n",
    ),
    "the missing start is added": (
        "    go();\n} finally {\n    stop();\n}\n",
        f"public class Main {{\n{MAIN}        try {{\n            go();\n        }} finally {{\n"
        "            stop();\n        }\n    }\n}\n",
    ),
    "types stay at the top": ("class A {\n    ...\n}\n", "class A {\n    // TODO\n}\n"),
    "one type stays public": (
        "public enum A {}\n/** public */\n@Old public final class B {\n    ...\n}\n",
        "public enum A {}\n\n/** public */\n@Old final class B {\n    // TODO\n}\n",
    ),
    "the type with main stays public": (
        "public class A {\n    ...\n}\npublic class B { void main() {} }\n",
        "class A {\n    // TODO\n}\n\npublic class B { void main() {} }\n",
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("case", CASES)
def test_wrap(case, line_end):
    snippet, unit = CASES[case]
    expected = unit.replace("\n", line_end) if "\n" in snippet else unit
    assert wrap_tree(code_of(analyze(snippet.replace("\n", line_end)))).text == expected


def test_a_file_stays_as_it_is():
    assert wrap(analyze("class A {  }\n\n")) == "class A {  }\n\n"


def test_words_that_a_fix_removes_from_a_file_stay_as_a_comment():
    analysis = analyze("class A {\n    void f() {\n        go();\n        total.\n    }\n}\n", mode="file")
    assert "// total" in wrap(analysis)


def test_a_miscased_keyword_is_repaired_beside_placeholders():
    snippet = "if (Item instanceOf Long) {\n  [do this]\n}\nif (Item instanceOf Double) {\n  [do that]\n}\n"
    assert wrap(analyze(snippet)).count("Item instanceof") == 2


def test_a_placeholder_for_the_only_argument_is_a_value():
    assert 'is not written yet") /* <your url> */);' in wrap(analyze("open(<your url>);"))


@pytest.mark.parametrize("remark", ["see C:\\users\\me for the rest", "a */ b is not code here"])
def test_prose_cannot_break_out_of_its_comment(remark):
    unit = wrap(analyze(f"go();\n{remark}\nstop();\n"))
    assert not analyze(unit, mode="file").diagnostics
    assert remark[-8:] in unit


@pytest.mark.parametrize(
    ("noisy", "clean"),
    [
        ("System.out.println(“Hi there, you”);", 'System.out.println("Hi there, you");'),
        ('System.out.println("Hello big\nworld");\n', 'System.out.println("Hello big world");'),
        ("System.out.println(“Hello big\nworld”);\n", 'System.out.println("Hello big world");'),
        ('String s = "a long hy-\nphenated text";\n', 'String s = "a long hyphenated text";'),
        ("System.out.print-\nln(1);\nint a = 1;\n", "System.out.println(1);\nint a = 1;"),
        ("int total = 1;\nint more = to\ntal;\n", "int total = 1;\nint more = total;"),
        ("ﬁnal int ﬁrst = 1;\nint n = first;", "final int first = 1;\nint n = first;"),
        ("int a = 2;\nint b = a-\na;\nint c = 1\nc++;", "int a = 2;\nint b = a-\na;\nint c = 1;\nc++;"),
        ("Copy code\nint a = 1;", "int a = 1;"),
        (" int a = 1;\n-a--;\n+a++;\n", "int a = 1;\na++;"),
        (
            "--- a/A.java\n+++ b/A.java\n@@ -1 +1 @@\n-int a;\n+int b;\n"
            "--- a/pom.xml\n+++ b/pom.xml\n@@ -1 +1 @@\n-<a/>\n+<b/>\n",
            "int b;",
        ),
        ("int a = 1;\na + 1", "int a = 1;\nSystem.out.println(a + 1);"),
    ],
)
def test_noise_leaves_no_trace(noisy, clean):
    assert wrap(analyze(noisy)) == wrap(analyze(clean))
