"""Fragments parse as what they are, with hints at most; real mistakes in them are still errors."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lenient_core import Cursor, analyze, apply_edits, wrap

# A case is its name, the text, the kinds of the top-level nodes, and the codes of the hints.
FRAGMENTS = re.findall(
    r"(?ms)^=== (.*?)\n(.*?)^---(.*?)\n---(.*?)\n",
    Path(__file__).with_name("fragments.txt").read_text("utf-8"),
)


def errors(analysis):
    return [found for found in analysis.diagnostics if found.severity == "error"]


def shape(cursor):
    """The tree without the tokens that were written as they should be."""
    inner = " ".join(filter(None, map(shape, cursor.children)))
    if cursor.children:
        return f"({cursor.kind} {inner})" if inner else f"({cursor.kind})"
    return cursor.kind if cursor.kind.startswith(("Missing", "Extra", "Hole")) else ""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "kinds", "codes"), [pytest.param(*case[1:], id=case[0]) for case in FRAGMENTS]
)
def test_fragment(text, kinds, codes, line_end):
    text = text.replace("\n", line_end)
    analysis = analyze(text)
    assert analysis.is_snippet
    assert analysis.tree.source() == analysis.repaired == text
    assert [part.kind for part in Cursor(analysis.tree).parts[:-1]] == kinds.split()
    assert [(d.severity, d.code) for d in analysis.diagnostics] == [("hint", code) for code in codes.split()]
    assert not errors(analyze(wrap(analysis), mode="file"))
    for hint in analysis.diagnostics:
        for fix in hint.fixes:
            after = analyze(apply_edits(text, fix.edits), mode="snippet").diagnostics
            assert len(after) < len(analysis.diagnostics)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (
            "Optional<Pet> find() {\n    ...\n    return Optional.empty();\n}",
            "(MethodDeclaration (ParameterizedType (SimpleType) (SimpleType))"
            " (Block Hole (ReturnStatement (MethodInvocation))))",
        ),
        (
            "case 3:\n    if (age > 75) {\n        fee = 0;\n    }\n    break;",
            "(SwitchCase) (IfStatement (InfixExpression) (Block (ExpressionStatement (Assignment))))"
            " (BreakStatement)",
        ),
        ('s = s.replace("0", "")', "(ExpressionStatement (Assignment (MethodInvocation)) MissingSemicolon)"),
        (
            'loader().find("/pets")))',
            "(ExpressionStatement (MethodInvocation (MethodInvocation))"
            " ExtraPunctuation ExtraPunctuation MissingSemicolon)",
        ),
        (
            "public Account(double b)\n{\n    balance = b;",
            "(MethodDeclaration (SingleVariableDeclaration)"
            " (Block (ExpressionStatement (Assignment)) MissingCloseCurly))",
        ),
    ],
    ids=["ellipsis", "part of a switch", "no semicolon", "extra parentheses", "open block"],
)
def test_the_papers_kinds_of_fragment(text, tree):
    """Table 4 of Ahmed, Devanbu and Hellendoorn, which calls a hole extra punctuation."""
    analysis = analyze(text)
    assert not errors(analysis)
    assert shape(Cursor(analysis.tree)) == f"(Snippet {tree})"


@pytest.mark.parametrize(
    "marked",
    [
        "int x = 1«;»\nint y = 2;\n",
        "...\nshow(size(x)«)»;\n...\n",
        "} else {\n    go()«;»\n    stop();\n",
        "for (Pet pet : pets)« {»\n    feed(pet);\n    pat(pet);\n}\n",
        "void f() {\n    if (x) {\n        go();«\n    }»\n}\n",
        "1  int a = 1«;»\n2  int b = 2;\n3  int c = 3;\n",
        "List&lt;Pet&gt; pets = load()«;»\nshow(pets);\n",
        "Call it like this:\nint\u00a0x = 1«;»\nshow(<your name>);\n",
    ],
)
def test_a_real_mistake_is_repaired_in_the_text_as_written(marked):
    analysis = analyze(re.sub("(?s)«.*?»", "", marked))
    assert analysis.is_snippet
    assert len(errors(analysis)) == 1
    assert analysis.repaired == re.sub("[«»]", "", marked)


def test_statements_in_a_class_body_get_a_block():
    analysis = analyze("class A {\n    ...\n    list.add(1);\n    list.add(2);\n}\n")
    assert [found.code for found in errors(analysis)] == ["statement-outside-method"]
    assert "{ list.add(1);\n    list.add(2); }" in analysis.repaired


def test_debris_and_placeholders_keep_their_text_in_the_tree():
    tokens = analyze("1 go(<your key>);\n2 if (a &lt; b) stop();").tree.tokens()
    assert [(token.kind, token.text, token.value) for token in tokens if token.text != token.value] == [
        ("ExtraDebris", "1", ""),
        ("Hole", "<your key>", "..."),
        ("ExtraDebris", "2", ""),
        ("Punctuation", "&lt;", "<"),
    ]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=2, max_size=2), st.data())
def test_any_piece_of_any_fragments_is_lossless_and_wraps(cases, data):
    text = "".join(case[1] for case in cases)
    cut = st.integers(0, len(text) // 3)
    text = text[data.draw(cut) : len(text) - data.draw(cut)]
    analysis = analyze(text)
    assert analysis.tree.source() == text
    assert analysis.repaired is not None
    assert not errors(analyze(wrap(analysis) or "", mode="file"))


def test_a_warning_is_placed_after_tokens_were_added_before_it():
    analysis = analyze("} else {\n    if (done); {\n        go();\n    }\n}\n")
    assert analysis.repaired == "} else {\n    if (done) {\n        go();\n    }\n}\n"
