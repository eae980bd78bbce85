import random
import sys

from lenient_core import analyze
from lenient_core.classpath.index import Index, shipped_index, write_index
from lenient_core.classpath.signatures import ClassInfo
from lenient_core.syntax.lexer import lex
from lenient_core.types import Options, infer

FILE = """
package shop;
import java.util.*;
import com.acme.Widget;
class Till {
    private Deque<String> zork;
    void ring(Order order) { Widget w = null; w.spin(); /* Fake f; */ zork.push("one"); zork.push("two"); }
}
"""


def test_an_index_gives_back_its_classes_and_counts(torch, tmp_path):
    from training.index.counts import Tally
    from training.index.usage import read_usage

    deque = shipped_index().get("java.util.Deque")
    tally = Tally({deque.name: deque})
    tally.add_repository("shop", [read_usage("", FILE)] * 9)
    classes = [deque, *tally.used_classes(), *(ClassInfo(f"p.C{number}", "class") for number in range(2000))]
    write_index(tmp_path / "api.sqlite", classes, tally.tables(classes))
    index = Index(tmp_path / "api.sqlite")
    assert index.get(deque.name).members == deque.members
    assert all(index.get(info.name).kind == info.kind for info in classes)
    assert list(index.get("com.acme.Widget").members) == ["spin"]
    assert [list(index.counts("class", name)) for name in ("Deque", "Order", "Fake")] == [
        [deque.name],
        [""],
        [],
    ]
    assert index.get("a") is index.get("p.C") is index.get("z") is None


def test_typefix_learns_from_cut_declarations(torch, tmp_path, monkeypatch):
    from training.typefix import __main__ as command
    from training.typefix.examples import Writer, windows
    from training.typefix.fragments import read_whole

    writer, chance, whole = Writer(), random.Random(0), read_whole(lex(FILE))
    for _ in range(8):
        writer.add_file(windows(whole, chance))
    writer.save(tmp_path / "windows.npz")
    options = ["--corpus", tmp_path / "windows.npz", "--run", tmp_path, "--out", tmp_path, "--steps", 30]
    monkeypatch.setattr(sys, "argv", ["typefix", *map(str, options)])
    command.main()
    found = infer(analyze('zork.push("one");', mode="snippet"), Options(models=tmp_path))
    [deque] = [c for c in found.rankings["variable", "zork"].candidates if c.name == "Deque"]
    assert deque.features["model"] > -0.5
