"""Adapts FragFix and BlockFix to real mistakes, such as those of one class of students.

python -m training.finetune pairs.jsonl --out MODELS
"""

import argparse
from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from lenient_core.models.gpu import restore
from lenient_core.models.runtime import SHIPPED
from lenient_core.models.storage import find
from lenient_core.repair.actions import FRAGMENT_ACTIONS, carry_out
from lenient_core.repair.proposals import Site
from lenient_core.repair.splice import spliced
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from training.noise.seeding import Mutant, mutants
from training.pairs import MOST_EDITS, Pair, distance, read_pairs, shared_start
from training.repair_models import RECIPES, encoded, labelled
from training.trainer import Schedule, export, train

# Seeded mistakes for each real one, so that the models do not forget the kinds that the pairs lack.
_SEEDED_EACH = 3
_MOST_REPEATS = 20


def authors_steps(pair: Pair) -> Iterator[Mutant]:
    """The author's fix as a series of actions, for as long as one of ours comes closer to it."""
    tokens, fixed = lex(pair.broken), lex(pair.fixed)
    for _ in range(MOST_EDITS):
        failure = parse(tokens)
        if not isinstance(failure, Failure):
            return
        tried = list(_tries(Site(tokens, failure), shared_start(tokens.texts, fixed.texts)))
        left = [distance(after.texts, fixed.texts) for _, after in tried]
        if not left or min(left) >= distance(tokens.texts, fixed.texts):
            return
        best = tried[left.index(min(left))][1]
        yield Mutant(fixed, tokens, failure, [undo for undo, after in tried if after.texts == best.texts])
        tokens = best


def _tries(site: Site, differs: int) -> Iterator[tuple[tuple[int, str], Tokens]]:
    """Every action where the texts first differ, and just before: in a run of `}`, any one may be meant."""
    for index in range(max(0, differs - 3), min(differs + 1, len(site.tokens))):
        for action in FRAGMENT_ACTIONS:
            for proposal in carry_out(site, index, action, 0.0):
                if changed := spliced(site.tokens, proposal.splices[0]):
                    yield (index, action), changed[0]


def finetune(name: str, pairs: list[Pair], start: Path, out: Path, schedule: Schedule) -> None:
    recipe, random = RECIPES[name], Random(schedule.seed)
    network, metadata = restore(find(start, name))
    steps = (step for pair in pairs for step in authors_steps(pair))
    real = [step for step in steps if recipe.undo(step) or random.random() < recipe.elsewhere]
    size = schedule.steps * schedule.batch
    repeated = islice(cycle(real), min(size // (1 + _SEEDED_EACH), len(real) * _MOST_REPEATS))
    seeded = mutants((lex(random.choice(pairs).fixed) for _ in range(size)), random, recipe.weights())
    examples = encoded(
        recipe, labelled(recipe, chain(repeated, seeded)), size, metadata["vocabulary"], metadata["actions"]
    )
    if not len(examples.ids):
        raise ValueError("the pairs give nothing to learn from")
    with TemporaryDirectory() as folder:
        train(
            network,
            len(examples.ids),
            lambda batch, device: examples.loss(network, batch, device),
            schedule,
            Path(folder, f"{name}.pt"),
        )
    export(network, out / f"{name}.npz", metadata)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fine-tunes FragFix and BlockFix on mined pairs.")
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write the models to")
    parser.add_argument("--start", type=Path, default=SHIPPED, help="the models to start from")
    parser.add_argument("--steps", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    try:
        pairs = read_pairs(options.pairs)
        for name in RECIPES:
            finetune(
                name, pairs, options.start, options.out, Schedule(options.steps, rate=3e-4, seed=options.seed)
            )
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
