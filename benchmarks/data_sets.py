"""The cost of a record, `batch` on any number of rows, and what other parsers make of the same texts.

python -m benchmarks.data_sets BLOCKS.jsonl.gz [--rows N] [--jobs 1 2] [--sample N]

Each line of BLOCKS has a `text`, and may have a `label` of `java`. They are repeated to make up the rows.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import javalang
import psutil
import tree_sitter
import tree_sitter_java

from lenient_core import analyze, record, wrap
from lenient_core.types import infer

# What a miner puts around a block before giving up on it.
_WRAPPERS = ("%s", "class A { %s\n}", "class A { void f() { %s\n} }")
_WARM_UP = 40
_MILLION_IN_HOURS = 1e6 / 3600


class Run(NamedTuple):
    """`memory` samples the resident bytes of all the processes together."""

    seconds: float
    processor_seconds: float
    memory: list[int]


def milliseconds(work: Callable[[str], object], texts: Sequence[str]) -> float:
    """Of the processor, for each text after the first few."""
    for text in texts[:_WARM_UP]:
        work(text)
    began = time.process_time()
    for text in texts[_WARM_UP:]:
        work(text)
    return 1000 * (time.process_time() - began) / len(texts[_WARM_UP:])


def separately(text: str) -> None:
    analysis = analyze(text)
    infer(analysis).names()
    wrap(analysis)


def javalang_parses(text: str) -> bool:
    for wrapper in _WRAPPERS:
        with suppress(Exception):  # Its tokenizer and parser raise many kinds.
            return bool(javalang.parse.parse(wrapper % text))
    return False


def peers(texts: Sequence[str]) -> None:
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))

    def ours(text: str) -> bool:
        found = record(text, fields=["repaired"])["repaired"]
        return found is not None and not analyze(found, mode="snippet").syntax_errors

    parsers = {
        "javalang": javalang_parses,
        "tree-sitter": lambda text: any(
            not parser.parse((w % text).encode()).root_node.has_error for w in _WRAPPERS
        ),
        "lenient-java, after repair": ours,
    }
    for name, parses in parsers.items():
        began = time.process_time()
        share = sum(map(parses, texts)) / len(texts)
        spent = 1000 * (time.process_time() - began) / len(texts)
        print(f"{name}: parses {share:.3f} of {len(texts)} Java blocks, {spent:.2f} ms each")


def run_batch(rows: Path, out: Path, jobs: int, options: Sequence[str]) -> Run:
    line = [sys.executable, "-m", "lenient_server", "batch", rows, "--column", "text", "--out", out]
    began, before, memory = time.perf_counter(), os.times(), []
    process = psutil.Popen([*line, "--jobs", str(jobs), "--device", "cpu", *options])
    while process.poll() is None:
        with suppress(psutil.Error):
            memory.append(sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
        with suppress(psutil.TimeoutExpired):
            process.wait(1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, line)
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(time.perf_counter() - began, spent, memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blocks", type=Path)
    parser.add_argument("--rows", type=int, default=100_000, help="for `batch`; 0 leaves it out")
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--fields", help="those that `batch` works out (default: its own)")
    parser.add_argument("--sample", type=int, default=2000, help="blocks for the other figures; 0 for none")
    args = parser.parse_args()
    with gzip.open(args.blocks, "rt", encoding="utf-8") as lines:
        blocks = [json.loads(line) for line in lines]
    if sample := blocks[: args.sample]:
        texts = [block["text"] for block in sample]
        print(f"record: {milliseconds(record, texts):.1f} ms")
        print(f"analyze, infer and wrap: {milliseconds(separately, texts):.1f} ms")
        peers([block["text"] for block in sample if block.get("label", "java") == "java"])
    with tempfile.TemporaryDirectory() as folder:
        rows, runs = Path(folder, "rows.jsonl"), []
        with rows.open("w") as file:
            file.writelines(
                json.dumps({"text": one["text"]}) + "\n" for one in islice(cycle(blocks), args.rows)
            )
        for jobs in args.jobs if args.rows else ():
            runs.append(
                run := run_batch(
                    rows,
                    Path(folder, f"out{len(runs)}"),
                    jobs,
                    ["--fields", args.fields] if args.fields else [],
                )
            )
            halves = [max(run.memory[:end], default=0) / 1e6 for end in (len(run.memory) // 2, None)]
            print(
                f"--jobs {jobs}: {args.rows / run.seconds:.1f} rows a second, "
                f"{runs[0].seconds / run.seconds:.2f} times the first run; "
                f"{halves[0]:.0f} MB half way and {halves[1]:.0f} MB at most; "
                f"{run.processor_seconds / args.rows * _MILLION_IN_HOURS:.1f} processor hours for a million"
            )


if __name__ == "__main__":
    main()
