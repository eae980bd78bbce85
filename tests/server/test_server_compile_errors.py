"""Compile errors in an editor: when they show, how they are fixed, and how they follow the project."""

from lsprotocol import types as lsp

GAME = "public class Game {\n    int score() {\n        return new Dice().roll();\n    }\n}\n"
DICE = "public class Dice {\n    int roll() { return 4; }\n}\n"
WRONG = """class A {
    char f() {
        char c = "c";
        return c;
    }

    void g() {
        g();
    }
}
"""


async def settled(buffer, *codes):
    """Waits until the last diagnostics of this version have these codes."""

    def latest():
        mine = [
            one for one in buffer.editor.published if (one.uri, one.version) == (buffer.uri, buffer.version)
        ]
        return mine[-1] if mine and tuple(one.code for one in mine[-1].diagnostics) == codes else None

    return (await buffer.editor.until(latest)).diagnostics


def saved(editor, folder, name, text):
    (folder / name).write_text(text)
    return editor.open(text, uri=(folder / name).as_uri())


def replace(buffer, old, new):
    at = buffer.text.index(old)
    buffer.edit(at, at + len(old), new)


async def test_an_error_stays_through_edits_elsewhere_and_goes_with_its_fix(editor):
    buffer = editor.open(WRONG)
    [error] = await settled(buffer, "incompatible-types")
    assert error.severity == lsp.DiagnosticSeverity.Error
    replace(buffer, "g();", "f();")
    await settled(buffer, "incompatible-types")
    first, *_ = await buffer.actions(buffer.text.index('"c"'))
    assert first.is_preferred
    buffer.apply(first)
    assert "char c = 'c';" in buffer.text
    await settled(buffer)


async def test_a_method_that_was_clean_is_checked_again_when_what_it_calls_changes(editor):
    buffer = editor.open("class A {\n    void f() { g(); }\n    void g() { }\n}\n")
    await settled(buffer)
    replace(buffer, "void g()", "void g(int n)")
    await settled(buffer, "wrong-arguments")


async def test_syntax_errors_come_first_and_hide_no_other(editor):
    buffer = editor.open(WRONG.replace("g();", "g()"))
    await settled(buffer, "incompatible-types", "missing-semicolon")
    first = next(one for one in editor.published if one.uri == buffer.uri)
    assert [one.code for one in first.diagnostics] == ["missing-semicolon"]


async def test_the_settings_hide_them(editor):
    buffer = editor.open(WRONG)
    for settings in (
        {"compileErrors": False},
        {"showErrors": False},
        {"disabledCodes": ["incompatible-types"]},
    ):
        editor.configure()
        await settled(buffer, "incompatible-types")
        editor.configure(**settings)
        await settled(buffer)
        assert await buffer.actions(buffer.text.index('"c"')) == []


async def test_a_client_that_pulls_gets_them(start_editor):
    neovim = await start_editor("neovim")
    assert [one.code for one in await neovim.open(WRONG).diagnostics()] == ["incompatible-types"]


async def test_fix_all_takes_no_guess(editor):
    buffer = editor.open(WRONG.replace("g();", "g()"))
    [action] = await buffer.actions(only=["source.fixAll"])
    buffer.apply(action)
    assert buffer.text == WRONG


async def test_another_buffer_counts_before_the_disk(editor, tmp_path):
    dice = saved(editor, tmp_path, "Dice.java", DICE)
    game = saved(editor, tmp_path, "Game.java", GAME)
    await settled(game)
    replace(dice, "roll()", "roll(int sides)")
    await settled(game, "wrong-arguments")
    dice.close()
    await settled(game)


async def test_closing_a_file_publishes_only_those_whose_diagnostics_change(editor, tmp_path):
    dice = saved(editor, tmp_path, "Dice.java", DICE)
    clean = saved(editor, tmp_path, "Clean.java", "class Clean {}")
    broken = saved(editor, tmp_path, "A.java", WRONG.replace("g();", "g()"))
    game = saved(editor, tmp_path, "Game.java", GAME)
    replace(dice, "roll()", "roll(int sides)")
    await settled(dice)
    await settled(clean)
    await settled(broken, "incompatible-types", "missing-semicolon")
    await settled(game, "wrong-arguments")
    editor.published.clear()
    dice.close()
    await settled(game)
    # A request waits for its document's diagnostics that are under way.
    for buffer in (clean, broken):
        await buffer.request("lenientJava/tree")
    assert [one.uri for one in editor.published if tmp_path.as_uri() in one.uri] == [dice.uri, game.uri]


async def test_a_client_that_pulls_is_told_to_ask_again_after_another_files_change(start_editor, tmp_path):
    neovim = await start_editor("neovim")
    assert neovim.capabilities.diagnostic_provider.inter_file_dependencies
    dice, game = saved(neovim, tmp_path, "Dice.java", DICE), saved(neovim, tmp_path, "Game.java", GAME)
    assert await game.diagnostics() == []
    replace(dice, "roll()", "roll(int sides)")
    assert [one.code for one in await game.diagnostics()] == ["wrong-arguments"]


async def test_a_file_that_changes_on_the_disk(editor, tmp_path):
    dice = tmp_path / "Dice.java"
    dice.write_text(DICE)
    game = saved(editor, tmp_path, "Game.java", GAME)
    await settled(game)
    dice.write_text(DICE.replace("roll()", "roll(int sides)"))
    event = lsp.FileEvent(dice.as_uri(), lsp.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    await settled(game, "wrong-arguments")


async def test_the_file_can_be_renamed_unless_that_would_replace_another(editor, tmp_path):
    buffer = saved(editor, tmp_path, "Die.java", DICE)
    await settled(buffer, "class-file-name")
    [step] = (await buffer.actions())[1].edit.document_changes
    assert (step.old_uri, step.new_uri) == (buffer.uri, (tmp_path / "Dice.java").as_uri())
    (tmp_path / "Dice.java").write_text("")
    assert not any("the file" in action.title for action in await buffer.actions())


async def test_an_upload_sees_only_its_authors_files(editor, tmp_path):
    (tmp_path / "ann_1029_88029_Dice.java").write_text(DICE)
    (tmp_path / "bo_1030_88030_Dice.java").write_text(DICE.replace("roll()", "roll(int sides)"))
    await settled(saved(editor, tmp_path, "ann_1029_88031_Game.java", GAME))
    await settled(saved(editor, tmp_path, "bo_1030_88032_Game.java", GAME), "wrong-arguments")


async def test_what_went_unchecked_is_told_on_request(editor, tmp_path):
    buffer = saved(editor, tmp_path, "A.java", "import org.kit.Dice; class A { Dice one, two = new Dice(); }")
    answer = await buffer.request("lenientJava/unchecked")
    assert (answer.uses, answer.causes[0].subject) == (2, "org.kit")
    assert "`lib/`" in answer.text


async def test_a_syntax_fix_suits_the_class_next_door(editor, tmp_path):
    (tmp_path / "Wall.java").write_text("class Wall { void resize(int width) {} }")
    room = "class Room { void grow(Wall wall, int w, int h) { wall.resize(w h); } }"
    buffer = saved(editor, tmp_path, "Room.java", room)
    await settled(buffer, "missing-token")
    first, *_ = await buffer.actions(room.index("w h"))
    assert first.title == "Insert '+'"


async def test_a_markdown_block_has_compile_errors_and_their_fixes(editor):
    editor.configure(markdown=True)
    buffer = editor.open('# A\n\n```java\nchar c = "c";\n```\n', name="README.md", language="markdown")
    [error] = await settled(buffer, "incompatible-types")
    assert error.range.start == lsp.Position(3, 9)
    buffer.apply((await buffer.actions(buffer.text.index('"c"')))[0])
    assert buffer.text == "# A\n\n```java\nchar c = 'c';\n```\n"


async def test_unused_code_is_tagged_for_greying(editor):
    buffer = editor.open("import java.util.Map;\nclass A {\n    void f() { int n; }\n}\n")
    hints = await settled(buffer, "unused-import", "unused-variable")
    assert [list(one.tags) for one in hints] == [[lsp.DiagnosticTag.Unnecessary]] * 2


async def test_the_release_setting_governs_errors_and_completion(editor):
    buffer = editor.open("class A {\n    Object f(java.util.List<A> all) { return all.getFirst(); }\n}\n")
    at = buffer.range(buffer.text.index("getFirst"), buffer.text.index("getFirst")).start
    for settings, codes in (({"release": 17}, ["java-release"]), ({}, [])):
        editor.configure(**settings)
        await settled(buffer, *codes)
        listed = await buffer.client.text_document_completion_async(lsp.CompletionParams(buffer.id, at))
        assert any(one.label.startswith("getLast") for one in listed.items) == (not codes)
