"""Trains TypeFix on the windows that `training.typefix.examples` wrote.

python -m training.typefix --corpus typefix.npz --run RUN --out lenient_core/models/weights
"""

import argparse
import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lenient_core.guess.profiles import FIRST_USE
from lenient_core.models.network import Shape, Tagger
from lenient_core.models.typefix import NAME
from training import trainer
from training.typefix.examples import FORMAT, KINDS

_BATCH_TOKENS = 1600
_WEIGHTS = {"variable": 1.0, "member": 0.4, "class": 0.3}
# Pasted code names its variables worse than the corpus does, so the model must also manage without a name.
_NAME_DROPOUT, _FEATURE_DROPOUT = 0.12, 0.15
# A paste shows only some of a name's uses.
_USE_DROPOUT = 0.15
# Where a token of format 1 has its spelling.
_NAME_FIELDS = slice(1, 5)


class Windows:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.header = json.loads(stored["header"].tobytes())
            self.format = self.header.pop("format")
            if self.format not in (1, FORMAT):
                raise ValueError(f"{path} is not a file of windows in format 1 or {FORMAT}")
            self.ids, self.answers, self.bounds = stored["ids"], stored["answers"], stored["bounds"]

    def batches(self, count: int, seed: int) -> list[np.ndarray]:
        """Windows of like length go together, which spares padding."""
        random, lengths = np.random.default_rng(seed), np.diff(self.bounds)
        batches: list[np.ndarray] = []
        while len(batches) < count:
            order = np.argsort(lengths + random.random(len(lengths)))
            total = np.cumsum(lengths[order])
            epoch = np.split(
                order, np.searchsorted(total, np.arange(_BATCH_TOKENS, total[-1], _BATCH_TOKENS))
            )
            batches += [epoch[index] for index in random.permutation(len(epoch))]
        return batches[:count]

    def loss(
        self, network: Tagger, batch: np.ndarray, random: np.random.Generator, device: torch.device
    ) -> Tensor:
        starts, stops = self.bounds[batch, None], self.bounds[batch + 1, None]
        places = starts + np.arange((stops - starts).max())
        present = (places < stops)[..., None]
        if self.format == FORMAT:
            later_uses = present[:, FIRST_USE + 1 :]
            later_uses &= random.random(later_uses.shape) >= _USE_DROPOUT
        places = np.minimum(places, stops - 1)
        ids, answers = self.ids[places] * present, self.answers[places] * present
        asked = np.nonzero(answers[..., 0])
        groups, kinds, labels = answers[asked].T.astype(np.int64)
        _, first, questions = np.unique(asked[0] * 1000 + groups, return_index=True, return_inverse=True)
        kinds, labels = kinds[first], labels[first]
        nameless = ((random.random(len(first)) < _NAME_DROPOUT) & (kinds == KINDS.index("variable")))[
            questions
        ]
        if self.format == FORMAT:
            ids[asked[0][nameless], 0, 1:] = 0
        else:
            ids[asked[0][nameless], asked[1][nameless], _NAME_FIELDS] = 0
        ids[..., 1:] *= random.random(ids[..., 1:].shape) >= _FEATURE_DROPOUT

        def pooled(_: object, inputs: tuple[Tensor]) -> Tensor:
            """The last layer is linear, so the mean of a question's states gives the mean of its logits."""
            states, index = inputs[0][asked], torch.tensor(questions, device=device)
            sums = states.new_zeros(len(first), states.shape[1]).index_add(0, index, states)
            return sums / index.bincount()[:, None]

        with network.head[-1].register_forward_pre_hook(pooled):
            logits = network(torch.tensor(ids.astype(np.int64), device=device))
        types = len(self.header["types"])
        is_class = torch.tensor(kinds == KINDS.index("class"), device=device)
        other_half = (torch.arange(logits.shape[1], device=device) >= types) != is_class[:, None]
        targets = torch.tensor(labels, device=device) + types * is_class
        losses = functional.cross_entropy(logits.masked_fill(other_half, -1e4), targets, reduction="none")
        weights = torch.tensor([_WEIGHTS[kind] for kind in KINDS], device=device)[kinds]
        return (losses * weights).sum() / weights.sum().clamp(min=1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="training.typefix", description="Trains TypeFix.")
    trainer.add_options(parser, steps=6000)
    parser.add_argument("--bfloat16", action="store_true", help="faster where the processor has it built in")
    options = parser.parse_args()
    try:
        windows = Windows(options.corpus)
        header = windows.header
        labels = len(header["types"]) + len(header["packages"])
        # Bare tokens take more layers to read than a profile does.
        layers = 1 if windows.format == FORMAT else 3
        shape = Shape(len(header["features"]) + 2, labels, width=128, layers=layers)
        network = trainer.new_network(shape, options.seed)
        batches = windows.batches(options.steps, options.seed)

        def loss_of(indices: np.ndarray, device: torch.device) -> Tensor:
            random = np.random.default_rng([options.seed, indices[0]])
            with torch.autocast(device.type, torch.bfloat16, enabled=options.bfloat16):
                return windows.loss(network, batches[indices[0]], random, device)

        schedule = trainer.Schedule(options.steps, batch=1, rate=4e-3, seed=options.seed)
        trainer.train(network, len(batches), loss_of, schedule, options.run / f"{NAME}.pt")
        trainer.export(network, options.out / f"{NAME}.npz", header, "int8")
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
