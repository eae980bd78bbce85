import errno
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from lenient_core import Diagnostic, Edit, Fix, analyze
from lenient_server.cli.console import InputError
from lenient_server.cli.inputs import discovery, sources
from lenient_server.fixing import apply_fixes

VALID = 'class A {\n    // Größe in Metern, für die Ausgabe\n    String s = "déjà vu";\n    int x = 1;\n}\n'
SAVED = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 little-endian": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "cp1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}
BROKEN = VALID.replace("1;", "1")


def read(file, encoding):
    return sources.read(discovery.find([str(file)])[0], encoding)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "A.java").write_bytes(BROKEN.encode())
    return tmp_path / "A.java"


def test_however_a_file_was_saved_the_result_is_the_same_and_no_other_byte_changes(cli, tmp_path):
    for name, save in SAVED.items():
        (tmp_path / f"{name}.java").write_bytes(save(BROKEN))
    records = json.loads(cli("check", "--format", "json", ".").stdout)
    results = [[(d["code"], d["line"], d["message"]) for d in record["diagnostics"]] for record in records]
    assert results == [results[0]] * len(SAVED)
    assert cli("fix", "--all", ".").returncode == 0
    expected = {f"{name}.java": save(VALID) for name, save in SAVED.items()}
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == expected


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Сумма двух чисел", "cp1251"),
        ("두 수의 합을 구한다", "cp949"),
        ("计算两个数的和", "gbk"),
        ("Calcula el año según la información", "cp1252"),
    ],
)
def test_code_pages_are_detected(file, words, encoding):
    text = f"class A {{ // {words}\n}}\n"
    file.write_bytes(text.encode(encoding))
    assert read(file, None).text == text


def test_encoding_overrides_detection(cli):
    data = 'class A { String s = "é"; }'.encode("mac-roman")
    assert "é".encode() in cli("parse", "--encoding", "mac-roman", "-", stdin=data).stdout
    done = cli("parse", "--encoding", "utf-8", "-", stdin=data)
    assert done.returncode == 2 and b"not valid utf-8" in done.stderr


def test_links_and_permissions_are_kept_and_valid_files_are_not_touched(cli, file, tmp_path):
    file.chmod(0o751)
    (tmp_path / "link.java").symlink_to(file)
    (tmp_path / "B.java").write_bytes(VALID.encode())
    before = (tmp_path / "B.java").stat()
    done = cli("fix", "--all", "link.java", "B.java")
    assert done.stdout.startswith("fixed link.java:4: ")
    assert (tmp_path / "link.java").is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (VALID.encode(), 0o751)
    after = (tmp_path / "B.java").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_standard_input_is_repaired_to_standard_output(cli):
    done = cli("fix", "--all", "-", stdin=SAVED["utf-16 big-endian"](BROKEN))
    assert (done.returncode, done.stdout) == (0, SAVED["utf-16 big-endian"](VALID))


def test_diff_writes_nothing_and_its_patch_applies(cli, tmp_path, need):
    need(shutil.which("git"), "git")
    names = ["utf-8 with a mark", "cp1252", "crlf", "no final newline"]
    for name in names:
        (tmp_path / f"{name}.java").write_bytes(SAVED[name](BROKEN))
    done = cli("fix", "--all", "--diff", ".", stdin=b"")
    assert done.returncode == 1
    subprocess.run(["git", "apply", "-p0"], input=done.stdout, cwd=tmp_path, check=True)
    assert [(tmp_path / f"{name}.java").read_bytes() for name in names] == [
        SAVED[name](VALID) for name in names
    ]


def test_the_example_is_repaired(cli, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "examples" / "Greeter.java", tmp_path)
    [record] = json.loads(cli("fix", "--all", "--format", "json", "Greeter.java").stdout)
    assert (record["fixed"], record["diagnostics"]) == (3, [])
    assert '+ "!");' in (tmp_path / "Greeter.java").read_text()


def test_a_full_disk_loses_nothing(file, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        sources.write(read(file, None), VALID)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [BROKEN.encode()]


def test_a_file_that_changed_meanwhile_is_left_alone(file):
    source = read(file, None)
    file.write_bytes(b"// newer work")
    with pytest.raises(InputError, match="changed"):
        sources.write(source, VALID)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"// newer work"]


def test_a_file_that_would_not_come_back_byte_for_byte_is_left_alone(file):
    # cp932 has two spellings of this character, and writes the other.
    file.write_bytes(b"// \x87\x90")
    with pytest.raises(InputError, match="exactly"):
        sources.write(read(file, "cp932"), "")


@pytest.mark.parametrize(
    ("severity", "safe", "guesses", "inserted", "expected"),
    [
        ("warning", True, False, ";", "class A {};"),
        ("warning", False, False, ";", "class A {}"),
        ("warning", False, True, ";", "class A {};"),
        ("hint", True, True, ";", "class A {}"),
        pytest.param("warning", True, False, ")", None, id="more errors"),
    ],
)
def test_which_fixes_are_applied(severity, safe, guesses, inserted, expected):
    class Found:
        text = "class A {}"
        syntax_errors = ()
        diagnostics = (Diagnostic("x", severity, "", 0, 1, (Fix("", (Edit(10, 10, inserted),), 0.5, safe),)),)

    applied = apply_fixes(Found, lambda text: analyze(text, name="A.java"), (), guesses=guesses)
    assert (applied and applied.analysis.text) == expected


def test_a_plain_missing_semicolon_is_safe_to_fix_unseen(cli, file):
    assert cli("fix", "A.java").returncode == 0
    assert file.read_bytes() == VALID.encode()
