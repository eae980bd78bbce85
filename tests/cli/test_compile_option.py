"""`--compile` on the command line."""

import json

GAME = "public class Game {\n    int score() {\n        return new Dice().roll();\n    }\n}\n"
DICE = "public class Dice {\n    int roll() { return 4; }\n}\n"
OTHER_DICE = DICE.replace("roll()", "roll(int sides)")


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


def test_only_the_option_looks_beyond_syntax(cli, tmp_path):
    write(tmp_path, {"Game.java": GAME, "Dice.java": OTHER_DICE})
    assert cli("check", tmp_path / "Game.java").returncode == 0
    done = cli("check", "--compile", tmp_path / "Game.java")
    assert done.returncode == 1
    assert "error[wrong-arguments]: `roll` takes `(int sides)`, but this call gives none" in done.stdout


def test_statistics_count_each_students_own_errors(cli, tmp_path):
    uploads = {"ann_1029_88029_Game.java": GAME, "ann_1029_88030_Dice.java": DICE}
    write(tmp_path, uploads | {"bo_1030_88031_Game.java": GAME, "bo_1030_88032_Dice.java": OTHER_DICE})
    report = json.loads(cli("check", "--compile", "--statistics", "--format", "json", tmp_path).stdout)
    assert [row["codes"] for row in report["folders"].values()] == [{}, {"wrong-arguments": 1}]


def test_only_all_applies_a_guess(cli):
    text = 'class A { char c = "c"; }\n'
    assert cli("fix", "--compile", "-", stdin=text).stdout == text
    assert cli("fix", "--compile", "--all", "-", stdin=text).stdout == text.replace('"', "'")


def test_only_its_own_option_writes_a_stand_in(cli, tmp_path):
    text = "class A {\n    int f(int count, int other) {\n        return factorial(cuont);\n    }\n}\n"
    (tmp_path / "A.java").write_text(text)

    def changes(option):
        [record] = json.loads(cli("fix", "--compile", option, "--diff", "--format", "json", "A.java").stdout)
        return [(one["kind"], one["title"], one["line"], one["column"]) for one in record["changes"]]

    respelling = ("likely", "Change `cuont` to `count`", 3, 26)
    assert changes("--all") == [respelling]
    assert changes("--stand-ins") == [("stand-in", "Create the method `factorial`", 3, 16), respelling]
