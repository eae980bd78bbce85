"""What a well-behaved client never sends, so these tests write the messages themselves."""

import asyncio
import gc
import json
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import lenient_core
from lenient_core.text.checkpoints import checkpoint
from lenient_server.lsp import create_server, scheduler

URI = "untitled:one"
DOCUMENT = {"textDocument": {"uri": URI}}
TREE = "lenientJava/tree"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at a Linux process")


def message(method, params=None, **more):
    return {"jsonrpc": "2.0", "method": method, "params": params, **more}


def initialize(process_id=None):
    return message("initialize", {"processId": process_id, "capabilities": {}}, id=0)


def did_open(text, uri=URI):
    item = {"uri": uri, "languageId": "java", "version": 1, "text": text}
    return message("textDocument/didOpen", {"textDocument": item})


def did_change(version, start, end, text):
    ends = {key: {"line": at[0], "character": at[1]} for key, at in (("start", start), ("end", end))}
    changes = [{"range": ends, "text": text}]
    return message(
        "textDocument/didChange",
        {"textDocument": {"uri": URI, "version": version}, "contentChanges": changes},
    )


class Wire:
    """A server process."""

    def __init__(self, command):
        self.process = subprocess.Popen([*command, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # So that a server which does not answer fails the test instead of hanging it.
        self.deadline = threading.Timer(120, self.process.kill)
        self.deadline.start()

    def send(self, data):
        body = data if isinstance(data, bytes) else json.dumps(data).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, data):
        self.send(data)
        while True:
            headers = dict(
                line.split(b": ") for line in iter(lambda: self.process.stdout.readline().strip(), b"")
            )
            answer = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            if "method" not in answer:
                return answer


@pytest.fixture
def wire(command):
    wire = Wire(command)
    with wire.process:
        yield wire
        wire.process.kill()
    wire.deadline.cancel()


def test_each_bad_message_gets_the_specified_error_and_the_server_goes_on(wire):
    def error(data):
        answer = wire.ask(data)
        return answer["id"], answer["error"]["code"]

    wire.send(did_open("class Early {}"))
    assert error(message(TREE, DOCUMENT, id=1)) == (1, -32002)
    assert error(message("initialize", {"capabilities": 3, "processId": "x"}, id=2)) == (2, -32602)
    assert "capabilities" in wire.ask(initialize())["result"]
    assert wire.ask(message(TREE, DOCUMENT, id=3))["result"] is None
    for data, expected in [
        (initialize(), (0, -32600)),
        (b"{not json", (None, -32700)),
        (b'"\xff"', (None, -32700)),
        (b"[" * 100_000, (None, -32700)),
        ([], (None, -32600)),
        ({"id": 4, "method": TREE}, (4, -32600)),
        ({"jsonrpc": "2.0", "id": 5}, (5, -32600)),
        (message(TREE, DOCUMENT, id=[]), (None, -32600)),
        (message("no/such", id="six"), ("six", -32601)),
        (message("$/unknown", id=7), (7, -32601)),
        (message("textDocument/moniker", id=8), (8, -32601)),
        (message("textDocument/didClose", DOCUMENT, id=9), (9, -32601)),
        (message("textDocument/codeAction", DOCUMENT, id=10), (10, -32602)),
        (message(TREE, id=11), (11, -32602)),
    ]:
        assert error(data) == expected
    for ignored in [
        message("no/such"),
        message("shutdown"),
        message("textDocument/didOpen", {}),
        message("$/cancelRequest", {"id": 99}),
        message("$/cancelRequest"),
        message("$/cancelRequest", {"id": []}),
        did_change(2, (0, 0), (0, 0), "not open"),
        {"jsonrpc": "2.0", "id": 99, "result": None},
        {"jsonrpc": "2.0", "id": 99, "error": 3},
    ]:
        wire.send(ignored)
    wire.send(did_open("class A {\n"))
    wire.send(did_change(2, (0, 99), (0, 99), " int past;"))
    wire.send(did_change(3, (50, 0), (70, 7), "}"))
    wire.send(did_change(4, (0, 7), (0, 6), "Backwards"))
    tree = wire.ask(message(TREE, DOCUMENT, id=12))["result"]["text"]
    assert '"Backwards"' in tree and '"past"' in tree and "Missing" not in tree
    assert wire.ask({"jsonrpc": "2.0", "id": 13, "method": "shutdown"})["result"] is None
    assert error(message(TREE, DOCUMENT, id=14)) == (14, -32600)
    wire.send(message("exit"))
    assert wire.process.wait() == 0


@pytest.mark.parametrize("ending", ["exit", "closed input"])
def test_ending_without_shutdown_gives_status_1(wire, ending):
    wire.ask(initialize())
    wire.send(message("exit")) if ending == "exit" else wire.process.stdin.close()
    assert wire.process.wait() == 1


@linux_only
def test_it_has_no_network_socket_sleeps_when_idle_and_ends_with_its_editor(wire):
    with subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as editor:
        wire.ask(initialize(editor.pid))
        wire.send(did_open("class A { int x = 1 }"))
        # This is answered only once all the work on the document is done.
        wire.ask(message("textDocument/diagnostic", DOCUMENT, id=1))
        proc = Path(f"/proc/{wire.process.pid}")

        def ticks():
            threading.Event().wait(0.5)
            return (proc / "stat").read_text().rpartition(")")[2].split()[11:13]

        assert any(ticks() == ticks() for _ in range(5))
        held = {str(link.readlink()) for link in (proc / "fd").iterdir()}
        tables = [proc / "net" / name for name in ("tcp", "tcp6", "udp", "udp6")]
        rows = [row for table in tables if table.exists() for row in table.read_text().splitlines()[1:]]
        assert held.isdisjoint(f"socket:[{row.split()[9]}]" for row in rows)
    assert wire.process.wait() == 1


class Inside:
    """A server in this process, so that a test can hold up or break its analysis and count what it keeps."""

    def __init__(self):
        self.server, self.sent = create_server(), []
        writer = SimpleNamespace(write=lambda body: self.sent.append(json.loads(body)))
        self.server.protocol.set_writer(writer, include_headers=False)
        self.server.protocol.receive(initialize())

    async def send(self, *messages):
        for each in messages:
            self.server.protocol.receive(each)
            await asyncio.sleep(0)

    async def ask(self, data):
        await self.send(data)
        return await self.answer(data["id"])

    async def answer(self, msg_id):
        async with asyncio.timeout(120):
            while not (found := [each for each in self.sent if each.get("id") == msg_id]):
                await asyncio.sleep(0.001)
        return found[0]

    def notified(self, method):
        return [each["params"] for each in self.sent if each.get("method") == method]


async def test_a_slow_analysis_blocks_no_message_and_its_stale_result_is_dropped(monkeypatch):
    gate, analyze, analysed = threading.Event(), lenient_core.analyze, []

    def held(text, **options):
        analysed.append((text, options["previous"] and options["previous"].text))
        gate.wait(60)
        return analyze(text, **options)

    monkeypatch.setattr(lenient_core, "analyze", held)
    inside = Inside()
    await inside.send(did_open("class A {}"), message(TREE, DOCUMENT, id=1), message(TREE, DOCUMENT, id=2))
    await inside.send(message("$/cancelRequest", {"id": 1}))
    assert (await inside.answer(1))["error"]["code"] == -32800
    while not analysed:
        await asyncio.sleep(0.001)
    await inside.send(*(did_change(version, (0, 0), (0, 0), " ") for version in (2, 3, 4)))
    gate.set()
    assert (await inside.answer(2))["error"]["code"] == -32801
    await inside.ask(message(TREE, DOCUMENT, id=3))
    assert analysed == [("class A {}", None), ("   class A {}", None)]
    async with asyncio.timeout(120):
        while not inside.notified("textDocument/publishDiagnostics"):
            await asyncio.sleep(0.001)
    assert [each["version"] for each in inside.notified("textDocument/publishDiagnostics")] == [4]


@pytest.mark.parametrize(
    "ending", [did_change(2, (0, 0), (0, 0), " "), message("textDocument/didClose", DOCUMENT)]
)
async def test_endless_work_holds_up_no_other_document_and_ends_with_its_text(monkeypatch, ending):
    analyze, began, ended = lenient_core.analyze, threading.Event(), threading.Event()

    def endless(text, **options):
        if text == "class Endless {}":
            began.set()
            try:
                for _ in range(100_000):
                    analyze(text)
                    ended.wait(0.001)
            finally:
                ended.set()
        return analyze(text, **options)

    monkeypatch.setattr(lenient_core, "analyze", endless)
    inside = Inside()
    await inside.send(did_open("class Endless {}"), message(TREE, DOCUMENT, id=1))
    assert await asyncio.to_thread(began.wait, 60)
    await inside.send(did_open("class B { int x = 1 }", "untitled:two"))
    other = {"textDocument": {"uri": "untitled:two"}}
    assert (await inside.ask(message("textDocument/diagnostic", other, id=2)))["result"]["items"]
    assert not ended.is_set()
    await inside.send(ending)
    assert await asyncio.to_thread(ended.wait, 60)
    assert (await inside.answer(1))["error"]["code"] == -32801


@pytest.mark.parametrize("is_analysed", [True, False])
async def test_typing_past_a_pending_completion_keeps_its_list(is_analysed):
    inside, text = Inside(), "String word; word."
    await inside.send(did_open(text))
    if is_analysed:
        await inside.ask(message(TREE, DOCUMENT, id=1))
    where = {**DOCUMENT, "position": {"line": 0, "character": len(text)}}
    await inside.send(message("textDocument/completion", where, id=2), did_change(2, (0, 99), (0, 99), "l"))
    assert "length()" in [item["label"] for item in (await inside.answer(2))["result"]["items"]]


async def test_a_cancelled_completion_holds_up_no_later_one():
    inside, began = Inside(), threading.Event()

    def endless(snapshot):
        began.set()
        for _ in range(100_000):
            checkpoint()
            threading.Event().wait(0.01)

    await inside.send(did_open("class A {}"))
    first = asyncio.create_task(inside.server.answer_urgently(URI, endless))
    assert await asyncio.to_thread(began.wait, 60)
    first.cancel()
    assert await asyncio.wait_for(inside.server.answer_urgently(URI, lambda _: "next"), 60) == "next"


def test_old_work_stands_aside_for_new(monkeypatch):
    now, napped, finish = [0.0], threading.Event(), threading.Event()
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=lambda _: (napped.set(), finish.wait(60)))
    monkeypatch.setattr(scheduler, "time", clock)
    lanes = scheduler.Scheduler()

    def old():
        now[0] = 10.0
        new = lanes.submit("new", lambda: (began.set(), finish.wait(60), checkpoint()), lambda: None)
        began.wait(60)
        checkpoint()
        return new.done()

    began = threading.Event()
    waited = lanes.submit("old", old, lambda: None)
    assert napped.wait(60)
    finish.set()
    assert waited.result(60)


def test_unknown_enum_values_in_the_capabilities_are_ignored(wire):
    kinds = {"valueSet": [1, 999]}
    text_document = {
        "hover": {"contentFormat": ["html", "markdown"]},
        "completion": {
            "completionItemKind": kinds,
            "insertTextMode": 9,
            "completionItem": {"tagSupport": kinds},
        },
        "documentSymbol": {"symbolKind": kinds, "tagSupport": kinds},
        "publishDiagnostics": {"tagSupport": kinds},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["new.kind"]}}},
        "rename": {"prepareSupportDefaultBehavior": 7},
        "semanticTokens": {
            "requests": {},
            "tokenTypes": ["new"],
            "tokenModifiers": [],
            "formats": ["absolute"],
        },
    }
    capabilities = {
        "general": {"positionEncodings": ["utf-64", "utf-8"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": text_document,
    }
    answer = wire.ask(message("initialize", {"capabilities": capabilities, "trace": "compact"}, id=0))
    assert answer["result"]["capabilities"]["positionEncoding"] == "utf-8"
    wire.send(did_open("class A { int x; }"))
    hover = wire.ask(
        message("textDocument/hover", {**DOCUMENT, "position": {"line": 0, "character": 14}}, id=1)
    )
    assert hover["result"]["contents"]["kind"] == "markdown"


async def test_a_failed_analysis_is_logged_and_spoils_nothing_else(monkeypatch, caplog):
    analyze = lenient_core.analyze
    monkeypatch.setattr(
        lenient_core, "analyze", lambda text, **more: analyze(text, **more) if text else 1 / 0
    )
    inside = Inside()
    await inside.send(did_open(""))
    assert (await inside.ask(message(TREE, DOCUMENT, id=1)))["result"] is None
    assert "ZeroDivisionError" in caplog.text
    [shown] = (await inside.ask(message("textDocument/diagnostic", DOCUMENT, id="pull")))["result"]["items"]
    assert shown["message"].startswith("not checked: internal error")
    await inside.send(did_change(2, (0, 0), (0, 0), "class A {}"))
    assert "TypeDeclaration" in (await inside.ask(message(TREE, DOCUMENT, id=2)))["result"]["text"]


async def test_a_missing_model_gives_one_message_and_errors_go_on(tmp_path):
    inside = Inside()
    await inside.send(
        message("workspace/didChangeConfiguration", {"settings": {"models": str(tmp_path / "gone")}})
    )
    for number in (1, 2):
        await inside.send(did_open(f"class A {{ int x = {number} }}"))
        report = await inside.ask(message("textDocument/diagnostic", DOCUMENT, id=number))
        assert len(report["result"]["items"]) == 1
    assert len(inside.notified("window/showMessage")) == 1


async def test_nothing_piles_up_over_10_000_edits_and_500_documents(monkeypatch):
    # How far the pool grows towards its limit, and what Python's cache of attributes holds, is up to timing.
    monkeypatch.setattr(scheduler, "_THREADS", 2)
    inside = Inside()

    async def objects_after(edits, documents):
        for version in range(edits):
            await inside.send(did_change(version, (0, 18), (0, 19), str(version % 10)))
        for number in range(documents):
            uri = f"untitled:{documents}-{number}"
            await inside.send(did_open("class B {}", uri))
            await inside.ask(message(TREE, {"textDocument": {"uri": uri}}, id=uri))
            await inside.send(message("textDocument/didClose", {"textDocument": {"uri": uri}}))
            inside.sent.clear()
        await inside.ask(message("textDocument/diagnostic", DOCUMENT, id=1))
        inside.sent.clear()
        gc.collect()
        sys._clear_type_cache()
        return sys.getallocatedblocks()

    await inside.send(did_open("class A { int x = 1; }"))
    warm = await objects_after(200, 20)
    assert await objects_after(10_000, 500) - warm < 500
