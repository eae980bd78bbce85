"""Completion and signature help, over LSP."""

from lsprotocol import types as lsp


def opened(editor, case, name=None):
    buffer = editor.open(case.replace("$0", ""), name=name)
    return buffer, {"text_document": buffer.id, "position": buffer.position(case.index("$0"))}


async def offered(editor, case, name=None, context=None):
    buffer, where = opened(editor, case, name)
    found = await editor.client.text_document_completion_async(lsp.CompletionParams(context=context, **where))
    return buffer, sorted(found.items, key=lambda item: item.sort_text) if found else []


def accept(buffer, item):
    for edit in (item.text_edit, *reversed(item.additional_text_edits or [])):
        buffer.edit(buffer.offset(edit.range.start), buffer.offset(edit.range.end), edit.new_text)
    return buffer.text


async def test_a_call_gets_tab_stops_in_a_file_that_does_not_parse(editor):
    case = 'class A {\r\n  void f(String s) {\r\n    int n = (1\r\n    "🛒".length(); s.subs$0\r\n'
    buffer, items = await offered(editor, case, "A.java")
    (item,) = [one for one in items if one.label == "substring(int beginIndex, int endIndex)"]
    assert item.insert_text_format == lsp.InsertTextFormat.Snippet
    assert accept(buffer, item) == case.replace("subs$0", "substring(${1:beginIndex}, ${2:endIndex})")


async def test_a_class_brings_its_import(editor):
    buffer, items = await offered(editor, "class A {\n    Scann$0\n}\n", "A.java")
    item = next(one for one in items if one.label == "Scanner")
    assert accept(buffer, item) == "import java.util.Scanner;\n\nclass A {\n    Scanner\n}\n"


async def test_an_import_goes_before_a_class_at_the_very_start(editor):
    buffer, items = await offered(editor, "Scann$0")
    item = next(one for one in items if one.label == "Scanner")
    assert accept(buffer, item) == "import java.util.Scanner;\n\nScanner"


async def test_a_dollar_in_a_name_is_no_tab_stop(editor):
    _, items = await offered(editor, "void pay$(int a$b) {}\npa$0")
    assert r"pay\$(${1:a\$b})" in [item.text_edit.new_text for item in items]


async def test_a_colon_offers_nothing_unless_it_is_the_second(editor):
    colon = lsp.CompletionContext(lsp.CompletionTriggerKind.TriggerCharacter, ":")
    assert (await offered(editor, "int n = 1;\nint m = n > 0 ? n :$0", context=colon))[1] == []
    _, items = await offered(editor, "words.forEach(System.out::$0);", context=colon)
    assert "println" in [item.text_edit.new_text for item in items]


async def test_signature_help_marks_the_overload_and_the_parameter(editor):
    _, where = opened(editor, 'String part = "text".substring(1, $0')
    found = await editor.client.text_document_signature_help_async(lsp.SignatureHelpParams(**where))
    active = found.signatures[found.active_signature]
    assert active.label == "String substring(int beginIndex, int endIndex)"
    assert active.label[slice(*active.parameters[found.active_parameter].label)] == "int endIndex"


async def test_signature_help_tells_parameters_apart_by_their_place(editor):
    _, where = opened(editor, "void 𝑓(int n, int n) {}\n𝑓(1, $0")
    found = await editor.client.text_document_signature_help_async(lsp.SignatureHelpParams(**where))
    assert [tuple(one.label) for one in found.signatures[0].parameters] == [(8, 13), (15, 20)]


async def test_after_any_edit_the_list_is_that_of_a_document_just_opened(editor, tmp_path):
    text = "class A extends B {\n  int size(int n) { $1 }\n  <T> void show(T it, A other) { $2 }\n  $3\n}"
    base = editor.open("class B { int count; }", uri=(tmp_path / "B.java").as_uri())
    uri, steps = (tmp_path / "A.java").as_uri(), []
    buffer = editor.open("class A {}", uri=uri)

    async def listed(buffer, case):
        buffer.edit(0, len(buffer.text), case.replace("$0", ""))
        await buffer.request("lenientJava/tree")
        where = lsp.CompletionParams(buffer.id, buffer.position(case.index("$0")))
        return [item.label for item in (await editor.client.text_document_completion_async(where)).items]

    for first, second, member, inherited in [
        ("return this.$0", "", "", "int count;"),
        ("return 1;", "other.count++; other.$0", "", "int count;"),
        ("int m = n; return new A().$0", "it.wait();", "", "int count;"),
        ("return this.$0", "", "long added;", "int count;"),
        ("return this.$0", "", "long added;", "int total;"),
    ]:
        case = text.replace("$1", first).replace("$2", second).replace("$3", member)
        base.edit(0, len(base.text), f"class B {{ {inherited} }}")
        steps.append((case, base.text, await listed(buffer, case)))
    assert {"added", "total"} <= set(steps[-1][2])
    for case, inherited, labels in steps:
        buffer.close()
        base.edit(0, len(base.text), inherited)
        buffer = editor.open("class A {}", uri=uri)
        assert await listed(buffer, case) == labels


async def test_completion_hover_and_definition_reach_another_module(editor, tmp_path):
    files = {
        "settings.gradle": "include 'core', 'app'",
        "core/build.gradle": "plugins { id 'java' }",
        "app/build.gradle": "plugins { id 'java' }\ndependencies { implementation project(':core') }",
        "core/src/main/java/p/Coat.java": "package p;\n/** Warm. */ public interface Coat { enum Pocket {} }",
        "app/src/main/java/q/A.java": "package q;\nclass A {\n    p.Coat coat;\n    Pock\n}\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    buffer, client = editor.open(text, uri=(tmp_path / name).as_uri()), editor.client
    coat, word = (buffer.position(text.index(one) + 4) for one in ("Coat", "Pock"))
    listed = await client.text_document_completion_async(lsp.CompletionParams(buffer.id, word))
    assert ("Pocket", "p.Coat") in [(one.label, one.detail) for one in listed.items]
    assert (
        "Warm." in (await client.text_document_hover_async(lsp.HoverParams(buffer.id, coat))).contents.value
    )
    [place] = await client.text_document_definition_async(lsp.DefinitionParams(buffer.id, coat))
    assert place.uri == (tmp_path / "core/src/main/java/p/Coat.java").as_uri()


async def test_a_typed_dot_gets_its_error_whether_or_not_a_list_is_asked_for(editor):
    buffer, _ = opened(editor, "class A {\n    String f(String s) { return s$0; }\n}\n", "A.java")
    at = buffer.text.index(";")
    for asks in (True, False):
        await buffer.diagnostics()
        buffer.edit(at, at, ".")
        if asks:
            where = lsp.CompletionParams(buffer.id, buffer.position(at + 1))
            assert (await editor.client.text_document_completion_async(where)).items
        assert [one.code for one in await buffer.diagnostics()] == ["unfinished"]
        buffer.edit(at, at + 1, "")
