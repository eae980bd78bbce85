"""What import-linter, which has the layers, cannot see: the size of folders, and the imports of a start."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_folder_holds_more_than_twenty_modules():
    tops = ("lenient_core", "server", "training", "benchmarks", "bundle")
    sizes = Counter(path.parent for top in tops for path in (ROOT / top).rglob("[!_]*.py"))
    assert len(sizes) > 20
    assert [folder for folder, size in sizes.items() if size > 20] == []


def test_checking_a_valid_file_imports_nothing_heavy(tmp_path):
    (tmp_path / "A.java").write_text("class A { int x = 1; }\n")
    script = (
        "import sys; sys.path.append('server'); from lenient_server.cli import main; "
        f"assert main(['check', {str(tmp_path)!r}]) == 0; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    heavy = {"numpy", "torch", "javalang", "pygls", "lsprotocol", "multiprocessing"}
    assert heavy.intersection(loaded) == set()
