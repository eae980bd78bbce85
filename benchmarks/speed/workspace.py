"""What the workspace keeps between edits: new declarations, quick-fixes, rename, memory, and growth."""

import random
import re
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed import compiling, editing, tools

_SLIP = "Z"
_MARKER = rf"\w{_SLIP}\b"
_FILES, _EDITS = 2000, 600
_SETTLING_SECONDS = 4
Figures = dict[str, float]


class Setup(NamedTuple):
    checkout: Path
    jdk: Path
    folder: Path
    count: int
    seed: int

    def server(self) -> tools.LanguageServer:
        """The check of closed files would only add to the memory that is measured."""
        return tools.lenient_java(_MARKER, self.folder, self.checkout, closedFiles=False)


def _milliseconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    time.sleep(editing.PAUSE)
    began = time.perf_counter()
    work(*arguments, **options)
    return 1000 * (time.perf_counter() - began)


def _places(setup: Setup, pattern: str, text: str) -> list[int]:
    return random.Random(setup.seed).choices([one.end() for one in re.finditer(pattern, text)], k=setup.count)


def _opened(tool: tools.LanguageServer, file: Path, text: str) -> None:
    at = text.index("intLen = ") + len("intLen")
    tool.open(file, text[:at] + _SLIP + text[at:], broken=True)
    tool.edit(at, at + 1, "", broken=False)


def edits(setup: Setup) -> Figures:
    """Each edit brings an unknown name, so that the time is that to the compile errors."""
    file = compiling.project(setup.jdk, setup.folder)
    short, found = file.read_text("ascii"), {}
    # A line with a `*` or a `/` before the name may be a comment.
    uses = _places(setup, r"\n[^*/\n]* intLen(?= [-+])", short)
    gaps = _places(setup, r"\n    }\n", short)
    for times in (1, 10):
        with setup.server() as tool:
            _opened(tool, file, editing.longer(short, times))
            for title, places, new in (
                ("an edit in a body", uses, _SLIP),
                ("a new method", gaps, f"    int fresh() {{ return lost{_SLIP}; }}\n"),
                ("a new comment", gaps, "    // A note.\n"),
            ):
                taken = [_to_errors(tool, at, new, uses[0]) for at in places]
                found[f"ms after {title}{', ten times the lines' if times > 1 else ''}"] = median(taken)
            if times == 1:
                found["ms for a quick-fix"] = median(_quick_fix(tool, at) for at in uses)
    return found


def _to_errors(tool: tools.LanguageServer, at: int, new: str, use: int) -> float:
    """Text with no mistake of its own comes with one in a body, in the same change."""
    old = tool.text
    start, end = (at, at) if _SLIP in new else sorted((at, use))
    put = new if _SLIP in new else (new + old[at:use] + _SLIP if at < use else _SLIP + old[use:at] + new)
    taken = _milliseconds(tool.edit, start, end, put, broken=True)
    time.sleep(editing.PAUSE)
    tool.edit(start, start + len(put), old[start:end], broken=False)
    return taken


def _quick_fix(tool: tools.LanguageServer, at: int) -> float:
    tool.edit(at, at, _SLIP, broken=True)
    taken = _milliseconds(tool.ask, "codeAction", at, context={"diagnostics": []})
    tool.edit(at, at + 1, "", broken=False)
    return taken


def rename(setup: Setup) -> Figures:
    """Each file calls the method once, among a dozen lines."""
    cart = "package shop;\npublic class Cart {\n    public int total() { return 1; }\n}\n"
    methods = "".join(f"    int part{n}(int x) {{ return x * {n} + count; }}\n" for n in range(8))
    texts = {"shop/Cart.java": cart} | {
        f"shop/p{n % 40}/User{n}.java": f"package shop.p{n % 40};\nimport shop.Cart;\nclass User{n} {{\n"
        f"    int count;\n{methods}    int of(Cart cart) {{ return cart.total(); }}\n}}\n"
        for n in range(_FILES)
    }
    for name, text in texts.items():
        (setup.folder / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (setup.folder / "src" / name).write_text(text, "ascii")
    # As in a clone. Else the folders beside it may be modules, and new files are read again and again.
    (setup.folder / ".git").mkdir()
    time.sleep(_SETTLING_SECONDS)
    with setup.server() as tool:
        tool.open(setup.folder / "src/shop/Cart.java", cart, broken=False)
        began = time.perf_counter()
        edit = tool.ask("rename", cart.index("total"), newName="sum")
        taken = time.perf_counter() - began
        if len(edit["changes"]) != len(texts):
            raise RuntimeError("the rename left out some files")
        return {
            f"s to rename in {_FILES:,} files": taken,
            "MB after that": tools.resident_bytes(tool.process) / 1e6,
        }


def memory(setup: Setup) -> Figures:
    """The edits go to two open files in turn, and each leaves its file with a text that it never had."""
    first = compiling.project(setup.jdk, setup.folder)
    files, sizes = [first, first.with_name("SignedMutableBigInteger.java")], {}
    with setup.server() as tool:
        texts = [file.read_text("ascii") for file in files]
        for number in range(_EDITS // 2):
            file, text = files[number % 2], texts[number % 2]
            at = text.rindex("}")
            if number < 2:
                tool.open(file, text, broken=False)
            tool.turn_to(file)
            tool.edit(at, at, f"int v{number} = lost{_SLIP};", broken=True)
            tool.edit(at, tool.text.rindex("}"), f"int v{number};", broken=False)
            if number + 1 in (_EDITS // 20, _EDITS // 4, _EDITS // 2):
                time.sleep(2)
                sizes[f"MB after {2 * number + 2} edits"] = tools.resident_bytes(tool.process) / 1e6
    return sizes


def commands(setup: Setup) -> Figures:
    """Processor time with ten times the input, as a multiple. The start, with one item, is taken off both.

    Each item has names of its own, since all the uses of one wrong name are one mistake.
    """
    # What stands before, in and after the part that is repeated.
    inputs = {
        ("fix", "--compile", "--all", "--diff"): (
            "class A {\n",
            "    int fN(int totalN) { return totlN + N; }\n",
            "}\n",
        ),
        ("wrap",): ("", "itemN.append(N);\n", ""),
        ("types",): (
            "class A { void f() {\n",
            "".join(f"    int v{n}_N = N; v{n}_N++;\n" for n in range(10)),
            "} }\n",
        ),
    }
    found = {}
    for command, (head, part, tail) in inputs.items():
        texts = (
            head + "".join(part.replace("N", str(n)) for n in range(count)) + tail for count in (1, 101, 1001)
        )
        start, once, tenfold = (_processor_seconds(setup, command, text) for text in texts)
        found[f"times as long, {command[0]} on ten times as much"] = (tenfold - start) / max(
            once - start, 0.01
        )
    return found


def _processor_seconds(setup: Setup, command: tuple[str, ...], text: str) -> float:
    (file := setup.folder / "A.java").write_text(text, "ascii")
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    line = [*tools.LENIENT_JAVA, *command, file]
    subprocess.run(line, env=tools.environment(setup.checkout), capture_output=True, check=False)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


MEASURES = (edits, rename, memory, commands)
