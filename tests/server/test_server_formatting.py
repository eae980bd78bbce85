import pytest
from lsprotocol import types as lsp

FLAT = "class A {\r\nvoid f() {\r\ngo( 1 )  \r\nstop();\r\n}\r\n}\r\n"


async def formatted(buffer, options, where=None):
    if where:
        params = lsp.DocumentRangeFormattingParams(buffer.id, where, options)
        edits = await buffer.client.text_document_range_formatting_async(params)
    else:
        params = lsp.DocumentFormattingParams(buffer.id, options)
        edits = await buffer.client.text_document_formatting_async(params)
    for edit in reversed(edits or []):
        buffer.edit(buffer.offset(edit.range.start), buffer.offset(edit.range.end), edit.new_text)
    return buffer.text


@pytest.mark.parametrize(("size", "spaces", "level"), [(2, True, "  "), (4, False, "\t")])
async def test_a_broken_document_is_indented_as_the_editor_says(editor, size, spaces, level):
    expected = "class A {\r\n>void f() {\r\n>>go( 1 )  \r\n>>stop();\r\n>}\r\n}\r\n".replace(">", level)
    assert await formatted(editor.open(FLAT), lsp.FormattingOptions(size, spaces)) == expected


async def test_a_range_of_whole_lines_leaves_the_next_alone(editor):
    buffer = editor.open(FLAT)
    where = buffer.range(FLAT.index("go"), FLAT.index("stop"))
    assert await formatted(buffer, lsp.FormattingOptions(2, True), where) == FLAT.replace("go", "    go")


@pytest.mark.parametrize(
    ("text", "name", "language"),
    [("<a>\n  <b>1</b>\n</a>\n", None, "java"), ("- a\n  ```java\n  go();\n  ```\n", "a.md", "markdown")],
)
async def test_what_is_not_java_is_left_alone(editor, text, name, language):
    assert await formatted(editor.open(text, name, language), lsp.FormattingOptions(4, True)) == text
