"""Trains the name ranker, and scores it on the held-out repositories against plain spelling distance.

python -m training.names --clones CLONES --renamings renamings.tsv --out lenient_core/guess/data/names.json
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from lenient_core.guess.names.likeness import RelatedWords
from lenient_core.guess.names.ranker import FORMAT, Matrix, Perceptron, as_matrix
from lenient_core.syntax.spelling import typos
from lenient_core.text.limits import LimitError
from training.clones import ROOT, files_of
from training.names.renamings import read_renamings
from training.names.seeding import KINDS, UNDECLARED, Choice, choices_in
from training.names.wrong_names import Renamer, related_words
from training.progress import counted
from training.sources import Source, is_held_out, listed_sources

_LONGEST_FILE = 9000
_MOST_ROWS = 64
_HIDDEN = 32
_BATCH = 128
# Small programs are what students write, so these give more files.
_SMALL_PROGRAMS = (
    "jsquared21/Intro-to-Java-Programming",
    "ChrisMayfield/ThinkJavaCode2",
    "coding-horror/basic-computer-games",
    "williamfiset/Algorithms",
    "iluwatar/java-design-patterns",
    "PacktPublishing/Java-Coding-Problems-Second-Edition",
    "AlmasB/FXTutorials",
    "eugenp/tutorials",
)


def choices_of(source: Source, count: int, renamer: Renamer, related: RelatedWords) -> Iterator[Choice]:
    chance = random.Random(source.name)
    short = ((path, text) for path, text in source.files() if len(text) <= _LONGEST_FILE)
    with files_of(source) as files:
        for path, text in islice(short, 6 * count if source.name in _SMALL_PROGRAMS else count):
            with suppress(LimitError):
                yield from choices_in(ROOT / path, text, files, renamer, related, chance)


def example_of(choice: Choice, features: dict[str, None], chance: random.Random) -> Matrix:
    """The rows, with the right one first. `features` gains those that it lacks."""
    others = [row for at, row in enumerate(choice.rows) if at != choice.truth]
    if len(others) >= _MOST_ROWS:
        others = [*chance.sample(others[:-1], _MOST_ROWS - 2), others[-1]]
    rows = [choice.rows[choice.truth], *others]
    features.update(dict.fromkeys([*rows[0], *rows[-1]]))
    return as_matrix(rows, list(features))


def fit(
    examples: Sequence[Matrix], features: Sequence[str], related: RelatedWords, epochs: int
) -> Perceptron:
    torch.manual_seed(0)
    padded = [torch.from_numpy(np.pad(one, [(0, 0), (0, len(features) - one.shape[1])])) for one in examples]
    first, last = torch.nn.Linear(len(features), _HIDDEN), torch.nn.Linear(_HIDDEN, 1, bias=False)
    optimizer = torch.optim.AdamW([*first.parameters(), *last.parameters()], weight_decay=0.05)
    steps = epochs * len(range(0, len(padded), _BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=steps)
    for _ in range(epochs):
        for indices in torch.randperm(len(padded)).split(_BATCH):  # type: ignore[no-untyped-call]
            batch = [padded[at] for at in indices.tolist()]
            sizes = torch.tensor([len(one) for one in batch])
            present = torch.arange(int(sizes.max())) < sizes[:, None]
            scores = torch.full(present.shape, -1e4).masked_scatter(
                present, last(first(torch.cat(batch)).relu())
            )
            optimizer.zero_grad()
            torch.autograd.backward(-scores.log_softmax(1)[:, 0].mean())
            optimizer.step()
            schedule.step()
    hidden, bias, output = (one.detach().numpy() for one in (first.weight.T, first.bias, last.weight[0]))
    return Perceptron(features, hidden, bias, output, related)


def write_network(network: Perceptron, path: Path) -> None:
    def rounded(values: Matrix) -> list[float]:
        return [round(value, 3) for value in values.tolist()]

    stored = {
        "format": FORMAT,
        "hidden": dict(zip(network.features, map(rounded, network.hidden), strict=True)),
        "bias": rounded(network.bias),
        "output": rounded(network.output),
        "related": {word: " ".join(others) for word, others in network.related.items()},
    }
    path.write_text(json.dumps(stored).replace('], "', '],\n"') + "\n", encoding="utf-8")


def without_model(choice: Choice) -> tuple[int, int]:
    """The nearest spelling, or else the nearest declaration: of all, and of those that fit."""
    distances = [
        typos(choice.written.lower(), name.lower()) if choice.written else 0 for name in choice.names
    ]
    order = sorted(range(len(distances)), key=lambda at: distances[at])
    return order[0], min(order, key=lambda at: choice.rows[at]["misfit"] > 0)


def report(network: Perceptron, choices: Iterator[Choice]) -> None:
    hits: defaultdict[str, list[tuple[bool, ...]]] = defaultdict(list)
    for choice in choices:
        order = np.argsort(-network.scores(as_matrix(choice.rows, network.features))).tolist()
        # Spelling distance cannot answer "none", so the ranker is compared without that answer too.
        names = order if choice.kind == UNDECLARED else [at for at in order if at < len(choice.names)]
        firsts = (*without_model(choice), names[0], order[0]) if choice.names else (-1, -1, 0, 0)
        hits[choice.kind].append((*(at == choice.truth for at in firsts), choice.truth in names[:5]))
    print(f"{'':14}choices  plain  plain that fits  ranker  ranker or none  among five")
    for kind in filter(hits.__contains__, KINDS):
        plain, fitting, ranker, or_none, five = np.mean(hits[kind], axis=0)
        print(
            f"{kind:14}{len(hits[kind]):7}{plain:7.3f}{fitting:17.3f}{ranker:8.3f}{or_none:16.3f}{five:12.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains and scores the name ranker.")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--renamings", type=Path, required=True, help="from training.names.renamings")
    parser.add_argument("--cap", type=int, default=40, help="how many files to take from most repositories")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    renamings = read_renamings(options.renamings)
    renamer, related = Renamer(renamings), related_words(renamings)
    sources = listed_sources(options.clones)
    features: dict[str, None] = {}
    chance = random.Random(0)
    examples = [
        example_of(choice, features, chance)
        for source in counted([one for one in sources if not is_held_out(one.name)], "repositories")
        for choice in choices_of(source, options.cap, renamer, related)
        if len(choice.rows) > 1
    ]
    if not examples:
        parser.exit(2, f"error: {options.clones} has none of the corpus's repositories\n")
    network = fit(examples, list(features), related, options.epochs)
    write_network(network, options.out)
    print(f"{len(examples)} examples, {len(features)} features")
    held_out = [one for one in sources if is_held_out(one.name)]
    report(
        network, (one for source in held_out for one in choices_of(source, 2 * options.cap, renamer, related))
    )


if __name__ == "__main__":
    main()
