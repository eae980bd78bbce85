"""A line that starts with `-` goes, and one that starts with `+` comes."""

import pytest

from lenient_core import analyze, apply_edits
from lenient_core.api import code_of
from lenient_core.codegen.imports import Import
from lenient_core.ide.organize_imports import organize_imports
from lenient_core.semantics.model import Model

CASES = [
    """import java.util.Map;
-import java.util.Set; // for the tags
// The queue.
import java.util.List;
-import java.util.Map;

class A { Map<A, List<A>> all; java.util.Set<A> tags; }""",
    """package p;

import static java.lang.Math.max;
-import static java.lang.Math.min;

-import java.io.File;
-import java.io.Reader;
-
import org.acme.Tool;

+import java.util.List;
import java.util.Map;

class A { Tool t; Map<A, List<A>> all; int n = max(1, 2); }""",
    """-import java.util.Set;
-
class A {}""",
    """-import java.util.Set;
+import java.util.List;

class A { List<A> all; }""",
    """import java.util.*;
-import java.io.*;
import org.acme.*;
import static java.lang.Math.*;
-import static java.lang.System.*;
class A { List<A> all; double n = PI; }""",
    """import java.io.File;
import java.io.IOException;
-import java.io.Reader;
import java.util.List;
/** Not a Reader: see {@link List#add(File)}.
 * @throws IOException if no Reader opens */
class A {}""",
    """import java.util.List;
class A { void f() { int n = (1 ? ? List # ; } }""",
]


def read(text):
    return code_of(analyze(text, name="A.java"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("case", CASES)
def test_organized(case, newline):
    lines = case.split("\n")
    before = newline.join(line.removeprefix("-") for line in lines if not line.startswith("+"))
    after = newline.join(line.removeprefix("+") for line in lines if not line.startswith("-"))
    missing = [Import(line.split()[1].rstrip(";")) for line in lines if line.startswith("+")]
    found = organize_imports(before, Model(read(before)), missing, read)
    assert apply_edits(before, found) == after
