"""The tools under test, each a process that is given a text and says whether it has an error."""

import base64
import os
import queue
import re
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.framing import read_messages, write_message

ROOT = Path(__file__).parent.parent.parent
LENIENT_JAVA = [sys.executable, "-P", "-m", "lenient_server"]
_PATIENCE = 120


def environment(checkout: Path = ROOT, /, **extra: str) -> dict[str, str]:
    """Runs a checkout, with cached bytecode as an installed package has."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return kept | {"PYTHONPATH": f"{checkout}{os.pathsep}{checkout / 'server'}"} | extra


def resident_bytes(process: psutil.Process) -> int:
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))


class Tool:
    """`open` and `edit` return once the tool has given the verdict that `broken` names."""

    def __init__(self, command: Sequence[str | Path], variables: Mapping[str, str] | None = None) -> None:
        self.process = psutil.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment(**variables or {}),
        )
        self.text = ""

    def __enter__(self) -> "Tool":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def open(self, path: Path, text: str, *, broken: bool) -> None:
        raise NotImplementedError

    def edit(self, start: int, end: int, new: str, *, broken: bool) -> None:
        raise NotImplementedError


class LanguageServer(Tool):
    """Only errors whose messages match the pattern `marker` count. `root` is the workspace's folder."""

    def __init__(
        self,
        command: Sequence[str | Path],
        variables: Mapping[str, str] | None = None,
        marker: str = "",
        root: Path | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(command, variables)
        self._marker, self._document = marker, {"uri": "", "version": 0}
        self._others: dict[object, tuple[str, dict[str, Any]]] = {}
        self._inbox: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}
        params = {"processId": os.getpid(), "rootUri": root and root.as_uri(), "capabilities": capabilities}
        write_message(
            self.process.stdin, id=1, method="initialize", params=params | {"initializationOptions": options}
        )
        while "result" not in self._next():
            pass
        self._notify("initialized")

    def open(self, path: Path, text: str, *, broken: bool) -> None:
        self._others[self._document["uri"]] = self.text, self._document
        self.text, self._document = text, {"uri": path.as_uri(), "version": 1}
        self._notify(
            "textDocument/didOpen", textDocument=self._document | {"languageId": "java", "text": text}
        )
        self._await_verdict(broken)

    def edit(self, start: int, end: int, new: str, *, broken: bool) -> None:
        where = {"start": self._position(start), "end": self._position(end)}
        self.text = self.text[:start] + new + self.text[end:]
        self._document["version"] += 1
        changes = [{"range": where, "text": new}]
        self._notify("textDocument/didChange", textDocument=self._document, contentChanges=changes)
        self._await_verdict(broken)

    def turn_to(self, path: Path) -> None:
        """Makes another open document the one that is edited."""
        self._others[self._document["uri"]] = self.text, self._document
        self.text, self._document = self._others[path.as_uri()]

    def ask(self, method: str, at: int, **more: object) -> Any:
        """The answer to a request about a place in the open document."""
        place = self._position(at)
        params = {"textDocument": self._document, "position": place, "range": {"start": place, "end": place}}
        write_message(self.process.stdin, id=method, method=f"textDocument/{method}", params=params | more)
        while (message := self._next()).get("id") != method:
            pass
        return message["result"]

    def _position(self, at: int) -> dict[str, int]:
        return {"line": self.text.count("\n", 0, at), "character": at - self.text.rfind("\n", 0, at) - 1}

    def _notify(self, method: str, **params: object) -> None:
        write_message(self.process.stdin, method=method, params=params)

    def _listen(self) -> None:
        for message in read_messages(self.process.stdout):
            self._inbox.put(message)

    def _next(self) -> dict[str, Any]:
        try:
            message = self._inbox.get(timeout=_PATIENCE)
        except queue.Empty:
            raise TimeoutError(f"{self.process.args[0]} did not give the right verdict") from None
        if "id" in message and "method" in message:
            write_message(self.process.stdin, id=message["id"], result=None)
        return message

    def _await_verdict(self, broken: bool) -> None:
        while True:
            message = self._next()
            if message.get("method") == "textDocument/publishDiagnostics":
                found = message["params"]
                # jdtls sends no version, but each edit flips the verdict, so a late one is never taken.
                current = all(found.get(key, value) == value for key, value in self._document.items())
                errors = [d for d in found["diagnostics"] if d["severity"] == 1]
                if current and broken == any(re.search(self._marker, error["message"]) for error in errors):
                    return


class Javac(Tool):
    """javac's parser in a JVM that stays up. `classes` holds the compiled ConformanceJudge."""

    def __init__(self, jdk: Path, classes: Path) -> None:
        super().__init__([jdk / "bin" / "java", "-cp", classes, "ConformanceJudge", "--one-by-one"])

    def open(self, path: Path, text: str, *, broken: bool) -> None:
        self.edit(0, len(self.text), text, broken=broken)

    def edit(self, start: int, end: int, new: str, *, broken: bool) -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self.process.stdin.write(base64.b64encode(self.text.encode()) + b"\n")
        self.process.stdin.flush()
        if (self.process.stdout.readline().strip() != b"ok") != broken:
            raise RuntimeError("javac did not give the right verdict")


def lenient_java(
    marker: str = "", root: Path | None = None, checkout: Path = ROOT, **options: object
) -> LanguageServer:
    variables = {"PYTHONPATH": environment(checkout)["PYTHONPATH"]}
    return LanguageServer([*LENIENT_JAVA, "serve"], variables, marker, root, options)


def tree_sitter() -> Tool:
    return LanguageServer([sys.executable, "-m", "benchmarks.speed.tree_sitter_server"])


def jdtls(prefix: Path, workspace: Path, marker: str = "Syntax error", root: Path | None = None) -> Tool:
    """`prefix` is a conda environment with conda-forge's jdtls, which runs with its defaults."""
    variables = {
        "CONDA_PREFIX": str(prefix),
        "JAVA_HOME": str(prefix / "lib" / "jvm"),
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    return LanguageServer([prefix / "bin" / "jdtls", "-data", workspace], variables, marker, root)


def compile_judge(jdk: Path, classes: Path) -> None:
    source = ROOT / "benchmarks" / "ConformanceJudge.java"
    subprocess.run([jdk / "bin" / "javac", "-d", classes, source], check=True)
