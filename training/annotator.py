"""Trains the token annotator on the trees of valid files whose tokens were then damaged.

python -m training.annotator --corpus corpus.npz --run runs --out lenient_core/models/weights
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from torch.nn import functional

from lenient_core.models.annotator import NAME, WINDOW, describe, encode
from lenient_core.models.network import Shape
from lenient_core.syntax.labels import labels_of
from training import trainer
from training.annotator_data import annotated_files
from training.corpus import Corpus

_IGNORED = -100
# Rarer labels are left out of the vocabulary, and count as misses.
_LEAST_COUNT = 20


def _windows(length: int, rng: random.Random) -> Iterator[slice]:
    """Cuts at any token, since a hopeless run starts and stops anywhere."""
    for start in range(-rng.randrange(WINDOW // 2), length, WINDOW):
        yield slice(max(start, 0), min(start + WINDOW, length))


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the token annotator.")
    trainer.add_options(parser, steps=5000)
    parser.add_argument("--tokens", type=int, default=3_000_000, help="how many tokens to learn from")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    examples = []
    for tokens, tree in annotated_files(Corpus(options.corpus), options.tokens, rng, held_out=False):
        described, answers = describe(tokens, 0, len(tokens) - 1), labels_of(tree)
        examples += [(described[window], answers[window]) for window in _windows(len(answers), rng)]
    features = sorted({feature for described, _ in examples for token in set(described) for feature in token})
    counts = Counter(label for _, answers in examples for label in answers)
    labels = sorted(label for label, count in counts.items() if count >= _LEAST_COUNT)
    numbers = {label: number for number, label in enumerate(labels)}
    inputs = np.zeros((len(examples), WINDOW, 3), np.int16)
    targets = np.full((len(examples), WINDOW), _IGNORED, np.int16)
    for row, (described, answers) in enumerate(examples):
        inputs[row, : len(answers)] = encode(described, features)
        targets[row, : len(answers)] = [numbers.get(label, _IGNORED) for label in answers]

    network = trainer.new_network(Shape(len(features) + 2, len(labels), width=64), options.seed)

    def loss_of(rows: np.ndarray, device: torch.device) -> torch.Tensor:
        ids, wanted = (torch.from_numpy(array[rows]).to(device, torch.int64) for array in (inputs, targets))
        return functional.cross_entropy(network(ids).flatten(0, 1), wanted.flatten(), ignore_index=_IGNORED)

    schedule = trainer.Schedule(options.steps, batch=32, rate=6e-3, seed=options.seed)
    trainer.train(network, len(examples), loss_of, schedule, options.run / f"{NAME}.pt")
    trainer.export(network, options.out / f"{NAME}.npz", {"features": features, "labels": labels})


if __name__ == "__main__":
    main()
