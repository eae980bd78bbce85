"""Trains FragFix and BlockFix on seeded mistakes.

python -m training.repair_models fragfix --corpus corpus.npz --run runs/repair --out MODELS
"""

import argparse
import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from lenient_core.models import features, storage
from lenient_core.models.editors import WordIds, encode
from lenient_core.models.features import Window
from lenient_core.models.gpu import restore
from lenient_core.models.network import Shape, Tagger
from lenient_core.repair.actions import BLOCK_ACTIONS, FRAGMENT_ACTIONS
from lenient_core.syntax.kinds import words
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure
from lenient_core.syntax.segmenter import TERMINATORS, starts_line
from training.corpus import Corpus
from training.noise.flaws import Mistake
from training.noise.mistakes import BRACE_MISTAKES, MISTAKES
from training.noise.seeding import Mutant, mutants
from training.progress import counted
from training.trainer import Schedule, add_options, export, new_network, train

# A window, with the token and the action of each right answer.
Labelled = tuple[Window, list[tuple[int, str]]]
_MOST_TARGETS = 4
# These repositories are nearest to what beginners write, so their files are drawn this many times more.
_TEXTBOOK_REPEATS = 4
_TEXTBOOKS = words(
    "jsquared21/Intro-to-Java-Programming ChrisMayfield/ThinkJavaCode2 RodneyShag/HackerRank_solutions"
    " coding-horror/basic-computer-games williamfiset/Algorithms"
)
# The examples of the first release do not list their actions, which were the first so many of today's.
_UNLISTED_ACTIONS = {"fragfix": 60, "blockfix": 3}


def _closes_row(tokens: Tokens, index: int, action: str) -> bool:
    """Whether a `}` goes before a comma that ends its segment. The parser may fail many rows later."""
    if action != "insert }" or tokens.kinds[index] != "," or starts_line(tokens, index):
        return False
    return tokens.kinds[index - 1] not in TERMINATORS and (
        tokens.kinds[index + 1] == "{" or starts_line(tokens, index + 1)
    )


def is_structural(tokens: Tokens, index: int, action: str) -> bool:
    """Whether an action is BlockFix's. The two models share no action, so their probabilities add up."""
    if action == "delete":
        return tokens.kinds[index] in ("{", "}")
    if action == "close row":
        return True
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
        """The actions of this model that repair what the parser stopped at."""
        reached = [flaw for flaw in mutant.undo if flaw[0] <= mutant.failure.at + 1] or mutant.undo[:1]
        named = [(at, "close row" if _closes_row(mutant.tokens, at, what) else what) for at, what in reached]
        return [flaw for flaw in named if flaw[1] and is_structural(mutant.tokens, *flaw) == self.structural]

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
        logits = network(ids).float().masked_fill(ids[:, :, :1] == 0, -1e4).flatten(1)
        outcomes = pad(logits, (0, 1))
        right = outcomes.gather(1, targets.clamp(min=0)).masked_fill(targets < 0, -1e4)
        loss: Tensor = (outcomes.logsumexp(1) - right.logsumexp(1)).mean()
        return loss


def labelled(recipe: Recipe, seeded: Iterable[Mutant]) -> Iterator[Labelled]:
    return ((recipe.window(mutant.tokens, mutant.failure), recipe.undo(mutant)) for mutant in seeded)


def endless_mutants(recipe: Recipe, corpus: Corpus, random: Random) -> Iterator[Mutant]:
    indices = corpus.split(held_out=False)
    indices += [index for index in indices if corpus.repositories[index] in _TEXTBOOKS] * _TEXTBOOK_REPEATS
    return mutants((corpus[random.choice(indices)] for _ in count()), random, recipe.weights())


def _feature_count(vocabulary: WordIds) -> int:
    return 2 + sum(map(len, vocabulary.values()))


def learn_vocabulary(windows: Iterable[Window], start: WordIds) -> WordIds:
    """The values in `start` keep their ids."""
    vocabulary = {field: dict(known) for field, known in start.items()}
    ids = count(_feature_count(start))
    for window in windows:
        for field, column in window.fields.items():
            known = vocabulary.setdefault(field, {})
            known |= {value: next(ids) for value in dict.fromkeys(column) if value not in known}
    return vocabulary


def encoded(
    recipe: Recipe,
    windows: Iterable[Labelled],
    size: int,
    vocabulary: WordIds,
    actions: list[str],
) -> Examples:
    ids = np.zeros((size, recipe.length, len(vocabulary)), np.int16)
    targets = np.full((size, _MOST_TARGETS), -1, np.int16)
    rows = 0
    for window, undo in counted(islice(windows, size), "examples", size):
        found = recipe.targets(window, undo, actions)
        ids[rows, : len(window.spans)], targets[rows, : len(found)] = encode(window, vocabulary), found
        rows += 1
    return Examples(ids[:rows], targets[:rows])


def _prepared(
    name: str, windows: Iterator[Labelled], size: int, known: WordIds, cache: Path
) -> tuple[Examples, WordIds, list[str]]:
    """Seeds the examples once, and keeps them beside the checkpoint for a run that resumes."""
    recipe = RECIPES[name]
    if not cache.exists():
        first = list(islice(windows, min(size, 20_000)))
        vocabulary = learn_vocabulary((window for window, _ in first), known)
        examples = encoded(recipe, chain(first, windows), size, vocabulary, list(recipe.actions))
        cache.parent.mkdir(parents=True, exist_ok=True)
        with cache.with_suffix(".part").open("wb") as file:
            np.savez(
                file,
                ids=examples.ids,
                targets=examples.targets,
                vocabulary=json.dumps(vocabulary),
                actions=recipe.actions,
            )
        cache.with_suffix(".part").replace(cache)
    with np.load(cache) as stored:
        actions = (
            stored["actions"].tolist() if "actions" in stored else recipe.actions[: _UNLISTED_ACTIONS[name]]
        )
        return (
            Examples(stored["ids"], stored["targets"]),
            json.loads(stored["vocabulary"].item()),
            list(actions),
        )


def grown(start: Tagger, known_actions: list[str], feature_count: int, actions: list[str]) -> Tagger:
    """The same network with more features, which add nothing yet, and more actions, which are unlikely."""
    network = Tagger(replace(start.shape, features=feature_count, labels=len(actions)))
    weights = start.state_dict()
    weights["embedding.weight"] = pad(
        weights["embedding.weight"], (0, 0, 0, feature_count - start.shape.features)
    )
    rows = [known_actions.index(action) if action in known_actions else -1 for action in actions]
    for key in ("head.1.weight", "head.1.bias"):
        weights[key] = torch.cat([weights[key], weights[key].mean(0, keepdim=True)])[rows]
    network.load_state_dict(weights)
    return network


def _train_model(options: argparse.Namespace) -> None:
    name, recipe = options.model, RECIPES[options.model]
    schedule = Schedule(options.steps or recipe.steps, rate=options.rate, seed=options.seed)
    size = schedule.steps * schedule.batch // options.epochs
    start, before = restore(storage.find(options.start, name)) if options.start else (None, {})
    windows = labelled(recipe, endless_mutants(recipe, Corpus(options.corpus), Random(options.seed)))
    cache = options.run / f"{name}-{size}-{options.seed}.npz"
    examples, vocabulary, actions = _prepared(name, windows, size, before.get("vocabulary", {}), cache)
    if start:
        network = grown(start, before["actions"], _feature_count(vocabulary), actions)
    else:
        shape = Shape(_feature_count(vocabulary), len(actions), options.width or recipe.width)
        network = new_network(shape, options.seed)

    def loss_of(batch: np.ndarray, device: torch.device) -> Tensor:
        with torch.autocast(device.type, torch.bfloat16, enabled=options.bfloat16):
            return examples.loss(network, batch, device)

    train(network, size, loss_of, schedule, options.run / f"{name}.pt")
    # Raising the fixed logit makes up for how seldom the other model's mistakes were seeded.
    metadata = {"vocabulary": vocabulary, "actions": actions, "elsewhere": -math.log(recipe.elsewhere)}
    export(network, options.out / f"{name}.npz", metadata)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Trains FragFix or BlockFix on seeded mistakes.")
    parser.add_argument("model", choices=RECIPES)
    add_options(parser, 0)
    parser.add_argument("--epochs", type=int, default=2, help="how often each example is seen")
    parser.add_argument("--rate", type=float, default=Schedule.rate, help="the highest learning rate")
    parser.add_argument("--bfloat16", action="store_true", help="faster where the processor has it built in")
    network = parser.add_mutually_exclusive_group()
    network.add_argument("--width", type=int, help="the size of a new network")
    network.add_argument("--start", type=Path, help="a folder with a model to train further")
    try:
        _train_model(parser.parse_args(arguments))
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
