"""A `fix` that is stopped has listed what it changed, and leaves nothing else behind."""

import json
import os
import signal
import subprocess
import sys

import pytest

from lenient_server.cli import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
BROKEN = "class A {\n    int x = 1\n}\n"


def changed(folder):
    return sorted(path.name for path in folder.iterdir() if path.read_text() != BROKEN)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_the_middle_of_a_write(number, ctrl_c, tmp_path, monkeypatch, capsys):
    for name in ("A.java", "B.java"):
        (tmp_path / name).write_text(BROKEN)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda handle: signal.raise_signal(number))
    assert main(["fix", "--format", "json", "."]) == 128 + number
    shown = capsys.readouterr()
    assert [record["path"] for record in json.loads(shown.out)] == changed(tmp_path) == ["A.java"]
    assert "stopped after 1 of 2 files" in shown.err


def test_workers_change_no_file_that_is_not_listed(command, tmp_path):
    for number in range(2000):
        (tmp_path / f"{number:04}.java").write_text(BROKEN)
    line = [*command, "fix", "--jobs", "2", "."]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        rows = [process.stdout.readline()]
        process.terminate()
        rows += process.stdout
    assert process.returncode == 143
    assert [row.split()[1].partition(":")[0] for row in rows] == changed(tmp_path)
    assert len(rows) < 2000
