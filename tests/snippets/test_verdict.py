"""Whether a text is Java, whole and right."""

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.syntax.lexer import lex

WHOLE = """package shop;

import java.util.Map;

@Deprecated(since = "2")
public class Till implements Runnable {
    /** In cents. */
    Map<String, int[]> prices;

    public void run() {
        prices.forEach((String name, int[] cents) -> {
            System.out.println(name + ": " + cents[0]);
        });
    }
}
"""
CASES = {
    "ok": [
        WHOLE,
        "pets.add(rex)",
        "void feed(Pet pet)",
        "void f() {\n    ...\n}",
        "import java.util.List;",
        "/** Pets. */\n@Deprecated\npackage shop;",
        "package shop;\nimport java.util.List;\n// class Old {}\n",
        "Here it is:\n```java\nclass A {}\n```\nThat is all.",
    ],
    "broken": [
        WHOLE.replace("prices;", "prices"),
        WHOLE.replace("    }\n}", "}"),
        WHOLE.replace("*/", ""),
        WHOLE.replace('": "', '": '),
    ],
    "truncated": [
        "class A {\n void f(String s) {\n  s.su",
        "package shop;\n\nenum",
        WHOLE[: WHOLE.index("cents.")],
        WHOLE[: WHOLE.index('" + cents')],
        WHOLE.replace("prices;", "prices")[: WHOLE.index("println")],
        "Here it is:\n```java\nclass A {\n    int f() {\n        return 1 +",
        "for (Pet pet : pets) {\n    pet.feed();\n",
    ],
    "not-java": ["Hello", "I am sorry, but I cannot help with that.", "def twice(x):\n    return 2 * x\n"],
    "empty": ["", " \n", "// your code here\n"],
}


@pytest.mark.parametrize(("verdict", "text"), [(name, text) for name in CASES for text in CASES[name]])
def test_verdict(verdict, text):
    assert analyze(text).verdict == verdict


@pytest.mark.parametrize("name", [None, "Till.java"])
def test_a_file_cut_at_any_token_after_its_package_is_truncated(name):
    ends = lex(WHOLE).ends[4:-2:2]
    assert [WHOLE[:end] for end in ends if analyze(WHOLE[:end], name=name).verdict != "truncated"] == []


def test_a_word_after_the_last_brace_is_a_mistake():
    assert analyze(WHOLE + "oops", name="Till.java").verdict == "broken"


def test_compile_errors_make_it_broken():
    analysis = analyze('class A { int n = "one"; }')
    assert (analysis.verdict, check_compilation(analysis).verdict) == ("ok", "broken")
