"""One text's record."""

import gc
import json

import jsonschema
import pytest

from lenient_core import analyze, record, wrap
from lenient_core.records import reading
from lenient_core.records.schema import SCHEMA
from lenient_core.semantics import table
from lenient_core.types import infer
from lenient_server.cli import main

BUGGY = "class Till {\n    int total() { return 1 }\n}\n"
RIGHT = "class Till {\n    int total() { return 2; }\n}\n"
USE = "Till till = new Till();\n"
SNIPPET = "List<String> pets = load()\nfor (String pet : pets) count += pet.length();\n"


def answer(*blocks):
    return "".join(f"Look, it's like this:\n\n```java\n{block}```\n\n" for block in blocks) + "Good luck!\n"


def validate(value, definition):
    jsonschema.validate(value, json.loads(SCHEMA.read_text("utf-8")) | {"$ref": f"#/$defs/{definition}"})


def test_it_agrees_with_the_separate_functions():
    found, analysis = record(SNIPPET), analyze(SNIPPET)
    assert json.loads(json.dumps(found)) == found
    assert gc.isenabled()
    assert (found["verdict"], found["language"], found["error"]) == ("broken", None, None)
    assert [one["code"] for one in found["diagnostics"]] == ["missing-semicolon"]
    assert (found["extracted"], found["repaired"]) == (SNIPPET, analysis.repaired)
    assert (found["imports"], found["names"]) == (["java.util.List"], infer(analysis).names())
    assert found["wrapped"] == wrap(analysis)
    assert {one["name"] for one in found["invented"]} >= {"count", "load"}


def test_only_the_chosen_fields_are_worked_out(monkeypatch):
    monkeypatch.delattr("lenient_core.guess.stages.guess_types")
    assert record(SNIPPET, fields=["verdict"]) == {"verdict": "broken", "error": None}
    with pytest.raises(ValueError, match="not 'wrap'"):
        record(SNIPPET, fields=["wrap"])


@pytest.mark.parametrize(
    ("text", "block", "repaired"),
    [
        (answer(BUGGY), "final", BUGGY.replace("1", "1;")),
        (answer(BUGGY).replace("\n", "\r\n"), "final", BUGGY.replace("1", "1;").replace("\n", "\r\n")),
        (answer(BUGGY, RIGHT), "final", RIGHT),
        (answer(BUGGY, RIGHT, USE), "final", f"{RIGHT}\n{USE}"),
        (
            answer("int sum = a + b\nshow(sum);\n", "int sum = a + b;\nshow(sum);\n"),
            "final",
            "int sum = a + b;\nshow(sum);\n",
        ),
        (answer(BUGGY + "class Old {}\n", RIGHT), "final", RIGHT),
        ("class A {\n\f\n}", "final", "class A {\n\f\n}"),
        (answer(RIGHT, USE), "first", RIGHT),
        (answer(RIGHT, USE), "last", USE),
        ("> ```java\n> int a = 1;\n> go(a);\n> ```\n", "final", "int a = 1;\ngo(a);\n"),
        (f"Here is the class that you want:\n{RIGHT}I hope that this helps you.\n", "final", RIGHT),
        ("Sure:\n```java\nvoid f() {\n    go(1, 2", "final", "void f() {\n    go(1, 2);\n}"),
        ("void f() {\n    ...\n}\n", "final", "void f() {\n    ...\n}\n"),
    ],
)
def test_the_code_is_extracted(text, block, repaired):
    assert record(text, block=block, fields=["repaired"]) == {"repaired": repaired, "error": None}


def test_each_block_has_its_own_result_at_its_place_in_the_text():
    text = answer(BUGGY, RIGHT)
    found = record(text, block="all")
    assert [(one["verdict"], one["extracted"]) for one in found["blocks"]] == [
        ("broken", BUGGY),
        ("ok", RIGHT),
    ]
    [mistake] = found["blocks"][0]["diagnostics"]
    assert (text[mistake["start"] : mistake["end"]], mistake["line"]) == ("1", 5)
    assert found["wrapped"] == RIGHT == wrap(analyze(text))


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        (None, {}, "null"),
        (7, {}, "not a string"),
        ("int a = " + "(" * 600, {}, "nested"),
        (SNIPPET, {"budget": 3}, "budget of 3"),
    ],
)
def test_a_bad_text_gets_its_error(text, options, error):
    found = record(text, **options)
    assert error in found["error"]
    assert (found["verdict"], found["diagnostics"], list(found)) == (None, [], list(record("")))


def test_what_came_before_a_failure_is_kept(monkeypatch):
    monkeypatch.setitem(reading.FIELDS, "wrapped", lambda _: 1 / 0)
    found = record(SNIPPET)
    assert (found["verdict"], found["wrapped"]) == ("broken", None)
    assert found["error"].startswith("internal error: ZeroDivisionError")


def test_another_language_is_named():
    found = record("SELECT name FROM pets WHERE age > 3;")
    assert (found["verdict"], found["language"], found["repaired"]) == ("not-java", "SQL", None)


def test_compile_errors_come_on_request():
    assert record('int n = "one";', compile=True, fields=["verdict"])["verdict"] == "broken"


@pytest.mark.parametrize("text", [answer(BUGGY, SNIPPET), "", "<a></a>", None])
def test_a_record_follows_the_schema(text):
    found = record(text, fields=list(reading.FIELDS), block="all")
    validate(found, "record")
    assert set(found) == set(json.loads(SCHEMA.read_text("utf-8"))["$defs"]["record"]["properties"])
    with pytest.raises(jsonschema.ValidationError):
        validate(found | {"verdict": "fine"}, "record")


@pytest.mark.parametrize("command", ["check", "fix --diff", "parse", "types", "wrap --block all"])
def test_the_commands_follow_the_schema(command, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(answer(BUGGY, SNIPPET))
    main([*command.split(), "--format", "json", str(tmp_path / "a.txt"), str(tmp_path / "lost.txt")])
    validate(json.loads(capsys.readouterr().out), command.split()[0])


def test_datasets_maps_it_where_the_first_rows_have_only_nulls(need, tmp_path, monkeypatch):
    from importlib.util import find_spec

    need(find_spec("datasets"), "datasets, from the `dev` extra")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    texts = ["", "", "", "", SNIPPET, "<a></a>", None]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps({"code": text}) + "\n" for text in texts))
    rows = datasets.Dataset.from_json(str(tmp_path / "rows.jsonl"), cache_dir=str(tmp_path))
    mapped = rows.map(record, input_columns="code", fn_kwargs={"arrow": True}, writer_batch_size=2)
    assert mapped.to_list() == [{"code": text} | record(text) for text in texts]
    assert rows.map(lambda row: record(row["code"], arrow=True), writer_batch_size=2)[:] == mapped[:]


def test_the_names_of_earlier_texts_are_let_go(monkeypatch):
    monkeypatch.setattr(table, "_MOST_SHARED", 400)
    first = record(SNIPPET)
    for number in range(20):
        record("".join(f"Own{number}x{n} own{n};\n" for n in range(40)), fields=["imports"])
    assert 0 < sum(len(one._library) for one in table._shared_tables) < 800
    assert record(SNIPPET) == first
