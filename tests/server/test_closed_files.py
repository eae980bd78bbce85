"""Errors in the files of a workspace that are not open."""

import pytest
from lsprotocol import types as lsp

DICE = "public class Dice {\n    int roll() { return 4; }\n}\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Dice.java").write_text(DICE)
    (tmp_path / "Game.java").write_text("public class Game { int n = new Dice().roll(); }")
    (tmp_path / "Lost.java").write_text("class Lost { int n }")
    return tmp_path


async def shown(editor, **codes):
    """Waits until the files that have diagnostics are these."""

    def latest():
        last = {one.uri.rpartition("/")[2].removesuffix(".java"): one.diagnostics for one in editor.published}
        return {name: found[0].code for name, found in last.items() if found} == codes

    await editor.until(latest)


def add_parameter(editor, folder):
    dice = editor.open(DICE, uri=(folder / "Dice.java").as_uri())
    dice.edit(DICE.index(")"), DICE.index(")"), "int sides")
    return dice


async def test_they_follow_buffers_the_disk_and_the_setting(start_editor, folder):
    editor = await start_editor(folder=folder)
    await shown(editor, Lost="missing-semicolon")
    dice = add_parameter(editor, folder)
    await shown(editor, Lost="missing-semicolon", Game="wrong-arguments")
    (folder / "Lost.java").unlink()
    event = lsp.FileEvent((folder / "Lost.java").as_uri(), lsp.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    await shown(editor, Game="wrong-arguments")
    editor.configure(closedFiles=False)
    await shown(editor)
    editor.configure()
    await shown(editor, Game="wrong-arguments")
    dice.close()
    await shown(editor)


async def test_a_client_that_pulls_is_answered_once_there_is_news(start_editor, folder):
    editor = await start_editor("neovim", folder=folder)
    assert editor.capabilities.diagnostic_provider.workspace_diagnostics
    known = {}

    async def news():
        params = lsp.WorkspaceDiagnosticParams([lsp.PreviousResultId(*one) for one in known.items()])
        report = await editor.client.workspace_diagnostic_async(params)
        known.update((one.uri, one.result_id) for one in report.items)
        return [(one.uri.rpartition("/")[2], [found.code for found in one.items]) for one in report.items]

    assert await news() == [("Lost.java", ["missing-semicolon"])]
    dice = add_parameter(editor, folder)
    assert await news() == [("Game.java", ["wrong-arguments"])]
    dice.close()
    assert await news() == [("Game.java", [])]
