"""Fits the fix chooser, and scores it on held-out examples against taking each check's first fix.

python -m training.fixes examples.jsonl --out lenient_core/checks/data/fixes.json
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from lenient_core.checks.chooser import FORMAT, OTHER, SHARED, Chooser, confidences
from lenient_core.guess.names.ranker import read_network
from training.fixes.collect import REAL, read_examples
from training.fixes.examples import Example
from training.sources import is_held_out

# A wrong fix is taken to cost its author twice what a right one saves.
LIKELY = 0.667
# Real mistakes are few, and say more than seeded ones.
_REAL_WEIGHT = 6
# A feature that a way has less often gets no weight of that way's own. Nor is one of fewer ways shared.
_FEWEST = 4
# The name ranker has weighed its own features already, on far more examples, so they are held near 0.
_PENALTY, _RANKERS_PENALTY = 0.8, 15.0
_STEPS = 300
_BANDS = (0, 0.3, LIKELY, 0.85, 0.95, 1)


def fit(examples: Sequence[Example]) -> Chooser:
    """A softmax over each mistake's fixes and "none", with a penalty on the squares of the weights."""
    options = [option for example in examples for option in example.options]
    keys = [
        [(table, name, value) for name, value in one.features.items() for table in (SHARED, one.way or OTHER)]
        for one in options
    ]
    seen = Counter((table, name) for row in keys for table, name, _ in row)
    ways = Counter(name for _, name in seen)
    seen = Counter({key: count for key, count in seen.items() if key[0] != SHARED or ways[key[1]] > _FEWEST})
    index = {key: at for at, key in enumerate(sorted(key for key, count in seen.items() if count >= _FEWEST))}
    cells = [
        (at, index[way, name], value)
        for at, row in enumerate(keys)
        for way, name, value in row
        if (way, name) in index
    ]
    rows, columns, values = (np.array(one) for one in zip(*cells, strict=True))
    groups = np.repeat(np.arange(len(examples)), [len(one.options) for one in examples])
    is_right = np.array([one.is_right for one in options])
    counts = np.array([one.weight * (_REAL_WEIGHT if one.origin == REAL else 1) for one in examples])

    rankers = set(read_network().features)
    penalties = np.array([_RANKERS_PENALTY if name in rankers else _PENALTY for _, name in index])
    weights, mean, square = (np.zeros(len(index)) for _ in range(3))
    for step in range(1, _STEPS + 1):
        odds = np.exp(np.bincount(rows, values * weights[columns], len(options)).clip(-30, 30))
        total, right = np.bincount(groups, odds) + 1, np.bincount(groups, odds * is_right)
        errors = counts[groups] * odds * (1 / total[groups] - is_right / np.maximum(right, 1e-20)[groups])
        gradient = np.bincount(columns, values * errors[rows], len(index)) + penalties * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        weights -= 0.1 * (1 - step / _STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)

    tables: dict[str, dict[str, float]] = {SHARED: {}, OTHER: {}}
    for (way, name), weight in zip(index, weights.round(2).tolist(), strict=True):
        if weight:
            tables.setdefault(way, {})[name] = weight
    return Chooser(tables, LIKELY)


def write_chooser(chooser: Chooser, path: Path) -> None:
    stored = {"format": FORMAT, "likely": chooser.likely, "weights": chooser.weights}
    path.write_text(json.dumps(stored).replace('}, "', '},\n"') + "\n", encoding="utf-8")


def firsts(chooser: Chooser, examples: Sequence[Example]) -> list[tuple[float, bool, bool]]:
    """The best fix's confidence, whether it is right, and whether the one that its check lists first is."""
    found = []
    for example in examples:
        shares = confidences([chooser.score(one.way, one.features) for one in example.options])
        plain = min(example.options, key=lambda one: "adds a problem" in one.features)
        found.append((max(shares), example.options[int(np.argmax(shares))].is_right, plain.is_right))
    return found


def report(label: str, found: Sequence[tuple[float, bool, bool]]) -> None:
    shares, is_right, is_plain_right = np.array(found).T
    is_likely = shares >= LIKELY
    print(
        f"{label}: {len(found)} mistakes. The first fix is right for {is_right.mean():.3f}, and without the "
        f"chooser for {is_plain_right.mean():.3f}. {is_likely.mean():.3f} are likely, and "
        f"{is_right[is_likely].mean():.3f} of those are right."
    )
    for low, high in pairwise(_BANDS):
        if (band := (low <= shares) & (shares < high)).any():
            said, right = shares[band].mean(), is_right[band].mean()
            print(f"  {low:.2f} to {high:.2f}: {band.sum():4} at {said:.2f}, right {right:.2f}")


def _fold(example: Example) -> int:
    return zlib.crc32(example.repository.encode()) % 3


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fits and scores the fix chooser.")
    parser.add_argument("examples", type=Path, help="from training.fixes.collect")
    parser.add_argument(
        "--score", action="store_true", help="also score on real mistakes, a third held out in turn"
    )
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args(arguments)
    examples = read_examples(options.examples)
    known = [one for one in examples if not is_held_out(one.repository)]
    chooser = fit(known)
    write_chooser(chooser, options.out)
    print(f"{len(known)} examples, {sum(map(len, chooser.weights.values()))} weights")
    if held_out := [one for one in examples if is_held_out(one.repository)]:
        report("seeded", firsts(chooser, held_out))
    if options.score:
        found = []
        for fold in range(3):
            rest = [one for one in known if one.origin != REAL or _fold(one) != fold]
            found += firsts(fit(rest), [one for one in known if one.origin == REAL and _fold(one) == fold])
        report(REAL, found)


if __name__ == "__main__":
    main()
