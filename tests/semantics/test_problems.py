"""The cases of problems.txt, what javac makes of them, and what must stay quiet for lack of knowledge."""

import re
from pathlib import Path

import pytest

from benchmarks.conformance import read_cases
from benchmarks.semantics.mutants import javac_verdicts
from benchmarks.semantics.verdicts import name_of
from lenient_core import analyze
from lenient_core.semantics.display import display
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast

MARK = re.compile(r"«(\w+):(.*?)»")
CASES = read_cases(Path(__file__).with_name("problems.txt"))


def problems_in(text, file=None, **options):
    model = Model(ast.view(analyze(text, **options).tree), Environment(file), exact=True)
    return [(name_of(problem), problem.node.source) for problem in model.problems()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[-60:])
def test_marks_and_problems_pair_up(case, tmp_path):
    assert problems_in(MARK.sub(r"\2", case), tmp_path / "Main.java", mode="file") == MARK.findall(case)


def test_javac_rejects_the_marked_cases_alone(jdk25):
    verdicts = javac_verdicts(jdk25, [MARK.sub(r"\2", case) for case in CASES])
    assert [
        case for case, verdict in zip(CASES, verdicts, strict=True) if (verdict == "ok") == ("«" in case)
    ] == []


@pytest.mark.parametrize(
    "text",
    [
        "import lib.Base; class Main extends Base { @Override void f() { int n = size + g(); Entry e; } }",
        "import lib.*; class Main { Widget w = Widgets.make(1).with(x -> x.y()); }",
        "import static lib.Limits.*; class Main { byte n = MOST; int f() { while (ON) {} } }",
        "import lib.Io; class Main { void f() { try { Io.read(); } catch (java.io.IOException e) {} } }",
        "import lib.A; class Main { Long n = A.ready() ? A.size() : 0; }",
        "import android.view.View; class Main { String f(View v) { return v.noSuchMethod(v.getId()); } }",
        "import lib.V; import static java.util.Comparator.*; class Main { "
        "Object o = comparing(V::name).thenComparingInt(v -> v.rank()); }",
        "import lib.V; import static java.util.stream.Collectors.*; class Main { "
        "Object o = V.all(collectingAndThen(toList(), list -> list.get(0).rank())); }",
        "import lib.Tree; class Main { Tree.Entry e = java.util.Map.entry(1, 2); Runnable r = new Tree(); }",
        "class Main { int f() { int n = \n return n; } }",
    ],
)
def test_what_cannot_be_seen_silences(text, tmp_path):
    assert problems_in(text, tmp_path / "Main.java", mode="file") == []


@pytest.mark.parametrize(
    "code",
    [
        "«WrongArguments:show(model, page)»;",
        "String s = «IncompatibleTypes:model»;",
        'model = «IncompatibleTypes:"text"»;',
        "if («IncompatibleTypes:model») { }",
        "page = «BadOperands:model + 1»;",
        'boolean b = model == null; String s = "" + model; Object o = model; model = (Model) o;',
    ],
)
def test_what_is_wrong_for_every_version_of_a_library_is_a_problem(code, tmp_path):
    case = f"import org.lib.Model; class Main {{ void show(int page, Model model) {{ {code} }} }}"
    assert problems_in(MARK.sub(r"\2", case), tmp_path / "Main.java", mode="file") == MARK.findall(case)


def test_a_chain_goes_on_after_a_wrong_argument():
    text = 'class A { void f(java.util.List<String> words) { words.stream().limit("3").count(); } }'
    model = Model(ast.view(analyze(text).tree))
    assert display(model.type_of(next(model.root.descendants(ast.MethodInvocation)))) == "long"


def test_the_classes_in_a_module_declaration_are_references(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "Till.java").write_text("package shop; public class Till { }")
    text = "module shop { exports shop; provides java.lang.Runnable with shop.Till; }"
    file = tmp_path / "module-info.java"
    model = Model(ast.view(analyze(text).tree), Environment(file))
    assert model.reference(model.root.at(text.index("Till"))).symbol.name == "shop.Till"
    assert problems_in(text, file) == [("IncompatibleTypes", "shop.Till")]


def test_without_a_project_no_class_is_missing():
    assert problems_in("class Main { Helper h; int n = total; }", mode="file") == [("UnknownName", "total")]


def test_a_snippet_has_only_the_problems_of_what_it_shows():
    text = "import java.util.Scanner;\nScanner in = open(path);\nint age = in.nextint();\nbreak;"
    assert problems_in(text, mode="snippet") == [("UnknownMember", "nextint")]


def test_only_an_exact_model_has_problems():
    with pytest.raises(ValueError, match="exact"):
        Model(ast.view(analyze("class A {}").tree)).problems()
