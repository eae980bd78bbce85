"""A course site's export: nothing is skipped in silence, and students are kept apart."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from lenient_server.cli import main
from lenient_server.cli.inputs import archives, discovery, sources

VALID = "public class Grades {\n    int x = 1;\n}\n"
BROKEN = VALID.replace(";", "")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Writes `files`, and gives the command's status, its output and its messages."""
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([*arguments, "--jobs", "1"])
        shown = capsys.readouterr()
        return status, shown.out, shown.err

    return run


EXPORT = {
    "ann/Grades.JAVA": BROKEN,
    "bo/Grades.java.txt": BROKEN,
    "cy.zip": zipped({"hw\\Grades.java": BROKEN, "__MACOSX/hw/._Grades.java": b"\0\5\26\7", "a.txt": ""}),
    "di/hw.ZIP": zipped({"inner.zip": zipped({"../Grades.java": BROKEN})}),
    "ed/Grades.java": "\n",
    "fay/essay.pdf": "",
    "gus/Grades.java": VALID,
    "gus/Grades.class": "",
    "gus/more.rar": "",
    "gus/Other.java.docx": "",
    "hal.zip": zipped({"Grades.class": ""}),
    "ida.docx": "",
    "__MACOSX/ann/._Grades.java": b"\0\5\26\7",
    ".DS_Store": "",
}


@pytest.mark.parametrize("form", ["folder", "archive", "archive of one folder"])
def test_every_submission_is_checked_or_named(run, form):
    inside = {f"hw/{name}": content for name, content in EXPORT.items()}
    path, root, files = {
        "folder": ("hw", "hw/", inside),
        "archive": ("hw.zip", "hw.zip/", {"hw.zip": zipped(EXPORT)}),
        "archive of one folder": ("hw.zip", "hw.zip/hw/", {"hw.zip": zipped(inside)}),
    }[form]
    status, out, err = run(files, "check", "--format", "json", path)
    assert status == 1
    assert {record["path"].removeprefix(root): len(record["diagnostics"]) for record in json.loads(out)} == {
        "ann/Grades.JAVA": 1,
        "bo/Grades.java.txt": 1,
        "cy.zip/hw/Grades.java": 1,
        "di/hw.ZIP/inner.zip/Grades.java": 1,
        "ed/Grades.java": 0,
        "gus/Grades.java": 0,
    }
    assert err.replace(f"lenient-java: {root}", "").splitlines() == [
        "ed/Grades.java: the file is empty",
        "fay: no Java files here",
        "gus/Other.java.docx: skipped, since it was saved as a document and not as plain text",
        "gus/more.rar: skipped, since only zip archives are read",
        "hal.zip: no Java files here",
        "ida.docx: skipped, since it is not a Java file",
    ]
    rows = json.loads(run({}, "check", "--statistics", "--format", "json", path)[1])["folders"]
    assert [(rows[root + name]["errors"], rows[root + name]["skipped"]) for name in ("cy.zip", "fay")] == [
        (1, 0),
        (0, 1),
    ]


def test_a_projects_other_files_are_no_news(run):
    files = {"src/Grades.java": VALID, "README.md": "", "docs/a.md": ""}
    assert run(files, "check", "--compile", ".") == (0, "", "Checked 1 file: no errors.\n")


def test_fix_leaves_an_archive_alone_and_says_so(run):
    data = zipped({"a/Grades.java": BROKEN, "b/Grades.java": BROKEN})
    status, _, err = run({"cy.zip": data, "Grades.JAVA": BROKEN}, "fix", "--all", ".")
    assert (status, err.count("cy.zip: left as it is")) == (1, 1)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "cy.zip": data,
        "Grades.JAVA": VALID.encode(),
    }


def test_workers_share_an_archive(cli, tmp_path):
    files = {f"{number:02}/Grades.java": f"// {number}\n{VALID}" for number in range(40)}
    (tmp_path / "hw.zip").write_bytes(zipped(files))
    records = json.loads(cli("fix", "--diff", "--format", "json", "--jobs", "2", "hw.zip").stdout)
    assert [record["text"] for record in records] == list(files.values())


def with_password():
    data = bytearray(zipped({"A.java": VALID}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (lambda: zipped({"A.java": VALID})[:-30], "a damaged zip archive"),
        (lambda: zipped({"A.java": VALID}, zipfile.ZIP_STORED).replace(b"= 1", b"= 2"), "a damaged zip"),
        (with_password, "needs a password"),
        (lambda: zipped({"A.java": VALID}, zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: zipped({"A.java": " " * 17_000_000}), "limit of 16 MB"),
        (lambda: zipped({f"{number}.java": " " * 7_000_000 for number in range(3)}), "limit of 20 MB"),
        (lambda: zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({})})})}), "limit of 3"),
    ],
)
def test_a_bad_archive_is_named_and_stops_no_other(run, monkeypatch, data, reason):
    monkeypatch.setattr(archives, "MAX_TOTAL_BYTES", 20_000_000)
    status, _, err = run({"bad.zip": data(), "good/Grades.java": VALID}, "check", ".")
    problem, summary = err.splitlines()
    assert status == 2
    assert summary.startswith("Checked the syntax of 1 file: no errors. Skipped 1.")
    assert problem.startswith("lenient-java: bad.zip") and reason in problem


@pytest.mark.parametrize(
    ("pattern", "author"),
    [
        ("{0}_1029_88029_{1}.java", "{0}_1029"),
        ("{0}_LATE_1029_88029_{1}.java", "{0}_1029"),
        ("{0} Lee_1029_assignsubmission_file_{1}.java", "{0} Lee_1029"),
        ("Lab 1_{0}_attempt_2025-09-30-23-59-01_{1}.java", "Lab 1_{0}_attempt_2025-09-30-23-59-01"),
        ("1029-88029 - {0} - Sep 30, 2025 1159 PM - {1}.java", "1029-88029 - {0}"),
        ("{0}_{1}.java", "{0}"),
        ("{1}_{0}.java", "{0}"),
    ],
)
def test_flat_names_keep_their_classes_and_their_authors(run, pattern, author):
    anns, bos, extra = (
        pattern.format(*each) for each in (("ann", "Grades"), ("bo", "Grades"), ("bo", "Extra"))
    )
    files = {anns: BROKEN, bos: VALID, extra: "public class Extra {}", "Given.java": "class Given {}"}
    rows = json.loads(run(files, "check", "--statistics", "--format", "json", ".")[1])["folders"]
    assert {name: (row["files"], row["errors"], row["warnings"]) for name, row in rows.items()} == {
        ".": (1, 0, 0),
        author.format("ann"): (1, 1, 0),
        author.format("bo"): (2, 0, 0),
    }
    assert run({}, "fix", "--all", anns)[0] == run({}, "fix", "--all", ".")[0] == 0
    assert Path(anns).read_text() == Path(bos).read_text() == VALID
    for name, seen in ((anns, {"Grades", "Given"}), (bos, {"Grades", "Given", "Extra"})):
        source = sources.read(discovery.find([name])[0], None)
        assert set(source.neighbours()) == {source.file.with_stem(stem) for stem in seen}
        assert source.neighbours()[source.file] == VALID


def test_a_class_that_is_named_like_an_upload_keeps_its_name(run):
    files = {
        f"{name}.java": f"public class {name} {{ class Test {{}} }}" for name in ("A_Test", "B_100_200_Test")
    }
    assert run(files, "check", "--compile", ".") == (0, "", "Checked 2 files: no errors.\n")


def test_names_stay_text_in_csv(run):
    names = ["+1", "-1", "007", "=HYPERLINK(1)", "@A1", 'Lee, "Ann"', "é"]
    files = {f"{name}/Grades.java": BROKEN for name in names}
    rows = list(csv.DictReader(io.StringIO(run(files, "check", "--statistics", "--format", "csv", ".")[1])))
    assert [row["folder"] for row in rows] == [f"'{name}" for name in names[:5]] + names[5:]
    assert {(row["files"], row["missing-semicolon"]) for row in rows} == {("1", "1")}
    assert run({}, "check", "--format", "csv", ".")[0] == 2


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (zipped({"word/document.xml": "<w/>"}), 2, "word processor's document"),
        (b"%PDF-1.7\n1 0 obj\n", 2, "a PDF document"),
        (b"\xca\xfe\xba\xbe\0\0\0\x45", 2, "a compiled class"),
        ("{\\rtf1\\ansi\n\\f0 public class A \\{\\\n    int x = 1;\\\n\\}}", 1, "word processor's document"),
        ("<!DOCTYPE html>\n<pre>\npublic class A {\n    int x = 1;\n}\n</pre>\n", 1, "a web page"),
        ("https://example.org/ann/hw1\n", 1, "a link"),
        ("Dear teacher, I could not finish this one.\nI will send it tomorrow.\n", 1, "prose"),
        ("def main():\n    for i in range(3):\n        print(i)\n\nmain()\n", 1, "Python"),
        ("#include <iostream>\nusing namespace std;\nint main() {\n  cout << 1;\n  return 0;\n}\n", 1, "C++"),
        ("using System;\nnamespace N {\nclass A {\n  int X { get; set; }\n}\n}\n", 1, "C#"),
    ],
)
def test_a_file_that_is_not_java_is_called_what_it_is(run, content, status, words):
    found = run({"A.java": content}, "fix", "--all", "A.java")
    assert found[0] == status
    assert words in found[1] + found[2] and "help" not in found[1]
    assert Path("A.java").read_bytes() == (content if isinstance(content, bytes) else content.encode())
