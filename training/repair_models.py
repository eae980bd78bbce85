"""Trains FragFix and BlockFix on seeded mistakes.

python -m training.repair_models fragfix --corpus corpus.npz --run runs/repair --out MODELS
"""

import argparse
import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from lenient_core.models import features
from lenient_core.models.editors import Vocabulary, encode
from lenient_core.models.features import Window
from lenient_core.models.network import Shape, Tagger
from lenient_core.repair.actions import BLOCK_ACTIONS, FRAGMENT_ACTIONS
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, starts_line
from training.corpus import Corpus
from training.noise.mistakes import BRACE_MISTAKES, MISTAKES, Mistake
from training.noise.seeding import Mutant, mutants
from training.trainer import Schedule, add_options, export, new_network, train

_MOST_TARGETS = 4


def is_structural(tokens: Tokens, index: int, action: str) -> bool:
    """Whether an action is BlockFix's. The two models share no action, so their probabilities add up."""
    if action == "delete":
        return tokens.kinds[index] in ("{", "}")
    between = (
        starts_line(tokens, index) or tokens.kinds[index - 1] in TERMINATORS or tokens.kinds[index] == "}"
    )
    return action in BLOCK_ACTIONS and between


@dataclass(frozen=True)
class Recipe:
    """The other model's mistakes are seeded only `elsewhere` times as often as they happen."""

    window: Callable[[Tokens, Failure], Window]
    length: int
    actions: tuple[str, ...]
    structural: bool
    elsewhere: float
    width: int
    steps: int

    def weights(self) -> dict[Mistake, float]:
        return {
            mistake: weight * (1 if (mistake in BRACE_MISTAKES) == self.structural else self.elsewhere)
            for mistake, weight in MISTAKES.items()
        }

    def undo(self, mutant: Mutant) -> list[tuple[int, str]]:
        """The actions of this model that mend what the parser stopped at."""
        reached = [flaw for flaw in mutant.undo if flaw[0] <= mutant.failure.at + 1] or mutant.undo[:1]
        return [
            flaw for flaw in reached if flaw[1] and is_structural(mutant.tokens, *flaw) == self.structural
        ]

    def targets(self, window: Window, undo: list[tuple[int, str]], actions: list[str]) -> list[int]:
        """Indices into the flattened logits. With none in the window, the last outcome is right."""
        found = [
            row * len(actions) + actions.index(action)
            for index, action in undo
            for row, (start, stop) in enumerate(window.spans)
            if start <= index < stop and action in actions
        ]
        return found[:_MOST_TARGETS] or [self.length * len(actions)]


RECIPES = {
    "fragfix": Recipe(
        features.fragment_window,
        features.TOKENS_BEFORE + features.TOKENS_AFTER,
        FRAGMENT_ACTIONS,
        False,
        0.4,
        96,
        6000,
    ),
    "blockfix": Recipe(features.block_window, features.SEGMENTS, BLOCK_ACTIONS, True, 0.1, 64, 3500),
}


@dataclass(frozen=True)
class Examples:
    """`targets` is padded with -1. Any one of an example's targets is a right answer."""

    ids: np.ndarray
    targets: np.ndarray

    def loss(self, network: Tagger, batch: np.ndarray, device: torch.device) -> Tensor:
        ids, targets = (
            torch.from_numpy(array[batch]).to(device).long() for array in (self.ids, self.targets)
        )
        logits = network(ids).masked_fill(ids[:, :, :1] == 0, -1e4).flatten(1)
        outcomes = torch.nn.functional.pad(logits, (0, 1))
        right = outcomes.gather(1, targets.clamp(min=0)).masked_fill(targets < 0, -1e4)
        loss: Tensor = (outcomes.logsumexp(1) - right.logsumexp(1)).mean()
        return loss


def labelled(recipe: Recipe, seeded: Iterable[Mutant]) -> Iterator[tuple[Window, list[tuple[int, str]]]]:
    return ((recipe.window(mutant.tokens, mutant.failure), recipe.undo(mutant)) for mutant in seeded)


def endless_mutants(recipe: Recipe, corpus: Corpus, random: Random) -> Iterator[Mutant]:
    indices = corpus.split(held_out=False)
    return mutants((corpus[random.choice(indices)] for _ in count()), random, recipe.weights())


def learn_vocabulary(windows: Iterable[Window]) -> Vocabulary:
    vocabulary: Vocabulary = {}
    ids = count(2)
    for window in windows:
        for field, column in window.fields.items():
            known = vocabulary.setdefault(field, {})
            known |= {value: next(ids) for value in dict.fromkeys(column) if value not in known}
    return vocabulary


def encoded(
    recipe: Recipe,
    windows: Iterable[tuple[Window, list[tuple[int, str]]]],
    size: int,
    vocabulary: Vocabulary,
    actions: list[str],
) -> Examples:
    ids = np.zeros((size, recipe.length, len(vocabulary)), np.int16)
    targets = np.full((size, _MOST_TARGETS), -1, np.int16)
    rows = 0
    for window, undo in tqdm(islice(windows, size), "examples", size, mininterval=5):
        found = recipe.targets(window, undo, actions)
        ids[rows, : len(window.spans)], targets[rows, : len(found)] = encode(window, vocabulary), found
        rows += 1
    return Examples(ids[:rows], targets[:rows])


def _prepared(recipe: Recipe, corpus: Path, size: int, seed: int, cache: Path) -> tuple[Examples, Vocabulary]:
    """Seeds the examples once, and keeps them beside the checkpoint for a run that resumes."""
    if not cache.exists():
        windows = labelled(recipe, endless_mutants(recipe, Corpus(corpus), Random(seed)))
        first = list(islice(windows, min(size, 20_000)))
        vocabulary = learn_vocabulary(window for window, _ in first)
        examples = encoded(
            recipe,
            (pair for part in (first, windows) for pair in part),
            size,
            vocabulary,
            list(recipe.actions),
        )
        cache.parent.mkdir(parents=True, exist_ok=True)
        with cache.with_suffix(".part").open("wb") as file:
            np.savez(file, ids=examples.ids, targets=examples.targets, vocabulary=json.dumps(vocabulary))
        cache.with_suffix(".part").replace(cache)
    with np.load(cache) as stored:
        return Examples(stored["ids"], stored["targets"]), json.loads(stored["vocabulary"].item())


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Trains FragFix or BlockFix on seeded mistakes.")
    parser.add_argument("model", choices=RECIPES)
    add_options(parser, 0)
    parser.add_argument("--epochs", type=int, default=2, help="how often each example is seen")
    parser.add_argument("--width", type=int, help="the size of the network")
    options = parser.parse_args(arguments)
    recipe = RECIPES[options.model]
    schedule = Schedule(options.steps or recipe.steps, seed=options.seed)
    size = schedule.steps * schedule.batch // options.epochs
    try:
        cache = options.run / f"{options.model}-{size}-{options.seed}.npz"
        examples, vocabulary = _prepared(recipe, options.corpus, size, options.seed, cache)
        features_ = 2 + sum(map(len, vocabulary.values()))
        network = new_network(
            Shape(features_, len(recipe.actions), options.width or recipe.width), options.seed
        )
        checkpoint = options.run / f"{options.model}.pt"
        train(
            network, size, lambda batch, device: examples.loss(network, batch, device), schedule, checkpoint
        )
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    # Raising the fixed logit makes up for how seldom the other model's mistakes were seeded.
    metadata = {"vocabulary": vocabulary, "actions": recipe.actions, "elsewhere": -math.log(recipe.elsewhere)}
    export(network, options.out / f"{options.model}.npz", metadata)


if __name__ == "__main__":
    main()
