import sys

import pytest
from lsprotocol import types as lsp

VALID = "class A {\n    int x = 1;\n}\n"
BROKEN = VALID.replace(";", "")
STATEMENTS = 'int x = 1;\nSystem.out.println("x" + x);\n'


def errors(diagnostics):
    return [d for d in diagnostics if d.severity == lsp.DiagnosticSeverity.Error]


async def test_diagnostics_follow_each_change_and_go_with_the_document(editor):
    buffer = editor.open(VALID)
    assert await buffer.diagnostics() == []
    at = VALID.index(";")
    buffer.edit(at, at + 1, "")
    [error] = errors(await buffer.diagnostics())
    assert error.source == "lenient-java"
    buffer.close()
    assert await buffer.published(None) == []


async def test_a_burst_of_changes_coalesces_and_ends_on_the_last_version(editor):
    methods = "".join(f"    int f{number}(int a) {{ return a + 1; }}\n" for number in range(1500))
    buffer = editor.open(f"class A {{\n{methods}}}\n")
    for _ in range(200):
        buffer.edit(0, 0, " ")
    assert await buffer.diagnostics() == []
    versions = [params.version for params in editor.published if params.uri == buffer.uri]
    assert versions == sorted(set(versions))
    assert len(versions) < 100


async def test_a_client_that_can_pull_is_never_pushed_to(start_editor):
    neovim = await start_editor("neovim", options={"showErrors": False})
    assert await neovim.open(BROKEN).diagnostics() == []
    assert len(errors(await neovim.open(BROKEN, name=None).diagnostics())) == 1
    assert neovim.published == []


async def test_the_tree_request_gives_the_s_expression(editor):
    answer = await editor.open(VALID).request("lenientJava/tree")
    assert answer.text.startswith("(CompilationUnit\n  (TypeDeclaration")


async def test_a_text_past_a_limit_is_said_to_be_unchecked(editor):
    [notice] = await editor.open("class A { int x = " + "(" * 50_000).diagnostics()
    assert notice.code == "limit"


@pytest.mark.parametrize(
    ("document", "settings", "broken"),
    [
        ({"text": STATEMENTS, "name": None}, {"mode": "file"}, True),
        ({"text": STATEMENTS}, {"mode": "snippet"}, False),
        ({"text": STATEMENTS, "name": "a.jsh"}, {"mode": "file"}, False),
        ({"text": STATEMENTS, "name": None, "language": "jshell"}, {"mode": "file"}, False),
        ({"text": f"# Notes\n\n```java\n{BROKEN}```\n", "name": "a.md", "language": "markdown"}, {}, False),
        (
            {"text": f"# Notes\n\n```java\n{BROKEN}```\n", "name": None, "language": "markdown"},
            {"markdown": True},
            True,
        ),
        ({"text": BROKEN}, {"showErrors": False}, False),
        ({"text": BROKEN, "name": None}, {"showErrors": False}, True),
    ],
)
async def test_settings_and_names_decide_how_a_text_is_read(editor, document, settings, broken):
    editor.configure(**settings)
    assert bool(errors(await editor.open(**document).diagnostics())) == broken


async def test_settings_apply_to_open_documents(editor):
    buffer = editor.open(BROKEN)
    [error] = await buffer.diagnostics()
    editor.published.clear()
    editor.configure(disabledCodes=[error.code])
    assert await buffer.diagnostics() == []
    assert await buffer.actions(0, len(BROKEN), only=["quickfix", "source.fixAll"]) == []


async def test_settings_are_asked_for_when_a_change_does_not_carry_them(editor):
    buffer = editor.open(BROKEN)
    await buffer.diagnostics()
    editor.published.clear()
    editor.client.set_configuration({"showErrors": False}, section="lenientJava")
    editor.client.workspace_did_change_configuration(lsp.DidChangeConfigurationParams(None))
    assert await buffer.diagnostics() == []


async def test_a_bad_setting_is_named_once_and_keeps_its_default(editor):
    for _ in range(2):
        editor.configure(showErrors="no")
    assert errors(await editor.open(BROKEN).diagnostics())
    assert sum("lenientJava.showErrors" in shown.message for shown in editor.client.messages) == 1


async def test_syntax_errors_come_first_and_imports_stay_in_place_meanwhile(editor):
    buffer = editor.open("class A {\n  int x = 1\n  UUID id;\n}\n")

    def published():
        mine = [params for params in editor.published if params.uri == buffer.uri]
        return [[(found.code, found.range.start.line) for found in each.diagnostics] for each in mine]

    await editor.until(lambda: len(published()) == 2)
    assert published() == [[("missing-semicolon", 1)], [("missing-semicolon", 1), ("unknown-class", 2)]]
    buffer.edit(21, 21, ";\n")
    await buffer.diagnostics()
    assert published()[2:] == [[("unknown-class", 3)]]


async def test_a_device_that_is_not_there_is_told_once_and_the_cpu_goes_on(editor):
    absent = "cuda" if sys.platform == "darwin" else "mps"
    editor.configure(device=absent)
    for _ in range(2):
        assert errors(await editor.open(BROKEN).diagnostics())[0].code == "missing-semicolon"
    assert sum(f"cannot use the device {absent}" in told.message for told in editor.client.messages) == 1
