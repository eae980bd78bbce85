"""Types found with a memory of the last version equal those found afresh."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lenient_core import analyze
from lenient_core.checks.names.notes import notes
from lenient_core.semantics.memory import Memory
from lenient_core.semantics.model import Model
from lenient_core.types import Options, infer

TEXT = """\
import java.util.List;

class Shop<T extends Number> {
    List<String> names;
    T size;
    int count() { int total = 0; for (var name : names) { total += name.length(); } return total; }
    void open() { Map<String, File> files = load(); files.clear(); first = count(); }
    void tick() { Runnable task = new Runnable() { public void run() { count(); } }; task.run(); }
    long twice() { var once = count(); var stock = new Stock().level(); return 2 * once * size.intValue(); }
    String last() { var all = names; return all.get(count() - 1).trim(); }
}
"""
SWAPS = [
    ("int count", "long count"),
    ("List<String> names", "List<UUID> names"),
    ("import java.util.List;", "// none"),
    ("int total = 0;", "double total = 0;"),
    ("files.clear();", "files.clear()"),
    ("first = count();", "class Stock { char level() { return 0; } }"),
    ("char level", "byte level"),
    ("public void run()", "public <T extends String> void run()"),
    ("var all = names;", "all = names;"),
]


def summary(inference):
    names = [
        (name.token.start, name.mention.role, name.guesses) for name in map(inference.name, inference.tokens)
    ]
    constraints = {token.start: found for token, found in inference.usage.constraints.items()}
    return names, constraints, inference.usage.vocabulary, notes(inference)


@settings(max_examples=10)
@given(st.lists(st.sampled_from(SWAPS), min_size=4, max_size=8))
def test_any_series_of_edits(swaps):
    text, options = TEXT, Options(memory=Memory())
    for old, new in swaps:
        text = text.replace(new, old) if new in text else text.replace(old, new)
        analysis = analyze(text, name="Shop.java")
        assert summary(infer(analysis, options)) == summary(infer(analysis))


def test_only_the_edited_body_is_resolved_again(monkeypatch):
    text, options = "class A { int a() { return 1; } int b() { return a(); } }", Options(memory=Memory())
    infer(analyze(text), options)
    typed, original = set(), Model.facts_of

    def watched(self, piece):
        typed.add(piece.source)
        return original(self, piece)

    monkeypatch.setattr(Model, "facts_of", watched)
    infer(analyze(text.replace("1", "100")), options)
    assert typed == {"int a() { return 100; }"}


def test_a_change_to_a_file_beside_it_is_seen(tmp_path):
    analysis = analyze("class A { void f() { var n = new B().size(); } }")
    options = Options(tmp_path / "A.java", memory=Memory())
    for name, type_ in (("B.java", "int"), ("C.java", "long")):
        (tmp_path / "B.java").unlink(missing_ok=True)
        (tmp_path / name).write_text(f"class B {{ {type_} size() {{ return 0; }} }}")
        assert str(infer(analysis, options).name_at(analysis.text.index("n =")).guesses[0].type) == type_
