"""Trains LexFix on lines that lost a quote, and measures it against the plain rule.

python -m training.lexfix --corpus corpus.npz --run RUN --out FOLDER
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lenient_core.models.network import Shape
from lenient_core.models.runtime import TrainedModel
from lenient_core.repair import lexfix
from lenient_core.repair.splice import Splice, spliced
from lenient_core.syntax.kinds import STRING, TEXT_BLOCK
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Memo, Parse, parse
from lenient_core.syntax.segmenter import line_start, line_stop
from training.corpus import Corpus
from training.trainer import Schedule, add_options, export, new_network, train

_LINES_IN_BATCH, _LINES_FROM_FILE, _LONGEST = 32, 8, 140
_SHARE_OPENING = 0.4
_PADDING = -100


class Loss(NamedTuple):
    """The tokens `start..stop` of a file are a line, which reads `line` once it has lost a quote."""

    tokens: Tokens
    start: int
    stop: int
    line: str
    truth: lexfix.Requoting


def losses(corpus: Corpus, files: list[int], random: Random, per_file: int) -> Iterator[Loss]:
    for file in random.sample(files, len(files)):
        tokens = corpus[file]
        if TEXT_BLOCK in tokens.kinds or STRING not in tokens.kinds:
            continue
        strings = [index for index, kind in enumerate(tokens.kinds) if kind == STRING]
        for index in random.sample(strings, min(per_file, len(strings))):
            start, stop = line_start(tokens, index), line_stop(tokens, index)
            whole = tokens.source(start, stop)[len(tokens.gaps[start]) :]
            if len(whole) <= _LONGEST:
                own, string, opens = lex(whole), index - start, random.random() < _SHARE_OPENING
                at = own.start(string) if opens else own.ends[string] - 1
                truth = lexfix.Requoting(at, opens, own, string)
                yield Loss(tokens, start, stop, whole[:at] + whole[at + 1 :], truth)


def batches(found: Iterator[Loss], most: int) -> list[tuple[Tensor, Tensor]]:
    """Lines of like length go together, so that little of a batch is padding."""
    lines = sorted(
        ((loss.line, lexfix.instructions(loss.truth)) for loss in islice(found, most)), key=_length
    )
    made = []
    for first in range(0, len(lines), _LINES_IN_BATCH):
        group = lines[first : first + _LINES_IN_BATCH]
        ids = np.zeros((len(group), _length(group[-1]), 2), np.int64)
        labels = np.full(ids.shape[:2], _PADDING)
        for row, (line, instructions) in enumerate(group):
            ids[row, : len(line)], labels[row, : len(line)] = lexfix.features(line), instructions
        made.append((torch.from_numpy(ids), torch.from_numpy(labels)))
    return made


def _length(example: tuple[str, list[int]]) -> int:
    return len(example[0])


def measure(found: list[Loss], pricers: dict[str, lexfix.Pricer]) -> dict[str, float]:
    """For each pricer, the share of lines whose cheapest reading that parses is the author's."""
    right: Counter[str] = Counter()
    for loss in found:
        memo: Memo = {}
        lead, rest = loss.tokens.gaps[loss.start], loss.tokens.gaps[loss.stop]
        valid = []
        for reading in lexfix.readings(loss.line):
            changed = spliced(
                loss.tokens, Splice(loss.start, loss.stop, lead + reading.tokens.source() + rest)
            )
            if changed and isinstance(parse(changed[0], memo=memo), Parse):
                valid.append(reading)
        for name, pricer in pricers.items() if valid else ():
            best = valid[int(np.argmin(pricer(loss.line, valid)))]
            right[name] += best.tokens.texts == loss.truth.tokens.texts
    return {name: right[name] / len(found) for name in pricers}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Trains LexFix, and measures it against the plain rule.")
    add_options(parser, 2500)
    parser.add_argument("--lines", type=int, default=1000, help="how many held-out lines to measure on")
    options = parser.parse_args(arguments)
    path: Path = options.out / "lexfix.npz"
    try:
        corpus = Corpus(options.corpus)
        found = losses(corpus, corpus.split(held_out=False), Random(options.seed), _LINES_FROM_FILE)
        made = batches(found, options.steps * _LINES_IN_BATCH)
        if not made:
            raise ValueError("the corpus has no string to train on")
        network = new_network(Shape(lexfix.FEATURES, len(lexfix.INSTRUCTIONS), 48, 2), options.seed)

        def loss_of(batch: np.ndarray, device: torch.device) -> Tensor:
            ids, labels = made[batch[0]]
            return functional.cross_entropy(network(ids.to(device)).transpose(1, 2), labels.to(device))

        schedule = Schedule(options.steps, batch=1, rate=6e-3, seed=options.seed)
        train(network, len(made), loss_of, schedule, options.run / "lexfix.pt")
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    export(network, path, {})
    pricers: dict[str, lexfix.Pricer] = {
        "rule": lexfix.by_rule,
        "model": partial(lexfix.by_model, TrainedModel(path)),
    }
    held_out = list(islice(losses(corpus, corpus.split(held_out=True), Random(0), 1), options.lines))
    for name, share in measure(held_out, pricers).items() if held_out else ():
        print(f"{name:6} {share:.3f} of {len(held_out)} held-out lines")


if __name__ == "__main__":
    main()
