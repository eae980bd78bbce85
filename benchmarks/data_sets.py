"""The cost of a record, `batch` on any number of rows, and what other parsers make of the same texts.

python -m benchmarks.data_sets BLOCKS.jsonl.gz [--rows N] [--jobs N] [--rows-alone N] [--sample N]

Each line of BLOCKS has a `text`, and may have a `label` of `java`. They are repeated to make up the rows,
each time with one more space at the end, so that no text comes twice. Their names do, so the API index's
caches are warmer than on as many different blocks. The rate on the first part shows the cold end.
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
import pyarrow.parquet as pq
import tree_sitter
import tree_sitter_java

from lenient_core import analyze, record, wrap
from lenient_core.types import infer

# What a miner puts around a block before giving up on it.
_WRAPPERS = ("%s", "class A { %s\n}", "class A { void f() { %s\n} }")
_WARM_UP = 40
_PART = 1000
_MILLION_IN_HOURS = 1e6 / 3600


class Run(NamedTuple):
    """`ends` are the seconds until each part was written. `memory` samples all the processes together."""

    rows: int
    failures: int
    ends: list[float]
    processor_seconds: float
    memory: list[int]

    def rate(self, rows: int) -> float:
        """Rows a second, up to the end of the part that has so many behind it."""
        return min(rows, self.rows) / self.ends[(rows - 1) // _PART]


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


def write_rows(file: Path, texts: Sequence[str], count: int) -> Path:
    with file.open("w") as out:
        for number, text in enumerate(islice(cycle(texts), count)):
            out.write(json.dumps({"text": text + " " * (number // len(texts))}) + "\n")
    return file


def run_batch(rows: Path, jobs: int, options: Sequence[str]) -> Run:
    out = rows.with_suffix("")
    line = [sys.executable, "-m", "lenient_server", "batch", rows, "--column", "text", "--out", out]
    began, before, memory = time.time(), os.times(), []
    process = psutil.Popen(
        [*line, "--jobs", str(jobs), "--part-rows", str(_PART), "--device", "cpu", *options]
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            memory.append(sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
        with suppress(psutil.TimeoutExpired):
            process.wait(2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, line)
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    parts = sorted(out.glob("*.parquet"))
    errors = [
        error for part in parts for error in pq.read_table(part, columns=["error"])["error"].to_pylist()
    ]
    ends = [part.stat().st_mtime - began for part in parts]
    return Run(len(errors), sum(map(bool, errors)), ends, spent, memory)


def report(run: Run, jobs: int) -> None:
    tenths = [run.memory[: -(-len(run.memory) * tenth // 10)] for tenth in range(1, 11)]
    print(
        f"--jobs {jobs}: {run.rows:,} rows, {run.failures} with an error; "
        f"{run.rate(run.rows):.1f} rows a second, {run.rate(_PART):.1f} on the first part; "
        f"{run.processor_seconds / run.rows * _MILLION_IN_HOURS:.1f} processor hours for a million\n"
        f"  most MB up to each tenth of the time: {' '.join(f'{max(one) / 1e6:.0f}' for one in tenths)}",
        flush=True,
    )


def batches(texts: Sequence[str], args: argparse.Namespace) -> None:
    """The workers are compared where each has done as many rows, since each warms its own caches."""
    options = ["--fields", args.fields] if args.fields else []
    with tempfile.TemporaryDirectory() as folder:
        many = run_batch(write_rows(Path(folder, "many.jsonl"), texts, args.rows), args.jobs, options)
        report(many, args.jobs)
        if not (count := min(args.rows_alone, args.rows // args.jobs) // _PART * _PART):
            return
        alone = run_batch(write_rows(Path(folder, "alone.jsonl"), texts, count), 1, options)
        report(alone, 1)
    each, same = (many.rate(rows) / alone.rate(count) for rows in (args.jobs * count, count))
    print(
        f"{args.jobs} workers give {each:.2f} times one after {count:,} rows each, "
        f"and {same:.2f} times on the same {count:,} rows, start included"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blocks", type=Path)
    parser.add_argument("--rows", type=int, default=100_000, help="for `batch`; 0 leaves it out")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rows-alone", type=int, default=6000, help="for one worker; 0 leaves it out")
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
    if args.rows:
        batches([block["text"] for block in blocks], args)


if __name__ == "__main__":
    main()
