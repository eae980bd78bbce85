"""The benchmark still runs. Its figures are not judged here."""

import importlib.util

import pytest


@pytest.fixture
def benchmark(need, jdk25):
    need(all(map(importlib.util.find_spec, ("psutil", "tree_sitter_java"))), "the `bench` extra")
    return importlib.import_module("benchmarks.speed.__main__")


def test_each_tool_gives_the_right_verdicts(benchmark, monkeypatch, capsys):
    monkeypatch.setattr(benchmark.editing, "_REST", 0.01)
    assert benchmark.main(["editing", "--without", "jdtls", "--starts", "1", "--places", "2"]) == 0
    rows = capsys.readouterr().out.splitlines()
    assert len(rows) == 7
    assert all(tool in row for row in rows for tool in ("lenient-java", "tree-sitter", "javac"))


def test_a_misspelled_variable_is_reported_and_cleared(benchmark, capsys):
    assert benchmark.main(["compiling", "--without", "jdtls", "javac", "--places", "2"]) == 0
    assert "keystroke to compile errors lenient-java" in capsys.readouterr().out


def test_a_missed_goal_fails_the_run(benchmark, monkeypatch, capsys):
    monkeypatch.setattr(benchmark.editing, "growth", lambda text, copies, *_: (copies, copies, 1))
    assert benchmark.main(["growth", "--without", "javac"]) == 1
    assert [row.endswith("MISSED") for row in capsys.readouterr().out.splitlines()] == [False, True, False]


def test_a_rename_reaches_every_file(benchmark, monkeypatch, capsys):
    monkeypatch.setattr(benchmark.workspace, "_FILES", 20)
    monkeypatch.setattr(benchmark.workspace, "MEASURES", [benchmark.workspace.rename])
    assert benchmark.main(["workspace", "--without", "javac"]) == 0
    assert "to rename in 20 files" in capsys.readouterr().out
