"""A case is files, each after a `// PATH` line. `$0` is the cursor, and «…» marks the expected places."""

import re

import pytest

from lenient_core import analyze, apply_edits
from lenient_core.ide.navigation.references import definitions, occurrences
from lenient_core.ide.navigation.rename import Refusal, rename
from lenient_core.ide.navigation.symbols import java_files, search
from lenient_core.ide.navigation.workspace import Workspace
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast


def read(text, path):
    return ast.view(analyze(text, name=path.name if path else None).tree)


@pytest.fixture
def open_case(tmp_path):
    """Gives the workspace, the cursor's offset, and each file's text with its marks."""

    def run(case):
        _, *parts = re.split(r"// (\S+)\n", case) if case.startswith("//") else ("", None, case)
        marked = {name and tmp_path / name: text for name, text in zip(parts[::2], parts[1::2], strict=True)}
        for path, text in marked.items():
            plain = re.sub(r"[«»]|\$0", "", text)
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(plain)
            if "$0" in text:
                opened, offset = (
                    (plain, read(plain, path), Environment(path), read),
                    re.sub("[«»]", "", text).index("$0"),
                )
        return Workspace(*opened), offset, {path: text.replace("$0", "") for path, text in marked.items()}

    return run


def with_marks(workspace, paths, places):
    texts = {path: workspace.text(path) for path in paths}
    for path, start, end in sorted(places, key=lambda place: -place.start):
        texts[path] = f"{texts[path][:start]}«{texts[path][start:end]}»{texts[path][end:]}"
    return texts


@pytest.mark.parametrize(
    "case",
    [
        "class A { int n; int f(int «n») { return n$0 } }",
        "class A { void f(int n) {} void «f»(String s) { $0f(s); } }",
        "class A { «A»(int n) {} Object o = new $0A(1); }",
        'class A { int n = "".$0length(); }',
        "// p/A.java\npackage p; class A { int n = new q.B().$0size(); }\n"
        "// q/B.java\npackage q; public class B { void f() { g( } public int «size»() { return 0; } }",
    ],
)
def test_definition(open_case, case):
    workspace, offset, marked = open_case(case)
    assert with_marks(workspace, marked, definitions(workspace, offset)) == marked


SAME_THING = [
    "class A { int n; int f(int «n») { «n»++; return this.n + «$0n»; } }",
    "«$0total» += 1;\nshow(this.«total», other.total)",
    "class A<«$0T»> { «T» t; <T> T f() { return null; } }",
    "class A { void «f»(int n) {} void f(long n) { "
    "«$0f»(1); I i = this::«f»; } interface I { void g(int n); } }",
    "record P(int «$0x») { P(int «x») { this.«x» = «x»; } "
    "public int «x»() { return «x»; } int n() { return «x»(); } }",
    "enum E { «$0A», B; int f() { return switch (this) { case «A» -> 1; default -> E.«A».f(); }; } }",
    "// Shape.java\ninterface Shape { double «area»(); }\n"
    "// Base.java\nclass Base { public double «$0area»() { return 0; } }\n"
    "// Dot.java\nclass Dot extends Base implements Shape {}\n"
    "// Other.java\nclass Other { double area() { "
    "return new Shape() { public double «area»() { return 1; } }.«area»(); } }",
    "// src/main/java/p/A.java\npackage p; public class A { public static int «$0MOST» = 1; }\n"
    "// src/test/java/q/T.java\npackage q; import static p.A.«MOST»; class T { int n = «MOST» }",
]


@pytest.mark.parametrize("case", SAME_THING)
def test_references(open_case, case):
    workspace, offset, marked = open_case(case)
    places = [one.place for one in occurrences(workspace, offset, in_project=True)]
    assert with_marks(workspace, marked, places) == marked


@pytest.mark.parametrize("case", SAME_THING)
def test_rename(open_case, case):
    workspace, offset, marked = open_case(case)
    done = rename(workspace, offset, "anew")
    texts = {path: apply_edits(workspace.text(path), done.edits.get(path, [])) for path in marked}
    assert (texts, done.moves) == ({path: re.sub("«.*?»", "anew", text) for path, text in marked.items()}, {})


def test_a_class_takes_its_constructors_imports_and_file_along(open_case, tmp_path):
    workspace, offset, marked = open_case(
        "// p/A.java\npackage p; public class «A» { public «$0A»() {} }\n"
        "// q/B.java\npackage q; import p.«A»; class B { «A» a = new p.«A»(); int A; }"
    )
    done = rename(workspace, offset, "Cart")
    texts = {path: apply_edits(workspace.text(path), done.edits[path]) for path in marked}
    assert texts == {path: re.sub("«.*?»", "Cart", text) for path, text in marked.items()}
    assert done.moves == {tmp_path / "p/A.java": tmp_path / "p/Cart.java"}


@pytest.mark.parametrize(
    ("case", "new", "reason"),
    [
        ("class A { $0String s; }", "Text", "comes from a library"),
        ("class A { public String $0toString() { return null; } }", "show", "overrides a method of `Object`"),
        ("class A extends lib.Base { void $0start() {} }", "begin", "may override"),
        ("class A { int $0n; }", "class", "cannot be a name"),
        ("class A { int $0n; }", "a b", "cannot be a name"),
        ("class A { int $0n, m; }", "m", "clashes"),
        ("class $0Tree { enum Order {} }", "Order", "clashes"),
        ("class A { void f(int $0n) { int m; } }", "m", "clashes"),
        ("class A { int n; int f(int $0m) { return n; } }", "n", "would change"),
        ("class A { int $0size() { return 0; } }", "hashCode", "would change"),
        ("class A { void $0f(int n) {} void g(long n) { g(1); } }", "g", "would change"),
        ("class A { int $0n; int f() { return lib.B.make().n; } }", "m", "not certain"),
        ("// A.java\nclass $0A {}\n// B.java\nclass B {}", "B", "already"),
        ("// A.java\nclass A { int $0n; void ( }\n// B.java\nclass B { int m = new A().n; }", "k", "A.java"),
    ],
)
def test_a_refusal_gives_its_reason(open_case, case, new, reason):
    workspace, offset, _ = open_case(case)
    with pytest.raises(Refusal, match=reason):
        rename(workspace, offset, new)


def test_symbols_are_found_by_their_letters_in_broken_files_too(tmp_path):
    (tmp_path / "target").mkdir()
    (tmp_path / "pom.xml").touch()
    (tmp_path / "target/Made.java").write_text("class OrderMade {}")
    (tmp_path / "A.java").write_text("class A { int lastOrder\n enum Order { OLD_ROAD } void ordinary() {} }")
    found = search("ord", [(path, path.read_text()) for path in java_files(tmp_path)], read)
    assert [one[:3] for one in found] == [
        ("Order", "enum", "A"),
        ("ordinary", "method", "A"),
        ("OLD_ROAD", "constant", "Order"),
        ("lastOrder", "field", "A"),
    ]
