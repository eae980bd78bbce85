"""Runs `course` in this process, on files that the test writes."""

import json
from pathlib import Path

import pytest

from lenient_server.cli import main


class Run:
    """`students` are the rows of results.json by their folders, and `repaired` the files' bytes."""

    def __init__(self, status, shown, out):
        self.status, self.out, self.err = status, shown.out, shown.err
        self.files = {
            path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*") if path.is_file()
        }
        rows = json.loads(self.files.get("results.json", '{"students": []}'))["students"]
        self.students = {row["folder"]: row for row in rows}
        self.states = {folder: row["state"] for folder, row in self.students.items()}
        self.repaired = {
            name.removeprefix("repaired/"): data
            for name, data in self.files.items()
            if name.startswith("repaired/")
        }

    def page(self, folder):
        return self.files[f"feedback/{folder}.html"].decode()


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, *options, export="hw", out="out"):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["course", str(export), "--out", out, "--jobs", "1", *map(str, options)])
        return Run(status, capsys.readouterr(), tmp_path / out)

    return run


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[2] / "examples" / "course"
