"""Whether a beginner's program prints what its author meant, once `fix --compile --all` has been at it.

The programs and their mistakes are model-written, and no model is trained on them. In programs/*.txt each
begins with `=== NAME LEVEL INPUT`, where LEVEL is `main`, `class` or `file`. `«a⇒b»` has `a` for `b`.
"""

import re
import subprocess
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from lenient_core import Analysis, analyze, check_compilation
from lenient_server.fixing import apply_fixes

_HERE = Path(__file__).parent
_PROGRAM = re.compile(r"(?ms)^=== (\S+) (\w+) ?([^\n]*)\n(.*?)(?=^=== |\Z)")
_IMPORTS = re.compile(r"(?:(?:«⇒)?import .*\n)*")
_MISTAKE = re.compile("(?s)«(.*?)⇒(.*?)»")
_WRAPPERS = {
    "file": ("", 0, ""),
    "class": ("public class Main {\n", 4, "}\n"),
    "main": ("public class Main {\n    public static void main(String[] args) {\n", 8, "    }\n}\n"),
}
Behaviour = Literal["prints the same", "prints something else", "does not compile"]


class Program(NamedTuple):
    name: str
    broken: str
    right: str
    typed_in: str


class Trial(NamedTuple):
    program: Program
    fixed: str
    behaviour: Behaviour


def read_programs() -> list[Program]:
    found = []
    for path in sorted(_HERE.glob("programs/*.txt")):
        for name, level, typed_in, body in _PROGRAM.findall(path.read_text("utf-8")):
            head, indent, tail = _WRAPPERS[level]
            code = _IMPORTS.sub("", body, count=1)
            marked = body.removesuffix(code) + head + textwrap.indent(code, " " * indent) + tail
            found.append(Program(name, _MISTAKE.sub(r"\1", marked), _MISTAKE.sub(r"\2", marked), typed_in))
    return found


def fixed(text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:

        def read(version: str) -> Analysis:
            return check_compilation(analyze(version, name="Main.java"), file=Path(folder, "Main.java"))

        Path(folder, "Main.java").write_text(text, encoding="utf-8")
        applied = apply_fixes(read(text), read, (), guesses=True)
    return applied.analysis.text if applied else text


def outputs(runs: Sequence[tuple[str, str]], jdk: Path) -> dict[tuple[str, str], str | None]:
    """What each text prints for its input. None where it does not compile."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = {run: Path(scratch, str(at)) for at, run in enumerate(dict.fromkeys(runs))}
        for (text, typed_in), folder in folders.items():
            folder.mkdir()
            (folder / "Main.java").write_text(text, encoding="utf-8")
            (folder / "input.txt").write_text(typed_in + "\n", encoding="utf-8")
        java = [str(jdk / "bin" / "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        subprocess.run([*java, _HERE / "Runner.java", scratch], check=True)
        paths = {run: folder / "output.txt" for run, folder in folders.items()}
        return {run: path.read_text("utf-8") if path.exists() else None for run, path in paths.items()}


def trials(programs: Sequence[Program], jdk: Path) -> list[Trial]:
    """Raises `ValueError` for a program whose right version does not run to its end and print something."""
    pairs = [(one, fixed(one.broken)) for one in programs]
    printed = outputs([(text, one.typed_in) for one, new in pairs for text in (one.right, new)], jdk)
    found = []
    for program, text in pairs:
        meant, now = printed[program.right, program.typed_in], printed[text, program.typed_in]
        if not meant or "\n[failed" in meant or "\n[did not end" in meant:
            raise ValueError(f"the right version of {program.name} gives {meant!r}")
        behaviour: Behaviour = "prints the same" if now == meant else "prints something else"
        found.append(Trial(program, text, "does not compile" if now is None else behaviour))
    return found
