"""Input at and past the limits ends, in a tree and a clear report."""

from random import Random

import pytest

from lenient_core import LimitError, analyze
from lenient_core.repair.search import beam
from lenient_core.repair.search.beam import MAX_CHANGES
from lenient_core.syntax.incremental import MAX_CHARACTERS


def in_method(body):
    return f"class A {{\n    void run() {{\n{body}\n    }}\n}}\n"


def test_past_the_cap_the_first_errors_come_with_a_note_that_there_are_more():
    text = in_method("\n".join(f"        go({n})" for n in range(3 * MAX_CHANGES)))
    analysis = analyze(text, name="A.java")
    *first, last = analysis.diagnostics
    assert {found.code for found in first} == {"missing-semicolon"}
    assert [text.count("\n", 0, found.start) for found in first] == list(range(2, 2 + len(first)))
    assert len(first) in (MAX_CHANGES - 1, MAX_CHANGES)
    assert (last.code, last.severity, last.fixes) == ("too-many-errors", "error", ())
    assert analysis.tree.source() == text


def test_when_the_budget_is_spent_the_note_stands_where_the_checking_stopped(monkeypatch):
    monkeypatch.setattr(beam, "_WORK", 200)
    text = in_method("\n".join(f"        go({n})" for n in range(3 * MAX_CHANGES)))
    *_, before, last = analyze(text, name="A.java").diagnostics
    assert (before.code, last.code) == ("missing-semicolon", "too-many-errors")
    assert text.count("\n", before.start, last.start) <= 3


def test_open_brackets_past_the_limit_are_refused():
    with pytest.raises(LimitError, match="nested"):
        analyze(in_method("int n = " + "(" * 50_000), name="A.java")


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="longer"):
        analyze(" " * (MAX_CHARACTERS + 1))


def test_what_nothing_repairs_is_an_error_at_its_place_and_the_rest_is_still_checked():
    hopeless = (
        "        " + " ".join(Random(0).choices(["else", "->", "catch", "::", "case", "7"], k=60)) + ";"
    )
    text = in_method(f"        go();\n{hopeless}\n        go();\n        stop()")
    *first, last = analyze(text, mode="file").diagnostics
    assert {text.count("\n", 0, found.start) for found in first} == {3}
    assert last.code == "missing-semicolon"


def test_a_word_written_thrice_is_no_name_with_a_space():
    found = analyze("class A { void f() { var var var all = 1; } }", name="A.java")
    assert [one for one in found.diagnostics if one.severity == "error" and one.code != "bad-name"]
