"""A project's listings: shared between its files and between keystrokes, and never out of date."""

import os

from lenient_core.classpath.files import Files
from lenient_core.classpath.project import project_of


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("")


def test_the_files_of_a_run_read_each_folder_once(tmp_path, monkeypatch):
    write(tmp_path, *(f"p{number}/A.java" for number in range(20)))
    scanned, scandir, files = [], os.scandir, Files()
    monkeypatch.setattr(os, "scandir", lambda folder: scanned.append(folder) or scandir(folder))
    for number in range(20):
        assert len(project_of(tmp_path / f"p{number}/A.java", f"p{number}", files).named("A")) == 20
    assert len(scanned) == len(set(scanned))


def test_a_new_file_is_seen_in_an_old_folder_and_in_a_new_one(tmp_path):
    write(tmp_path, "A.java")
    os.utime(tmp_path, (0, 0))
    assert list(Files().sources(tmp_path)) == ["A"]
    write(tmp_path, "B.java")
    stamp = tmp_path.stat().st_mtime_ns
    assert list(Files().sources(tmp_path)) == ["A", "B"]
    write(tmp_path, "C.java")
    os.utime(tmp_path, ns=(stamp, stamp))
    assert list(Files().sources(tmp_path)) == ["A", "B", "C"]


def test_a_buffer_needs_no_folder_on_disk_and_leaves_no_trace(tmp_path):
    write(tmp_path, "A.java")
    os.utime(tmp_path, (0, 0))
    files = Files({tmp_path / "p/q/B.java": "", tmp_path / "C.java": ""})
    assert project_of(tmp_path / "A.java", "", files).named("B") == ["p.q.B"]
    assert Files().listing(tmp_path)[1:] == (["A.java"], [])


def test_other_projects_below_a_loose_file_are_not_walked(tmp_path):
    write(tmp_path, "p/q/B.java", "app/pom.xml", "app/src/B.java", "clone/.git/HEAD", "clone/p/B.java")
    assert project_of(tmp_path / "A.java", "", Files()).packages == ["p.q"]


def test_a_source_set_has_one_project_and_knows_its_users(tmp_path):
    write(tmp_path, "src/main/java/p/A.java", "src/main/java/q/B.java", "src/test/java/p/T.java", "pom.xml")
    (tmp_path / "pom.xml").write_text("<project/>")
    files = Files()
    main, other, test = (
        project_of(path, path.parent.name, files) for path in sorted(tmp_path.rglob("*.java"))
    )
    assert main is other
    assert (main.users(), test.users()) == ([main, test], [test])


def test_a_keystroke_walks_no_folder_again(tmp_path, monkeypatch):
    write(tmp_path, ".git/HEAD")
    own, other = tmp_path / "app/p/A.java", tmp_path / "common/p/B.java"
    files = Files({own: "package p; class A { }", other: "package p;"})
    project = project_of(own, "p", files)
    assert project.named("B") == ["p.B"]
    files.set_buffers({own: "package p; class A { int n; }", other: "package p;"})
    monkeypatch.setattr(files, "listing", None)
    assert project.named("B") == ["p.B"]
