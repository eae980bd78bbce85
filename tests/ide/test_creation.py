"""A case is a call in `a/A.java`, with `$0` at the missing name, and what the other file then holds."""

import pytest

from lenient_core import analyze, apply_edits, check_compilation
from lenient_core.api import open_workspace
from lenient_core.ide.creation import creation_for

FILES = {
    "pom.xml": "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version></project>",
    "b/Cart.java": "package b;\r\n\r\npublic class Cart {\r\n  int count;\r\n}\r\n",
    "b/Shape.java": "package b;\npublic interface Shape {}\n",
    "b/Size.java": "package b;\npublic enum Size {\n    SMALL, LARGE\n}\n",
}
HOST = """package a;
import b.*;
import java.util.List;
class A<T> {
    void f(Cart cart, Shape shape, Size size, List<String> names, T item) {
        …
    }
}
"""


def created(tmp_path, text, source_set="main"):
    """The creation's path and result. The file that asked for it is then free of errors."""
    for name, content in FILES.items():
        path = tmp_path / ("" if name == "pom.xml" else "src/main/java") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
    file, plain = tmp_path / f"src/{source_set}/java/a/A.java", text.replace("$0", "")
    file.parent.mkdir(parents=True)
    file.write_text(plain)
    model = open_workspace().model(file)
    found = creation_for(model.root.at(text.index("$0")), model, plain)
    if found is None:
        return None
    result = apply_edits(found.text or "", found.edits)
    for path, content in ((file, plain), (found.path, result)):
        checked = check_compilation(analyze(content, name=path.name), file=path, sources={found.path: result})
        assert [one.message for one in checked.diagnostics if one.severity == "error"] == []
    return found.path.relative_to(tmp_path / "src/main/java").as_posix(), result


@pytest.mark.parametrize(
    ("line", "path", "part"),
    [
        (
            "int n = cart.$0total(names, item);",
            "b/Cart.java",
            "import java.util.List;\r\n\r\npublic class Cart {\r\n  int count;\r\n\r\n"
            "  public int total(List<String> names, Object item) {\r\n    throw new Unsupported",
        ),
        ("Cart.$0reset();", "b/Cart.java", "public static void reset() {"),
        ("if (shape.$0isRound()) {}", "b/Shape.java", "default boolean isRound() {"),
        ("double half = size.$0weight() / 2.0;", "b/Size.java", "LARGE;\n\n    public double weight() {"),
        ("$0Till till = new Till();", "a/Till.java", "package a;\n\npublic class Till {\n}\n"),
        (
            "new $0Till(cart, 2);",
            "a/Till.java",
            "import b.Cart;\n\npublic class Till {\n    public Till(Cart cart, int value) {\n        throw",
        ),
        ("class Own implements $0Priced<T> {}", "a/Priced.java", "public interface Priced<T> {"),
        ("throw new $0SoldOut();", "a/SoldOut.java", "public class SoldOut extends RuntimeException {"),
        ("@$0Checked int n;", "a/Checked.java", "public @interface Checked {"),
        ("b.$0Bag bag;", "b/Bag.java", "package b;\n\npublic class Bag {"),
    ],
)
def test_created(tmp_path, line, path, part):
    found, text = created(tmp_path, HOST.replace("…", line))
    assert found == path and part in text


def test_a_class_that_a_test_needs_goes_among_the_code_under_test(tmp_path):
    assert created(tmp_path, HOST.replace("…", "new $0Till();"), "test")[0] == "a/Till.java"


@pytest.mark.parametrize("line", ["names.$0tidy();", "int n = $0MOST;", "java.util.$0Bag bag;", "$0tidy();"])
def test_nothing_to_create_elsewhere(tmp_path, line):
    assert created(tmp_path, HOST.replace("…", line)) is None
