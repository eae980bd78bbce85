"""Properties of the lexer, the parser and the tree builder."""

from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.conformance import mutate, read_cases
from lenient_core import Cursor
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex, word_of
from lenient_core.syntax.parser import Failure, parse

VALID = read_cases(Path(__file__).with_name("valid.txt"))
AWKWARD = [*"\"'\\/*\n\r\t\f .0x_e>=@é\x00\x1a\ufeff\ufffe\ud800😀", '"""', "\\u", "\\u000a", "\\u005c", "/*"]


def outcome(tokens, **options):
    parsed = parse(tokens, **options)
    return parsed if isinstance(parsed, Failure) else build_tree(parsed, tokens)


def spliced(tokens, start, stop, text, ids):
    """`tokens` with `start..stop` replaced by the tokens of `text`, which get new ids."""
    new = lex(text)
    new.ids[:] = [next(ids) for _ in new.ids]
    columns = ("gaps", "texts", "kinds", "ids")
    return Tokens(
        *(getattr(tokens, c)[:start] + getattr(new, c)[:-1] + getattr(tokens, c)[stop:] for c in columns)
    )


def span(data, tokens, longest):
    start = data.draw(st.integers(0, len(tokens) - 1))
    return start, min(start + data.draw(st.integers(0, longest)), len(tokens) - 1)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(AWKWARD), max_size=12).map("".join) | st.text())
def test_tokens_give_back_any_text(text):
    tokens = lex(text)
    assert tokens.source() == text
    assert all(tokens.texts[:-1])
    assert tokens.kinds[-1] == "<end>"


@settings(max_examples=2000)
@given(
    st.sampled_from(VALID), st.randoms(use_true_random=False), st.none() | st.integers(0, 200), st.booleans()
)
def test_any_mutant_gives_a_failure_in_bounds_or_a_lossless_tree(valid, random, length, snippet):
    text = mutate(valid, random).text[:length]
    tokens = lex(text)
    found = outcome(tokens, snippet=snippet)
    if isinstance(found, Failure):
        assert 0 <= found.since <= found.at < len(tokens)
    else:
        assert found.source() == text
        assert all(text[at.offset : at.end] == at.node.source() for at in Cursor(found).walk())


@pytest.mark.parametrize("snippet", [False, True])
def test_no_rule_looks_past_the_end_of_a_text_that_is_cut_short(snippet):
    for text in [*VALID, "class A { Object f = g((var a, var b) -> a); }"]:
        for end in lex(text).ends:
            tokens = lex(text[:end])
            found = outcome(tokens, snippet=snippet)
            assert found.at < len(tokens) if isinstance(found, Failure) else found.source() == text[:end]


@settings(max_examples=400)
@given(st.sampled_from(VALID), st.booleans(), st.data())
def test_a_reused_memo_changes_no_result(text, snippet, data):
    tokens, memo, ids = lex(text), {}, count(10**6)
    parse(tokens, snippet=snippet, memo=memo)
    words = st.sampled_from(["", "else ;", "}", "{", ";"]) | st.sampled_from(tokens.texts)
    for _ in range(5):
        changed = spliced(tokens, *span(data, tokens, 1), " " + data.draw(words), ids)
        assert outcome(changed, snippet=snippet, memo=memo) == outcome(changed, snippet=snippet)


@given(st.sampled_from(VALID), st.sampled_from(["", " # stray 1"]), st.data())
def test_the_tree_of_a_repair_holds_the_written_text_and_the_repaired_values(text, stray, data):
    repaired = lex(text)
    written = spliced(repaired, *span(data, repaired, 2), stray, count(10**6))
    tree = build_tree(parse(repaired), repaired, written)
    assert tree.source() == written.source()
    assert [token.value for token in tree.tokens() if token.value] == [
        word_of(text) if kind == NAME else text
        for text, kind in zip(repaired.texts, repaired.kinds, strict=True)
    ][:-1]
