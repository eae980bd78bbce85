import json
import random
import sys

import numpy as np
import pytest

from lenient_core import analyze
from lenient_core.guess.profiles import Profiler, known_labels
from lenient_core.models import runtime, storage
from lenient_core.syntax import ast
from lenient_core.types import Options, infer

FILE = """
package shop;
import java.util.*;
import com.acme.Widget;
class Till {
    private Deque<String> zork;
    int count(String item) { return 1; }
    long ring(Order order, char... keys) {
        Widget w = null; w.spin(); /* Fake f; */ zork.push("one"); this.zork.push("two");
        { float zork = 1; zork++; }
        Map.Entry<String, Order> pairs[] = null;
        var total = count(pairs[0].getKey()) + keys.length;
        order.pay(zork.size());
        return total;
    }
}
"""


def examples_in(text, cuts):
    from training.typefix.examples import examples
    from training.typefix.fragments import typed

    root, chance = ast.view(analyze(text).tree), random.Random(0)
    whole = typed(root)
    return [one for _ in range(cuts) for one in examples(root, chance, whole)]


def trained_score(folder, monkeypatch):
    """What a model that is trained on `folder`'s windows thinks of a `Deque`."""
    from training.typefix import __main__ as command

    options = ["--corpus", folder / "windows.npz", "--run", folder, "--out", folder, "--steps", 30]
    monkeypatch.setattr(sys, "argv", ["typefix", *map(str, options)])
    command.main()
    found = infer(analyze('zork.push("one");', mode="snippet"), Options(models=folder))
    [deque] = [c for c in found.rankings["variable", "zork"].candidates if c.name == "Deque"]
    return deque.features["model"]


def test_answers_are_the_written_types_and_the_libraries_results():
    found = {(one.kind, one.name, one.answer) for one in examples_in(FILE, 20)}
    assert {one[1:] for one in found if one[0] == "variable"} == {
        *[("zork", "Deque"), ("zork", "float"), ("pairs", "Entry[]"), ("keys", "char[]")],
        *[("w", ""), ("order", "")],
    }
    assert {("member", "count", "int"), ("member", "getKey", "String"), ("member", "push", "void")} <= found


def test_a_profile_is_the_same_in_training_and_in_use():
    declaration = "Scanner input = new Scanner(System.in);"
    text = "class A { String f(long n) { %s if (n > input.nextInt()) input.close(); return input.next(); } }"
    found = infer(analyze(text % ""), Options(use_model=False))
    profile = Profiler(known_labels(found.usage)).profile(
        found.usage.variables["input"].tokens, is_variable=True
    )
    learned = [one.profile for one in examples_in(text % declaration, 8) if one.name == "input"]
    assert [set(row) for row in profile] in [[set(row) for row in one] for one in learned]
    assert "Scanner" not in str(learned)


def test_typefix_learns_from_cut_declarations(torch, tmp_path, monkeypatch):
    from training.typefix.examples import Writer

    writer = Writer()
    writer.add_repository(examples_in(FILE, 8))
    writer.save(tmp_path / "windows.npz")
    assert trained_score(tmp_path, monkeypatch) > -0.5


def store_token_windows(path, format_):
    """`zork.push("one");` for a `Deque`, and the same with `other` for a `Stack`."""
    features = ["variable? variable", "l:zork", "l:other", "method? member", "StringLiteral", ")", ";"]
    header = {"format": format_, "features": features, "types": ["", "Deque", "Stack"], "packages": ["", "?"]}
    ids, answers = np.zeros((16, 5, 11), np.int16), np.zeros((16, 5, 3), np.int16)
    ids[:, :, 0], ids[:, 0, 2] = [2, 5, 6, 7, 8], [3, 4] * 8
    answers[:, 0] = [[1, 0, 1], [1, 0, 2]] * 8
    stored = {"ids": ids.reshape(-1, 11), "answers": answers.reshape(-1, 3), "bounds": np.arange(17) * 5}
    np.savez(path, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **stored)


def test_stored_windows_of_tokens_still_give_a_model_that_works(torch, tmp_path, monkeypatch):
    store_token_windows(tmp_path / "windows.npz", 1)
    assert trained_score(tmp_path, monkeypatch) > -0.3


def test_windows_of_a_later_format_are_refused(torch, tmp_path, monkeypatch, capsys):
    store_token_windows(tmp_path / "windows.npz", 3)
    with pytest.raises(SystemExit):
        trained_score(tmp_path, monkeypatch)
    assert "format 1 or 2" in capsys.readouterr().err


def test_shrinking_makes_a_quarter_of_a_model_and_keeps_its_answers(tmp_path):
    from training.typefix.shrink import shrink

    shipped = runtime.load("typefix").path
    storage.write(tmp_path / "wide.npz", *storage.read(shipped))
    assert shrink(tmp_path / "wide.npz", tmp_path / "typefix.npz") < 0.001
    sizes = [path.stat().st_size for path in (shipped, tmp_path / "typefix.npz")]
    assert max(sizes) < (tmp_path / "wide.npz").stat().st_size / 4
