import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lenient_core import Edit, analyze, apply_edits
from lenient_core.api import paste
from lenient_core.guess.stages import Preferences
from lenient_core.ide.indentation import reindent, style_of
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import lex
from lenient_core.text.edits import edited_spans

HERE = Path(__file__).parent
CASES = re.findall(
    r"(?ms)^=== (.*?)\n(.*?)^---\n(.*?)\n---\n(.*?)(?=^===|\Z)", (HERE / "pastes.txt").read_text("utf-8")
)
FRAGMENTS = re.findall(
    r"(?ms)^=== .*?\n(.*?)^---", (HERE.parent / "snippets/fragments.txt").read_text("utf-8")
)
HOST = """\
package shop;

import java.io.File;

class Till {
    int total;

    enum Size {
        SMALL,
        LARGE
    }

    @Deprecated
    void add(int price) {
        int before = total;

        if (price > 0)
            total += price;
        else
            refuse(price);
        switch (price) {
            case 1:
                ring();
            default:
                break;
        }
        switch (price) {
            case 1 -> ring();
        }
        try {
            items.forEach(item -> {
                show(item);
            });
        }
        finally {
            log(before,
                    total);
        }
    }
}
"""


def pasted(document, start, end, text, name=None):
    """The edits of a paste, or None for a plain one."""
    found = paste(
        document,
        start,
        end,
        text,
        lambda new: analyze(new, name=name),
        Environment(),
        Preferences(use_model=False),
    )
    if found is None:
        return None
    assert all(edit.end <= start or end <= edit.start for edit in found.edits)
    return sorted([*found.edits, Edit(start, end, found.text)], key=lambda edit: (edit.start, edit.end))


def in_method(text):
    return re.sub(r"(?s)METHOD:\n(.*)", r"class A {\n    void f() {\n\1    }\n}\n", text)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(("marked", "clipboard", "result"), [pytest.param(*c[1:], id=c[0]) for c in CASES])
def test_paste(marked, clipboard, result, saved):
    marked = saved(in_method(marked))
    document, start = re.sub(r"\$[01]", "", marked), marked.index("$0")
    edits = pasted(document, start, max(start, marked.find("$1") - 2), clipboard)
    expected = None if result == "PLAIN\n" else saved(in_method(result))
    assert (edits and apply_edits(document, edits)) == expected


def selections(text):
    """Empty lines, each line's first column, code and end, the gaps between tokens, and whole statements."""
    found = []
    for line in re.finditer(r"(?m)^([ \t]*)(.*)\n", text):
        found += [(at, at) for at in (line.start(), line.end(1), line.end(2))]
        if line[2] in ("int total;", "int before = total;", "total += price;", "ring();", "show(item);"):
            found += [line.span(), line.span(2)]
    return st.sampled_from(found) | st.sampled_from([(at, at) for at in lex(text).ends])


def simple_statements(text):
    """Each statement or field that holds no other, with the kinds of the nodes around it."""
    kinds = (ast.ExpressionStatement, ast.Variables, ast.Jump)
    return {
        (node.start, node.source): [one.kind for one in node.ancestors() if not isinstance(one, ast.Block)]
        for node in ast.view(analyze(text, mode="file").tree).walk()
        if isinstance(node, kinds) and "{" not in node.source
    }


def is_whole(snippet):
    """A lone value goes in just where the cursor is, and so do the ends of a statement, such as `else`."""
    members = ast.view(analyze(snippet, mode="snippet").tree).members
    return not snippet.lstrip().startswith(".") and (len(members) > 1 or ";" in snippet or "{" in snippet)


@settings(max_examples=150)
@given(st.sampled_from(["    ", "  ", "\t"]), st.sampled_from(list(filter(is_whole, FRAGMENTS))), st.data())
def test_a_snippet_lands_anywhere_and_leaves_the_rest_alone(level, snippet, data):
    host = HOST.replace("    ", level)
    start, end = data.draw(selections(host))
    edits = pasted(host, start, end, snippet, "Till.java") or [Edit(start, end, snippet)]
    text = apply_edits(host, edits)
    analysis = analyze(text, mode="file")
    assert not [found for found in analysis.diagnostics if found.severity == "error"], text
    after = simple_statements(text)
    for (at, source), around in simple_statements(host).items():
        if not start <= at < end:
            earlier = [
                (edit, span) for edit, span in zip(edits, edited_spans(edits), strict=True) if edit.end <= at
            ]
            moved = at + (earlier[-1][1][1] - earlier[-1][0].end if earlier else 0)
            assert after.get((moved, source)) == around, text
    assert not reindent(text, ast.view(analysis.tree), style_of(host)), text
