"""Whose each file is, what it is called, and where the result may be written."""

import csv
import io
import json
import signal
import zipfile
from pathlib import Path

import pytest

from lenient_server.cli import main
from lenient_server.cli.course import marking, output, submission

GOOD = "public class Grades {\n    int x = 1;\n}\n"
BROKEN, OLD = GOOD.replace(";", ""), GOOD.replace("x", "old")
CLASS = {"hw/ann/Grades.java": BROKEN, "hw/bo/Grades.java": GOOD}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


# The export's files; each student's folder and id; and the files of the result beside each `Grades.java`.
SITES = {
    "Canvas": (
        {
            "leeann_1029_88029_Grades.java": OLD,
            "leeann_LATE_1029_88100_Grades-1.java": BROKEN,
            "leeann_1029_88030_marks.txt": "",
            "leeann_2000_88031_lab.zip": zipped({"lab/Grades.java": OLD}),
            "leeann_2000_88032_lab-1.zip": zipped({"lab/Grades.java": GOOD, "lab/Grades.class": ""}),
        },
        {"leeann_1029": "1029", "leeann_2000": "2000"},
        ["leeann_1029/marks.txt"],
    ),
    "Canvas, anonymous": ({"anon_aB3xZ_88029_Grades.java": BROKEN}, {"anon_aB3xZ": "aB3xZ"}, []),
    "Moodle": (
        {
            "Ann Lee_1029_assignsubmission_file_/Grades.java": OLD,
            "Ann Lee_1029_assignsubmission_file_/Grades (1).java": BROKEN,
            "Ann Lee_77_assignsubmission_file_Grades.java": GOOD,
            "José_78_assignsubmission_file/a.zip": zipped({"b.zip": zipped({"x\\Grades.java.txt": BROKEN})}),
        },
        {"Ann Lee_1029": "1029", "Ann Lee_77": "77", "José_78": "78"},
        [],
    ),
    "Blackboard": (
        {
            "Lab 1_a_lee_attempt_2025-09-30-23-59-01_Grades.java": OLD,
            "Lab 1_a_lee_attempt_2025-10-01-08-00-00_Grades.java": BROKEN,
            "Lab 1_a_lee_attempt_2025-10-01-08-00-00.txt": "Name: Ann Lee",
            "Lab 1_b_lee_attempt_2025-09-30-23-59-01_Grades.java": GOOD,
        },
        {"a_lee": "a_lee", "b_lee": "b_lee"},
        [],
    ),
    "Brightspace": (
        {
            "1029-88029 - Ann Lee - Sep 30, 2025 1159 PM - Grades.java": OLD,
            "1029-88029 - Ann Lee - Oct 1, 2025 801 AM - Grades.java": BROKEN,
            "1030-88029 - Bo Li - Sep 30, 2025 1159 PM/Grades.java": OLD,
            "1030-88029 - Bo Li - Oct 1, 2025 801 AM/Grades.java": BROKEN,
            "index.html": "",
        },
        {"Ann Lee_1029": "1029", "Bo Li_1030": "1030"},
        [],
    ),
    "folders and archives": (
        {
            "ann/Grades.java": BROKEN,
            "ann/data.zip": zipped({"marks.txt": ""}),
            "ann/StdIn.class": "",
            "ann/run_100_200_a.txt": "",
            "ann.zip": zipped({"../../Grades.java": BROKEN, "/a/../b:c.txt": ""}),
        },
        {"ann": "ann", "ann-2": "ann"},
        ["ann/data.zip", "ann/StdIn.class", "ann/run_100_200_a.txt", "ann-2/a/b_c.txt"],
    ),
}


@pytest.mark.parametrize("form", ["folder", "archive", "archive of one folder"])
@pytest.mark.parametrize("site", SITES)
def test_each_student_gets_the_latest_files_under_their_real_names(course, site, form):
    files, ids, others = SITES[site]
    inside = {f"hw/{name}": content for name, content in files.items()}
    if form == "folder":
        run = course(inside)
    else:
        run = course({"hw.zip": zipped(files if form == "archive" else inside)}, export="hw.zip")
    assert run.status == 0
    assert {folder: row["id"] for folder, row in run.students.items()} == ids
    assert set(run.repaired) == {f"{folder}/Grades.java" for folder in ids} | set(others)
    assert {run.repaired[f"{folder}/Grades.java"] for folder in ids} == {GOOD.encode()}
    assert {path.name for path in Path().iterdir()} == {"out", "hw" if form == "folder" else "hw.zip"}


def test_classroom_repositories_keep_their_layout_and_their_builds_release(course):
    pom = "<project><properties><maven.compiler.release>8</maven.compiler.release></properties></project>"
    code = "package lab;\nclass Grades { void f() { var n = 1; f(); } }\n"
    files = {".git/HEAD": "", "src/main/java/lab/Grades.java": code}
    clones = {
        f"hw/lab-submissions/lab-{who}/{name}": text for who in ("al", "ann") for name, text in files.items()
    }
    run = course(clones | {"hw/lab-submissions/lab-ann/pom.xml": pom})
    assert [(row["id"], row["codes"]) for row in run.students.values()] == [
        ("al", {}),
        ("ann", {"java-release": 1}),
    ]
    assert {"lab-ann/pom.xml", "lab-ann/src/main/java/lab/Grades.java"} < set(run.repaired)
    assert course({}, "--release", "8").students["lab-al"]["codes"] == {"java-release": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_written_as_javac_reads_them(course, encoding):
    text = "// Moyenne des élèves, déjà très bien classée\r\n" + BROKEN.replace("\n", "\r\n")
    run = course({"hw/ann/Grades.java": text.encode(encoding)})
    assert run.repaired == {"ann/Grades.java": text.replace("= 1", "= 1;").encode()}


def test_a_bad_submission_is_listed_with_its_cause_and_stops_no_other(course, monkeypatch, tmp_path):
    def failing(program):
        if "crash" in program.drafts[0].text:
            raise RuntimeError("planted")

    monkeypatch.setattr(submission.matching, "name_files", failing)
    (tmp_path / "hw" / "hal").mkdir(parents=True)
    (tmp_path / "hw" / "hal" / "Grades.java").symlink_to(tmp_path / "hw" / "bo" / "Grades.java")
    bad = {
        "cy.zip": ("PK", "unreadable", "a damaged zip archive"),
        "di/Grades.java": ("%PDF-1.7", "unreadable", "a PDF document"),
        "ed/Grades.java": ("\n", "missing", "the file is empty"),
        "fay/work.rar": ("", "unreadable", "only zip archives"),
        "gus/Grades.java": ("class crash { }", "unreadable", "planted"),
    }
    deep = "class Grades { int x = " + "(" * 5000 + "1" + ")" * 5000 + "; }"
    run = course(CLASS | {f"hw/{name}": one[0] for name, one in bad.items()} | {"hw/ida/Grades.java": deep})
    assert run.status == 1
    for name, (_, state, cause) in (bad | {"hal": ("", "unreadable", "a link")}).items():
        row = run.students[name.partition("/")[0].removesuffix(".zip")]
        assert row["state"] == state
        assert all(cause in one for one in (row["problems"][0], run.err, run.files["index.html"].decode()))
    assert [run.states[one] for one in ("ann", "bo", "ida")] == ["repaired", "clean", "broken"]


@pytest.mark.parametrize(
    "listed",
    [
        'Student,ID,SIS User ID\n    Points Possible,,\n"Lee, Ann",1029,7\n"Li, Bo",1030,8\n',
        "\ufeffIdentifier;Full name\r\nParticipant 1029;Ann Lee\r\nParticipant 1030;Li, Bo\r\n",
        'Marks for lab 1,,\n,,\nStudent,Group,ID\nAnn Lee,a,1029\n\n"Li, Bo",b,1030.0\n',
    ],
)
def test_the_class_list_shows_who_sent_nothing(course, listed):
    run = course({"hw/leeann_1029_88029_Grades.java": GOOD, "class.csv": listed}, "--class-list", "class.csv")
    found = [(row["id"], row["name"], row["state"]) for row in run.students.values()]
    assert found == [("1029", "leeann", "clean"), ("1030", "Li, Bo", "missing")]


def test_the_csv_holds_the_jsons_rows_and_no_formula(course):
    names = ["=1+1", "007", "1029", "Zoë, jr"]
    run = course({f"hw/{name}/Grades.java": BROKEN for name in names})
    rows = list(csv.DictReader(io.StringIO(run.files["results.csv"].decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == ["'007", "1029", "'=1+1", "Zoë, jr"]
    assert [row["id"] for row in run.students.values()] == sorted(names)
    assert {(row["state"], row["safe"], row["likely"]) for row in rows} == {("repaired", "1", "0")}


def test_it_counts_as_statistics_does(course, capsys):
    run = course(CLASS | {"hw/cy/Grades.java": GOOD.replace("1", '"1"')})
    main(["check", "--compile", "--statistics", "--format", "json", "--jobs", "1", "hw"])
    counted = json.loads(capsys.readouterr().out)
    assert json.loads(run.files["results.json"])["codes"] == counted["codes"] != {}


def test_the_result_is_the_same_for_any_jobs(course, cli, tmp_path):
    run = course({f"hw/s{at}/Grades.java": GOOD if at % 8 else BROKEN for at in range(16)})
    assert cli("course", "hw", "--out", "two", "--jobs", "2").returncode == 0
    assert {name: (tmp_path / "two" / name).read_bytes() for name in run.files} == run.files


@pytest.mark.parametrize(
    ("files", "options", "said"),
    [
        ({"out/notes.txt": ""}, {}, "no part of an earlier result"),
        ({"out/index.html": ""}, {}, "no part of an earlier result"),
        ({}, {"out": "hw/out"}, "inside one another"),
        ({}, {"out": "."}, "inside one another"),
        ({}, {"export": "hw/ann"}, "--single"),
        ({}, {"export": "nowhere"}, "nowhere: No such file"),
    ],
)
def test_a_refusal_changes_nothing(course, tmp_path, files, options, said):
    run = course(CLASS | files, **options)
    assert (run.status, said in run.err) == (2, True)
    found = {one.relative_to(tmp_path).as_posix() for one in tmp_path.rglob("*") if one.is_file()}
    assert found == {*CLASS, *files}


@pytest.mark.parametrize("name", ["repaired/ann/Grades.java", "results.csv", "feedback/mine.txt"])
def test_what_the_teacher_changed_in_a_result_is_not_lost(course, name):
    course(CLASS)
    run = course({f"out/{name}": "mine"})
    assert (run.status, run.files[name]) == (2, b"mine")


def test_a_new_result_replaces_all_of_the_earlier_one(course):
    course(CLASS)
    run = course({"other/cy/Grades.java": GOOD, "out/.DS_Store": ""}, export="other")
    assert [name for name in run.files if "/" in name and "cy" not in name] == []


def test_an_interrupted_run_leaves_the_earlier_result(course, ctrl_c, monkeypatch, tmp_path):
    before, mark = course(CLASS), marking._mark

    def interrupted(order, student):
        if student.name == "bo":
            signal.raise_signal(signal.SIGINT)
        return mark(order, student)

    monkeypatch.setattr(marking, "_mark", interrupted)
    after = course({"hw/ann/Grades.java": OLD})
    assert (after.status, after.files) == (130, before.files)
    assert sorted(one.name for one in tmp_path.iterdir()) == ["hw", "out"]


def test_the_next_run_clears_up_after_a_kill(course, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(output, "_finish", lambda stage, folder: None)
        assert course(CLASS).files == {}
    assert course({}).states == {"ann": "repaired", "bo": "clean"}
    assert sorted(one.name for one in tmp_path.iterdir()) == ["hw", "out"]
