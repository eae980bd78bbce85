"""Measures repair on mined pairs, on seeded mistakes, or on files that lost one brace.

python -m training.evaluate pairs pairs.jsonl
python -m training.evaluate seeded corpus.npz
python -m training.evaluate braces corpus.npz
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean

from lenient_core import Fix, analyze, apply_edits
from lenient_core.repair import layout
from lenient_core.repair.splice import spliced
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import breaks_line, line_stop
from training.corpus import Corpus
from training.noise.sample import Sample
from training.noise.seeding import mutants
from training.noise.styles import with_indentation
from training.pairs import Pair, read_pairs

_LONG = 900


@dataclass(frozen=True)
class Result:
    """`rank` is that of the author's fix among those offered, or 0. `firsts` has each error's first fix."""

    rank: int
    firsts: list[Fix]


def repair(pair: Pair, models: Path | None) -> Result:
    analysis = analyze(pair.broken, name=pair.name or None, mode="file", models=models)
    offered = [found.fixes for found in analysis.diagnostics if found.severity == "error" and found.fixes]
    firsts, wanted = [fixes[0] for fixes in offered], lex(pair.fixed).texts
    ranks = [
        rank
        for number, fixes in enumerate(offered)
        for rank, fix in enumerate(fixes, 1)
        if lex(
            apply_edits(
                pair.broken, [e for f in (*firsts[:number], fix, *firsts[number + 1 :]) for e in f.edits]
            )
        ).texts
        == wanted
    ]
    return Result(min(ranks, default=0), firsts)


def summary(results: list[Result]) -> str:
    if not results:
        return "no files"
    safe = [result for result in results if result.firsts and all(fix.safe for fix in result.firsts)]
    return (
        f"{len(results):5} files  exact {fmean(result.rank == 1 for result in results):.3f}"
        f"  mrr {fmean(result.rank and 1 / result.rank for result in results):.3f}"
        f"  safe {len(safe) / len(results):.3f}"
        f"  exact when safe {fmean([result.rank == 1 for result in safe] or [0]):.3f}"
    )


def seeded_pairs(corpus: Corpus, random: Random) -> Iterator[Pair]:
    """Mistakes of the kinds that training seeds, in files of held-out repositories."""
    indices = corpus.split(held_out=True)
    random.shuffle(indices)
    for mutant in mutants((corpus[index] for index in indices), random, tokens_each=300):
        if not mutant.snippet:
            yield Pair("", mutant.tokens.source(), mutant.original.source())


def _flat(tokens: Tokens) -> Tokens:
    return replace(
        tokens, gaps=[with_indentation(gap, "") if breaks_line(gap) else gap for gap in tokens.gaps]
    )


def _all_braces(sample: Sample) -> list[int]:
    return sample.places["{"]


def _lambda_braces(sample: Sample) -> list[int]:
    return [at for at in sample.places["{"] if sample.kinds[at - 1] == "->"]


def _inline_braces(sample: Sample) -> list[int]:
    return [at for at in sample.places["{"] if sample.closer(at) < line_stop(sample.tokens, at)]


def lost_brace_pairs(files: list[Tokens], openers: Callable[[Sample], list[int]]) -> Iterator[Pair]:
    """The files in turn, over and over, each without one brace of a pair that `openers` offers."""
    random = Random(0)
    samples = (Sample(tokens, random) for tokens in random.sample(files, len(files)))
    for sample in cycle(sample for sample in samples if openers(sample)):
        opener = random.choice(openers(sample))
        index, tokens = random.choice([opener, sample.closer(opener)]), sample.tokens
        if changed := spliced(tokens, layout.delete(tokens, index, index + 1)):
            yield Pair("", changed[0].source(), tokens.source())


def lost_brace_sets(corpus: Corpus) -> Iterator[tuple[str, Iterator[Pair]]]:
    """Files of held-out repositories, by their length and by the brace that is lost."""
    files = [corpus[index] for index in corpus.split(held_out=True)]
    short, long = (
        [tokens for tokens in files if (len(tokens) >= _LONG) == is_long] for is_long in (False, True)
    )
    yield "any brace, short files", lost_brace_pairs(short, _all_braces)
    yield "any brace, long files", lost_brace_pairs(long, _all_braces)
    yield "any brace, long flat files", lost_brace_pairs([_flat(tokens) for tokens in long], _all_braces)
    yield "an initializer's, long files", lost_brace_pairs(long, lambda sample: sample.array_initializers)
    yield "a lambda's, long files", lost_brace_pairs(long, _lambda_braces)
    yield "a one-line pair's, long files", lost_brace_pairs(long, _inline_braces)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Measures how often the first fix is the right one.")
    parser.add_argument("job", choices=["pairs", "seeded", "braces"])
    parser.add_argument("data", type=Path, help="the pairs, or the corpus")
    parser.add_argument("--models", type=Path, help="a folder of models to use in place of the shipped ones")
    parser.add_argument("--files", type=int, default=200, help="how many to seed for each line of the report")
    options = parser.parse_args(arguments)
    try:
        if options.job == "pairs":
            mined = read_pairs(options.data)
            sets = {
                "one token": [pair for pair in mined if pair.edits == 1],
                "two to five": [pair for pair in mined if pair.edits > 1],
            }
        elif options.job == "seeded":
            sets = {"seeded": list(islice(seeded_pairs(Corpus(options.data), Random(0)), options.files))}
        else:
            braces = lost_brace_sets(Corpus(options.data))
            sets = {title: list(islice(pairs, options.files)) for title, pairs in braces}
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    for title, pairs in sets.items():
        print(f"{title:29}", summary([repair(pair, options.models) for pair in pairs]), flush=True)


if __name__ == "__main__":
    main()
