"""`$0` is the cursor. A case lists names that are offered, in this order, and with `-` some that are not."""

import re

import pytest

from lenient_core import analyze
from lenient_core.api import code_of, lexed_after
from lenient_core.guess.stages import Preferences
from lenient_core.ide.completion.proposals import complete
from lenient_core.ide.marker import EditedText
from lenient_core.ide.signatures import signatures_at
from lenient_core.semantics.model import Environment
from lenient_core.text.edits import Edit, apply_edits

HOST = """import java.util.*;
class Main {
    enum Size { SMALL, LARGE }
    private int count;
    static void help(int level, String topic) {}
    void run(String word, List<String> words, int[] marks, Size size) {
        …
        count = 1;
    }
}
"""


def opened(case, file=None):
    text = case.replace("$0", "")
    analysis = analyze(text, name=file and file.name)

    def read(other):
        return code_of(analyze(other, name=file and file.name, previous=analysis))

    return (
        EditedText(lexed_after(analysis, text), analysis.is_snippet, Environment(file), read),
        case.index("$0"),
        Preferences(),
    )


def offered(case, file=None):
    return complete(*opened(case, file)).items


def check(case, expected, file=None):
    names = [item.name for item in offered(case, file)]
    wanted = [one for one in expected.split() if not one.startswith("-")]
    assert [one for one in dict.fromkeys(names) if one in wanted or f"-{one}" in expected.split()] == wanted


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("word.$0", "length notify -count -clone -if"),
        ("if (words.$0 {\n}", "isEmpty notify"),
        ("for (int i = 0; i < marks.$0 {\n}", "length hashCode"),
        ("help(words.get(0).le$0, word);", "length"),
        ("int n = Math.$0", "max class -hashCode"),
        ("this.$0", "count"),
        ("Object me = Main.$0", "help class this -count"),
        ("words.stream().map(one -> one.$0)", "trim"),
        ("words.stream().map(String::$0);", "trim new"),
        ("words.forEach(System.out::pr$0);", "println print printf"),
        ("words.stream().limit(word).$0", "collect"),
        ("Scanner in$0", "-instanceof"),
        ("for (String i$0 : words) {}", "-instanceof"),
        ("if (word in$0) {}", "instanceof"),
        ("help(sou$0", "-sout"),
        ("java.util.$0", "List concurrent"),
        ("String other = $0", "word marks -while"),
        ("int inner = 1;\nwh$0", "inner while -else"),
        ("if (count > 0) {}\nel$0", "else"),
        ("switch (size) { case SMALL: break;\ncase $0\n}", "LARGE -SMALL -word"),
        ("List<String> more = new $0", "ArrayList -word"),
        ("int $0", "-word -count"),
        ("// word.$0", "-length"),
        ("/* word.$0 */", "-length"),
        ('help(1, "word.$0', "-length"),
        ("double d = 1.$0", "-length -word"),
        ("int broken = (1\nword.$0", "length"),
    ],
)
def test_in_a_method(line, expected, tmp_path):
    check(HOST.replace("…", line), expected, tmp_path / "Main.java")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import java.$0\nclass A {}", "util"),
        ("import java.util.Sc$0\nclass A {}", "Scanner"),
        ("import static java.lang.Math.$0\nclass A {}", "max"),
        ("class A { int n; static void f() { $0 } }", "return -n"),
        ("class A {\n    pu$0\n}", "public -package"),
        ("class A implements Runnable {\n    $0\n}", "run toString -getClass"),
        ("interface A {\n    int size();\n    Lis$0\n}", "List -toString"),
        ("interface A {\n    de$0\n}", "default"),
        ("record A(int n) {\n    Lis$0\n}", "List"),
        ("class A {\n    public int h$0\n}", "hashCode -toString"),
        ("class A {\n    private String toS$0\n}", "-toString"),
        ("class A {\n    @Transac$0\n    void f() {}\n}", "Transactional -Transaction"),
        ("class A {\n    @$0\n}", "Override -String"),
        ('class A { @Deprecated(since = "1", $0) int n; }', "forRemoval -since -n"),
        ("class A ex$0 {}", "extends"),
        ("Scanner in = new Scanner(System.in);\nint n = in.$0", "nextInt"),
        ("total += 1;\nshow(to$0", "total"),
    ],
)
def test_elsewhere(text, expected):
    check(text, expected)


def accepted(case, name, file=None):
    """The text once the first item of this name is taken, without its imports."""
    found = complete(*opened(case, file))
    item = next(one for one in found.items if one.name == name)
    taken = Edit(found.start, found.end, item.snippet or item.text)
    return apply_edits(case.replace("$0", ""), [*item.edits, taken])


@pytest.mark.parametrize(
    ("line", "name", "result"),
    [
        ("he$0", "help", "help(${1:level}, ${2:topic})"),
        ("he$0(1, word);", "help", "help(1, word);"),
        ("String[] all = new Str$0", "String", "String[] all = new String[$1]"),
        ("int[][] grid = new $0", "int", "int[][] grid = new int[$1][]"),
        ("String one = new Str$0", "String", "String one = new String($1)"),
        ("sou$0", "sout", "System.out.println($1);"),
        (
            "int i = 0; for$0",
            "fori",
            "int i = 0; for (int ${1:j} = 0; ${1:j} < ${2:count}; ${1:j}++) {\n\t$0\n}",
        ),
        ("double root = sqr$0", "sqrt", "double root = sqrt(${1:a})"),
    ],
)
def test_what_is_inserted_in_a_method(line, name, result, tmp_path):
    assert accepted(HOST.replace("…", line), name, tmp_path / "Main.java") == HOST.replace("…", result)


TO_STRING = "@Override\n  public String toString() {\n\t${1:return super.toString();}\n\\}"
MAIN = "public static void main(String[] args) {\n\t$0\n}"


@pytest.mark.parametrize(
    ("member", "name", "result"),
    [
        ("public String toS$0", "toString", TO_STRING),
        ("String toS$0", "toString", TO_STRING),
        ("public toS$0", "toString", TO_STRING),
        ("@Override\n  toS$0", "toString", TO_STRING),
        ("toS$0", "toString", TO_STRING.replace("\n  ", "\n")),
        ("public String toS$0() { return null; }", "toString", "public String toString() { return null; }"),
        ("main$0", "main", MAIN),
        ("public static void ma$0", "main", MAIN),
        ("@Deprecated(si$0)", "since", "@Deprecated(since = )"),
        ("@Deprecated(si$0 = 1) int n;", "since", "@Deprecated(since = 1) int n;"),
    ],
)
def test_what_is_inserted_in_a_class(member, name, result, tmp_path):
    host = "class A {\n  …\n}\n"
    assert accepted(host.replace("…", member), name, tmp_path / "A.java") == host.replace("…", result)


def test_main_in_an_empty_file_brings_its_class(tmp_path):
    assert accepted("main$0", "main", tmp_path / "Hello.java").startswith(
        "public class Hello {\n\tpublic static"
    )


PROJECT = {
    "b/Coat.java": """package b;
        public class Coat { public static class Pocket {} private class Pouch {}
        public @interface Worn {} }""",
    "b/Wool.java": "package b; public class Wool { public static int weigh(int n) { return n; } }",
    "a/Other.java": "package a; import static b.Wool.*; class Other {} class Portion {}",
}
TESTED = {
    "a/OneTest.java": """package a;
        import org.assertj.core.api.Condition; import acme.Slow; import acme.Slot; @Slow class OneTest {}"""
}


@pytest.mark.parametrize(
    ("member", "files", "expected"),
    [
        ("void f() { Po$0 }", PROJECT, "a.Portion b.Coat.Pocket -b.Coat.Pouch"),
        ("@Wo$0 int n;", PROJECT, "b.Coat.Worn -b.Wool"),
        ("int n = wei$0", PROJECT, "b.Wool.weigh"),
        ("void f() { main$0 }", {}, "-org.openqa.selenium.grid.Main"),
        ("void f() { assertTh$0 }", {}, "-org.assertj.core.api.Assertions.assertThat"),
        (
            "void f() { assertTh$0 }",
            TESTED,
            "org.assertj.core.api.Assertions.assertThat -org.junit.Assert.assertThat",
        ),
        ("@Sl$0 int n;", TESTED, "acme.Slow -acme.Slot"),
        ("Assertion$0", TESTED, "org.assertj.core.api.Assertions -org.junit.jupiter.api.Assertions"),
    ],
)
def test_a_saved_file_is_offered_what_it_can_compile_against(member, files, expected, tmp_path):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    items = offered(f"package a;\nclass A {{\n{member}\n}}", tmp_path / "a/A.java")
    names = {f"{item.detail}.{item.name}" for item in items}
    assert [one for one in expected.split() if (one.lstrip("-") in names) == one.startswith("-")] == []


def test_a_class_comes_with_its_import(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/Bigger.java").write_text("package shop; public class Bigger {}")
    items = offered("class A { void f() { Big$0 } }", tmp_path / "A.java")
    assert {"import shop.Bigger;", "import java.math.BigDecimal;"} <= {
        str(one) for item in items for one in item.imports
    }


def test_members_of_an_undeclared_variable_are_marked_as_guesses():
    items = offered('names.add("Ada");\nint n = names.$0')
    assert "size" in [item.name for item in items[:5]]
    assert all("a guess" in item.detail for item in items)


def test_a_method_to_override_is_written_out():
    (item,) = [
        one for one in offered("class A implements Comparable<A> {\n    $0\n}") if one.name == "compareTo"
    ]
    assert item.text.startswith("@Override\npublic int compareTo(A o) {\n\tthrow new Unsupported")


@pytest.mark.parametrize(
    ("line", "signature", "parameter"),
    [
        ("help($0", "void help(", "int level"),
        ("help(1, $0)", "void help(", "String topic"),
        ('help(Math.abs(1), "a, b$0");', "void help(", "String topic"),
        ("word.substring(1, $0", "String substring(", "int endIndex"),
        ("word.indexOf(wo$0rd);", "int indexOf(", "String str"),
        ('String.format("%d %d", 1, $0', "String format(", "Object... args"),
        ("new Scanner(System.in$0)", "Scanner(", "InputStream source"),
    ],
)
def test_signature_help(line, signature, parameter):
    found = signatures_at(*opened(HOST.replace("…", line)))
    active = found.overloads[found.active]
    assert (active.head, active.parameters[active.active_parameter]) == (signature, parameter)


def test_no_signature_outside_a_call():
    assert signatures_at(*opened(HOST.replace("…", "help(1, word)$0;"))) is None


PROGRAM = """import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < args.length; i++) {
            System.out.println(in.nextLine().trim());
        }
    }
}"""


@pytest.mark.parametrize("closes_brackets", [True, False])
def test_each_word_of_a_program_is_offered_at_its_first_letter(closes_brackets, tmp_path):
    own_names, missed = ["Main {", "main(", "args)", "in =", "i = 0"], []
    for word in re.finditer(r"[A-Za-z]+", PROGRAM):
        if not PROGRAM.startswith(tuple(own_names), word.start()):
            typed, closers = PROGRAM[: word.start() + 1], []
            for sign in typed if closes_brackets else "":
                if sign in "({":
                    closers.append(")" if sign == "(" else "\n}")
                elif sign in ")}":
                    closers.pop()
            items = offered(f"{typed}$0{''.join(reversed(closers))}", tmp_path / "Main.java")
            if word[0] not in [item.name for item in items]:
                missed.append(typed.rpartition("\n")[2].strip())
    assert missed == [], missed


@pytest.mark.parametrize(
    "lines",
    [
        "var first = words.get(0);\ncount++;\nfor (;;) { int n = first.$0\nbreak; }",
        "Object it = word;\nif (!(it instanceof String text)) { return; }\nhelp(1, text.$0",
        "Object it = word;\nif (it instanceof String text) { count++; text.$0\nreturn; }",
        "class Box { int width; }\nwords.clear();\ntry { new Box().$0\n} finally { count++; }",
        "words.stream().map(one -> { count++; return one.length(); }).findAny().get().$0",
        "switch (size) { case SMALL: Scanner in; break; default: in.$0\n}",
        "var all = words;\nint n = 0;\nfor (var one : all) { var same = one; same.$0\n}",
        "long total = 0;\nfinal int n = 1;\ntotal = n + word.$0",
        "Map.$0 pair = null;\npair.getKey();",
    ],
)
def test_the_second_list_which_types_less_is_the_same(lines, tmp_path):
    request = opened(HOST.replace("…", lines), tmp_path / "Main.java")
    first = complete(*request).items
    assert first
    assert complete(*request).items == first
