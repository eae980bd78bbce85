"""Properties that hold for any text, and for any series of edits."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lenient_core import analyze, apply_edits
from lenient_core.repair import engine
from lenient_core.syntax.incremental import relex
from lenient_core.syntax.lexer import lex

SOURCE = """\
package shop;

import java.util.List;

/** A till. */
public class Till {
    private static final String GREETING = \"\"\"
        Welcome,
          friend\"\"\";
    private final List<List<Integer>> sales;

    public Till(List<List<Integer>> sales) {
        this.sales = sales; // kept
    }
METHODS}
"""
METHOD = """
    int totalN(char mark) {
        int sum = 0x1F >> 2;
        for (var sale : sales) {
            if (mark == '\\u0041' && !sale.isEmpty()) {
                sum += sale.get(N); /* first */
            }
        }
        System.out.println("sum: " + sum);
        return sum;
    }
"""
KEYS = [*"{}();,.\"'\\/*<>=\n\r\t x1é", "/*", "*/", "//", '"""\n', "\\u", "\r\n", "int ", "..."]


def program(methods):
    return SOURCE.replace("METHODS", "".join(METHOD.replace("N", str(n)) for n in range(methods)))


@st.composite
def versions(draw, text, count):
    """Edits pile up, and now and then all are undone."""
    found = [text]
    for _ in range(count):
        current = draw(st.sampled_from([found[-1], found[-1], text]))
        start = draw(st.sampled_from(range(len(current) + 1)))
        stop = start + draw(st.sampled_from([1, 0, 2, 12]))
        found.append(current[:start] + draw(st.sampled_from(["", "", "", *KEYS])) + current[stop:])
    return found


@given(versions(program(2), 12) | versions(program(40), 9).map(lambda texts: texts[::3]))
def test_lexing_again_only_what_changed_gives_the_same_tokens(texts):
    lexed = relex("")
    for text in texts:
        lexed = relex(text, lexed)
        tokens, fresh = lexed.tokens, lex(text)
        assert (tokens.gaps, tokens.texts, tokens.kinds) == (fresh.gaps, fresh.texts, fresh.kinds)
        assert tokens.ends == fresh.ends
        assert len(set(tokens.ids)) == len(tokens)


def test_a_keystroke_lexes_only_its_line():
    before = relex(program(20))
    after = relex(program(20).replace("sale.get(7);", "sale.get(7)"), before)
    assert len(set(after.tokens.ids) - set(before.tokens.ids)) == len(lex("sum += sale.get(7)")) - 1


def test_edits_far_apart_lex_only_their_lines():
    before = relex(program(60))
    edited = program(60).replace("util.List;", "util.Set;").replace("sale.get(57);", "sale.get(57)")
    after = relex(edited, before)
    new = set(after.tokens.ids) - set(before.tokens.ids)
    assert len(new) == len(lex("import java.util.Set; sum += sale.get(57)")) - 1


@settings(max_examples=10)
@given(versions(program(2), 5) | versions(program(45), 2))
def test_an_analysis_after_edits_equals_a_fresh_one(texts):
    analysis = None
    for text in texts:
        analysis, fresh = analyze(text, name="Till.java", previous=analysis), analyze(text, name="Till.java")
        assert analysis == fresh
        assert analysis.tree == fresh.tree


@settings(max_examples=20)
@given(versions(program(2), 3))
def test_invariants(texts):
    for text in texts:
        analysis = analyze(text, name="Till.java")
        errors = [found for found in analysis.diagnostics if found.severity == "error"]
        assert analysis.tree.source() == text
        for found in analysis.diagnostics:
            edits = [edit for fix in found.fixes for edit in fix.edits]
            assert all(0 <= span.start <= span.end <= len(text) for span in (found, *found.related, *edits))
            assert len(found.fixes) <= 5
            assert sum(fix.confidence for fix in found.fixes) <= 1.001
        # This raises where first fixes overlap.
        repaired = apply_edits(
            text, [edit for found in errors for fix in found.fixes[:1] for edit in fix.edits]
        )
        left = [
            found for found in analyze(repaired, name="Till.java").diagnostics if found.severity == "error"
        ]
        assert not left or not all(found.fixes for found in errors), text
        assert analysis.diagnostics or analysis.repaired == text


@pytest.mark.parametrize("lost", ["sale.get(30);", "sale.get(30); /* first */\n            }"])
def test_a_long_file_gets_the_fix_that_it_would_get_whole(lost, monkeypatch):
    text = program(60).replace(lost, lost[:-1])
    focused = analyze(text)
    monkeypatch.setattr(engine, "LONG", len(text))
    whole = analyze(text)
    assert focused.repaired == whole.repaired
    assert lex(focused.repaired).texts == lex(program(60)).texts
    assert focused.tree == whole.tree


def test_the_lints_of_a_long_file_follow_its_edits():
    right = program(60)
    lints = {
        "empty-body": ("get(9); /* first */\n            }", "get(9); }\n  if (sum > 1); {}"),
        "assignment-in-condition": ("sum += sale.get(20);", "if (sum = 1) sum++;"),
        "misspelled-word": ("sum += sale.get(40);", "retrun sum;"),
        "primitive-type-argument": ("class Till", "class Till implements Comparable<int>"),
    }
    analysis, text = analyze(right, name="Till.java"), right
    for count, change in enumerate(lints.values(), 1):
        text = text.replace(*change)
        analysis = analyze(text, name="Till.java", previous=analysis)
        assert sorted(found.code for found in analysis.diagnostics) == sorted([*lints][:count])
    marked = [text[found.start : found.end] for found in analysis.diagnostics]
    assert marked == ["int", ";", "=", "retrun"]
    assert analyze(right, name="Till.java", previous=analysis).diagnostics == ()


def test_an_analysis_pickles():
    analysis = analyze(program(1).replace("return sum;", "return sum"))
    copy = pickle.loads(pickle.dumps(analysis))
    assert copy == analysis
    assert copy.tree == analysis.tree
