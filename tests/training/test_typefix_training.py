import random
import sys

from lenient_core import analyze
from lenient_core.models import runtime, storage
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


def test_shrinking_makes_a_quarter_of_a_model_and_keeps_its_answers(tmp_path):
    from training.typefix.shrink import shrink

    shipped = runtime.load("typefix").path
    storage.write(tmp_path / "wide.npz", *storage.read(shipped))
    assert shrink(tmp_path / "wide.npz", tmp_path / "typefix.npz") < 0.001
    sizes = [path.stat().st_size for path in (shipped, tmp_path / "typefix.npz")]
    assert max(sizes) < (tmp_path / "wide.npz").stat().st_size / 4
