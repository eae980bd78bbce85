import pytest

from lenient_core import analyze, apply_edits
from lenient_core.classpath.signatures import parse_type
from lenient_core.codegen.imports import import_edits
from lenient_core.codegen.speller import Speller
from lenient_core.semantics.library import type_from
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast

SPELLED = [
    ("", "java.util.List<java.lang.String>[]", "List<String>[]", "import java.util.List;\n\n"),
    ("import java.util.*;\n", "java.util.Map.Entry<?, int[]>", "Map.Entry<?, int[]>", ""),
    ("import java.awt.List;\n", "java.util.List", "java.util.List", ""),
    ("import java.util.Map.Entry;\n", "java.util.Map.Entry", "Entry", ""),
    ("", "java.io.File", "java.io.File", ""),
    (
        "import java.util.Map;\n",
        "java.util.Map<java.util.Date, ? extends java.sql.Date>",
        "Map<Date, ? extends java.sql.Date>",
        "import java.util.Date;\n",
    ),
]


@pytest.mark.parametrize(("header", "type_", "spelled", "added"), SPELLED)
def test_a_type_is_as_short_as_its_place_allows(header, type_, spelled, added):
    text = header + "class A<File> { int n; }"
    model, speller = Model(ast.view(analyze(text).tree)), Speller()
    scope = model.scope_at(text.index("n; }"))
    assert speller.spell(type_from(parse_type(type_), model.table), scope) == spelled
    assert apply_edits(text, import_edits(text, model.root, speller.imports)) == added + text
