"""An editor's work: start, open a broken file, then remove and restore `;` and `}`."""

import random
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.conformance import our_verdict
from benchmarks.speed import tools
from benchmarks.speed.tools import Tool
from lenient_core.api import analyze, code_of
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import lex

NAME = "MutableBigInteger.java"
# From an answer to the next key. It is a quick typist's, and leaves a server no time to finish other work.
PAUSE = 0.1
_REST = 2


class Session(NamedTuple):
    """Times are in seconds. `idle` is the share of a core that the tool takes with nothing to do."""

    start: float
    median: float
    removing: float
    restoring: float
    ninetieth: float
    memory: int
    idle: float


def subject(jdk: Path) -> str:
    """Its few other characters, all in comments, become `?`, so that every tool counts columns alike."""
    with zipfile.ZipFile(jdk / "lib" / "src.zip") as archive:
        return archive.read(f"java.base/java/math/{NAME}").decode().encode("ascii", "replace").decode()


def pick_places(text: str, count: int, seed: int) -> list[int]:
    """Offsets of `;` and `}` in turn, without any one of which the text is not Java."""
    tokens, rng = lex(text), random.Random(seed)
    places: list[int] = []
    while len(places) < count:
        index = rng.randrange(len(tokens))
        at = tokens.start(index)
        if tokens.kinds[index] == ";}"[len(places) % 2] and our_verdict(_without(text, at)) != "ok":
            places.append(at)
    return places


def _without(text: str, at: int) -> str:
    return text[:at] + text[at + 1 :]


def _saved(path: Path, text: str) -> tuple[Path, str]:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="ascii", newline="")
    return path, text


def _keystrokes(tool: Tool, text: str, places: list[int], pause: float = PAUSE) -> list[float]:
    times = []
    for at in places:
        for end, new in ((at + 1, ""), (at, text[at])):
            time.sleep(pause)
            began = time.perf_counter()
            tool.edit(at, end, new, broken=not new)
            times.append(time.perf_counter() - began)
    return times


def session(
    launch: Callable[[], Tool], text: str, places: list[int], folder: Path, *, starts: int, warm_ups: int = 0
) -> Session:
    first, *others = places
    file, start_times = _saved(folder / "session" / NAME, _without(text, first)), []
    while True:
        began = time.perf_counter()
        with launch() as tool:
            tool.open(*file, broken=True)
            start_times.append(time.perf_counter() - began)
            if len(start_times) < starts:
                continue
            tool.edit(first, first, text[first], broken=False)
            _keystrokes(tool, text, others * warm_ups, pause=0)
            times = _keystrokes(tool, text, others)
            time.sleep(_REST)
            idle = tool.process.cpu_percent(_REST) / 100
            memory = tools.resident_bytes(tool.process)
            return Session(
                median(start_times),
                median(times),
                median(times[::2]),
                median(times[1::2]),
                quantiles(times, n=10)[-1],
                memory,
                idle,
            )


def longer(text: str, times: int) -> str:
    """With further copies of each of the class's methods, under other names, so that it still compiles."""
    [owner] = code_of(analyze(text, name=NAME)).members
    methods = [one for one in owner.members if isinstance(one, ast.MethodDeclaration) and one.result]
    copies = (
        f"{text[one.offset : one.name.end]}Copy{number}{text[one.name.end : one.end]}"
        for number in range(1, times)
        for one in methods
        if not one.annotations
    )
    return text[: owner.last_part.offset] + "".join(copies) + text[owner.last_part.offset :]


def growth(files: list[Path], copies: int, count: int, seed: int) -> tuple[float, float, float]:
    """The time to open, to remove a token and to restore it, in a running server, in a `longer` text.

    The files have one text, and each compiles in a project of its own.
    """
    text = files[0].read_text("ascii")
    long = longer(text, copies)
    places = pick_places(text, count, seed)
    places = [at if at < len(text.rstrip()) - 1 else at + len(long) - len(text) for at in places]
    opens = []
    with tools.lenient_java() as tool:
        # The first to be opened loads the models, which the median leaves out.
        for path, at in zip(files, places, strict=False):
            file = _saved(path, _without(long, at))
            began = time.perf_counter()
            tool.open(*file, broken=True)
            opens.append(time.perf_counter() - began)
            tool.edit(at, at, long[at], broken=False)
            while tool.process.cpu_percent(0.5):
                pass
        times = _keystrokes(tool, long, places)
    return median(opens), median(times[::2]), median(times[1::2])
