"""Seeded properties of the lexer, the parser and the tree builder."""

import random
from itertools import count
from pathlib import Path

import pytest

from benchmarks.conformance import mutate, read_cases
from lenient_core import Cursor
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import Tokens, lex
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


def test_tokens_give_back_any_text():
    rng = random.Random(1)
    for _ in range(4000):
        text = "".join(rng.choices(AWKWARD, k=rng.randrange(12)))
        tokens = lex(text)
        assert tokens.source() == text
        assert all(tokens.texts[:-1])
        assert tokens.kinds[-1] == "<end>"


@pytest.mark.parametrize("snippet", [False, True])
def test_any_mutant_gives_a_failure_in_bounds_or_a_lossless_tree(snippet):
    rng = random.Random(2)
    for _ in range(2500):
        text = mutate(rng.choice(VALID), rng).text
        text = text[: rng.choice([None, rng.randrange(len(text) + 1)])]
        tokens = lex(text)
        found = outcome(tokens, snippet=snippet)
        if isinstance(found, Failure):
            assert 0 <= found.since <= found.at < len(tokens), text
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


@pytest.mark.parametrize("snippet", [False, True])
def test_a_reused_memo_changes_no_result(snippet):
    rng, ids = random.Random(3), count(10**6)
    for text in VALID:
        tokens, memo = lex(text), {}
        parse(tokens, snippet=snippet, memo=memo)
        for _ in range(15):
            start = rng.randrange(len(tokens))
            stop = min(start + rng.randrange(2), len(tokens) - 1)
            new = rng.choice(["", " else ;", " }", " {", " ;", " " + rng.choice(tokens.texts)])
            changed = spliced(tokens, start, stop, new, ids)
            assert outcome(changed, snippet=snippet, memo=memo) == outcome(changed, snippet=snippet)


def test_the_tree_of_a_repair_holds_the_written_text_and_the_repaired_values():
    rng, ids = random.Random(4), count(10**6)
    for text in VALID:
        repaired = lex(text)
        start = rng.randrange(len(repaired))
        stop = min(start + rng.randrange(3), len(repaired) - 1)
        written = spliced(repaired, start, stop, rng.choice(["", " # stray 1"]), ids)
        tree = build_tree(parse(repaired), repaired, written)
        assert tree.source() == written.source()
        assert [token.value for token in tree.tokens() if token.value] == repaired.texts[:-1]
