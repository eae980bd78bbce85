"""A test is the specification."""

import json
import re

import pytest

from lenient_server.conforming import JavaFile, conform_to_tests

TEST = "import org.junit.Test;\nclass StatsTest { @Test void f() { int n = new Stats().average(1, 3); } }\n"
AVERAGE = "int average(int a, int b) { return a; }"
# The test, and the program's files by their names. «a⇒b» is what is mended, in a name too.
CASES = {
    "a method, with its calls and overrides": (
        TEST,
        {
            "Stats.java": "class Stats { int «avarage⇒average»(int avarage, int b) { return avarage; } }",
            "More.java": "class More extends Stats {\n"
            "  @Override int «avarage⇒average»(int a, int b) { return super.«avarage⇒average»(b, a); } }",
        },
    ),
    "a class, its constructor and its file": (
        TEST,
        {
            "«stats⇒Stats».java": "public class «stats⇒Stats» { «stats⇒Stats»() { } " + AVERAGE + " }",
            "Main.java": "class Main { «stats⇒Stats» stats = new «stats⇒Stats»(); }",
        },
    ),
    "a stray package line": (
        TEST,
        {
            "Stats.java": "«package lab3;\n⇒»public class Stats { Part part; " + AVERAGE + " }",
            "Part.java": "«package lab3;\n⇒»class Part { }",
        },
    ),
    "a lost package line": (
        "package lab;\n" + TEST,
        {"Stats.java": "«⇒package lab;\n\n»class Stats { " + AVERAGE + " }"},
    ),
    "the package that the test imports": (
        "import lab.Stats;\n" + TEST,
        {"Stats.java": "package «lab3⇒lab»;\npublic class Stats { public " + AVERAGE + " }"},
    ),
    "all three at once": (
        TEST,
        {
            "«Stat⇒Stats».java": "«package a;\n⇒»class «Stat⇒Stats» { "
            "int «Average⇒average»(int a, int b) { return a; } }"
        },
    ),
    "no method that is not written yet": (
        TEST,
        {"Stats.java": "class Stats { int sum(int a, int b) { return a; } }"},
    ),
    "no name that the tests use too": (
        TEST.replace("int n", "int m = new Stats().averages(1, 3), n"),
        {"Stats.java": "class Stats { int averages(int a, int b) { return a; } }"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_program_is_mended_to_match_its_tests(name):
    test, marked = CASES[name]
    wrong, right = (
        [JavaFile(*(re.sub("(?s)«(.*?)⇒(.*?)»", side, one) for one in pair)) for pair in marked.items()]
        for side in (r"\1", r"\2")
    )
    found = conform_to_tests(wrong, [JavaFile("StatsTest.java", test)])
    assert found.files == right
    assert bool(found.changes) == (wrong != right)


@pytest.mark.parametrize(("main", "test"), [("src/main/java", "src/test/java"), (".", ".")])
def test_all_leaves_what_a_test_says_of_the_code(cli, tmp_path, main, test):
    files = {
        f"{main}/Stats.java": "class Stats { int avarage(int a, int b) { return a; } void add(int a) { } }",
        f"{test}/StatsTest.java": "import org.junit.Test;\n"
        "class StatsTest { @Test void f(Stats stats, int count) {\n"
        '    stats.average(1, 3);\n    stats.add("1");\n    new Stat();\n    cuont++;\n} }\n',
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    records = json.loads(cli("fix", "--compile", "--all", "--format", "json", ".").stdout)
    assert [one["title"] for record in records for one in record["changes"]] == ["Change `cuont` to `count`"]
    assert sum(len(record["diagnostics"]) for record in records) == 3
