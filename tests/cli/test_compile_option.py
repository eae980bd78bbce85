"""`--compile` on the command line."""

import json

import pytest

from lenient_core import api
from lenient_server.cli import main
from lenient_server.uploads import files_seen_by, upload_named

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


def test_unused_code_is_left_to_programs_and_editors(cli):
    text = 'import java.util.List;\nclass A { void f() { int spare = 1; } char c = "c"; }\n'
    shown = cli("check", "--compile", "-", stdin=text).stdout
    assert "error[incompatible-types]" in shown and "unused" not in shown
    (record,) = json.loads(cli("check", "--compile", "--format", "json", "-", stdin=text).stdout)
    assert {"unused-import", "unused-variable"} < {one["code"] for one in record["diagnostics"]}


def test_only_all_applies_a_guess(cli):
    text = 'class A { char c = "c"; }\n'
    assert cli("fix", "--compile", "-", stdin=text).stdout == text
    assert cli("fix", "--compile", "--all", "-", stdin=text).stdout == text.replace('"', "'")


def test_only_its_own_option_writes_a_stand_in(cli, tmp_path):
    text = "class A {\n    int show(int count) {\n        return factorial(cuont);\n    }\n}\n"
    (tmp_path / "A.java").write_text(text)

    def changes(option):
        [record] = json.loads(cli("fix", "--compile", option, "--diff", "--format", "json", "A.java").stdout)
        return [(one["kind"], one["title"], one["line"], one["column"]) for one in record["changes"]]

    respelling = ("likely", "Change `cuont` to `count`", 3, 26)
    assert changes("--all") == [respelling]
    assert changes("--stand-ins") == [("stand-in", "Create the method `factorial`", 3, 16), respelling]


@pytest.mark.parametrize(
    ("text", "verdict", "summary"),
    [
        ("", "empty", "it is empty"),
        ("I cannot help you with that.", "not-java", "it is not Java"),
        ("def twice(x):\n    return 2 * x\n", "not-java", "it is not Java"),
        ("class A {\n    int f() {\n        return 1 +", "truncated", "it is cut off"),
        ("class A {\n    void f() {\n        ...\n    }\n}\n", "ok", "no errors"),
    ],
)
def test_what_is_no_whole_java_does_not_pass(text, verdict, summary, tmp_path, capsys):
    write(tmp_path, {"answer.txt": text})
    path = str(tmp_path / "answer.txt")
    assert main(["check", "--compile", path]) == (verdict != "ok")
    assert capsys.readouterr().err == f"Checked 1 file: {summary}.\n"
    assert main(["check", "--format", "json", path]) == 0
    assert json.loads(capsys.readouterr().out)[0]["verdict"] == verdict


def test_empty_standard_input_does_not_pass(cli):
    done = cli("check", "--compile", "-")
    assert (done.returncode, done.stderr) == (1, "Checked 1 file: it is empty.\n")


def test_a_project_may_keep_files_without_code(tmp_path):
    write(tmp_path, {"Dice.java": DICE, "Old.java": "// class Old {}\n", "New.java": ""})
    assert main(["check", "--compile", str(tmp_path)]) == 0


def test_errors_past_the_limit_are_announced(tmp_path, capsys):
    lines = "".join(f"    void f{number}() {{ break; }}\n" for number in range(103))
    write(tmp_path, {"A.java": f"class A {{\n{lines}}}\n"})
    main(["check", "--compile", "--format", "json", str(tmp_path)])
    *shown, last = json.loads(capsys.readouterr().out)[0]["diagnostics"]
    assert (len(shown), last["code"], last["line"]) == (100, "too-many-errors", 102)


def test_many_errors_are_fixed_with_few_readings_of_the_file(tmp_path, monkeypatch):
    def text(name):
        methods = (f"    int f{n}(int total{n}) {{ return {name}{n}; }}\n" for n in range(210))
        return f"class A {{\n{''.join(methods)}}}\n"

    texts, relex = [], api.relex
    monkeypatch.setattr(api, "relex", lambda *given: texts.append(given[0]) or relex(*given))
    write(tmp_path, {"A.java": text("totl")})
    assert main(["fix", "--compile", "--all", str(tmp_path / "A.java")]) == 0
    assert (tmp_path / "A.java").read_text() == text("total")
    assert len(texts) == 3


@pytest.mark.parametrize(
    "names",
    [
        ("ann_1029_88029_Game-1.java", "ann_1029_88028_Dice.java", "ann_LATE_1029_88030_Dice-1.java"),
        ("anon_aB3xZ_88029_Game.java", "anon_aB3xZ_9999_Dice.java", "LATE_anon_aB3xZ_88030_Dice-2.java"),
        ("Game.java", "Dice.java", "Dice (1).java"),
        ("Game(1).java", "Dice (2).java", "Dice (10).java"),
        tuple(f"Ann Lee_1029_assignsubmission_file_{name}.java" for name in ("Game", "Dice", "Dice (1)")),
    ],
)
def test_an_authors_files_see_the_latest_upload(names, tmp_path, capsys):
    write(tmp_path, dict(zip(names, (GAME, OTHER_DICE, DICE), strict=True)))
    assert main(["check", "--compile", str(tmp_path)]) == 0
    assert main(["check", "--compile", str(tmp_path / names[0])]) == 0
    assert capsys.readouterr().out == ""
    assert files_seen_by(upload_named(names[2]).author, names)["Dice.java"] == names[2]
    write(tmp_path, {names[1]: DICE, names[2]: OTHER_DICE})
    assert main(["check", "--compile", str(tmp_path)]) == 1


def test_piped_text_gets_the_name_and_the_project_that_it_is_given(cli, tmp_path):
    write(tmp_path, {"Dice.java": OTHER_DICE, "Game.java": "not read"})
    done = cli("check", "--compile", "--format", "json", "--stdin-filename", "Game.java", "-", stdin=GAME)
    [found] = json.loads(done.stdout)
    assert (found["path"], [one["code"] for one in found["diagnostics"]]) == (
        "Game.java",
        ["wrong-arguments"],
    )
    assert cli("fix", "--stdin-filename", "Game.java", "-", stdin=GAME.replace(";", "")).stdout == GAME
    assert (tmp_path / "Game.java").read_text() == "not read"


def test_a_data_set_is_sent_to_batch(tmp_path, capsys):
    write(tmp_path, {"rows.jsonl": '{"code": "int a"}\n'})
    assert main(["check", str(tmp_path / "rows.jsonl")]) == 2
    assert "`lenient-java batch`" in capsys.readouterr().err


@pytest.mark.parametrize(("parameters", "call"), [("int width", "w + h"), ("int width, int height", "w, h")])
def test_a_syntax_fix_suits_the_class_next_door(cli, tmp_path, parameters, call):
    room = "class Room { void grow(Wall wall, int w, int h) { wall.resize(w h); } }\n"
    write(tmp_path, {"Room.java": room, "Wall.java": f"class Wall {{ void resize({parameters}) {{}} }}\n"})
    cli("fix", "--all", tmp_path / "Room.java")
    assert f"wall.resize({call});" in (tmp_path / "Room.java").read_text()
