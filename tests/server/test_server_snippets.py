WRAP = ["refactor.rewrite.wrap"]


async def test_wrapping_an_untitled_snippet(editor):
    buffer = editor.open('show("🐈");\n...\n', name=None)
    assert [found.code for found in await buffer.diagnostics() if found.severity == 1] == []
    [action] = await buffer.actions(only=WRAP)
    buffer.apply(action)
    assert '        show("🐈");\n        // TODO\n    }\n' in buffer.text
    assert await buffer.actions(only=WRAP) == []


async def test_what_is_not_java_cannot_be_wrapped(editor):
    buffer = editor.open("<project>\n</project>\n", name=None)
    assert [found.code for found in await buffer.diagnostics()] == ["not-java"]
    assert await buffer.actions(only=WRAP) == []


async def test_markdown_is_checked_behind_its_setting(editor):
    editor.configure(markdown=True)
    buffer = editor.open("# 🐈\n\n```java\nint a = 1\nint b;\n```\n", name="README.md", language="markdown")
    [found] = await buffer.diagnostics()
    assert (found.code, found.range.start.line, found.range.start.character) == ("missing-semicolon", 3, 8)
