import pytest
from hypothesis import given
from hypothesis import strategies as st

from lenient_core.models.features import block_window, fragment_window
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Failure, parse


def feature(text, field):
    """The field's value at the token after the `@@`."""
    before, _, after = text.partition("@@")
    tokens = lex(before + after)
    window = fragment_window(tokens, parse(tokens))
    index = len(lex(before)) - 1
    return window.fields[field][window.spans.index((index, index + 1))]


@pytest.mark.parametrize(
    ("members", "field", "value"),
    [
        ("void f(int[] a) { g(int[] @@a); }", "declared", "array"),
        ("void f(int a[]) { g(@@a[]); }", "declared", "array"),
        ("String n; void f(long n) { @@n+; }", "declared", "number"),
        ("void f() { @@n+; } List<List<B>> n;", "declared", "later object"),
        ("void f(int a) { if (a > n) @@n+; }", "declared", "not"),
        ("void g() { } void f() { @@g 1; }", "declared", "void method"),
        ("void f() { b.show(1); b @@show(2); }", "used", "member ("),
        ("int myCount; void f() { g(@@my,Count Count); }", "joined", "2"),
        ("int n = @@1 000;", "joined", "thousands"),
        ("int[] a = {1 @@2};", "inside", "list"),
        ("void f() { if @@(g(1) { } }", "closed", "never"),
        ("@@size() { return 1; }", "member", "unlike its class, returns"),
        ("@@Boxx() { this(1); }", "member", "like its class, constructs"),
    ],
)
def test_what_fragfix_is_told(members, field, value):
    assert feature(f"class Box {{ {members} }}", field) == value


@given(st.lists(st.sampled_from([*"{}()[];,.=<>\n", "class", "A", "a", "int", "1", "if", "->", "new"])))
def test_any_broken_text_has_whole_windows(words):
    tokens = lex(" ".join(words))
    failure = parse(tokens)
    if isinstance(failure, Failure):
        for window in (fragment_window(tokens, failure), block_window(tokens, failure)):
            assert {len(column) for column in window.fields.values()} == {len(window.spans)}
