"""`to_javalang` against javalang's own trees."""

import re
import subprocess
import sys
from pathlib import Path

import javalang
import pytest

from benchmarks.conformance import read_cases
from benchmarks.javalang_export import differences
from lenient_core import LimitError, UnsupportedSyntaxError, analyze, to_javalang
from lenient_core.export.declarations import DeclarationExport
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import parse

HERE = Path(__file__).parent


def exported(text, mode="snippet"):
    return to_javalang(analyze(text, mode=mode))


@pytest.mark.parametrize("text", read_cases(HERE / "java8.txt"))
def test_java_8_gives_the_tree_that_javalang_gives(text):
    assert list(differences(exported(text, "file"), javalang.parse.parse(text))) == []


def test_the_comparison_sees_a_difference():
    ours, theirs = exported("class A { int a = 1; }"), javalang.parse.parse("class A { int a = 2; }")
    assert list(differences(ours, theirs)) == ["Literal.value"]


@pytest.mark.parametrize(
    ("broken", "meant"),
    [
        ("class A {\n    int a = 1\n}\n", "class A { int a = 1; }"),
        ("class A {\n    void f() {\n        g(1;\n    }\n}\n", "class A { void f() { g(1); } }"),
        ("class A {\n    void f() {\n        g();\n    }\n", "class A { void f() { g(); } }"),
        ("class A {\n    int a = 1 # ;\n}\n", "class A { int a = 1; }"),
    ],
)
def test_a_broken_file_gives_the_tree_of_its_repair(broken, meant):
    assert repr(exported(broken, "file")) == repr(javalang.parse.parse(meant))


@pytest.mark.parametrize("text", read_cases(HERE / "java8.txt"))
def test_a_token_that_a_repair_adds_converts_like_a_written_one(text):
    text = re.sub(r"/\*\*.*?\*/", "", text)
    tokens = lex(text)
    nothing_written = Tokens([""], [""], tokens.kinds[-1:], tokens.ids[-1:])
    tree = build_tree(parse(tokens), tokens, nothing_written)
    found = differences(DeclarationExport("").root(ast.view(tree)), exported(text, "file"))
    assert [place for place in found if not place.endswith("._position")] == []


def test_a_snippet_has_its_parts_among_the_types():
    unit = exported("import a.B;\nint n = f(...);\nvoid g() { ... }\n...\nif (n > 0) g();")
    assert [found.path for found in unit.imports] == ["a.B"]
    kinds = [type(item).__name__ for item in unit.types]
    assert kinds == ["LocalVariableDeclaration", "MethodDeclaration", "IfStatement"]
    calls = [(call.member, call.position) for _, call in unit.filter(javalang.tree.MethodInvocation)]
    assert calls == [("f", (2, 9)), ("g", (5, 12))]


def test_what_javalang_misreads_is_kept():
    def value(expression):
        return exported(f"x = {expression};").types[0].expression.value

    assert (value("A.<B>f()").qualifier, value("A.<B>f()").member) == ("A", "f")
    assert value("(a) - b").operator == "-"
    assert [selector.member for selector in value("(a.b().c).d").selectors] == ["c", "d"]
    assert value("-(int) a").prefix_operators == ["-"]
    assert value("A[].class").type.dimensions == [None]
    assert isinstance(value("(A) b -> c").expression, javalang.tree.LambdaExpression)


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("record R() {}", "a record declaration"),
        ("sealed class A permits B {}", "a `permits` clause"),
        ("x = switch (a) { default: yield 1; };", "a switch expression"),
        ("switch (a) { case 1 -> f(); }", "a case with `->`"),
        ("x = a instanceof B b;", "a pattern instanceof expression"),
        ("x = (A & B) c;", "an intersection type"),
        ("List<@N A> a;", "an annotation on a type"),
        ("try (a) {}", "a resource that declares no variable"),
        ("import module a.b;", "the import of a module"),
        ("void f(A this) {}", "a receiver parameter"),
    ],
)
def test_syntax_without_a_javalang_node_is_named(text, what):
    with pytest.raises(UnsupportedSyntaxError, match=f"^line 2: javalang has no node for {what}$"):
        exported("\n" + text)


def test_every_valid_case_converts_or_is_refused_clearly():
    converted = 0
    for text in read_cases(HERE.parent / "syntax" / "valid.txt"):
        try:
            converted += isinstance(exported(text, "file"), javalang.tree.CompilationUnit)
        except UnsupportedSyntaxError as error:
            assert "javalang has no node for" in str(error)
    assert converted > 60


def test_a_tree_too_deep_for_javalang_is_a_limit():
    with pytest.raises(LimitError):
        exported("if (a) {}" + " else if (a) {}" * 5000)


def test_javalang_is_imported_only_when_needed():
    code = "import sys, lenient_core as c; c.analyze('class A {}').tree; sys.exit('javalang' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=HERE.parent.parent).returncode == 0
