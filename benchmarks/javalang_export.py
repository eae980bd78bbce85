"""Compares `to_javalang` with javalang's own trees, on the corpus files that javalang can parse.

python -m benchmarks.javalang_export corpus.npz [--files N]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import javalang

from lenient_core import UnsupportedSyntaxError, analyze, to_javalang
from training.corpus import Corpus


def differences(ours: Any, theirs: Any, where: str = "") -> Iterator[str]:
    """Names each attribute that differs, positions included. javalang's nodes have no `==`."""
    if type(ours) is not type(theirs):
        yield f"{where}: {type(ours).__name__} for {type(theirs).__name__}"
    elif isinstance(ours, javalang.ast.Node):
        for name in sorted({*theirs.attrs, *vars(theirs)}):
            place = f"{type(ours).__name__}.{name}"
            yield from differences(getattr(ours, name, None), getattr(theirs, name), place)
    elif isinstance(ours, list) and len(ours) == len(theirs):
        for mine, other in zip(ours, theirs, strict=True):
            yield from differences(mine, other, where)
    elif ours != theirs:
        yield f"{where}: lost by javalang" if not theirs else where


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare to_javalang with javalang's own trees.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--files", type=int, default=500)
    options = parser.parse_args()
    corpus, tally = Corpus(options.corpus), Counter[str]()
    for index in random.Random(0).sample(range(len(corpus)), options.files):
        # javalang takes the corpus's emptied comments for Javadoc, and miscounts columns after some comments.
        text = corpus[index].source().replace("/**/", "")
        try:
            theirs, ours = javalang.parse.parse(text), to_javalang(analyze(text, mode="file"))
        except (javalang.parser.JavaSyntaxError, javalang.tokenizer.LexerError):
            tally["javalang cannot parse it"] += 1
        except UnsupportedSyntaxError as error:
            tally[str(error).partition(": ")[2]] += 1
        else:
            tally.update(set(differences(ours, theirs)) or ["identical"])
    for outcome, files in tally.most_common():
        print(f"{files:5} {outcome}")


if __name__ == "__main__":
    main()
