import json
import subprocess
from zipfile import ZipFile

import pytest

from lenient_core import analyze
from lenient_core.checks.names.notes import notes
from lenient_core.types import Options, infer


def test_json_has_imports_and_every_name(cli):
    text = "List<String> 𝓁 = null;\r\nassertTrue(𝓁.isEmpty());"
    [record] = json.loads(cli("types", "--snippet", "--format", "json", "-", stdin=text.encode()).stdout)
    assert record["imports"] == ["java.util.List"]
    assert record["staticImports"][0].endswith(".assertTrue")
    assert [text[name["start"] : name["end"]] for name in record["names"]] == [
        "List",
        "String",
        "𝓁",
        "assertTrue",
        "𝓁",
        "isEmpty",
    ]
    assert record["names"][1]["types"] == [{"type": "java.lang.String", "confidence": 1, "source": "index"}]


def test_text_is_a_table(cli):
    done = cli("types", "--snippet", "-", stdin="int n = 1;\nn = Math.abs(n);")
    assert done.stdout.splitlines() == [
        "1:5   n      declared  int",
        "2:5   Math   index     java.lang.Math",
        "2:10  abs()  index     int",
    ]


@pytest.mark.parametrize(("flags", "codes"), [([], []), (["--imports"], ["missing-import"])])
def test_check_reports_imports_only_when_asked(cli, tmp_path, flags, codes):
    (tmp_path / "A.java").write_text("class A { List<String> l; }")
    done = cli("check", "--format", "json", *flags, "A.java")
    assert [found["code"] for found in json.loads(done.stdout)[0]["diagnostics"]] == codes
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("name", "problem"), [("gone.jar", "cannot read the jar"), ("text.jar", "is not a jar")]
)
def test_a_bad_jar_is_refused(cli, tmp_path, name, problem):
    (tmp_path / "text.jar").write_text("text")
    done = cli("types", "--jar", name, "-")
    assert done.returncode == 2
    assert problem in done.stderr


def test_a_jar_adds_its_classes(cli, tmp_path, jdk25):
    (tmp_path / "Stack.java").write_text(
        "package acme; public class Stack<T> {"
        " public java.util.Map<T, long[]> table(T... keys) { return null; } }"
    )
    subprocess.run(
        [jdk25 / "bin" / "javac", "-J-XX:TieredStopAtLevel=1", "-d", ".", "Stack.java"],
        cwd=tmp_path,
        check=True,
    )
    with ZipFile(tmp_path / "acme.jar", "w") as jar:
        jar.write(tmp_path / "acme" / "Stack.class", "acme/Stack.class")
        jar.writestr("acme/Cut.class", (tmp_path / "acme" / "Stack.class").read_bytes()[:60])
    text = 'Stack<String> s; Cut c; var t = s.table("a", "b");'
    [record] = json.loads(cli("types", "--snippet", "--format", "json", "--jar", ".", "-", stdin=text).stdout)
    assert record["imports"] == ["acme.Cut", "acme.Stack"]
    assert record["names"][-1]["types"][0]["type"] == "java.util.Map<java.lang.String, long[]>"


NEIGHBOURS = {
    "src/main/java/p/Date.java": "package p; public class Date { public Helper day() { broken here } }\n"
    "class Helper { int n; }",
    "src/main/java/p/Timer.java": "package p; public class Timer {{{",
}


@pytest.mark.parametrize(
    ("path", "text", "reported"),
    [
        ("main", "package p; class A { Date d; Timer t; Helper h; Instant i; }", ["Instant"]),
        ("test", "package p; class A { Date d; }", []),
        ("main", "package p; import acme.*; class A { Instant i; }", []),
        ("main", "package p; import java.io.*; class A { File f; Instant i; }", ["Instant"]),
        ("main", "package p; import acme.Base; class A extends Base { int n = inherited; }", []),
        ("main", "package p; class A extends Helper { int m = n + missing; }", ["missing"]),
    ],
)
def test_a_projects_file(tmp_path, path, text, reported):
    for name, content in NEIGHBOURS.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    inference = infer(analyze(text, name="A.java"), Options(tmp_path / f"src/{path}/java/p/A.java"))
    assert [text[found.start : found.end] for found in notes(inference)] == reported
