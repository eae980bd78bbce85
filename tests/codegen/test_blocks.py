import pytest

from lenient_core import analyze, apply_edits
from lenient_core.codegen.blocks import append, prepend, surround
from lenient_core.syntax import ast


def first(text, view_class):
    return next(ast.view(analyze(text, mode="file").tree).descendants(view_class))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("add", "holder", "code", "marked"),
    [
        (
            append,
            ast.ClassDeclaration,
            "void f() {\n\tg();\n}",
            "class A {\n  int a;|\n\n  void f() {\n    g();\n  }|\n}",
        ),
        (append, ast.ClassDeclaration, "int b;", "class A {|\n    int b;\n|}\n"),
        (append, ast.Block, "g();", "class A {\n\tvoid f() {\n\t\t// note|\n\t\tg();|\n\t}\n}"),
        (append, ast.Block, "g();", "class A { void f() { h();| g();| } }"),
        (append, ast.Root, "void f() {\n}", "void main() { }|\n\nvoid f() {\n}|\n"),
        (prepend, ast.Block, "g();", "class A {\n  A() { // note|\n    g();|\n    h();\n  }\n}"),
        (prepend, ast.Block, "g();", "class A { A() {| g();| h(); } }"),
    ],
)
def test_new_code_follows_the_layout(add, holder, code, marked, newline):
    head, new, tail = marked.replace("\n", newline).split("|")
    text = head + tail
    assert apply_edits(text, [add(text, first(text, holder), code)]) == head + new + tail


def test_surrounded_code_is_indented():
    text = "void f() {\n  g(1,\n    2); // note\n}"
    call = first(text, ast.ExpressionStatement)
    assert (
        apply_edits(text, surround(text, call, call, "try {", "} finally {\n\th();\n}"))
        == "void f() {\n  try {\n    g(1,\n      2); // note\n  } finally {\n    h();\n  }\n}"
    )
