import pytest

from lenient_server.lsp.wording import plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("this `for` loop's `(` is never closed", "this 'for' loop's '(' is never closed"),
        ("Replace `'` with `\"`", "Replace \"'\" with '\"'"),
        ('Replace `` ` `` with `"\'"`', "Replace '`' with «\"'\"»"),
    ],
)
def test_code_is_quoted(text, expected):
    assert plain(text) == expected


async def test_messages_and_titles_have_no_backticks(editor):
    buffer = editor.open("class A { int x = 1 }")
    [found] = await buffer.diagnostics()
    assert "';'" in found.message
    assert (await buffer.actions())[0].title == "Insert ';'"
