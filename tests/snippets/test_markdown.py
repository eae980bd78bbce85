import re
import textwrap

import pytest

from lenient_core import Cursor, analyze, check_compilation

# `«x»` is what the fixes add.
PAGE = """\
# Pets 🐈

```java
int age = 1«;»
show(age);
```

```xml
<pets>int x
```

````text
```java
int shown = as an example(
```
````

1. In a list:

   ~~~Java title="Feeding"
   ...
   feed(pet(1)«)»;
   ~~~

> ```java
> class A {
>     void f() {
>         go();
«>     }
»> }
> ```

```java
int last = 1«;»
int unfenced = 2;
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blocks_are_checked_at_their_places(line_end):
    page = PAGE.replace("\n", line_end)
    text = re.sub("(?s)«.*?»", "", page)
    analysis = analyze(text, name="README.md")
    lines = [text.count("\n", 0, d.start) + 1 for d in analysis.diagnostics if d.severity == "error"]
    assert lines == [4, 22, 28, 33]
    assert analysis.repaired == re.sub("[«»]", "", page)
    assert analysis.tree.source() == text
    [method] = [node for node in Cursor(analysis.tree).walk() if node.kind == "MethodDeclaration"]
    assert text[method.start :].startswith("void f()")


@pytest.mark.parametrize(
    ("first", "margin"),
    [("- - ", "    "), ("- > ", "  > "), ("> 1. ", ">    "), ("    ", "    "), ("\ufeff", "")],
)
def test_a_nested_fence_hides_no_later_block(first, margin):
    block = "```java\nint a = 1«;»\ngo(a);\n```"
    page = first + block.replace("\n", "\n" + margin) + f"\n\n{block}\n"
    assert analyze(re.sub("«.*?»", "", page), name="README.md").repaired == re.sub("[«»]", "", page)


@pytest.mark.parametrize("text", ["", "No code here.\n", "```java\n```\n", "```java"])
def test_a_page_without_code(text):
    analysis = analyze(text, name="README.md")
    assert (analysis.diagnostics, analysis.tree.source()) == ((), text)


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize("code", ['String s = """\nhello', "go();\n/* a note", "go();\n/*\n * a note"])
def test_a_fix_leaves_the_closing_fence_on_its_line(code, margin):
    block = textwrap.indent(f"```java\n{code}\n```\n", margin)
    repaired = analyze(f"# Title\n\n{block}\nMore.\n", name="README.md").repaired
    assert repaired.endswith(f"\n{margin}```\n\nMore.\n")
    assert not analyze(repaired, name="README.md").syntax_errors


def test_messages_count_the_lines_of_the_page():
    page = (
        "# Title\n\nText.\n\n```java\nclass A {\n    void f() {\n        go();\n\n    void g() {}\n}\n```\n"
    )
    [error] = analyze(page, name="README.md").syntax_errors
    assert "on line 7" in error.message


def test_each_block_gets_the_compile_errors_that_it_would_get_alone():
    page = (
        "```java\nchar c = «\"c\"⇒'c'»;\nshow(c, elsewhere);\n```\n\n"
        '> ```java\n> int c = 1«⇒;»\n> int n = "abc".«lenght⇒length»();\n> ```\n\n'
        "```java\nclass A { int f() { return 1; } }\n```\n\n```java\nclass A { Other other; }\n```\n"
    )
    broken, fixed = (re.sub("«(.*?)⇒(.*?)»", side, page) for side in (r"\1", r"\2"))
    checked = check_compilation(analyze(broken, name="README.md"))
    assert [broken.count("\n", 0, found.start) + 1 for found in checked.diagnostics] == [2, 7, 8]
    assert checked.repaired == fixed
