"""`$0` marks the name that is asked about. `HERE` stands for none."""

import json

import pytest

from lenient_core import analyze
from lenient_core.guess.names.ranker import WEIGHTS, rank_names, read_network
from lenient_core.guess.names.slots import Slot, slot_of
from lenient_core.semantics.model import Environment, Model
from lenient_core.semantics.types import INT
from lenient_core.syntax import ast

SHOP = """
class Report { int pages() { return 1; } }
class Printer { void print(Report report) { } }
class Shop {
    Report createReport() { return null; }
    int countItems() { return 0; }
    void close() { }
}
"""


def ranked(members, file=None, *, open_ended=False):
    marked = f"class Main {{ {members} }}{SHOP}"
    model = Model(ast.view(analyze(marked.replace("$0", ""), mode="file").tree), Environment(file))
    name = model.root.at(marked.index("$0"))
    written = "" if name.value == "HERE" else name.value
    return rank_names(model, [slot_of(model, name, open_ended=open_ended)], written)


@pytest.mark.parametrize(
    ("members", "meant"),
    [
        ("int f(int count, int court) { return court + $0cuont; }", "count"),
        ("Report f(Shop shop) { return shop.$0getReport(); }", "createReport"),
        ("void f(Shop shop) { int n = shop.$0size(); }", "countItems"),
        ("int f(Report first, Shop second) { return $0it.pages(); }", "first"),
        ("int f(int width, int height) { return width * $0h; }", "height"),
        ("void f() { $0Store store = new Shop(); store.close(); }", "Shop"),
        ("void f() { $0Strng name = null; name.trim(); }", "String"),
        ("void f(Printer printer, Shop shop, Report daily) { printer.print($0HERE); }", "daily"),
        ("int area(int width, int height) { return width * $0HERE; }", "height"),
    ],
)
def test_the_name_that_was_meant_comes_first(members, meant):
    assert ranked(members)[0].name == meant


def test_a_name_like_no_other_is_likelier_to_be_undeclared():
    members = "void f(int count) { count++; System.out.println(count + $0%s); }"
    typo, unlike = (ranked(members % name)[0].confidence for name in ("cuont", "doubledAmount"))
    assert typo > 0.9
    assert unlike < 0.7


def test_members_at_the_cursor_are_ordered_by_use():
    names = [one.name for one in ranked("void f() { System.out.$0HERE(); }", open_ended=True)]
    assert names[0] == "println"
    assert names.index("printf") < names.index("notifyAll")
    assert len(names) == len(set(names))


def test_a_slot_can_be_described_without_a_name():
    text = "class A { void f(String label, int width, int height) { g(); } }"
    model, at = Model(ast.view(analyze(text).tree)), text.index("g()")
    found = rank_names(model, [Slot(model.scope_at(at), at, expected=INT, target="height")])
    assert [(one.name, one.fits) for one in found] == [("height", True), ("width", True), ("label", False)]


def test_what_the_project_uses_comes_first_at_the_cursor(tmp_path):
    (tmp_path / "Game.java").write_text("class Game { void left() { } void right() { } }")
    for used in ("left", "right"):
        (tmp_path / "Other.java").write_text(f"class Other {{ void f(Game game) {{ game.{used}(); }} }}")
        found = ranked("void f(Game game) { game.$0HERE(); }", tmp_path / "Main.java", open_ended=True)
        assert found[0].name == used


def test_weights_of_another_format_are_refused(tmp_path):
    (tmp_path / "names.json").write_text(json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | {"format": 2}))
    with pytest.raises(ValueError, match="has format 2"):
        read_network(tmp_path / "names.json")
