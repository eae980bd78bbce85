import pytest

# pygls' own documents would take the form feed and U+2028 for line ends.
VALID = """class A {
    // \f \u2028
    String s = "é가😀";
    int f() {
        return 1;
    }
}
""".replace("\n", "\r\n")


async def test_the_preferred_fix_clears_the_error(editor):
    buffer = editor.open(VALID.replace("return 1;", "return 1"))
    [error] = await buffer.diagnostics()
    actions = await buffer.actions(VALID.index("        return"), only=["quickfix"])
    assert [bool(action.is_preferred) for action in actions] == [True] + [False] * (len(actions) - 1)
    assert actions[0].diagnostics[0].range == error.range
    buffer.apply(actions[0])
    assert buffer.text == VALID
    assert await buffer.diagnostics() == []


@pytest.mark.parametrize(
    ("profile", "encoding"), [("neovim", "utf-8"), (None, "utf-16"), ("emacs", "utf-32")]
)
async def test_edits_and_fixes_land_right_in_each_position_encoding(start_editor, editor, profile, encoding):
    editor = await start_editor(profile, encoding=encoding) if profile else editor
    assert editor.capabilities.position_encoding == encoding
    buffer = editor.open(VALID, name=None)
    at = VALID.index(";")
    buffer.edit(at, at + 1, "")
    assert len(await buffer.diagnostics()) == 1
    buffer.apply((await buffer.actions(at, only=["quickfix"]))[0])
    assert buffer.text == VALID
    assert await buffer.diagnostics() == []


async def test_fixes_are_offered_only_on_the_mistake_s_lines(editor):
    buffer = editor.open(VALID.replace("return 1;", "return 1"))
    assert await buffer.actions(VALID.index("String"), only=["quickfix"]) == []


async def test_hidden_errors_keep_their_fixes(editor):
    editor.configure(showErrors=False)
    buffer = editor.open(VALID.replace("return 1;", "return 1"))
    assert await buffer.diagnostics() == []
    assert await buffer.actions(VALID.index("return"), only=["quickfix"])


async def test_fix_all_repairs_every_safe_mistake_at_once(editor):
    buffer = editor.open(VALID.replace(";", ""))
    [action] = await buffer.actions(only=["source.fixAll"])
    assert action.kind == "source.fixAll.lenientJava"
    buffer.apply(action)
    assert buffer.text == VALID
    assert await buffer.actions(only=["source.fixAll"]) == []
