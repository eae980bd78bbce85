import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lenient_core import analyze, apply_edits
from lenient_core.ide.indentation import IndentStyle, reindent, style_of
from lenient_core.syntax import ast

TEXTS = Path(__file__).with_name("indented.txt").read_text("utf-8")
CASES = dict(re.findall(r"(?ms)^=== (.*?)\n(.*?)(?=^===|\Z)", TEXTS))


def indented(text, style=None, lines=None):
    return apply_edits(text, reindent(text, ast.view(analyze(text).tree), style or IndentStyle(), lines))


def flattened(text):
    return re.sub(r"(?m)^[ \t]+", "", text)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
@pytest.mark.parametrize("case", CASES)
def test_indentation_comes_from_the_tree(case, saved):
    text = CASES[case]
    assert indented(saved(flattened(text))) == indented(saved(text)) == saved(text)


@pytest.mark.parametrize(("style", "level"), [(IndentStyle(2), "  "), (IndentStyle(8, True, 8), "\t")])
def test_the_style_sets_a_level(style, level):
    text = CASES["statements"]
    assert indented(flattened(text), style) == text.replace("    ", level)
    assert style_of(text.replace("    ", level), IndentStyle(tab_size=style.tab_size)) == style


@pytest.mark.parametrize(
    "text",
    [
        "show(first,\n     second);\n",
        "int[] sizes = {1, 2,\n               3};\n",
        "pets.stream()\n    .sorted()\n        .toList();\n",
        "switch (size) {\ncase 1:\n    go();\n    // Falls through.\ndefault:\n    stop();\n}\n",
        "/*\ngo();\n  stop();\n*/\nrun();\n",
    ],
)
def test_the_authors_own_layout_moves_as_a_whole(text):
    inside = "".join(f"    {line}\n" for line in text.splitlines())
    assert indented(f"void f() {{\n{text}}}\n") == f"void f() {{\n{inside}}}\n"


def test_a_text_block_stays_as_it_is():
    text = 'void f() {\nshow("""\n  a\n b""");\n}\n'
    assert indented(text) == text.replace("show", "    show")


def test_only_the_lines_asked_for_change():
    text = "class A {\nvoid f() {\ngo();\n}\n}\n"
    assert indented(text, lines=range(2, 3)) == text.replace("go", "        go")


@given(st.sampled_from(["statements", "switches", "lambdas and chains"]), st.data())
def test_any_indentation_gives_the_same_code_and_settles(case, data):
    blanks = st.sampled_from(["", " ", "\t", "    ", " " * 30])
    text = "".join(data.draw(blanks) + line + "\n" for line in flattened(CASES[case]).splitlines())
    once = indented(text)
    assert flattened(once) == flattened(text)
    assert indented(once) == once
