import json
import os
import random
import subprocess
import sys

import pytest

VALID = "class A {\n    int x = 1;\n}\n"
BROKEN = VALID.replace(";", "")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def paths(done):
    return [record["path"] for record in json.loads(done.stdout)]


def test_a_valid_file_is_quiet_and_a_broken_one_shows_its_fix(cli, write):
    write({"good.txt": VALID, "my café/A.java": BROKEN})
    done = cli("check", "good.txt")
    assert (done.returncode, done.stdout) == (0, "")
    assert (
        done.stderr == "Checked the syntax of 1 file: no errors. `--compile` also checks names and types.\n"
    )
    done = cli("check", "my café")
    assert done.returncode == 1
    assert "--> my café/A.java:2:" in done.stdout
    assert "2 |     int x = 1;\n" in done.stdout


def test_json_counts_code_points_after_the_byte_order_mark(cli):
    text = "// 😀\r\n" + BROKEN.replace("\n", "\r\n")
    [record] = json.loads(cli("check", "--format", "json", "-", stdin=text.encode("utf-8-sig")).stdout)
    [error] = record["diagnostics"]
    end = text.index("1") + 1
    assert (record["path"], error["severity"], error["line"]) == ("-", "error", 3)
    assert error["column"] == error["start"] - text.index("    int") + 1
    assert error["fixes"][0]["edits"] == [{"start": end, "end": end, "text": ";"}]


def test_github_and_sarif(cli, write):
    write({"a,b 1%.java": BROKEN, "Fine.java": VALID, "z.java": BROKEN})
    first, _ = cli("check", "--format", "github", ".").stdout.splitlines()
    assert first.startswith("::error file=a%2Cb 1%25.java,line=2,")
    [run] = json.loads(cli("check", "--format", "sarif", ".", "missing").stdout)["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert [place["artifactLocation"]["uri"] for place in places] == ["a%2Cb%201%25.java", "z.java"]
    [edit] = run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"]
    assert edit["deletedRegion"] == {"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 14}


def test_a_disabled_code_is_passed_over(cli):
    [record] = json.loads(cli("check", "--format", "json", "-", stdin=BROKEN).stdout)
    done = cli("check", "--disable", record["diagnostics"][0]["code"], "-", stdin=BROKEN)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(("flags", "status"), [(["--snippet"], 0), (["--file"], 1)])
def test_modes(cli, flags, status):
    assert cli("check", *flags, "-", stdin="int x = 1;\nSystem.out.println(x);\n").returncode == status


def test_each_input_that_cannot_be_read_gets_one_line_and_stops_no_other(cli, write, tmp_path):
    write({"binary.java": random.Random(0).randbytes(5000), "deep.java": "class A { int x = " + "(" * 50_000})
    write({"A.java": VALID, "huge.java": ""})
    os.truncate(tmp_path / "huge.java", 60_000_000)
    reasons = {
        "missing.java": "No such file",
        "binary.java": "binary",
        "huge.java": "limit",
        "deep.java": "nested",
    }
    done = cli("check", "--format", "json", *reasons, "A.java")
    assert done.returncode == 2
    for line, (name, reason) in zip(done.stderr.splitlines(), reasons.items(), strict=True):
        assert line.startswith(f"lenient-java: {name}: ") and reason in line.partition(".java: ")[2]
    assert ["error" in record for record in json.loads(done.stdout)] == [True] * 4 + [False]


@pytest.mark.parametrize("flags", [["--encoding", "rot13"], ["--models", "nowhere"], ["--jobs", "0"]])
def test_a_bad_option_is_named(cli, flags):
    done = cli("check", *flags, "-")
    assert done.returncode == 2
    assert repr(flags[1]) in done.stderr.splitlines()[-1]


def test_a_damaged_model_gives_one_message_and_errors_go_on(cli, write):
    write({"A.java": BROKEN, "B.java": BROKEN, "models/fragfix.npz": "not a model"})
    done = cli("check", "--models", "models", "--format", "json", ".")
    assert [len(record["diagnostics"]) for record in json.loads(done.stdout)] == [1, 1]
    assert done.stderr.count("damaged") == 1


def test_folders_honour_gitignore_and_what_is_named_is_always_read(cli, write):
    names = "A.java a.jsh a.txt build/B.java src/Gen1.java src/GenKept.java src/build/C.java src/old/D.java"
    write(dict.fromkeys([*names.split(), ".git/E.java"], ""))
    write({".gitignore": "build/\r\nGen*\r\n!\r\n", "src/.gitignore": "!GenKept.java\n/old\n"})
    assert paths(cli("check", "--format", "json", ".")) == ["A.java", "a.jsh", "src/GenKept.java"]
    named = paths(cli("check", "--format", "json", "src", "build", "./src/Gen1.java"))
    assert named == ["src/GenKept.java", "build/B.java", "./src/Gen1.java"]


def test_a_course_gives_the_same_results_on_any_number_of_cores(cli, write):
    write({f"hw/{student}/src/F{n:02}.java": VALID for student in ("ann", "bo") for n in range(50)})
    write({"hw/bo/src/F07.java": BROKEN, "hw/bo/src/F31.java": BROKEN})
    one, many = (cli("check", "--format", "json", "--jobs", jobs, "hw") for jobs in (1, 2))
    assert one.stdout == many.stdout
    assert paths(many) == sorted(paths(many)) and len(paths(many)) == 100
    counted = json.loads(cli("check", "--statistics", "--format", "json", "hw").stdout)
    assert list(counted["codes"].values()) == [2]
    rows = {name: (row["files"], row["broken"]) for name, row in counted["folders"].items()}
    assert rows == {"hw/ann": (50, 0), "hw/bo": (50, 2)}
    table = cli("check", "--statistics", "hw/ann").stdout
    assert table.splitlines()[-1].split() == ["50", "0", "0", "0", "hw/ann/src"]


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour(command, write, tmp_path, no_color):
    write({"A.java": BROKEN, "B.java": VALID})
    screen, terminal = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([*command, "check", "."], stdout=terminal, stderr=terminal, cwd=tmp_path, env=environment)
    shown = b""
    while b"Checked" not in shown:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"1/2 files" in shown
    assert (b"\x1b[" in shown) == (not no_color)


def test_a_closed_pipe_gives_no_traceback(command, write, tmp_path):
    write({"A.java": VALID})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*command, "parse", "A.java"], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_version_and_help(cli):
    assert cli("--version").stdout.startswith("lenient-java 0.")
    assert "exit status" in cli("--help").stdout
