"""Verdicts on the case files, where and why the parser stops, and its limits."""

from pathlib import Path

import pytest

from benchmarks.conformance import our_verdict, read_cases
from lenient_core import LimitError
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import MAX_NESTING, parse

HERE = Path(__file__).parent


def in_method(statements):
    return f"class A {{ void f() {{ {statements} }} }}"


def lossless(text):
    tokens = lex(text)
    return build_tree(parse(tokens), tokens).source() == text


@pytest.mark.parametrize("text", read_cases(HERE / "valid.txt"))
def test_valid_code_parses_however_it_is_saved(text):
    assert our_verdict(text) == "ok"
    assert lossless(text)
    assert lossless("\ufeff" + text.replace("\n", "\r\n") + "\r\n\x1a")


@pytest.mark.parametrize("text", read_cases(HERE / "invalid.txt"))
def test_invalid_code_is_rejected(text):
    assert our_verdict(text) != "ok"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (in_method("int a = 1 $0f();"), ";"),
        (in_method("f(a$0;"), ")"),
        (in_method("a = $0;"), "expression"),
        (in_method("a == 1$0;"), "not-a-statement"),
        (in_method("$0else {}"), "else-without-if"),
        (in_method("try {} $0f();"), "try-without-catch"),
        (in_method("if (a) $0int b;"), "declaration-not-allowed"),
        (in_method("$0case 1:"), "case-outside-switch"),
        (in_method("a = new int[1] $0{1};"), "sized-array-initializer"),
        ("class A { B$0() {} }", "return-type"),
        ("class A { void f() $0int a; }", "method-body"),
        ("class A { int $0class; }", "<name>"),
        ("class A { public $0public int a; }", "repeated-modifier"),
        ("class A { void f() {}$0", "}"),
        ("class A {} $0}", "declaration"),
        ("enum E { A $0B }", "enum-separator"),
    ],
)
def test_a_failure_says_where_and_why(marked, expected):
    tokens = lex(marked.replace("$0", ""))
    failure = parse(tokens)
    assert (tokens.start(failure.at), failure.expected) == (marked.index("$0"), expected)


# What stands before, the opener, the core, the closer and what stands after.
NESTINGS = [
    ("", "{", "", "}", ""),
    ("", "if (a) ", ";", "", ""),
    ("", "a: ", ";", "", ""),
    ("", "try {} catch (A a) {", "", "}", ""),
    ("", "switch (a) { case 1 -> {", "", "}}", ""),
    ("", "class B {", "", "}", ""),
    ("", "enum B { C { void f() {", "", "}}}", ""),
    ("a = ", "(", "1", ")", ";"),
    ("a = ", "1 + (", "1", ")", ";"),
    ("a = ", "1 + a.b().c(", "1", ")", ";"),
    ("a = ", "1 + a.b().new C(", "1", ")", ";"),
    ("a = ", "1 + new int[", "1", "]", ";"),
    ("a = ", "1 + switch (", "1", ") {}", ";"),
    ("a = ", "1 + switch (a) { case B b when ", "c", " -> 1; }", ";"),
    ("a = ", "1 + (@N(a = ", "1", ") int) b", ";"),
    ("a = ", "1 + a instanceof B<@N(a = ", "1", ") C> c", ";"),
    ("a = ", "1 + a.b().new C<@N(a = ", "1", ") D>()", ";"),
    ("a = ", "1 + (final @N(a = ", "1", ") A a) -> 1", ";"),
    ("a = ", "!", "b", "", ";"),
    ("a = ", "(A) ", "b", "", ";"),
    ("a = ", "b -> ", "c", "", ";"),
    ("a = ", "b ? ", "c", " : d", ";"),
    ("a = ", "() -> { return ", "1", "; }", ";"),
    ("a = ", "new A() { Object o = ", "1", "; }", ";"),
    ("a = b instanceof ", "R(", "int c", ")", ";"),
    ("int[] a = ", "{", "1", "}", ";"),
    ("", "A<? extends ", "B", ">", " a;"),
    ("", "@N(a = ", "1", ")", " int a;"),
]


@pytest.mark.parametrize(("before", "opener", "core", "closer", "after"), NESTINGS)
def test_nesting_ends_at_the_stated_limit_and_not_at_the_stack(before, opener, core, closer, after):
    def nested(levels):
        return in_method(before + opener * levels + core + closer * levels + after)

    assert lossless(nested(MAX_NESTING // 5))
    with pytest.raises(LimitError, match=str(MAX_NESTING)):
        parse(lex(nested(MAX_NESTING + 1)))


CHAINS = {
    "else if": "if (a) {}" + " else if (a) {}" * 3000,
    "plus": 's = ""' + ' + "a"' * 20_000 + ";",
    "plus and minus": "s = 1" + " + a - b" * 3000 + ";",
    "calls": "a" + ".b()" * 3000 + ";",
    "conditionals": "a = " + "b ? c : " * 3000 + "d;",
    "assignments": "a = " * 3000 + "b;",
}


@pytest.mark.parametrize("name", CHAINS)
def test_long_chains_are_not_nesting(name):
    assert lossless(in_method(CHAINS[name]))
