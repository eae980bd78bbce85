"""The setting `classPath`."""

from pathlib import Path


async def test_an_exact_class_path_leaves_no_library_unchecked(start_editor, tmp_path):
    Path(tmp_path, "classes").mkdir()
    editor = await start_editor(options={"classPath": str(tmp_path / "classes")})
    editor.open("import org.kit.Dice; class A { Dice dice; }", uri=(tmp_path / "A.java").as_uri())
    [error] = await editor.until(lambda: editor.published and editor.published[-1].diagnostics)
    assert error.code == "bad-import"
