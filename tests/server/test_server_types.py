import pytest
from lsprotocol import types as lsp

ADD_ALL = "source.addMissingImports.lenientJava"


async def hover(buffer, word):
    position = buffer.position(buffer.text.rindex(word))
    found = await buffer.client.text_document_hover_async(lsp.HoverParams(buffer.id, position))
    return found and found.contents.value


async def test_hovers_say_where_an_answer_is_from(editor):
    buffer = editor.open('/* 𝓍 */ String s = "";\ns.split(",");\nbutton.setOnClickListener(null);', name=None)
    assert (await hover(buffer, "s.sp")).startswith("```java\nString s\n```\n\nDeclared.")
    method = await hover(buffer, "split")
    # Between them stands its Javadoc, on a machine that has the JDK's sources.
    assert "String[] String.split(String regex)\n```\n\n" in method and "\n\nFrom the API index." in method
    assert "(https://docs.oracle.com/en/java/javase/25/docs/api/" in method
    assert "java.base/java/lang/String.html#split%28java.lang.String%29)" in method
    guess = await hover(buffer, "button")
    assert "\nButton button\n```\n\nA guess, " in guess
    assert "`android.widget` · `Android`" in guess
    assert await hover(buffer, "𝓍") is None


async def test_what_is_not_known_says_so(editor):
    buffer = editor.open("import com.acme.Till;\nclass A { Scaner in; Till till; }\n")
    assert (await hover(buffer, "Scaner")).endswith("Unknown: nothing declares or imports this class.")
    assert (await hover(buffer, "in;")).endswith("Declared. The class `Scaner` is unknown.")
    assert "Unknown: this class is not in the project" in await hover(buffer, "Till ")


async def test_a_doc_comment_stays_text(editor):
    doc = "/** Adds {@code a<b>} to [it](command:x).\n * @param n how many */"
    buffer = editor.open(f"class A {{\n{doc}\nint add(int n) {{ return add(1); }} }}\n")
    assert (await hover(buffer, "add")).split("\n\n") == [
        "```java\nint A.add(int n)\n```",
        r"Adds a\<b\> to \[it\](command:x).",
        "@param n how many",
        "Declared.",
    ]


async def test_beside_another_server_only_what_nothing_explains_has_a_hover(editor):
    editor.configure(showErrors=False)
    text = "class A { String name; Scanner in; int n = name.length(); }"
    saved, unsaved = editor.open(text, "A.java"), editor.open(text, name=None)
    assert [await hover(saved, word) for word in ("String", "name", "length", "in;")] == [None] * 4
    assert "A guess" in await hover(saved, "Scanner")
    assert "Declared" in await hover(unsaved, "name")


async def test_a_projects_doc_comments_and_unreadable_jars_reach_the_editor(editor, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "bad.jar").write_text("text")
    (tmp_path / "Order.java").write_text("/** What was bought. */ class Order {}")
    buffer = editor.open("class A { Order order; }", uri=(tmp_path / "A.java").as_uri())
    assert (await hover(buffer, "Order")).split("\n\n")[1:] == ["What was bought.", "Declared."]
    await editor.until(lambda: any("bad.jar is not a jar" in told.message for told in editor.client.messages))


async def test_inlay_hints_follow_their_setting(editor):
    buffer = editor.open("count++;\ncount--;", name=None)
    params = lsp.InlayHintParams(buffer.id, buffer.range(0, len(buffer.text)))
    assert not await editor.client.text_document_inlay_hint_async(params)
    editor.configure(inlayHints=True)
    [hint] = await editor.client.text_document_inlay_hint_async(params)
    assert (hint.label, hint.position) == (": int", lsp.Position(0, 5))


async def test_an_inlay_hint_stays_out_of_a_call(editor):
    editor.configure(inlayHints=True)
    buffer = editor.open("text.trim();\ntext.toLowerCase();", name=None)
    params = lsp.InlayHintParams(buffer.id, buffer.range(0, len(buffer.text)))
    [hint] = await editor.client.text_document_inlay_hint_async(params)
    assert (hint.label, hint.position) == ("text: String", lsp.Position(0, 12))


@pytest.mark.parametrize(("compile_errors", "code"), [(True, "unknown-class"), (False, "missing-import")])
async def test_import_one_and_then_all(editor, compile_errors, code):
    editor.configure(enterpriseNamespace="javax", compileErrors=compile_errors)
    buffer = editor.open("@Entity class A {\n  Date d;\n  Date e;\n  UUID id;\n}\n")
    assert [found.code for found in await buffer.diagnostics()] == [code] * 3
    for use in ("Date d", "Date e"):
        actions = await buffer.actions(buffer.text.index(use), only=["quickfix"])
        titles = [action.title for action in actions]
        assert titles[:2] == ["Import 'java.util.Date'", "Import 'java.sql.Date'"]
        assert len(set(titles)) == len(titles)
    buffer.apply(actions[1])
    buffer.apply(*await buffer.actions(only=[ADD_ALL]))
    assert buffer.text.startswith(
        "import java.sql.Date;\nimport java.util.UUID;\nimport javax.persistence.Entity;\n\n@"
    )
    assert not await buffer.diagnostics()


async def test_paste(editor):
    buffer = editor.open("package p;\n\nclass A {  }\n")
    at = buffer.range(22, 22)
    found = await buffer.request("lenientJava/paste", range=at, text="import a.B;\nB b; UUID id;")
    assert found.insertText == "B b; UUID id;"
    assert [edit.newText for edit in found.additionalEdits] == ["\n\nimport a.B;\nimport java.util.UUID;"]
    assert await buffer.request("lenientJava/paste", range=at, text="int n;") is None


async def test_a_missing_jar_is_told_once(editor):
    editor.configure(jars=["/no/such.jar"])
    buffer = editor.open("int n;", name=None)
    assert "int n" in await hover(buffer, "n;")
    await hover(buffer, "n;")
    assert sum("cannot read the jar" in told.message for told in editor.client.messages) == 1
