"""File, snippet or not Java: what the text, the name and the mode decide."""

import subprocess
import sys
from pathlib import Path

import pytest

from lenient_core import analyze, wrap

OTHERS = {
    "XML": "<dependency>\n  <groupId>org.pets</groupId>\n</dependency>",
    "stack trace": "java.lang.IllegalStateException: shut\n\tat shop.Till.open(Till.java:12)\n\t... 3 more",
    "Gradle": "dependencies {\n    implementation 'org.pets:core:1.2'\n}",
    "shell": "$ mvn -q package\n$ java -jar target/shop.jar",
    "SQL": "SELECT name\nFROM pets\nWHERE age > 3;",
    "output": "true\nfalse\n42",
    "prose": "The shop opens at nine, and it doesn't close.",
    "JSON": '{\n  "name": "Rex",\n  "age": 3\n}',
    "properties": "shop.port=8080\nshop.name=pets",
    "Kotlin": "fun main() {\n    val pet = Pet()\n    pet.feed()\n}",
    "C#": "using System;\nnamespace Shop {\n class A {\n int a;\n int b;\n int c;\n int d;\n int e;\n }\n}",
}
UNCLOSED = "class A {\n    void f() {\n        go();\n"
WRECK = "pubic clas Shop {\n  int a\n  vod f( {\n    a = = 1;\n    show(a;\n    retrn a;\n}\n"


def codes(analysis, severity="error"):
    return [found.code for found in analysis.diagnostics if found.severity == severity]


@pytest.mark.parametrize("language", OTHERS)
def test_another_language_gets_one_note(language):
    analysis = analyze(OTHERS[language])
    [note] = analysis.diagnostics
    assert (note.code, note.severity) == ("not-java", "information")
    assert language in note.message
    assert analysis.tree.source() == OTHERS[language]
    assert wrap(analysis) is None


@pytest.mark.parametrize("name", [None, "Shop.java"])
def test_a_wreck_is_still_java(name):
    assert len(codes(analyze(WRECK, name=name))) > 1


@pytest.mark.parametrize(
    ("text", "options", "is_snippet", "has_errors"),
    [
        ("class A {}", {}, False, False),
        ("class A {}", {"mode": "snippet"}, True, False),
        ("go();", {"name": "notes.txt"}, True, False),
        ("go();", {"name": "setup.jsh"}, True, False),
        ("go();", {"name": "A.java", "mode": "snippet"}, True, False),
        ("go();", {"mode": "file"}, False, True),
        (UNCLOSED, {}, True, False),
        (UNCLOSED, {"name": "A.java"}, False, True),
        ("package shop;\n" + UNCLOSED, {}, False, True),
        (UNCLOSED + "    }\n", {}, False, True),
        ("class A {\n}\n    void f() {}\n}\n", {}, False, True),
        ("class A {\n    ...\n}\n", {"name": "A.java"}, False, True),
        ("xpackage shop;\nclass A {}\n", {"name": "A.java"}, False, True),
        ("public A {\n    void f() {}\n}\n", {"name": "A.java"}, False, True),
        ("void main() {\n    go();\n", {"name": "A.java"}, False, True),
        (OTHERS["SQL"], {"name": "A.java"}, True, True),
    ],
)
def test_file_or_snippet(text, options, is_snippet, has_errors):
    analysis = analyze(text, **options)
    assert (analysis.is_snippet, bool(codes(analysis))) == (is_snippet, has_errors)


@pytest.mark.parametrize(
    "text",
    [
        "import java.util.List;\n\nList<Pet> pets = load();\nshow(pets);\n",
        "int twice(int x) {\r\n    return 2 * x;\r\n}\r\n",
        "if (ready); {\n    go();\n}\n",
        "int a = 1\nshow(a);\nshow(a + 1);\nshow(a + 2);\n",
        "class Pet {}\nPet pet = new Pet();\nshow(pet);\nfeed(pet);\n",
    ],
)
def test_a_fragment_in_a_java_file_gets_one_error_that_wraps_it(text):
    analysis = analyze(text, name="Shop.java")
    [error] = [found for found in analysis.diagnostics if found.severity != "warning"]
    assert (error.code, error.severity, error.fixes[0].safe) == ("fragment", "error", False)
    assert "public class Shop {" in analysis.repaired
    assert not analyze(analysis.repaired, name="Shop.java").diagnostics


@pytest.mark.parametrize(
    "text",
    [
        "create table pet (\n  id int not null,\n  name varchar(20)\n);",
        "create table pet (id int, age int)",
        "x = 5\nfor i in range(x):\n    print(i)",
    ],
)
def test_text_that_could_be_bent_into_java_is_not(text):
    assert analyze(text).verdict == "not-java"


def test_a_misspelled_word_alone_on_its_line_is_no_remark():
    assert codes(analyze("int f() {\n    int a = 1;\n    retrun a\n}\n"))


def test_a_valid_file_imports_nothing_for_snippets():
    script = (
        "import sys, lenient_core; lenient_core.analyze('class A {}');"
        "sys.exit('lenient_core.snippets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 0


@pytest.mark.parametrize("text", ["if (true) {\nopen()\n}", "while (true) {\n    run()\n}"])
def test_a_statement_that_lost_its_only_semicolon_is_java(text):
    assert codes(analyze(text)) == ["missing-semicolon"]
