"""A case is files, each after a `// PATH` line. `$0` is the cursor, and «…» marks the expected places."""

import re

import pytest

from lenient_core import apply_edits
from lenient_core.api import open_workspace
from lenient_core.classpath.project import ProjectSettings
from lenient_core.ide.navigation.calls import callees, callers
from lenient_core.ide.navigation.definitions import symbols_at, targets_of, types_at
from lenient_core.ide.navigation.implementations import implementations
from lenient_core.ide.navigation.references import occurrences
from lenient_core.ide.navigation.rename import Refusal, rename
from lenient_core.ide.navigation.search import FileSpan, Search
from lenient_core.ide.navigation.symbols import symbols_named


@pytest.fixture
def open_case(tmp_path):
    """Gives the search, the cursor's offset, and each file's text with its marks."""

    def run(case):
        _, *parts = re.split(r"// (\S+)\n", case) if case.startswith("//") else ("", None, case)
        marked = {name and tmp_path / name: text for name, text in zip(parts[::2], parts[1::2], strict=True)}
        for path, text in marked.items():
            plain = re.sub(r"[«»]|\$0", "", text)
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(plain)
            if "$0" in text:
                opened, offset = (plain, path), re.sub("[«»]", "", text).index("$0")
        workspace = open_workspace(settings=ProjectSettings(folders=(tmp_path,)))
        root = workspace.tree(*opened)
        search = Search(workspace, opened[0], root, workspace.environment(root, opened[1]))
        return search, offset, {path: text.replace("$0", "") for path, text in marked.items()}

    return run


def with_marks(search, paths, places):
    texts = {path: search.text(path) for path in paths}
    for path, start, end in sorted(places, key=lambda place: -place.start):
        texts[path] = f"{texts[path][:start]}«{texts[path][start:end]}»{texts[path][end:]}"
    return texts


@pytest.mark.parametrize(
    "case",
    [
        "class A { int n; int f(int «n») { return n$0 } }",
        "class A { void f(int n) {} void «f»(String s) { $0f(s); } }",
        "class A { «A»(int n) {} Object o = new $0A(1); }",
        "enum «E» { A; Object all = $0values(); }",
        "// p/A.java\npackage p; class A { int n = new q.B().$0size(); }\n"
        "// q/B.java\npackage q; public class B { void f() { g( } public int «size»() { return 0; } }",
    ],
)
def test_definition(open_case, case):
    search, offset, marked = open_case(case)
    found = targets_of(symbols_at(search.model, offset), search)
    assert with_marks(search, marked, [one.place for one in found]) == marked


@pytest.mark.parametrize(
    "case",
    [
        "class «B» {} class A { B[][] all; Object o = $0all; }",
        "class «B»<T> {} class A { B<A> make() { var one = ma$0ke(); } }",
        "class A<«T»> { void f(T one) { f($0one); } }",
        "class A { int n = 1, m = $0n; }",
    ],
)
def test_type_definition(open_case, case):
    search, offset, marked = open_case(case)
    found = targets_of(types_at(search.model, offset), search)
    assert with_marks(search, marked, [one.place for one in found]) == marked


def coordinate(name):
    return f"<groupId>g</groupId><artifactId>{name}</artifactId><version>1</version>"


TWO_MODULES = f"""// pom.xml
<project>{coordinate("all")}<modules><module>core</module><module>app</module></modules></project>
// core/pom.xml
<project>{coordinate("core")}</project>
// app/pom.xml
<project>{coordinate("app")}
<dependencies><dependency>{coordinate("core")}</dependency></dependencies></project>
"""


@pytest.mark.parametrize(
    "case",
    [
        "// Shape.java\ninterface $0Shape {}\n"
        "// Round.java\ninterface «Round» extends Shape {}\n"
        "// Circle.java\nclass «Circle» implements Round { Shape twin = new «Circle»() {}; class Part {} }\n"
        "// User.java\nclass User { Shape one; }",
        "// Shape.java\ninterface Shape<T> { void $0draw(T on); }\n"
        "// Base.java\nclass Base { public void «draw»(String on) {} public void draw(int n) {} }\n"
        "// Square.java\nclass Square extends Base implements Shape<String> {}\n"
        "// User.java\nclass User { Object o = new Shape<User>() { public void «draw»(User on) {} }; }",
        "enum E { A { int «f»() { return 1; } }; abstract int $0f(); }",
        "class A { void «f»() { $0f(); } }",
        "// A.java\nclass A { void f(Runnable job) { job.$0run(); } }\n"
        "// B.java\nclass B extends Thread { public void «run»() {} }",
        f"{TWO_MODULES}// core/src/main/java/p/S.java\npackage p; public interface S {{ int $0area(); }}\n"
        "// app/src/main/java/q/Dot.java\n"
        "package q; class Dot implements p.S { public int «area»() { return 0 } }",
    ],
)
def test_implementations(open_case, case):
    search, offset, marked = open_case(case)
    found = implementations(search, *symbols_at(search.model, offset))
    assert with_marks(search, marked, found) == marked


@pytest.mark.parametrize(
    ("case", "names"),
    [
        (
            "// A.java\nclass A implements I { public void $0f() {} void f(int n) { «f»(); f(1); } }\n"
            "// I.java\ninterface I { void f(); }\n"
            "// B.java\nclass B { I i; Runnable r = i::«f»;\n"
            "B() { Runnable s = () -> new A().«f»(); } { i.«f»(); } }",
            {"A f(int)", "B r", "B B()", " B"},
        ),
        (
            "// A.java\nclass A { $0A(int n) {} A() { «this»(1); } }\n"
            "// B.java\nclass B extends A { B() { «super»(2); } A make() { new A(); return new «A»(3); } }",
            {"A A()", "B B()", "B make()"},
        ),
        ("void $0show() {}\n«show»();", {" (top level)"}),
        (
            f"{TWO_MODULES}// core/src/main/java/p/A.java\n"
            "package p; public class A { public void $0f() {} }\n"
            "// app/src/test/java/q/B.java\npackage q; class B { void g(p.A a) { a.«f»(); } }",
            {"B g(A)"},
        ),
    ],
)
def test_callers(open_case, case, names):
    search, offset, marked = open_case(case)
    found = callers(search, offset)
    places = [FileSpan(routine.target.place.path, *span) for routine, spans in found for span in spans]
    assert with_marks(search, marked, places) == marked
    assert {f"{routine.container} {routine.name}" for routine, _ in found} == names


def test_callees(open_case):
    search, offset, _ = open_case("class A { A(int n) {} int g() { h(); } void $0f() { g(); new A(g()); } }")
    assert [(one.name, len(spans)) for one, spans in callees(search, offset)] == [("g()", 2), ("A(int)", 1)]


def pom(name, rest=""):
    return f"<project><groupId>g</groupId><artifactId>{name}</artifactId><version>1</version>{rest}</project>"


MODULES = "<modules><module>api</module><module>a</module><module>b</module></modules>"
ON_API = f"<dependencies>{pom('api').replace('project', 'dependency')}</dependencies>"
CART = (
    "// src/main/java/shop/Cart.java\n"
    "package shop; public class Cart { public int $0getTotal() { return 1; } }\n"
)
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
    "// A.java\nclass A { int «$0n»; void ( }\n// B.java\nclass B { int m = new A().«n»; }",
    "class A { int «a\\u00f1o»; int next() { return «$0año» + 1; } }",
    "/** {@link #«f»(int)}, {@link A#f(String)}, f */ class A { void «$0f»(int n) {} void f(String s) {}\n"
    "/** @see A#«f»(int n)\n */ int g; }",
    "class A { int n; /** @param «n» the n\n * @param m no n */ void f(int «$0n», int m) {} }",
    "/** @param <«T»> a T */ record R<«$0T»>(«T» t) {}",
    "/** @param «t» a t */ record R(int «$0t») {}",
    "// p/A.java\npackage p; public class A { public static class «$0In» extends Error {} }\n"
    "// q/B.java\npackage q; class B { /** {@link p.A.«In»}\n * @throws p.A.«In» In */ void f() {}\n"
    "/// [p.A.«In»] In\nint n; }",
    # In a test folder beside the sources, and in a file out of its package's folder.
    "// src/shop/Cart.java\npackage shop; public class Cart { int «$0total»() { return 1; } }\n"
    "// test/shop/T.java\npackage shop; class T { int n = new Cart().«total»(); }\n"
    "// src/Lost.java\npackage shop; class Lost { int n = new Cart().«total»(); }",
    # The interface is in one module, and its other implementation in a module that the first file cannot see.
    f"// pom.xml\n{pom('all', MODULES)}\n"
    f"// api/pom.xml\n{pom('api')}\n// a/pom.xml\n{pom('a', ON_API)}\n// b/pom.xml\n{pom('b', ON_API)}\n"
    "// api/src/main/java/api/Job.java\npackage api; public interface Job { void «work»(); }\n"
    "// a/src/main/java/a/A.java\npackage a; class A implements api.Job { public void «$0work»() {} }\n"
    "// b/src/main/java/b/B.java\npackage b; class B implements api.Job { public void «work»() {} }",
    # A classmate's class of the same name is another.
    "// ann/src/shop/Cart.java\npackage shop; class Cart { int «$0total»; }\n"
    "// bo/src/shop/Cart.java\npackage shop; class Cart { int total; }\n"
    "// bo/src/shop/Use.java\npackage shop; class Use { int n = new Cart().total; }",
]


@pytest.mark.parametrize("case", SAME_THING)
def test_references(open_case, case):
    search, offset, marked = open_case(case)
    places = [one.place for one in occurrences(search, offset, in_project=True)]
    assert with_marks(search, marked, places) == marked


@pytest.mark.parametrize("case", SAME_THING)
def test_rename(open_case, case):
    search, offset, marked = open_case(case)
    done = rename(search, offset, "anew")
    texts = {path: apply_edits(search.text(path), done.edits.get(path, [])) for path in marked}
    assert (texts, done.moves) == ({path: re.sub("«.*?»", "anew", text) for path, text in marked.items()}, {})


@pytest.mark.parametrize(
    ("case", "new", "renamed"),
    [
        (
            "// Item.java\n@lombok.Data @lombok.Builder class Item { private String «$0name»; }\n"
            '// Use.java\nclass Use { String f(Item i) { i.«setName»(""); '
            'return Item.builder().«name»("").build()'
            ".«getName»(); } }",
            "title",
            ["title", "setTitle", "title", "getTitle"],
        ),
        (
            "// Item.java\n@lombok.Builder class «$0Item» { int n; }\n"
            "// Use.java\nclass Use { «Item».«ItemBuilder» b = «Item».builder(); }",
            "Ware",
            ["Ware", "Ware", "WareBuilder", "Ware"],
        ),
        (
            "// src/shop/Till.java\n"
            "package shop; public class «$0Till» implements Runnable { public void run() {} }\n"
            "// src/module-info.java\nmodule shop { provides java.lang.Runnable with shop.«Till»; }",
            "Desk",
            ["Desk", "Desk"],
        ),
        (
            "// src/main/java/shop/Till.java\npackage shop; public class «$0Till» {}\n"
            "// src/main/kotlin/app/Show.kt\npackage app\nimport shop.«Till»\nval till = «Till»()",
            "Desk",
            ["Desk", "Desk", "Desk"],
        ),
    ],
)
def test_generated_members_modules_and_kotlin_follow(open_case, case, new, renamed):
    search, offset, marked = open_case(case)
    done, names = rename(search, offset, new), iter(renamed)
    texts = {path: apply_edits(search.text(path), done.edits.get(path, [])) for path in marked}
    assert texts == {path: re.sub("«.*?»", lambda _: next(names), text) for path, text in marked.items()}


TILL = (
    "// pom.xml\n<project/>\n// src/main/java/shop/ui/Till.java\npackage shop.ui; public class «$0Till» {}\n"
)
RESOURCES = "// src/main/resources"


@pytest.mark.parametrize(
    "case",
    [
        f'{TILL}// src/main/AndroidManifest.xml\n<activity android:name=".ui.«Till»" android:label="Till"/>\n'
        '<activity android:name=".other.Till"/><activity android:name=".ui.Tills"/>',
        f"{TILL}// src/main/res/layout/a.xml\n<shop.ui.«Till»><my.shop.ui.Till/></shop.ui.«Till»>",
        f'{TILL}{RESOURCES}/beans.xml\n<bean class="shop.ui.«Till»$Key" from="shop.ui.Till.xml"/>',
        f'{TILL}{RESOURCES}/a.fxml\n<?import shop.ui.*?><«Till» text="Till"><A «Till».slot="1"/></«Till»>',
        f"{TILL}{RESOURCES}/META-INF/services/java.lang.Runnable\nshop.ui.«Till»\r\n",
        f"{TILL}// src/main/java9/module-info.java\nmodule shop {{ uses shop.ui.«Till»; }}",
        f"{TILL}{RESOURCES}/a.properties\nlogging.level.shop.ui.«Till»=debug\ntitle=Till",
        f"{TILL}// build.gradle\napplication {{ mainClass = 'shop.ui.«Till»' }}\n"
        "// src/changes/changes.xml\n<action>Added shop.ui.Till</action>",
        f"{TILL}// src/main/java/app/A.java\n"
        'package app; class A { String s = "Till", t = "new\\nshop.ui.«Till»(x)"; } // "shop.ui.Till"',
        f'{TILL}{RESOURCES}/shop/ui/Till.fxml\n<Pane fx:controller="shop.ui.«Till»"/>\n'
        '// src/main/java/app/A.java\npackage app; class A { String view = "/shop/ui/Till.fxml"; }',
        "// src/p/A.java\npackage p; class A { static class «$0Till» {} }\n"
        '// web.xml\n<a b="p.A$«Till»" c="p.A.«Till»" d="p.Till"/>',
        "// Till.java\nclass «$0Till» {}\n// a.mf\nMain-Class: «Till»\nName: Till\n",
        '// ann/src/p/Till.java\npackage p; class «$0Till» {}\n// ann/a.fxml\n<A fx:controller="p.«Till»"/>\n'
        '// bob/src/p/Till.java\npackage p; class Till {}\n// bob/a.fxml\n<A fx:controller="p.Till"/>',
    ],
)
def test_a_class_is_followed_into_resources_and_strings(open_case, case):
    search, offset, marked = open_case(case)
    done = rename(search, offset, "Desk")
    texts = {path: apply_edits(search.text(path), done.edits.get(path, [])) for path in marked}
    assert texts == {path: re.sub("«.*?»", "Desk", text) for path, text in marked.items()}


def test_a_service_takes_the_list_of_its_providers_along(open_case, tmp_path):
    search, offset, _ = open_case(f"{TILL}{RESOURCES}/META-INF/services/shop.ui.Till\nlib.Provider")
    services = tmp_path / "src/main/resources/META-INF/services"
    assert rename(search, offset, "Desk").moves[services / "shop.ui.Till"] == services / "shop.ui.Desk"


def test_a_member_is_renamed_beside_resources_that_do_not_use_it(open_case):
    search, offset, _ = open_case(
        "// p/A.java\npackage p; class A { int $0id; }\n"
        '// a.xml\n<bean id="a" class="p.A"/>\n// b.xml\n<b c="id"/>'
    )
    assert [*rename(search, offset, "key").edits] == [search.path]


def test_a_class_takes_its_constructors_imports_and_file_along(open_case, tmp_path):
    search, offset, marked = open_case(
        "// p/A.java\npackage p; public class «A» { public «$0A»() {} }\n"
        "// q/B.java\npackage q; import p.«A»; class B { «A» a = new p.«A»(); int A; }"
    )
    done = rename(search, offset, "Cart")
    texts = {path: apply_edits(search.text(path), done.edits[path]) for path in marked}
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
        (
            "// A.java\nclass A { int $0n; ? self( }\n// B.java\nclass B { int m = new A().self().n; }",
            "k",
            "line 1 of B.java.*A.java",
        ),
        (
            f"{CART}// src/main/kotlin/shop/Show.kt\npackage shop\nfun show(c: Cart) = c.total",
            "getSum",
            "Show.kt may use",
        ),
        (
            f"// .git/HEAD\n// pom.xml\n{pom('app')}\n{CART}// demo/pom.xml\n{pom('demo')}\n"
            "// demo/src/main/java/demo/D.java\n"
            "package demo; class D { int n = new shop.Cart().getTotal(); }",
            "getSum",
            "D.java uses the name, but no build file",
        ),
        (f"{CART}// src/main/java/shop/Odd.java\n%PDF-1.7", "getSum", "Odd.java cannot be read"),
        (f'{TILL}{RESOURCES}/m.xml\n\n<select resultType="till"/>', "Desk", "line 2 of m.xml"),
        (f'{TILL}// a.jsp\n<%@ page import="shop.ui.Till" %>\n<% Till one; %>', "Desk", "line 2 of a.jsp"),
        (f'{TILL}// build.gradle\nmainClass = "${{group}}.ui.Till"', "Desk", "build.gradle"),
        (f"{TILL}// rules.pro\n-keep class shop.ui.Till*", "Desk", "rules.pro"),
        (f"{TILL}{RESOURCES}/shop/ui/Till.hbm.xml\n<mapping/>", "Desk", "Till.hbm.xml may be found"),
        (
            f"{TILL}// src/main/java/shop/Till.java\npackage shop; class Till {{}}\n"
            '// src/main/AndroidManifest.xml\n<activity android:name=".Till"/>',
            "Desk",
            "AndroidManifest.xml",
        ),
        (
            "// p/A.java\npackage p; class A { private void $0save() {} }\n"
            '// a.fxml\n<Pane fx:controller="p.A">\n<Button onAction="#save"/></Pane>',
            "store",
            "line 2 of a.fxml",
        ),
        ("@lombok.Getter class A { int n; int m = $0getN(); }", "getK", "Rename that"),
        ("interface I { int getN(); } @lombok.Getter class A implements I { int $0n; }", "k", "overrides"),
        ("interface I { int $0getN(); } @lombok.Getter class A implements I { int n; }", "k", "overrides"),
        (
            "// A.java\nclass A { int $0n; }\n// Sub.java\nclass Sub extends A { int k; }\n"
            "// B.java\nclass B { int m = new Sub().n; }",
            "k",
            "would change.*B.java",
        ),
    ],
)
def test_a_refusal_gives_its_reason(open_case, case, new, reason):
    search, offset, _ = open_case(case)
    with pytest.raises(Refusal, match=reason):
        rename(search, offset, new)


def test_symbols_are_found_by_their_letters_in_broken_files_too(tmp_path):
    (tmp_path / "target").mkdir()
    (tmp_path / "pom.xml").touch()
    (tmp_path / "target/Made.java").write_text("class OrderMade {}")
    (tmp_path / "A.java").write_text("class A { int lastOrder\n enum Order { OLD_ROAD } void ordinary() {} }")
    workspace = open_workspace(settings=ProjectSettings(folders=(tmp_path,)))
    found = symbols_named("ord", workspace.sources(), workspace)
    assert [one[:3] for one in found] == [
        ("Order", "enum", "A"),
        ("ordinary", "method", "A"),
        ("OLD_ROAD", "constant", "Order"),
        ("lastOrder", "field", "A"),
    ]
