"""The shape of the tree of each valid case. `UPDATE_SNAPSHOTS=1 pytest` rewrites shapes.txt."""

import os
from pathlib import Path

from benchmarks.conformance import read_cases
from lenient_core import analyze

HERE = Path(__file__).parent


def shape(node):
    if not node.children:
        return node.text.replace("\n", "⏎")
    return f"{node.kind}⟨{' '.join(map(shape, node.children)).strip()}⟩"


def test_trees_keep_their_shapes():
    lines = [shape(analyze(text, mode="file").tree) for text in read_cases(HERE / "valid.txt")]
    snapshot = HERE / "shapes.txt"
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        snapshot.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == snapshot.read_text(encoding="utf-8").splitlines()
