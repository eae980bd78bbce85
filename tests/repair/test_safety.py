"""What `fix` may and may not write. The cases of cases/*.txt also say which single fixes are safe."""

from pathlib import Path

import pytest
from markers import Case, read_cases, texts

from lenient_core import analyze
from lenient_core.syntax.lexer import lex
from lenient_server.fixing import apply_fixes


def fixed(text, *, guesses=False):
    def read(text):
        return analyze(text, name="Main.java")

    result = apply_fixes(read(text), read, (), guesses=guesses)
    return result.analysis.text if result else text


def in_method(body):
    return texts(Case("", "method", body + "\n"))[:2]


@pytest.mark.parametrize(
    "case", read_cases(Path(__file__).with_name("harmful.txt")), ids=lambda case: case.id
)
def test_fix_does_no_harm(case):
    broken, meant, _ = texts(case)
    assert lex(fixed(broken)).texts in (lex(broken).texts, lex(meant).texts)


@pytest.mark.parametrize(
    "body",
    [
        "int laps = 4«⇒;»\nrun(laps);",
        "for (int k = 0«⇒;» k < 3; k++) {\n    go();\n}",
        "do {\n    go();\n} while (more())«⇒;»",
        'System.out.println("laps: " + laps«⇒)»;',
        "int top = Math.max(a, b«⇒)»;",
        "if (a > 0 && name.equals(other)«⇒)» {\n    go();\n}",
        "show(size(a))«)⇒»;",
        "int first = marks[0«⇒]»;",
        "int[] odd = {1, 3«⇒}»;",
        "if (wet) {\n    stay();«⇒\n}»",
        "if (wet) {\n    stay();\n«⇒} »else {\n    go();\n}",
        "names.forEach(name -> {\n    show(name);\n}«⇒)»;",
        "«whlie⇒while» (more()) {\n    go()«⇒;»\n}",
        "go()«；⇒;»",
        "«List<int>⇒List<Integer>» all = load()«⇒;»",
    ],
)
def test_a_plain_mistake_is_fixed(body):
    broken, meant = in_method(body)
    assert lex(fixed(broken)).texts == lex(meant).texts


@pytest.mark.parametrize("guesses", [False, True])
def test_one_run_is_enough(guesses):
    broken, meant = in_method("\n".join(f"go({n})«⇒;»" for n in range(130)))
    assert fixed(broken, guesses=guesses) == meant


@pytest.mark.parametrize(
    "body",
    [
        "if (wet)\n    stay();\n    read();\nelse\n    go();",
        'String[] sides = {"up" "down"};',
        "else {\n    go();\n}",
        "Scanner in = new\ngo();",
        "total + count;",
        "show(1 2 3 4);",
        "do {\n    n--;\n}",
        "<<<<<<< ours\nopen();\n=======\nclose();\n>>>>>>> theirs",
    ],
)
def test_best_guesses_keep_every_word(body):
    broken, _ = in_method(body)
    words = [text for text in lex(broken).texts if text[:1].isalnum() or text[:1] == '"']
    kept = iter(lex(fixed(broken, guesses=True)).texts)
    assert all(word in kept for word in words)


def test_best_guesses_drop_a_stray_word():
    broken, meant = in_method("start();«status⇒»\nfinish();")
    assert (fixed(broken), fixed(broken, guesses=True)) == (broken, meant)


@pytest.mark.parametrize(
    ("member", "kind"),
    [
        ("int f(int a) { int b = ; return b; }", "possible"),
        ("void f() { int b = ; }", "stand-in"),
        ("void f() { if () { go(); } }", "stand-in"),
        ("void f() {\n    int = 4;\n}", "stand-in"),
        ("int x;\nSystem.out.println(x);", "possible"),
        ("f() { return 1; }", "likely"),
    ],
)
def test_what_a_fix_invents_decides_its_kind(member, kind):
    [error] = analyze(f"class A {{\n{member}\n}}\n", mode="file").syntax_errors
    assert error.fixes[0].kind == kind
    assert {fix.kind for fix in error.fixes[1:]} <= {"possible", "stand-in"}
