import json

import pytest

from lenient_core.api import open_workspace
from lenient_core.checks.chooser import confidences, read_chooser
from lenient_core.classpath.files import Files
from training.fixes import collect
from training.fixes.__main__ import fit, write_chooser
from training.fixes.examples import Example, Option, is_authors
from training.names.wrong_names import Renamer

PROGRAM = """public class Main {
    static int total(int[] marks) {
        int sum = 0;
        for (int i = 0; i < marks.length; i++) {
            sum += marks[i];
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] marks = {1, 2};
        double mean = total(marks) / 2.0;
        System.out.println(mean);
    }
}
"""


def test_seeded_mistakes_give_right_and_wrong_fixes(tmp_path):
    path = tmp_path / "Main.java"
    examples = list(
        collect.Seeding(Renamer([])).in_file("own", path, PROGRAM, open_workspace(Files({path: PROGRAM})))
    )
    assert len({one.origin for one in examples}) >= 4
    assert {option.is_right for one in examples for option in one.options} == {True, False}


@pytest.mark.parametrize(
    ("broken", "fixed", "right", "expected"),
    [
        ("f(cuont); g(1);", "f(count); g(1);", "f(count); g(2);", True),
        ("{ a++; }", "{ a++; return a; }", "{ a++; return a + b; }", False),
        ("List a;", "import java.util.List; List a;", "import java.util.*; List a;", True),
        ("List a;", "import java.awt.List; List a;", "import java.util.List; List a;", False),
        ("import a.B; int c;", "int c;", "int c;", True),
        ("import a.B; B c;", "B c;", "import d.B; B c;", False),
    ],
)
def test_a_fix_is_right_where_the_author_made_all_its_changes(broken, fixed, right, expected):
    assert is_authors(broken, fixed, right) == expected


def test_the_fitted_confidence_is_how_often_a_way_is_right(tmp_path):
    def example(right):
        return Example("seed", "own", 1, [Option(way, {"fix": 1}, way == right) for way in ("cast", "")])

    examples = [*[example("cast")] * 120, *[example("")] * 60, *[example("neither")] * 20]
    write_chooser(fit(examples), tmp_path / "fixes.json")
    chooser = read_chooser(tmp_path / "fixes.json")
    scores = [chooser.score(way, {"fix": 1, "never seen": 1}) for way in ("cast", "")]
    assert confidences(scores) == pytest.approx([0.6, 0.3], abs=0.02)


def test_weights_of_an_unknown_format_are_refused(tmp_path):
    (tmp_path / "fixes.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ValueError, match="format 99"):
        read_chooser(tmp_path / "fixes.json")
