"""How a diagnostic looks in a terminal. `«»` marks its span, and `‹›` a related place."""

import re
from textwrap import dedent

import pytest

from lenient_core import Diagnostic, Edit, Fix, Related
from lenient_core.text.lines import Lines
from lenient_server.cli.excerpts import render

CASES = {
    "an insertion, under a tab and wide characters": (
        '\tString 값 = "가😀"«x»\r\n',
        ("x", "x;"),
        """
        1 |     String 값 = "가😀"x
          |                       ^
        help: Repair
          |
        1 |     String 값 = "가😀"x;
          |                        +
        """,
    ),
    "a replacement": (
        "{\n  «retrun» 1;\n}",
        ("retrun", "return"),
        """
        2 |   retrun 1;
          |   ^^^^^^
        help: Repair
          |
        2 -   retrun 1;
        2 +   return 1;
        """,
    ),
    "a new line, and a related place": (
        "if (a) ‹{›\n  b();\n  c()«;»\n",
        ("c();", "c();\n}"),
        """
        1 | if (a) {
          |        - opened here
        ...
        3 |   c();
          |      ^
        help: Repair
          |
        3 |   c();
        4 + }
        """,
    ),
    "a line removed": (
        "a();\n«}»\nb();",
        ("}\n", ""),
        """
        2 | }
          | ^
        help: Repair
          |
        2 - }
        """,
    ),
    "control and invisible characters": (
        "/*\x1b[2J\u202e*/ a«\u00a0»b",
        None,
        """
        1 | /*<U+001B>[2J<U+202E>*/ a<U+00A0>b
          |                          ^^^^^^^^
        """,
    ),
    "an empty span at the end": ("a(«»", None, "\n1 | a(\n  |   ^\n"),
    "a long line": (
        "a" * 500 + "«b»" + "c" * 500,
        None,
        f"\n1 | ...{'a' * 70}b{'c' * 69}...\n  | {' ' * 73}^\n",
    ),
}


@pytest.mark.parametrize(("marked", "change", "expected"), CASES.values(), ids=CASES)
def test_excerpt(marked, change, expected):
    def plain(text):
        return re.sub("[«»‹›]", "", text)

    def span(signs):
        return [len(plain(marked[: marked.index(sign)])) for sign in signs]

    text, fixes = plain(marked), ()
    if change:
        old, new = change
        end = text.index(old) + len(old)
        edit = Edit(end, end, new[len(old) :]) if new.startswith(old) else Edit(end - len(old), end, new)
        fixes = (Fix("Repair", (edit,), 1.0, safe=True),)
    related = (Related("opened here", *span("‹›")),) if "‹" in marked else ()
    diagnostic = Diagnostic("some-code", "error", "wrong\x07", *span("«»"), fixes, related)
    headline, place, _, *rows = render("A\x1b.java", Lines(text), diagnostic).strip().split("\n")
    assert headline == "error[some-code]: wrong<U+0007>"
    assert re.fullmatch(r" --> A<U\+001B>\.java:\d:\d+", place)
    assert "\n".join(rows) == dedent(expected).strip("\n")
