"""What a file sees of the other files, and what a keystroke may skip."""

import pytest

from lenient_core import analyze
from lenient_core.classpath.files import Files
from lenient_core.semantics.display import display
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Environment, Model
from lenient_core.syntax import ast

ORDER = "package shop.model; public class Order { public long total() { return 1; } }"
USE = "package shop.web; import shop.model.Order; class Page { Object f(Order o) { return o.total(); } }"


@pytest.fixture
def open_file(tmp_path):
    """All of a test's models read through one `Files`, as a workspace's do."""
    files = Files()

    def model_of(path, text, others, buffers=None):
        for name, other in others.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(other)
        files.set_buffers({tmp_path / name: other for name, other in (buffers or {}).items()})
        return Model(
            ast.view(analyze(text, mode="file").tree), Environment(tmp_path / path, files=files), exact=True
        )

    return model_of


def type_of_total(model):
    (name,) = [one for one in model.root.descendants(ast.Name) if one.value == "total"]
    return display(model.reference(name).type)


@pytest.mark.parametrize(
    ("own", "other"), [("src", "src"), ("src/test/java", "src/main/java"), ("app/src/test", "app/src/main")]
)
def test_other_packages_are_seen_from_the_source_root(open_file, own, other):
    model = open_file(f"{own}/shop/web/Page.java", USE, {f"{other}/shop/model/Order.java": ORDER})
    assert type_of_total(model) == "long"


def test_a_required_module_is_seen(open_file):
    others = {
        "web/module-info.java": "module web {\n  requires transitive model;\n}",
        "model/module-info.java": "module model {}",
        "model/shop/model/Order.java": ORDER,
    }
    assert type_of_total(open_file("web/shop/web/Page.java", USE, others)) == "long"


def test_an_open_buffer_comes_before_the_disk(open_file):
    path = "shop/model/Order.java"
    model = open_file("shop/web/Page.java", USE, {path: ORDER}, {path: ORDER.replace("long", "double")})
    assert type_of_total(model) == "double"


def test_a_mistake_in_another_files_body_hides_nothing(open_file):
    model = open_file("shop/web/Page.java", USE, {"shop/model/Order.java": ORDER.replace("1;", "1 +")})
    assert type_of_total(model) == "long"


def test_a_file_whose_declarations_do_not_parse_is_unknown(open_file):
    model = open_file("shop/web/Page.java", USE, {"shop/model/Order.java": ORDER.replace("total()", "(")})
    assert (type_of_total(model), model.problems()) == ("?", [])


def test_a_name_leads_to_its_place_in_another_file(open_file, tmp_path):
    order = ORDER.replace("{ public", "{ void f() { g(); } public")
    model = open_file("shop/web/Page.java", USE, {"shop/model/Order.java": order})
    (name,) = [one for one in model.root.descendants(ast.Name) if one.value == "total"]
    path, _, declared = model.reference(name).symbol.declaration
    assert (path, declared.start) == (tmp_path / "shop/model/Order.java", order.index("total"))


def test_the_scope_at_an_offset_has_the_variables_before_it(open_file):
    text = "class A { void f(int a) { int b = 1; { int c; } /*here*/ int d; } }"
    scope = open_file("A.java", text, {}).scope_at(text.index("/*here*/"))
    assert [one.symbol.name for one in scope.chain() if hasattr(one, "symbol")] == ["b", "a", "A"]


@pytest.mark.parametrize(
    ("old", "new", "other", "again"),
    [
        ("", "", "class B { int n; }", 0),
        ("return 1;", "return 2;", "class B { int n; }", 1),
        ("int one", "long one", "class B { int n; }", 3),
        ("", "", "class B { long n; }", 2),
    ],
)
def test_a_keystroke_skips_only_what_it_cannot_change(open_file, old, new, other, again):
    text, memory = "class A { int one() { return 1; } int two(B b) { return one() + b.n; } }", Memory()
    model = open_file("A.java", text, {}, {"B.java": "class B { int n; }"})
    for piece in memory.pieces_to_check(model):
        assert model.problems(piece) == []
        memory.mark_clean(piece, model)
    assert (
        len(memory.pieces_to_check(open_file("A.java", text.replace(old, new), {}, {"B.java": other})))
        == again
    )
