"""A line that is cut short gets one error, and the tree around it stays as it was."""

import pytest

from lenient_core import Cursor, analyze
from lenient_core.syntax.lexer import lex

WHOLE = """\
import java.util.*;

public class Shop extends Base {
    private final List<String> names = new ArrayList<>();

    @Override
    public int count(Scanner in, int[] marks) throws Exception {
        int total = Math.max(marks[0], in.nextInt());
        for (int i = 0; i < marks.length; i++) {
            total += marks[i] > 0 ? 1 : 2;
            show(total);
        }
        for (String name : names) {
            if (name.isEmpty() && total > 3) {
                throw new IllegalStateException("empty " + name);
            }
        }
        names.forEach(name -> {
            System.out.println(name);
        });
        while (in.hasNext()) {
            in.next();
        }
        return total;
    }
}
"""


def cuts():
    """Each line up to each of its tokens, as typed and with the brackets that an editor adds."""
    lines = WHOLE.split("\n")
    for number, line in enumerate(lines):
        tokens, closers = lex(line), ""
        for text, end in zip(tokens.texts[:-2], tokens.ends, strict=False):
            closers = {"(": ")" + closers, "[": "]" + closers, ")": closers[1:], "]": closers[1:]}.get(
                text, closers
            )
            # Without `class`, the text is a fragment. A lambda's `)` is already there, two lines below.
            if not line.lstrip().startswith("}") and line[:end] != "public":
                for typed in dict.fromkeys((line[:end], line[:end] + ("" if "->" in line else closers))):
                    yield number, typed, "\n".join([*lines[:number], typed, *lines[number + 1 :]])


def statements(text, tree, *, but):
    """The kind and first line of each statement and member that starts on another line."""
    return [
        (node.kind, line)
        for node in Cursor(tree).walk()
        if node.kind.endswith(("Statement", "MethodDeclaration", "FieldDeclaration"))
        and (line := text.count("\n", 0, node.start)) not in but
    ]


def test_every_cut_is_one_error_on_its_line_and_leaves_the_rest_alone():
    whole, wrong = analyze(WHOLE).tree, []
    for number, typed, text in cuts():
        analysis = analyze(text, name="Shop.java")
        lines = [
            text.count("\n", 0, found.start) for found in analysis.diagnostics if found.severity == "error"
        ]
        # A method starts at its annotation.
        but = (number, number - 1) if "public int" in WHOLE.split("\n")[number] else (number,)
        # Some cuts are valid together with the next line.
        if lines and (
            lines != [number] or statements(text, analysis.tree, but=but) != statements(WHOLE, whole, but=but)
        ):
            wrong.append(typed.strip())
    assert " | ".join(wrong) == ""


def in_method(line, below="return;"):
    return f"class A {{\n    void run() {{\n        {line}\n        {below}\n    }}\n}}\n"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Scanner in = new ", "a type comes next, after `new`"),
        ("int size = ", "a value comes next, after `=`"),
        ("show(in.", "a name comes next, after `.`"),
        ("show(a, ", "a value comes next, after `,`"),
        ("show(a, )", "a value comes next, after `,`"),
        ("for (int i = 0; ", "a condition comes next"),
        ("for (int i = 0; )", "a condition comes next"),
        ("for (int i = 0; ) {}", "a condition comes next"),
        ("for (String name ", "`=` or `:` comes next"),
        ("if (a > ", "a value comes next, after `>`"),
        ("while ", "`(` comes next"),
        ("List<", "a type comes next"),
        ("int[] ", "a name comes next"),
    ],
)
def test_the_message_says_what_comes_next(line, wanted):
    (found,) = analyze(in_method(line), name="A.java").diagnostics
    assert (found.code, wanted in found.message) == ("unfinished", True)
    assert not any(fix.safe or "TODO" in edit.text for fix in found.fixes for edit in fix.edits)


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        (
            "show(a, ",
            ["SimpleName", "Punctuation", "SimpleName", "Punctuation", "MissingName", "MissingCloseParen"],
        ),
        (
            "show(a, )",
            ["SimpleName", "Punctuation", "SimpleName", "Punctuation", "MissingName", "Punctuation"],
        ),
    ],
)
def test_a_call_keeps_its_node(line, kinds):
    tree = Cursor(analyze(in_method(line, "go();"), name="A.java").tree)
    call = next(node for node in tree.walk() if node.kind == "MethodInvocation")
    assert [child.kind for child in call.children] == kinds
