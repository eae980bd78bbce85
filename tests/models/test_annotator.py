"""The token annotator: its labels, the tree that they build, and the shipped model in `analyze`."""

import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.conformance import read_cases
from lenient_core import Cursor, analyze
from lenient_core.models.annotator import Annotator
from lenient_core.syntax.labels import Label, assemble, labels_of, node_spans
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.tree import leaf

VALID = read_cases(Path(__file__).parents[1] / "syntax" / "valid.txt")
METHOD = """
    int total(List<Item> items) {
        int sum = 0;
        for (Item item : items) {
            sum += item.price() * 2;
        }
        return sum;
    }
"""
# More mistakes than the repair search takes on, so that it drops the rest of the file.
HOPELESS = "class Shop {\n" + "    int a = 1 # ;\n" * 110 + METHOD + "}\n"


def leaves(text):
    tokens = lex(text)
    return [
        leaf("ExtraText", gap, word, "") for gap, word in zip(tokens.gaps, tokens.texts[:-1], strict=False)
    ]


def guessed_spans(tree):
    return [(kind.removeprefix("Extra"), start, stop) for kind, start, stop in node_spans(tree)[0]]


def test_true_labels_build_the_true_tree():
    text = f"class Shop {{{METHOD}}}"
    tree = analyze(text).tree
    assert guessed_spans(assemble(leaves(text), labels_of(tree))) == node_spans(tree)[0]


@given(st.sampled_from(VALID), st.data())
def test_any_labels_keep_every_token(text, data):
    run = data.draw(st.permutations(leaves(text)))
    label = st.builds(
        Label, st.sampled_from(["", "Block", "Assignment"]), st.integers(0, 2), st.integers(-1, 2)
    )
    built = assemble(run, [data.draw(label) for _ in run])
    assert list(built.tokens()) == run
    assert built.width == sum(token.width for token in run)


def test_the_shipped_model_labels_plain_code_however_long():
    text = f"class Shop {{{METHOD * 40}}}"
    tokens, truth = lex(text), labels_of(analyze(text).tree)
    guesses = Annotator().annotate(tokens, 0, len(tokens) - 1)
    assert sum(guess == label for guess, label in zip(guesses, truth, strict=True)) > 0.97 * len(truth)
    assert (
        Annotator().annotate(lex(text.replace("\n", "\r\n").replace("    ", "\t")), 0, len(truth)) == guesses
    )


def test_code_that_no_repair_reaches_gets_guessed_nodes():
    tree = analyze(HOPELESS, name="Shop.java").tree
    assert tree.source() == HOPELESS
    found = {(node.kind, HOPELESS[node.start : node.end]) for node in Cursor(tree).walk()}
    assert ("ExtraMethodDeclaration", METHOD.strip()) in found
    assert ("ExtraReturnStatement", "return sum;") in found


def test_with_a_damaged_model_that_code_stays_flat(tmp_path):
    (tmp_path / "annotator.npz").write_bytes(b"not a model")
    analysis = analyze(HOPELESS, name="Shop.java", models=tmp_path)
    assert analysis.tree.source() == HOPELESS
    assert "ExtraCode" not in {node.kind for node in Cursor(analysis.tree).walk()}
    assert sum("annotator.npz is damaged" in notice for notice in analysis.notices) == 1


@pytest.mark.usefixtures("torch")
def test_training_writes_a_model_that_loads_and_scores(tmp_path, monkeypatch):
    from training import annotator, annotator_scores
    from training.annotator_data import annotated_files
    from training.corpus import Corpus, write_corpus

    corpus = tmp_path / "corpus.npz"
    write_corpus([("own", lex(f"class Shop {{{METHOD * 5}}}"))] * 20, corpus)
    options = ["--corpus", corpus, "--run", tmp_path, "--out", tmp_path, "--steps", 25]
    monkeypatch.setattr("sys.argv", ["annotator", *map(str, options)])
    annotator.main()
    model = Annotator(tmp_path)
    files = list(annotated_files(Corpus(corpus), 1, random.Random(0), held_out=False, damage=(0.0,)))
    assert (
        annotator_scores.scores(files, lambda tokens: model.annotate(tokens, 0, len(tokens) - 1))["both"]
        > 0.8
    )
    assert annotator_scores.perplexity(files, model)["perplexity"] < 3
