import pytest

from lenient_core import analyze
from lenient_core.codegen.imports import Import, import_edits, joined_imports
from lenient_core.syntax import ast
from lenient_core.text.edits import apply_edits

WANTED = [Import("java.util.Set"), Import("java.io.File"), Import("java.util.List")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("head", ["", "package shop;\n\n", "import java.awt.Point;\n\n"])
def test_imports_from_several_fixes_make_one_block(head, newline):
    text = f"{head}class A {{ }}\n".replace("\n", newline)
    root = ast.view(analyze(text).tree)
    one_by_one = [edit for one in WANTED for edit in import_edits(text, root, [one])]
    assert apply_edits(text, joined_imports(one_by_one)) == apply_edits(
        text, import_edits(text, root, WANTED)
    )
