"""What each model, the types and each rule add to repair: the first fixes that are right without it.

python -m benchmarks.ablation PAIRS.jsonl ... [--corpus corpus.npz] [--rules]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from lenient_core.repair import blockfix, fragfix, rules
from lenient_core.repair.proposals import Proposal, Proposer, Site
from lenient_core.repair.typed.review import Review
from training.corpus import Corpus
from training.evaluate import repair, seeded_pairs, summary
from training.pairs import Pair, read_pairs

Sets = dict[str, list[Pair]]
_NO_BLOCKFIX = patch.object(blockfix, "proposals", lambda *_: ())
_NO_FRAGFIX = patch.object(fragfix, "proposals", lambda *_: ())
_NO_TYPES = patch.object(Review, "_needs_types", lambda *_: False)
_VARIANTS: dict[str, list[AbstractContextManager[object]]] = {
    "whole": [],
    "no types": [_NO_TYPES],
    "no BlockFix": [_NO_BLOCKFIX],
    "no FragFix": [_NO_FRAGFIX],
    "neither model": [_NO_BLOCKFIX, _NO_FRAGFIX],
}


def compare_stages(sets: Sets, models: Path | None) -> None:
    for variant, patches in _VARIANTS.items():
        with ExitStack() as stack:
            for one in patches:
                stack.enter_context(one)
            for title, pairs in sets.items():
                print(f"{variant:14} {title:25}", summary([repair(one, models) for one in pairs]), flush=True)


def _rules_at_work(pair: Pair, models: Path | None) -> tuple[bool, set[Proposer]]:
    """Whether the first fix is right, and the rules that proposed anything. No other can change it."""
    found: set[Proposer] = set()

    def watched(rule: Proposer) -> Proposer:
        def proposals(site: Site) -> Iterator[Proposal]:
            for proposal in rule(site):
                found.add(rule)
                yield proposal

        return proposals

    with patch.object(rules, "RULES", tuple(map(watched, rules.RULES))):
        return repair(pair, models).rank == 1, found


def compare_rules(sets: Sets, models: Path | None) -> None:
    gains: dict[Proposer, dict[str, int]] = defaultdict(lambda: dict.fromkeys(sets, 0))
    for title, pairs in sets.items():
        for pair in pairs:
            is_right, at_work = _rules_at_work(pair, models)
            for rule in at_work:
                with patch.object(rules, "RULES", tuple(one for one in rules.RULES if one is not rule)):
                    gains[rule][title] += int(is_right) - int(repair(pair, models).rank == 1)
    print("Right first fixes that each rule adds, in:", ", ".join(sets))
    for rule in rules.RULES:
        print(f"{rule.__name__:22}", *(f"{gain:+4}" for gain in gains[rule].values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pairs", nargs="*", type=Path, help="files from training.pairs")
    parser.add_argument("--corpus", type=Path, help="also seed mistakes in its held-out files")
    parser.add_argument("--files", type=int, default=1000, help="how many to seed")
    parser.add_argument("--models", type=Path, help="a folder of models to use in place of the shipped ones")
    parser.add_argument("--rules", action="store_true", help="take away each rule, and not each stage")
    options = parser.parse_args()
    sets: Sets = {}
    for path in options.pairs:
        mined = read_pairs(path)
        sets[f"{path.stem}, one token"] = [pair for pair in mined if pair.edits == 1]
        sets[f"{path.stem}, more"] = [pair for pair in mined if pair.edits > 1]
    if options.corpus:
        sets["seeded"] = list(islice(seeded_pairs(Corpus(options.corpus), Random(0)), options.files))
    if not sets:
        parser.error("name a file of pairs, or a --corpus")
    (compare_rules if options.rules else compare_stages)(sets, options.models)


if __name__ == "__main__":
    main()
