"""Runs releases.txt. A case is `=== NAME REJECTS ACCEPTS`, with two releases, and then Java.

«a⇒b» is the older way to write it. Code without a class is put into a `main`.
"""

import json
import re
import subprocess
from pathlib import Path

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.classpath.releases import index_of

JUDGE = Path(__file__).parents[2] / "benchmarks" / "Compiles.java"
CASES = {
    name: (int(rejects), int(accepts), body)
    for name, rejects, accepts, body in re.findall(
        r"(?ms)^=== (\S+) (\d+) (\d+)\n(.*?)(?=^===|\Z)",
        Path(__file__).with_name("releases.txt").read_text("utf-8"),
    )
}
POM = """<project><groupId>shop</groupId><artifactId>app</artifactId><version>1</version>
<properties><maven.compiler.{0}>11</maven.compiler.{0}></properties></project>"""


def texts_of(body):
    text = (
        body if "Main" in body else f"class Main {{ public static void main(String[] args) {{\n{body}}} }}\n"
    )
    return [re.sub("(?s)«(.*?)⇒(.*?)»", side, text) for side in (r"\1", r"\2")]


def checked(text, folder, release=None):
    return check_compilation(analyze(text, name="Main.java"), file=folder / "Main.java", release=release)


def mistakes(analysis):
    return [(one.severity, one.code) for one in analysis.diagnostics if one.severity in ("error", "warning")]


@pytest.mark.parametrize("name", CASES)
def test_a_case_names_its_release_and_gets_the_older_way(name, tmp_path):
    rejects, accepts, body = CASES[name]
    newer, older = texts_of(body)
    analysis = checked(newer, tmp_path, rejects)
    assert set(mistakes(analysis)) == {("error", "java-release")}
    said = f"needs Java {accepts}," if accepts > rejects else f"was removed in Java {rejects},"
    assert all(said in one.message for one in analysis.diagnostics if one.severity == "error")
    assert analysis.repaired == older
    assert mistakes(checked(newer, tmp_path, accepts)) == []


def test_javac_agrees(jdk25, tmp_path):
    wanted = {}
    for name, (rejects, accepts, body) in CASES.items():
        newer, older = texts_of(body)
        versions = [(newer, rejects, False), (newer, accepts, True), (older, rejects, older != newer)]
        for number, (text, release, compiles) in enumerate(versions):
            file = tmp_path / f"{name}-{number}" / "Main.java"
            file.parent.mkdir()
            file.write_text(text, "utf-8")
            wanted[f"{release}@{file}"] = compiles
    command = [jdk25 / "bin" / "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", JUDGE, *wanted]
    verdicts = subprocess.check_output(command, text=True).split()
    assert [
        one for one, verdict in zip(wanted, verdicts, strict=True) if wanted[one] != (verdict == "ok")
    ] == []


def test_what_a_later_release_adds_clashes_with_nothing(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "Record.java").write_text("package shop; public class Record { }")
    text = """import shop.*;
        class Main extends java.util.ArrayList<Record> { public boolean removeLast() { return true; } }"""
    assert mistakes(checked(text, tmp_path, 11)) == []
    assert len(mistakes(checked(text, tmp_path))) == 2


@pytest.mark.parametrize(("level", "severity"), [("release", "error"), ("source", "warning")])
def test_the_build_file_gives_the_release(level, severity, tmp_path):
    (tmp_path / "pom.xml").write_text(POM.format(level))
    (folder := tmp_path / "src" / "main" / "java").mkdir(parents=True)
    text = "class Main { String f(java.util.List<String> all) { return all.getFirst(); } record Pair() { } }"
    assert mistakes(checked(text, folder)) == [(severity, "java-release"), ("error", "java-release")]
    assert mistakes(checked(text, folder, 21)) == []


@pytest.mark.parametrize(
    "header", ["static void main()", "void main(String[] args)", "public static void main()"]
)
def test_a_main_that_the_release_cannot_start(header, tmp_path):
    text = f"class Main {{ {header} {{ }} }}"
    assert mistakes(checked(text, tmp_path)) == []
    analysis = checked(text, tmp_path, 21)
    assert mistakes(analysis) == [("warning", "wrong-main")]
    assert analysis.repaired == "class Main { public static void main(String[] args) { } }"


def test_no_fix_uses_what_the_release_lacks(tmp_path):
    text = "class Main { String f(java.util.List<String> all) { return all.getFrist(); } }"
    assert "getFirst" in checked(text, tmp_path).repaired
    assert "getFirst" not in repr(checked(text, tmp_path, 17).diagnostics)


def test_the_index_lists_only_the_classes_of_its_release():
    assert "java.util.HexFormat" in index_of(17).classes_in("java.util")
    assert "java.util.HexFormat" not in index_of(16).classes_in("java.util")
    assert "java.util.HexFormat" not in index_of(16).counts("class", "HexFormat")


def test_the_option_alone_judges_syntax(cli):
    text = "class Main { record Pair() { } int wrong = missing; }"
    found = json.loads(cli("check", "--release", "11", "--format", "json", "-", stdin=text).stdout)
    assert [one["code"] for one in found[0]["diagnostics"]] == ["java-release"]
    assert cli("check", "--release", "7", "-", stdin=text).returncode == 2


def test_an_unknown_release_is_refused(tmp_path):
    with pytest.raises(ValueError, match="from 8 to 25"):
        checked("class Main { }", tmp_path, 26)
