"""The example's Gradescope autograder, with the real javac and JUnit. Only the example's own code is run."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def grade(need, jdk25, command, example, tmp_path):
    need(os.name == "posix", "a POSIX shell")
    junit = os.environ.get("JUNIT_JAR", "")
    need(Path(junit).is_file(), "JUnit's standalone console jar in JUNIT_JAR")
    shutil.copytree(example / "tests", tmp_path / "source" / "tests")
    shutil.copy(junit, tmp_path / "source" / "junit.jar")
    (tmp_path / "lenient-java").write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    (tmp_path / "lenient-java").chmod(0o755)
    (tmp_path / "submission").mkdir()

    def run(student):
        for path in (example / "export").glob(f"{student}_*"):
            shutil.copy(path, tmp_path / "submission" / path.name.rpartition("_")[2])
        variables = {"AUTOGRADER": str(tmp_path), "PATH": f"{tmp_path}:{jdk25 / 'bin'}:{os.environ['PATH']}"}
        subprocess.run([example / "gradescope" / "run_autograder"], env=os.environ | variables, check=True)
        return json.loads((tmp_path / "results" / "results.json").read_text())

    return run


@pytest.mark.parametrize(
    ("student", "statuses", "said"),
    [
        ("studentc", ["passed", "passed", "passed"], "Rename `avarage` to `average`"),
        ("studente", ["passed", "passed", "failed"], "a stand-in"),
        ("studentg", [], "There is no Java code"),
    ],
)
def test_the_autograder_repairs_compiles_and_tests(grade, student, statuses, said):
    results = grade(student)
    assert [one["status"] for one in results["tests"]] == statuses
    assert results["score"] == statuses.count("passed") == sum(one["score"] for one in results["tests"])
    assert said in results["output"]
