"""The command line's work: valid files on one core, real broken files, and a whole course."""

import random
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import javalang
import psutil

from benchmarks.conformance import jdk_sources, mutate, our_verdict
from benchmarks.speed import tools
from lenient_core import analyze
from lenient_core.syntax.lexer import lex

_FILES_PER_STUDENT = 20
_BROKEN_SHARE = 0.1
# The JDK's licence header takes 1,200 of these characters.
_SHORT_FILE = 9000
_DISTINCT_FILES = 2000


class Course(NamedTuple):
    """`memory` samples the resident bytes of all the processes together."""

    seconds: float
    tokens: int
    broken: int
    memory: list[int]


def valid_files(jdk: Path, tokens: int, seed: int) -> tuple[dict[str, str], int]:
    """JDK files that javalang can read, by path, with their number of tokens."""
    texts, count = {}, 0
    for name, text in jdk_sources(jdk, None, seed):
        if count >= tokens:
            break
        # One generated table would otherwise make up most of the sample.
        if (size := len(lex(text))) < tokens / 20:
            with suppress(javalang.parser.JavaSyntaxError, javalang.tokenizer.LexerError):
                javalang.parse.parse(text)
                texts[name] = text
                count += size
    return texts, count


def timed(work: Callable[[str], object], texts: Sequence[str]) -> float:
    began = time.perf_counter()
    for text in texts:
        work(text)
    return time.perf_counter() - began


def race(files: Mapping[str, str], folder: Path, rounds: int) -> tuple[float, float]:
    """Our median time and javalang's. They take turns, since a shared machine's speed drifts."""
    for number, (name, text) in enumerate(files.items()):
        (folder / str(number)).mkdir(parents=True)
        (folder / str(number) / Path(name).name).write_text(text, encoding="utf-8")
    texts = list(files.values())
    turns = [(_check_time(folder), timed(javalang.parse.parse, texts)) for _ in range(rounds)]
    return median(ours for ours, _ in turns), median(theirs for _, theirs in turns)


def _check_time(folder: Path) -> float:
    """The whole command, from its start to its exit, which its peers are spared."""
    command = [*tools.LENIENT_JAVA, "check", "--jobs", "1", folder]
    began = time.perf_counter()
    if subprocess.run(command, env=tools.environment(), capture_output=True, check=True).stdout:
        raise RuntimeError("a valid file got a diagnostic")
    return time.perf_counter() - began


def tree_sitter_time(texts: Sequence[str]) -> float:
    import tree_sitter_java
    from tree_sitter import Language, Parser

    parser = Parser(Language(tree_sitter_java.language()))
    return timed(lambda text: parser.parse(text.encode()), texts)


def warm_time(launch: Callable[[], tools.Tool], texts: Sequence[str]) -> float:
    with launch() as tool:
        return min(timed(lambda text: tool.open(Path(), text, broken=False), texts) for _ in range(4))


def broken_files(path: Path) -> list[tuple[str, str]]:
    """Names and texts, from a folder of .java files or from the pairs that `training.pairs` mines."""
    if path.is_dir():
        files = [(f.name, f.read_text("utf-8-sig", "replace")) for f in sorted(path.rglob("*.java"))]
        return [(name, text) for name, text in files if our_verdict(text) != "ok"]
    from training.pairs import read_pairs

    return [(pair.name, pair.broken) for pair in read_pairs(path)]


def repairs(files: Sequence[tuple[str, str]]) -> list[float]:
    """The processor time that each file takes, once the models are loaded."""
    if notices := analyze("class A { int x }", name="A.java").notices:
        raise RuntimeError(notices[0])
    times = []
    for name, text in files:
        began = time.process_time()
        analyze(text, name=name)
        times.append(time.process_time() - began)
    return times


def course(jdk: Path, count: int, seed: int, folder: Path, device: str) -> Course:
    """Checks a folder for each student of short JDK files, a tenth of them with a seeded mistake."""
    rng, tokens, broken = random.Random(seed), 0, 0
    short = (file for file in jdk_sources(jdk, None, seed) if len(file[1]) < _SHORT_FILE)
    pool = [
        (Path(name).name, text, len(lex(text))) for name, text in islice(short, min(count, _DISTINCT_FILES))
    ]
    for number, (name, text, size) in enumerate(islice(cycle(pool), count)):
        if rng.random() < _BROKEN_SHARE:
            while our_verdict(mutant := mutate(text, rng).text) == "ok":
                pass
            text, broken = mutant, broken + 1
        student, exercise = divmod(number, _FILES_PER_STUDENT)
        path = folder / f"student{student}" / str(exercise) / name
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
        tokens += size
    command, memory = [*tools.LENIENT_JAVA, "check", "--device", device, folder], []
    began = time.perf_counter()
    process = psutil.Popen(command, env=tools.environment(), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            memory.append(tools.resident_bytes(process))
        time.sleep(0.1)
    if process.returncode > 1:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Course(time.perf_counter() - began, tokens, broken, memory)
