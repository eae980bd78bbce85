import re
from pathlib import Path

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.api import open_workspace
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast

CASES = re.findall(
    r"^=== (\S+)(.*)\n((?s:.*?))(?=^=== |\Z)",
    Path(__file__).with_name("projects.txt").read_text("utf-8"),
    re.M,
)


def errors_in(folder, files):
    _, *parts = re.split(r"^--- (\S+)\n", files, flags=re.M)
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    root = ast.view(analyze(parts[1], mode="file").tree)
    model = Model(root, open_workspace().environment(root, folder / parts[0]), exact=True)
    return [problem.node.source.rpartition(".")[2] for problem in model.problems()]


@pytest.mark.parametrize(("errors", "files"), [case[1:] for case in CASES], ids=[case[0] for case in CASES])
def test_a_class_is_missing_only_where_nothing_could_give_it(tmp_path, errors, files):
    # Deep enough that no other test's folders pass for modules of the same build.
    assert errors_in(tmp_path / "home" / "work", files) == errors.split()


@pytest.mark.parametrize(("group", "errors"), [("shop.core", []), ("junit", ["Cart"])])
def test_a_declared_library_may_share_the_packages(tmp_path, group, errors):
    files = f"""--- src/main/java/shop/core/Main.java
package shop.core; class Main {{ Cart cart; }}
--- build.gradle
dependencies {{ implementation '{group}:parts:1.0' }}
"""
    assert errors_in(tmp_path, files) == errors


@pytest.mark.parametrize(("class_path", "errors", "unchecked"), [(None, 0, ["org.kit"]), ("", 1, [])])
def test_what_is_hidden_is_counted(tmp_path, class_path, errors, unchecked):
    text = "import org.kit.Dice; class A { Dice dice; }"
    found = check_compilation(analyze(text), file=tmp_path / "A.java", class_path=class_path)
    assert (len(found.diagnostics), [one.subject for one in found.unchecked]) == (errors, unchecked)
