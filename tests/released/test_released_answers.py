"""Programs written against the released API get the answers that they always got."""

import pytest

from lenient_core import Cursor, Edit, analyze, apply_edits, to_javalang, wrap
from lenient_core.types import Options, infer

BROKEN = "class A {\n    int n = 1\n}\n"
SNIPPET = (
    "List<String> names = new ArrayList<>();\nnames.add(reader.readLine());\nassertEquals(1, names.size());\n"
)
FILE = """\
package shop;

import java.util.*;

class Cart {
    List<String> items;

    int count(File log) {
        return items.size();
    }
}
"""


def test_a_mistake_and_its_fix():
    analysis = analyze(BROKEN, name="A.java", mode="auto", models=None, device="cpu", previous=analyze(""))
    (found,) = analysis.diagnostics
    assert (found.code, found.severity, found.related) == ("missing-semicolon", "error", ())
    assert (found.start, found.end, f"{found.code}") == (22, 23, "missing-semicolon")
    fix = found.fixes[0]
    assert (fix.title, fix.edits, fix.safe) == ("Insert `;`", (Edit(23, 23, ";"),), True)
    assert 0.5 < fix.confidence <= 1
    assert analysis.repaired == apply_edits(BROKEN, fix.edits) == "class A {\n    int n = 1;\n}\n"
    assert (analysis.text, analysis.is_snippet, analysis.notices) == (BROKEN, False, ())


def test_analysis_judges_syntax_alone():
    assert not analyze('class A { int n = "one"; Missing m() { } }', name="A.java").diagnostics


def test_the_tree():
    analysis = analyze(BROKEN, name="A.java")
    tree = analysis.tree
    assert (tree.kind, tree.width, tree.source()) == ("CompilationUnit", len(BROKEN), BROKEN)
    assert [(token.text, token.value) for token in tree.tokens() if token.text != token.value] == [("", ";")]
    name = Cursor(tree).at(BROKEN.index("n ="))
    assert (name.kind, name.offset, name.start, name.end, name.node.trivia) == ("SimpleName", 17, 18, 19, " ")
    assert name.parent.kind == "VariableDeclarationFragment"
    assert [part.node.text for part in name.parent.parts] == ["n", "=", "1"]
    assert "FieldDeclaration" in [cursor.kind for cursor in Cursor(tree).walk()]
    assert to_javalang(analysis).types[0].fields[0].declarators[0].name == "n"


def test_wrapping():
    snippet = analyze('List<String> names = new ArrayList<>();\nnames.add("Ada");\n')
    assert wrap(snippet, jars=(), enterprise_namespace="auto", models=None) == (
        "import java.util.ArrayList;\n"
        "import java.util.List;\n"
        "\n"
        "public class Main {\n"
        "    public static void main(String[] args) throws Exception {\n"
        "        List<String> names = new ArrayList<>();\n"
        '        names.add("Ada");\n'
        "    }\n"
        "}\n"
    )
    assert wrap(analyze(BROKEN, name="A.java")) == "class A {\n    int n = 1;\n}\n"
    assert wrap(analyze("<project>\n  <version>1.0</version>\n</project>\n")) is None


@pytest.fixture(scope="module")
def snippet():
    return infer(analyze(SNIPPET))


def test_imports(snippet):
    first, second, static = snippet.imports()
    assert [str(first), str(second)] == ["import java.util.ArrayList;", "import java.util.List;"]
    assert (second.name, second.simple, second.static) == ("java.util.List", "List", False)
    assert static.static and static.name.startswith("org.junit.") and static.simple == "assertEquals"
    assert (snippet.text, snippet.is_snippet, snippet.notices) == (SNIPPET, True, [])


def test_names_and_their_types(snippet):
    names = "List String names ArrayList names add reader readLine assertEquals names size"
    assert [token.value for token in snippet.tokens] == names.split()
    assert all(SNIPPET[token.start : token.end] == token.value for token in snippet.tokens)
    assert [token.value for token in snippet.tokens if snippet.is_undeclared(token)] == ["reader"]
    name = snippet.name_at(SNIPPET.index("names") + 1)
    assert name == snippet.name(name.token)
    assert (name.token.value, name.mention.role) == ("names", "variable")
    best = name.guesses[0]
    assert (str(best.type), best.source) == ("java.util.List<java.lang.String>", "model")
    assert (best.type.name, best.type.args[0].name, best.type.dims) == (
        "java.util.List",
        "java.lang.String",
        0,
    )
    assert 0.5 < best.confidence < 1
    assert snippet.name_at(SNIPPET.index("new") + 1) is None


def test_what_the_text_leaves_open(snippet):
    assert set(snippet.classes) == set(snippet.facts.classes) == {"List", "ArrayList"}
    assert snippet.classes["List"][0].name == "java.util.List"
    assert snippet.classes["List"][0].confidence > 0.5
    assert snippet.statics["assertEquals"][0].name.startswith("org.junit.")
    assert set(snippet.variables) == set(snippet.facts.variables) == {"reader"}
    assert snippet.variables["reader"][0].type.name == "java.io.BufferedReader"
    assert [(question.kind, question.name) for question in snippet.rankings] == [("variable", "reader")]
    assert [token.start for token in snippet.unknown("reader").tokens] == [SNIPPET.index("reader")]
    assert snippet.missing("List").name == "List"
    assert snippet.unknown("names") is None and snippet.missing("String") is None


def test_the_result_of_a_method_that_nothing_declares():
    found = infer(analyze("String line = prompt();\n"))
    assert [(token.value, str(guesses[0].type)) for token, guesses in found.results.items()] == [
        ("prompt", "java.lang.String")
    ]


def test_a_whole_file(tmp_path):
    checkpoints = []
    options = Options(tmp_path / "Cart.java", (), "auto", None, False, lambda: checkpoints.append(1), None)
    found = infer(analysis=analyze(FILE, name="Cart.java"), options=options)
    assert checkpoints and not found.is_snippet and not found.has_open_wildcard
    assert (found.root.kind, found.header.package) == ("CompilationUnit", "shop")
    assert [str(import_) for import_, _ in found.header.imports] == ["import java.util.*;"]
    assert [import_.name for import_ in found.imports()] == ["java.io.File"]
    assert found.classpath.get("java.util.List").name == "java.util.List"
    assert found.classpath.get("java.util.Lisp") is None
    answers = {name: found.name_at(FILE.rindex(name)).guesses for name in ("items", "size", "count")}
    assert {
        name: [(str(g.type), g.confidence, g.source) for g in guesses] for name, guesses in answers.items()
    } == {
        "items": [("java.util.List<java.lang.String>", 1, "declared")],
        "size": [("int", 1, "index")],
        "count": [("int", 1, "declared")],
    }


def test_a_wildcard_import_that_is_not_known_may_hold_any_class():
    found = infer(analyze(FILE.replace("java.util", "com.acme"), name="Cart.java"))
    assert found.has_open_wildcard and found.unknown("File") and not found.missing("File")
