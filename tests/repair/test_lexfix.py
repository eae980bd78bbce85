"""LexFix's readings and instructions, its fallback, and its training."""

import pytest

from lenient_core import analyze
from lenient_core.repair import lexfix


@pytest.mark.parametrize(
    ("line", "at", "expected"),
    [('f("a b);', 6, "..+++..."), ('x = a b";', 4, ".-.-+++..")],
    ids=["closing", "opening"],
)
def test_instructions_label_the_line_without_its_lost_quote(line, at, expected):
    reading = next(reading for reading in lexfix.readings(line) if reading.at == at)
    assert "".join("+.-"[label] for label in lexfix.instructions(reading)) == expected


def test_the_rule_stands_in_for_a_damaged_model(tmp_path):
    (tmp_path / "lexfix.npz").write_bytes(b"not a model")
    analysis = analyze('class A { void f() {\n  g("Sum:  + n);\n} }\n', models=tmp_path)
    assert 'g("Sum: " + n);' in analysis.repaired
    assert "lexfix.npz is damaged" in analysis.notices[0]


def test_training_writes_a_model_that_the_product_loads(torch, tmp_path):
    from lenient_core.syntax.lexer import lex
    from training import lexfix as recipe
    from training.corpus import write_corpus

    write_corpus([("own", lex('class A {\n  String s = f("a b", 1);\n}'))], tmp_path / "corpus.npz")
    recipe.main([f"--corpus={tmp_path}/corpus.npz", f"--run={tmp_path}", f"--out={tmp_path}", "--steps=2"])
    analysis = analyze('class A {\n  String s = "a;\n}', models=tmp_path)
    assert [found.code for found in analysis.diagnostics] == ["unclosed-string"]
    assert not analysis.notices
