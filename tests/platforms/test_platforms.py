"""The installed product on each Python that CI has, and in the downloads. `.ci/platforms` sets them up."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig

from lenient_core import Edit, analyze, apply_edits
from lenient_core.text.lines import Lines

GREETER = (Path(__file__).parents[2] / "examples" / "Greeter.java").read_text()
VALID = 'class A {\r\n    String s = "é 表";\r\n    int x = 1;\r\n}\r\n'
BROKEN = VALID.replace("1;", "1")


@pytest.fixture(params=["here", "newest-python", "native", "wine"])
def product(request, command, need, download_of):
    if request.param == "here":
        return command
    if request.param == "newest-python":
        variable = "LENIENT_JAVA_ON_NEWEST_PYTHON"
        return shlex.split(need(os.environ.get(variable), f"a command in {variable}"))
    return download_of(request.param).command


@pytest.fixture
def run(product, tmp_path):
    def run(*arguments, **variables):
        return subprocess.run(
            [*product, *arguments],
            input=b"",
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | variables,
            timeout=300,
        )

    return run


async def test_the_server_repairs_the_example_without_a_further_message(product):
    client = await ClientServerConfig([*product, "serve"]).start()
    document = lsp.TextDocumentIdentifier("untitled:Greeter")
    try:
        async with asyncio.timeout(120):
            await client.initialize_session(lsp.InitializeParams(lsp.ClientCapabilities()))
            item = lsp.TextDocumentItem(document.uri, "java", 1, GREETER)
            client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
            await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            everywhere = lsp.Range(lsp.Position(0, 0), lsp.Position(99, 0))
            asked = lsp.CodeActionParams(document, everywhere, lsp.CodeActionContext([], ["quickfix"]))
            actions = await client.text_document_code_action_async(asked)
    finally:
        await client.shutdown_session()
        await client.stop()
    assert len(client.diagnostics[document.uri]) == 3
    assert not client.messages
    lines = Lines(GREETER)
    edits = [
        Edit(
            *(lines.offset(at.line, at.character) for at in (edit.range.start, edit.range.end)), edit.new_text
        )
        for action in actions
        if action.is_preferred
        for edit in action.edit.changes[document.uri]
    ]
    assert apply_edits(GREETER, edits) == analyze(GREETER).repaired != GREETER


def test_workers_check_and_fix_a_folder(run, tmp_path):
    for number in range(20):
        (tmp_path / f"é{number:02}.java").write_bytes((VALID if number % 10 else BROKEN).encode())
    done = run("check", "--jobs", "2", "--format", "json", ".")
    assert done.returncode == 1, done.stderr
    broken = [record["path"] for record in json.loads(done.stdout) if record["diagnostics"]]
    assert broken == ["é00.java", "é10.java"]
    done = run("fix", "--jobs", "2", ".")
    assert (done.returncode, done.stdout.decode().count("fixed é")) == (0, 2), done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [VALID.encode()] * 20


def test_redirected_output_is_utf_8(run, tmp_path):
    (tmp_path / "a.txt").write_bytes('List<String> s = List.of("é 表");\n'.encode())
    done = run("wrap", "a.txt", "表.txt", PYTHONIOENCODING="cp1252")
    assert "import java.util.List;" in done.stdout.decode()
    assert '"é 表"' in done.stdout.decode()
    assert "表.txt" in done.stderr.decode()


def test_a_run_leaves_nothing_in_the_home_folder(command, tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.copy(Path(__file__).parents[2] / "examples" / "Greeter.java", tmp_path)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    for arguments in (["types"], ["fix", "--all"]):
        line = [*command, *arguments, "Greeter.java"]
        done = subprocess.run(line, cwd=tmp_path, env=variables | {"HOME": str(home)}, capture_output=True)
    assert done.returncode == 0
    assert list(home.iterdir()) == []
