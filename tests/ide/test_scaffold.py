"""A case of scaffolds.txt is a snippet, and pieces of its unit in order. `> text` is what the unit prints."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from benchmarks.wrap_compiles import verdicts
from lenient_core import analyze, wrap
from lenient_core.api import wrap_unit
from lenient_core.guess.stages import Preferences
from lenient_core.ide.scaffold import draft
from lenient_core.semantics.model import Environment

CASES = {
    name: (snippet, expected.splitlines())
    for name, snippet, expected in re.findall(
        r"(?ms)^=== (.*?)\n(.*?)^---\n(.*?)(?=^===|\Z)",
        Path(__file__).with_name("scaffolds.txt").read_text("utf-8"),
    )
}


@pytest.fixture(scope="module")
def units():
    return {name: wrap(analyze(snippet)) for name, (snippet, _) in CASES.items()}


@pytest.mark.parametrize("name", CASES)
def test_scaffold(name, units):
    snippet, expected = CASES[name]
    pieces = [re.escape(line) for line in expected if not line.startswith("> ")]
    assert re.search(".*".join(pieces), units[name], re.DOTALL), units[name]
    assert wrap(analyze(snippet.replace("\n", "\r\n"))) == units[name].replace("\n", "\r\n")
    assert wrap(analyze(units[name])) == units[name]


@pytest.mark.usefixtures("jdk25")
def test_every_unit_compiles(units):
    assert dict(zip(units, verdicts(list(units.values())), strict=True)) == dict.fromkeys(units, "ok")


@pytest.mark.usefixtures("jdk25")
def test_units_run(units, tmp_path):
    printed = {name: lines[-1][2:] for name, (_, lines) in CASES.items() if lines[-1].startswith("> ")}
    for number, name in enumerate(printed):
        (tmp_path / f"p{number}").mkdir()
        (tmp_path / f"p{number}" / "Main.java").write_text(f"package p{number};\n{units[name]}")
    calls = "".join(f"p{number}.Main.main(args);" for number in range(len(printed)))
    (tmp_path / "All.java").write_text(f"void main(String[] args) throws Exception {{ {calls} }}")
    java = Path(os.environ["JDK25_HOME"], "bin", "java")
    done = subprocess.run([java, "All.java"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == list(printed.values()), done.stderr


def test_an_android_snippet_gets_its_activity_and_no_main():
    unit = wrap(analyze("super.onCreate(state);\nsetContentView(R.layout.main);\n"))
    assert "public class Main extends Activity {" in unit
    assert "void main" not in unit


def test_libraries_are_named_for_jbang():
    unit = wrap(analyze("String json = new Gson().toJson(List.of(1));\n"))
    assert re.match(r"//DEPS com\.google\.code\.gson:gson:[\d.]+\n\nimport com\.google\.gson\.Gson;", unit)
    assert wrap(analyze(unit)) == unit


def test_a_saved_snippet_takes_the_name_of_its_file():
    assert "public class Till {" in wrap(analyze("int total = 0;\ntotal++;\n", name="Till.java"))


def test_what_a_class_assigns_is_declared_though_its_superclass_is_unseen():
    unit = wrap(analyze('import acme.Page;\nclass Home extends Page { void f() { title = "a"; } }\n'))
    assert "String title; // TODO" in unit


def test_the_unit_lists_what_was_invented():
    snippet = "int legs = ...;\nvoid rest() {}\nDog dog = new Dog();\ndog.walk(miles + 1);\n"
    unit = wrap_unit(analyze(snippet), Environment(), Preferences())
    assert [(one.kind, one.name) for one in unit.invented] == [
        ("class", "Main"),
        ("method", "main"),
        ("value", "Integer"),
        ("variable", "miles"),
        ("class", "Dog"),
        ("method", "walk"),
    ]
    assert all(one.name in unit.text.splitlines()[one.line - 1] for one in unit.invented)


def test_a_variable_that_its_own_value_reads_gets_no_second_value():
    assert "int total = count(total);\n" in wrap(analyze("int total = count(total);\n"))


def test_ten_times_the_undeclared_names_take_no_more_typings(monkeypatch):
    typings, begin = [], draft.Draft.__init__
    monkeypatch.setattr(draft.Draft, "__init__", lambda *args: typings.append(1) or begin(*args))

    def count(names):
        typings.clear()
        lines = (f"total += price{n} * 2;\nitem{n}.ship{n}(total);\n" for n in range(names))
        assert f"void ship{names - 1}(" in wrap(analyze("".join(lines)))
        return len(typings)

    assert count(30) <= count(3) + 5
