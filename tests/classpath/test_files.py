"""Results that are kept between edits, and never out of date."""

import os
import pickle

import pytest

from lenient_core.classpath.files import Files


@pytest.fixture
def counted(tmp_path):
    """The files, a function for the first words of A and B, and the computations that it has caused."""
    for name in "AB":
        (tmp_path / f"{name}.java").write_text(f"{name} old")
    files, runs = Files(), []

    def first_word(name):
        return files.once(name, lambda: runs.append(name) or (files.text(tmp_path / name) or "-").split()[0])

    def words():
        return files.once("all", lambda: runs.append("all") or first_word("A.java") + first_word("B.java"))

    assert words() == "AB"
    runs.clear()
    return files, words, runs


def test_an_edit_repeats_only_what_it_changes(counted, tmp_path):
    files, words, runs = counted
    for text, expected, repeated in [
        ("A old", "AB", []),
        ("A new", "AB", ["A.java"]),
        ("C new", "CB", ["A.java", "all"]),
    ]:
        files.set_buffers({tmp_path / "A.java": text})
        assert (words(), runs) == (expected, repeated)
        runs.clear()
    files.set_buffers({})
    assert words() == "AB"


def test_a_change_on_the_disk_counts_after_a_refresh_even_with_the_old_time(counted, tmp_path):
    files, words, _ = counted
    file = tmp_path / "B.java"
    stamp = file.stat().st_mtime_ns
    file.write_text("D old")
    os.utime(file, ns=(stamp, stamp))
    assert words() == "AB"
    assert files.refresh() == [file]
    assert (words(), files.refresh()) == ("AD", [])


def test_an_overlay_leaves_no_trace(counted, tmp_path):
    files, words, runs = counted
    with files.overlay({tmp_path / "A.java": None, tmp_path / "E.java": "E"}):
        assert (words(), list(files.sources(tmp_path))) == ("-B", ["B", "E"])
    runs.clear()
    assert (words(), list(files.sources(tmp_path)), runs) == ("AB", ["A", "B"], [])


def test_a_failure_that_is_caught_is_tried_again_once_its_cause_changes(tmp_path):
    files, path = Files(), tmp_path / "number"

    def number():
        try:
            return files.once("inner", lambda: int(files.text(path)))
        except ValueError:
            return None

    for text, expected in [("x", None), ("1", 1), ("y", None)]:
        files.set_buffers({path: text})
        assert files.once("outer", number) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_other_files_are_decoded_as_the_checked_one_is(tmp_path, encoding):
    text = "// 打印购物车里所有商品的总价，然后结束程序\r\nclass A { }"
    (tmp_path / "A.java").write_bytes(text.encode(encoding))
    assert pickle.loads(pickle.dumps(Files())).text(tmp_path / "A.java") == text
