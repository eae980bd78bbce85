"""Definitions and hovers in the JDK and in jars."""

import os
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

SOURCES = {
    "acme/Till.java": """package acme;
public class Till<T extends Number & Comparable<T>> {
    public static final long MOST = 1L << 40;
    public enum Mode { CASH, CARD }
    public record Line(int count, String... notes) {}
    /** Rings one up. */
    public int ring(T price) { return Drawer.open(); }
    /** Rings {@code count} up. */
    public int ring(java.util.List<T>[] prices, int... count) throws java.io.IOException { return 0; }
}
""",
    "acme/Drawer.java": "package acme;\nclass Drawer { static int open() { return 1; } }\n",
}
USER = """import acme.Till;
class A {
    Object f(Till<Integer> till) throws Exception {
        till.ring(null, 1, 2);
        return Till.Mode.CARD + "".strip() + new Till.Line(1).count();
    }
}
"""


@pytest.fixture(scope="module")
def jar(jdk25, tmp_path_factory):
    folder = tmp_path_factory.mktemp("till")
    (folder / "acme").mkdir()
    for name, text in SOURCES.items():
        (folder / name).write_text(text)
    subprocess.run([jdk25 / "bin/javac", *SOURCES], cwd=folder, check=True)
    with zipfile.ZipFile(folder / "till-1.0.jar", "w") as archive:
        for path in folder.rglob("*.class"):
            archive.write(path, path.relative_to(folder))
    return folder / "till-1.0.jar"


@pytest.fixture
def project(editor, jar, tmp_path):
    """`project(sources)` opens a file beside the jar, which has a sources jar with these entries."""

    def open_(sources=None):
        (tmp_path / "lib").mkdir()
        shutil.copy(jar, tmp_path / "lib")
        if sources is not None:
            with zipfile.ZipFile(tmp_path / "lib/till-1.0-sources.jar", "w") as archive:
                for name, text in sources.items():
                    archive.writestr(name, text)
        (tmp_path / "A.java").write_text(USER)
        return editor.open(USER, uri=(tmp_path / "A.java").as_uri())

    return open_


def at(buffer, word):
    return {"text_document": buffer.id, "position": buffer.position(buffer.text.index(word))}


async def follow(buffer, word):
    """Opens the definition as an editor does. Gives its buffer, and its line from the name on."""
    [place] = await buffer.client.text_document_definition_async(lsp.DefinitionParams(**at(buffer, word)))
    text = Path(to_fs_path(place.uri)).read_text("utf-8")
    rest = text.split("\n")[place.range.start.line][place.range.start.character :]
    return buffer.editor.open(text, uri=place.uri), rest


async def hover(buffer, word):
    return (await buffer.client.text_document_hover_async(lsp.HoverParams(**at(buffer, word)))).contents.value


async def test_a_sources_jar_gives_the_overload_its_javadoc_and_the_way_on(project):
    user = project(SOURCES)
    assert "Rings count up." in await hover(user, "ring(")
    till, line = await follow(user, "ring(")
    assert line.startswith("ring(java.util.List<T>[] prices") and till.text == SOURCES["acme/Till.java"]
    assert not Path(to_fs_path(till.uri)).stat().st_mode & stat.S_IWUSR
    assert (await follow(till, "open()"))[1] == "open() { return 1; } }"
    assert (await follow(user, "count()"))[1].startswith("count, String... notes)")
    with pytest.raises(JsonRpcException, match="only for reading"):
        await till.client.text_document_rename_async(lsp.RenameParams(new_name="x", **at(till, "price")))


@pytest.mark.parametrize("sources", [None, {"acme/Till.java": "package acme; class Till {}"}])
async def test_without_a_source_that_has_it_there_is_an_outline(project, sources):
    till, line = await follow(project(sources), "ring(")
    assert line == "ring(List<T>[] arg0, int... arg1) throws IOException { /* compiled */ }"
    for part in (
        "import java.util.List;",
        "public class Till<T extends Number & Comparable<T>> {",
        "    public static final long MOST = 1099511627776L;",
        "    public enum Mode {\n        CASH, CARD;",
        "    public record Line(int count, String[] notes) {",
    ):
        assert part in till.text
    assert await till.diagnostics() == [] and await till.actions() == []
    assert (await follow(till, "IOException {"))[1].startswith("IOException extends Exception")


async def test_a_damaged_file_in_the_cache_is_written_again(project):
    user = project(SOURCES)
    path = Path(to_fs_path((await follow(user, "CARD"))[0].uri))
    for damaged in (path, path.parents[1] / "library.json"):
        damaged.chmod(0o600)
        damaged.write_text("{")
    till, line = await follow(user, "CARD")
    assert line == "CARD }" and (await follow(till, "Drawer"))[1].startswith("Drawer {")


async def test_the_jdks_source(start_editor, jdk25, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", os.fspath(jdk25))
    tab = (await start_editor()).open("Stack<String> words;\nwords.peek();", name=None)
    assert "top of this stack" in await hover(tab, "peek")
    stack, line = await follow(tab, "peek")
    assert line == "peek() {" and await stack.diagnostics() == []
    assert (await follow(stack, "elementAt(len"))[1] == "elementAt(int index) {"


async def test_the_callers_of_a_librarys_method_are_the_projects(project):
    user = project()
    [item] = await user.client.text_document_prepare_call_hierarchy_async(
        lsp.CallHierarchyPrepareParams(**at(user, "ring("))
    )
    [call] = await user.client.call_hierarchy_incoming_calls_async(lsp.CallHierarchyIncomingCallsParams(item))
    assert (item.name, call.from_.name, call.from_.uri) == ("ring(List[], int[])", "f(Till)", user.uri)
