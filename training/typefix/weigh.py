"""Fits the weights that combine TypeFix with the index's counts, on the repositories that neither has seen.

python -m training.typefix.weigh --clones CLONES --index WORK/practice.sqlite --out weights.json
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from lenient_core.classpath.index import Index
from lenient_core.guess.namespaces import in_namespace
from lenient_core.guess.ranking import FORMAT, RankedType
from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.semantics.model import Environment
from training.index.split import is_examples, sources
from training.progress import counted
from training.sources import Source
from training.typefix.fragments import fragments, parsed_files, typed

_MODEL_FEATURES = (
    *("model", "model's share", "model, own", "model, other", "model, rare", "rare"),
    *("model, with members", "primitive, model"),
)
# The most times that one name with one meaning counts, since a project repeats its own habits.
_REPEATS = 4
_DECAY = 0.5
_FRAGMENTS = 4
# Tutorials are the most like pasted code, so this large repository of them gives more files than the others.
_BROAD = {"WebJournal/journaldev": 5}
# What a paste lacks is more often a local variable than the corpus's cuts would have it.
_LOCAL_WEIGHT = 4
# A repository of examples gives so many times more files than a program, and each counts so much more.
_EXAMPLES_FILES, _EXAMPLES_WEIGHT = 2, 3
# Candidates, which of them is right, and how much that counts.
Choice = tuple[list[RankedType], int, float]


def choices(
    source: Source, cap: int, environment: Environment, preferences: Preferences
) -> Iterator[tuple[str, Choice]]:
    chance, seen = random.Random(0), Counter[tuple[str, str]]()
    files, importance = (_EXAMPLES_FILES, _EXAMPLES_WEIGHT) if is_examples(source.name) else (1, 1)
    for whole in filter(None, map(typed, parsed_files(source, cap * files * _BROAD.get(source.name, 1)))):
        for root, originals in islice(fragments(whole.root, chance), _FRAGMENTS):
            found = guess_types("", root, environment, preferences)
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
                        weight = importance * (_LOCAL_WEIGHT if originals[token] in whole.locals else 1)
                        yield kind, (ranking, names.index(truth if truth in names else ""), weight)


def fit(samples: list[Choice], without: tuple[str, ...] = ()) -> dict[str, float]:
    """Conditional logistic regression."""
    rankings, answers, importance = zip(*samples, strict=True)
    candidates = [one.features for ranking in rankings for one in ranking]
    names = sorted({name for features in candidates for name in features} - {*without})
    columns = {name: at for at, name in enumerate(names)}
    table = np.zeros((len(candidates), len(names) + 1), np.float32)
    for row, features in zip(table, candidates, strict=True):
        row[[columns.get(name, -1) for name in features]] = list(features.values())
    rows, truths = torch.tensor(table[:, :-1]), torch.tensor(answers)
    sizes, counts = list(map(len, rankings)), torch.tensor(importance)
    present = torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]
    weights = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def scores() -> torch.Tensor:
        return torch.full(present.shape, -1e4).masked_scatter(present, rows @ weights)

    def loss() -> float:
        optimizer.zero_grad()
        losses = torch.nn.functional.cross_entropy(scores(), truths, reduction="none")
        value = (losses * counts).sum() + _DECAY * weights.square().sum()
        torch.autograd.backward(value)
        return value.item()

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    print(f"{len(samples)} choices, {(scores().argmax(1) == truths).float().mean():.3f} right")
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the weights that rank classes and types.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--cap", type=int, default=30, help="the most files to take from one repository")
    parser.add_argument("--index", type=Path, help="the practice.sqlite that training.index leaves")
    parser.add_argument("--models", type=Path, help="a folder with another typefix.npz")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    environment = Environment(index=options.index and Index(options.index))
    samples: dict[str, list[Choice]] = {"classes": [], "variables": [], "members": []}
    for source in counted(sources(options.clones, "held-out", "weigh"), "repositories"):
        for kind, choice in choices(source, options.cap, environment, Preferences(models=options.models)):
            samples[kind].append(choice)
    if not all(samples.values()):
        parser.exit(2, f"error: {options.clones} has none of the held-out repositories\n")
    weights = {kind: fit(found, _MODEL_FEATURES) for kind, found in samples.items()}
    weights |= {f"{kind} with model": fit(samples[kind]) for kind in ("variables", "members")}
    options.out.write_text(
        json.dumps({"format": FORMAT, "weights": weights}, indent=1) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
