"""Runs lombok.txt. A case is `=== NAME` and Main.java, and `--- PATH` begins another file.

The lines that end in `// error` have errors, for us and for the real Lombok alike.
"""

import os
import re
from pathlib import Path

import pytest

from benchmarks.lombok import our_verdict, real_verdicts
from lenient_core import analyze
from lenient_core.semantics.lombok.derived import named_after
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast

CASES = dict(
    re.findall(
        r"(?ms)^=== (\S+)\n(.*?)(?=^===|\Z)", Path(__file__).with_name("lombok.txt").read_text("utf-8")
    )
)


def lay_out(case, folder):
    """Writes its files, and gives the marked lines."""
    own, *rest = re.split(r"(?m)^--- (\S+)\n", case)
    main = "shop/Main.java" if own.startswith("package shop;") else "Main.java"
    for path, text in zip([main, *rest[::2]], [own, *rest[1::2]], strict=True):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return {("Main.java", at) for at, line in enumerate(own.split("\n"), 1) if line.endswith("// error")}


@pytest.fixture(scope="module")
def lombok_jar(need):
    return Path(need(os.environ.get("LOMBOK_JAR"), "Lombok's jar in LOMBOK_JAR"))


@pytest.mark.parametrize("name", CASES)
def test_the_marked_lines_have_errors(name, tmp_path):
    marked = lay_out(CASES[name], tmp_path)
    assert our_verdict(tmp_path).errors == marked


def test_the_real_lombok_has_the_same_errors_and_members(jdk25, lombok_jar, tmp_path):
    marked = {name: lay_out(case, tmp_path / name) for name, case in CASES.items()}
    real = real_verdicts(jdk25, lombok_jar, [tmp_path / name for name in CASES])
    assert {name: one.errors for name, one in zip(CASES, real, strict=True)} == marked
    for name, theirs in zip(CASES, real, strict=True):
        ours = our_verdict(tmp_path / name, [lombok_jar])
        assert (ours.errors, ours.members ^ theirs.members) == (theirs.errors, set()), name


@pytest.mark.parametrize(
    "text",
    [
        "import lombok.Novel; @Novel class Main { int n = novel(); String s = 1; }",
        "import lib.Api; class Main { @lombok.Delegate Api api; int n = call(); String s = 1; }",
        "import lib.Tools; @lombok.experimental.ExtensionMethod(Tools.class)"
        ' class Main { int n = "".tool(); String s = 1; }',
    ],
)
def test_what_is_not_modelled_hides_only_members(text):
    problems = Model(ast.view(analyze(text).tree), exact=True).problems()
    assert [one.node.source for one in problems] == ["1"]


def test_generated_names_follow_their_declarations():
    text = """import lombok.*;
        @Data @With @Builder class Item { boolean open; @Singular java.util.Set<Item> parts; }"""
    item = Model(ast.view(analyze(text).tree), exact=True).file.classes["Item"]

    def renamed(symbol, name):
        return {one.name: one.origin.name_for(name) for one in named_after(symbol.declaration, item)}

    assert renamed(item, "Product") == {"Item.ItemBuilder": "ProductBuilder"}
    assert renamed(item.field("open"), "isShut") == {
        "isOpen": "isShut",
        "setOpen": "setShut",
        "withOpen": "withShut",
        "open": "isShut",
    }
    assert renamed(item.field("parts"), "children").items() >= {
        ("part", "child"),
        ("clearParts", "clearChildren"),
    }
