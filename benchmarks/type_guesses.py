"""Scores guessed imports and variable types by platform, with TypeFix and without it.

python -m benchmarks.type_guesses SET.jsonl.gz...

A set has a JSON object a line, with a snippet's `text` and either its `imports` (and `private`, the author's
own; and `complete`, if every other import is wrong) or the `type` of the undeclared variable `at` an offset.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from lenient_core import analyze
from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import BOXES, simple_name
from lenient_core.guess.namespaces import in_namespace
from lenient_core.types import Inference, Options, infer

PLATFORMS = ("all", "JDK", "Android", "other")
Mark = tuple[str, str, bool]


def platform(name: str) -> str:
    """That of a class's qualified name, or of the most popular class of a simple name."""
    index, name = shipped_index(), name.rstrip("[]")
    name = name if "." in name or name in BOXES else next(iter(index.counts("class", name)), "")
    info = index.get(name)
    if name in BOXES or (info and info.library.startswith("jdk/")):
        return "JDK"
    return "Android" if name.startswith(("android", "com.google.android")) else "other"


def marks(row: dict[str, Any], inference: Inference) -> Iterator[Mark]:
    """Each figure that the row counts towards, the true class, and whether the guess was right."""
    if "at" in row:
        name = inference.name_at(row["at"])
        labels = [guess.type.label for guess in name.guesses] if name else []
        yield "top-1", row["type"], row["type"] in labels[:1]
        yield "top-5", row["type"], row["type"] in labels
        return
    guesses = {i.simple: in_namespace(i.name, "javax") for i in inference.imports() if not i.static}
    known = {
        simple_name(name): in_namespace(name, "javax") for name in row["imports"] + row.get("private", [])
    }
    for name in row["imports"]:
        yield "recall", name, guesses.get(simple_name(name)) == in_namespace(name, "javax")
    for simple, guess in guesses.items():
        if simple in known or row.get("complete"):
            yield "precision", known.get(simple, guess), known.get(simple) == guess


def print_table(found: list[Mark]) -> None:
    groups: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for figure, name, is_right in found:
        for group in ("all", platform(name)):
            groups[group][figure].append(is_right)
    for group in filter(groups.get, PLATFORMS):
        figures = {figure: mean(values) for figure, values in groups[group].items()}
        if "precision" in figures:
            figures["F1"] = 2 / (1 / figures["precision"] + 1 / figures["recall"])
        count = len(next(iter(groups[group].values())))
        print(
            f"  {group:8}{count:6}", *(f"{figure} {value:.3f}" for figure, value in figures.items()), sep="  "
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET")
    for path in parser.parse_args().sets:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows = [(row, analyze(row["text"], mode="snippet")) for row in map(json.loads, lines)]
        for use_model in (True, False):
            print(f"{path.name}, {'with' if use_model else 'without'} TypeFix")
            options = Options(use_model=use_model)
            print_table([mark for row, analysis in rows for mark in marks(row, infer(analysis, options))])


if __name__ == "__main__":
    main()
