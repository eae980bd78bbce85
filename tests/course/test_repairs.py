"""What is done to one student's program."""

import re

import pytest

TEST = """import org.junit.Test;
class StatsTest { @Test void f() { int n = new Stats().average(1, Limits.MOST); } }
"""
GIVEN = {"tests/StatsTest.java": TEST, "tests/Limits.java": "class Limits { static final int MOST = 9; }\n"}
AVERAGE = "int average(int a, int b) { return a + b; }"
THROWS = 'throw new UnsupportedOperationException("TODO: {} is not written yet");'
# The state, the options, and the files by their paths. «a⇒b» is what is mended, in a path too.
CASES = {
    "the starter code is seen": (
        "clean",
        [],
        {"Stats.java": "class Stats { int n = Limits.MOST; " + AVERAGE + " }"},
    ),
    "a stray package, a misspelled method and a syntax error": (
        "repaired",
        [],
        {
            "«lab/⇒»Stats.java": "«package lab;\n⇒»class Stats {\n"
            "    int «avarage⇒average»(int a, int b) { return Limits.MOST«⇒;» }\n}\n",
            "«lab/⇒»Main.java": "«package lab;\n⇒»"
            "class Main { int n = new Stats().«avarage⇒average»(1, 2); }\n",
        },
    ),
    "a misspelled class": (
        "repaired",
        [],
        {"«Stat⇒Stats».java": "public class «Stat⇒Stats» { " + AVERAGE + " }"},
    ),
    "a misnamed file": ("repaired", [], {"«Homework3⇒Stats».java": "public class Stats { " + AVERAGE + " }"}),
    "a mistake that another file's hides": (
        "repaired",
        [],
        {
            "Main.java": "class Main { int n = new Stats().«avrage⇒average»(1, 2); }\n",
            "Stats.java": "class Stats {\n    int average(int a, int b) {\n        return a;\n«⇒    }\n»}\n",
        },
    ),
    "two programs with classes of one name": (
        "repaired",
        [],
        {
            "one/Stats.java": "class Stats { int first = 1; int n = «frist⇒first»; }",
            "two/Stats.java": "class Stats { " + AVERAGE + " }",
        },
    ),
    "a class in two files": (
        "broken",
        [],
        {"Stats.java": f"class Stats {{ {AVERAGE} }}", "Old.java": "class Stats { }"},
    ),
    "a method that the tests miss": ("broken", [], {"Stats.java": "class Stats { }"}),
    "its stand-in": (
        "incomplete",
        ["--stand-ins"],
        {
            "Stats.java": "class Stats {\n«⇒    int average(int value, int value2) {\n        "
            + THROWS.format("average")
            + "\n    }\n»}\n"
        },
    ),
    "a body that cannot be repaired": (
        "incomplete",
        ["--stand-ins"],
        {
            "Stats.java": f"class Stats {{\n    {AVERAGE}\n    void show() {{\n"
            f"        «for (int n : 5) {{ 3 = 4; }}⇒{THROWS.format('show')}»\n    }}\n}}\n"
        },
    ),
    "a warning, with --errors-only": (
        "clean",
        ["--errors-only"],
        {"Stats.java": 'class Stats { boolean is(String s) { return s == "a"; } ' + AVERAGE + " }"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_program_is_mended_to_match_the_teachers_code(course, tmp_path, name):
    state, options, marked = CASES[name]
    sent, wanted = (
        dict([re.sub("(?s)«(.*?)⇒(.*?)»", side, one) for one in pair] for pair in marked.items())
        for side in (r"\1", r"\2")
    )
    files = GIVEN | {f"ann/{path}": text for path, text in sent.items()}
    run = course(files, "--single", "--tests", "tests", *options, export="ann")
    assert {path.removeprefix("ann/"): data.decode() for path, data in run.repaired.items()} == wanted
    assert (run.states, run.status) == ({"ann": state}, int(state == "broken"))
    assert {path: (tmp_path / path).read_text() for path in files} == files


def test_only_the_teachers_version_of_a_test_counts(course):
    bent = {"hw/ann/StatsTest.java": TEST.replace("average", "sum"), "hw/ann/Stats.java": "class Stats { }"}
    run = course(GIVEN | bent | {"hw/bo/Limits.java": GIVEN["tests/Limits.java"]}, "--tests", "tests")
    assert run.states == {"ann": "broken", "bo": "missing"}
    assert list(run.repaired) == ["ann/Stats.java"]
    assert "only the starter code" in run.page("bo")


def test_the_starter_code_does_not_hide_a_class_in_a_stray_package(course):
    code = f"class Stats {{ {AVERAGE} }}"
    files = {"tests/Stats.java": code.replace("a + b", "0"), "hw/ann/Stats.java": f"package lab;\n{code}"}
    assert course(GIVEN | files, "--tests", "tests").repaired == {"ann/Stats.java": code.encode()}


def test_the_starter_code_does_not_hide_a_misspelled_class(course):
    code = f"class Stats {{ {AVERAGE} }}"
    files = {
        "tests/Stats.java": code.replace("a + b", "0"),
        "hw/ann/Stat.java": code.replace("Stats", "Stat"),
        "hw/bo/Stat.java": code.replace("Stats {", "Stat { Stats all;"),
    }
    repaired = course(GIVEN | files, "--tests", "tests").repaired
    assert sorted(repaired) == ["ann/Stats.java", "bo/Stat.java"]
    assert repaired["ann/Stats.java"] == code.encode()


def test_a_file_that_is_nobodys_is_seen_but_not_held_against_anyone(course):
    files = {
        "hw/Bo.java": "class Bo { int n = new Stats().sum(); }",
        "hw/ann/Stats.java": "class Stats { Bo b; }",
    }
    run = course(files)
    assert run.states == {"ann": "clean"}
    assert "Bo.java carries no student's name" in run.err


def test_hints_do_not_give_away_a_files_name(course):
    run = course(GIVEN | {"hw/ann/Stat.java": f"class Stat {{ {AVERAGE} }}"}, "--tests", "tests", "--hints")
    assert list(run.repaired) == ["ann/Stats.java"]
    assert "Stats" not in run.page("ann")


def test_a_mistake_in_the_teachers_code_is_no_students(course):
    run = course({"hw/ann/A.java": "class A { }", "tests/B.java": "class B { int n }"}, "--tests", "tests")
    assert (run.status, run.files) == (2, {})
    assert "B.java:1: " in run.err
