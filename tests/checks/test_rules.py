"""Each rule has a case in tests/semantics/problems.txt, and must be worded."""

import re
from pathlib import Path

import pytest

from benchmarks.conformance import read_cases
from lenient_core import analyze, check_compilation
from lenient_core.diagnostics.rules import Rule

CASES = read_cases(Path(__file__).parents[1] / "semantics" / "problems.txt")
# These take a module: the file that is checked, and its text.
MODULE = "module shop { exports shop.gone; }"
IN_MODULE = {
    Rule.NOT_REQUIRED: ("shop/Till.java", "package shop; import java.sql.Date; class Till { Date day; }"),
    Rule.EXPORTS_NOTHING: ("module-info.java", MODULE),
}


@pytest.mark.parametrize("rule", Rule, ids=lambda rule: rule.name)
def test_a_broken_rule_is_one_error_in_whole_words(rule, tmp_path):
    name, case = IN_MODULE.get(rule) or ("Main.java", next(one for one in CASES if f"«{rule.name}:" in one))
    others = {"module-info.java": MODULE, "shop/Main.java": "package shop; class Main { }"}
    sources = {tmp_path / path: text for path, text in others.items() if rule in IN_MODULE}
    text = re.sub(r"«\w+:(.*?)»", r"\1", case)
    found = check_compilation(analyze(text, mode="file"), file=tmp_path / name, sources=sources).diagnostics
    (error,) = [one for one in found if one.severity == "error"]
    assert error.code == rule.code
    assert all(words in error.message for words in re.split(r"\{.*\}", rule.sentence))


def test_a_copy_is_no_fix_for_a_list_of_other_elements(tmp_path):
    text = "import java.util.*; class Main { List<String> words(List<Integer> numbers) { return numbers; } }"
    (error,) = check_compilation(analyze(text), file=tmp_path / "Main.java").diagnostics
    assert error.fixes
    assert not [edit for fix in error.fixes for edit in fix.edits if "new " in edit.text]
