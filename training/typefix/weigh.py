"""Fits the weights that combine TypeFix with the index's counts, on the repositories that neither has seen.

python -m training.typefix.weigh --clones CLONES --out lenient_core/guess/data/weights.json
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch

from lenient_core.guess.namespaces import in_namespace
from lenient_core.guess.ranking import FORMAT, RankedType
from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.semantics.model import Environment
from training.progress import counted
from training.sources import Source
from training.typefix.fragments import fragments, sources, whole_files

_MODEL_FEATURES = ("model", "model's share", "own model", "model, own", "model, rare", "rare")
# The most times that one name with one meaning counts, since a project repeats its own habits.
_REPEATS = 4
_DECAY = 0.5
# Candidates, and which of them is right.
Choice = tuple[list[RankedType], int]


def choices(source: Source, cap: int, preferences: Preferences) -> Iterator[tuple[str, Choice]]:
    chance, seen = random.Random(0), Counter[tuple[str, str]]()
    for whole in whole_files(source, cap):
        for root, originals in fragments(whole.root, chance):
            found = guess_types("", root, Environment(), preferences)
            asked = [
                ("classes", name, found.usage.classes[name].tokens[0], found.classes[name])
                for name in sorted(found.classes.keys() & found.usage.classes.keys())
            ]
            asked += [
                (f"{q.kind}s", q.name, e.tokens[0], ranked) for q, (e, ranked) in found.rankings.items()
            ]
            for kind, name, token, ranking in asked:
                type_, names = whole.types.get(originals[token]), [c.name for c in ranking]
                if type_ and len(names) > 1:
                    truth = in_namespace(type_.name, "jakarta") if kind == "classes" else type_.label
                    seen[name, truth] += 1
                    if seen[name, truth] <= _REPEATS:
                        yield kind, (ranking, names.index(truth if truth in names else ""))


def fit(samples: list[Choice], without: tuple[str, ...] = ()) -> dict[str, float]:
    """Conditional logistic regression."""
    names = sorted({name for ranking, _ in samples for c in ranking for name in c.features} - {*without})
    rows = torch.tensor(
        [[float(c.features.get(name, 0)) for name in names] for ranking, _ in samples for c in ranking]
    )
    sizes, truths = [len(ranking) for ranking, _ in samples], torch.tensor([truth for _, truth in samples])
    present = torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]
    weights = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def scores() -> torch.Tensor:
        return torch.full(present.shape, -1e4).masked_scatter(present, rows @ weights)

    def loss() -> float:
        optimizer.zero_grad()
        value = (
            torch.nn.functional.cross_entropy(scores(), truths, reduction="sum")
            + _DECAY * weights.square().sum()
        )
        torch.autograd.backward(value)
        return value.item()

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    print(f"{len(samples)} choices, {(scores().argmax(1) == truths).float().mean():.3f} right")
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the weights that rank classes and types.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--cap", type=int, default=300, help="the most files to take from one repository")
    parser.add_argument("--models", type=Path, help="a folder with another typefix.npz")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    samples: dict[str, list[Choice]] = {"classes": [], "variables": [], "members": []}
    for source in counted(sources(options.clones, held_out=True), "repositories"):
        for kind, choice in choices(source, options.cap, Preferences(models=options.models)):
            samples[kind].append(choice)
    if not all(samples.values()):
        parser.exit(2, f"error: {options.clones} has none of the held-out repositories\n")
    weights = {kind: fit(found, _MODEL_FEATURES) for kind, found in samples.items()}
    weights |= {f"{kind} with model": fit(found) for kind, found in samples.items()}
    options.out.write_text(
        json.dumps({"format": FORMAT, "weights": weights}, indent=1) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
