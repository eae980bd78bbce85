"""Turns valid files into broken ones with known repairs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from lenient_core.repair.splice import Splice, spliced
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Failure, parse
from training.noise.flaws import Mistake
from training.noise.mistakes import BRACE_MISTAKES, MISTAKES
from training.noise.sample import Flaw, NoPlace, Sample
from training.noise.styles import as_snippet, reformatted, restyled
from training.noise.variants import varied

_MAX_TOKENS = 3000


@dataclass(frozen=True)
class Mutant:
    """`undo` pairs each flaw's token with the action that repairs it."""

    original: Tokens
    tokens: Tokens
    failure: Failure
    undo: list[tuple[int, str]]
    snippet: bool = False


def mutants(
    files: Iterable[Tokens],
    random: Random,
    weights: dict[Mistake, float] = MISTAKES,
    *,
    tokens_each: int = 25,
) -> Iterator[Mutant]:
    """Up to one mutant for every `tokens_each` tokens of each file; some are of snippets cut from it."""
    for tokens in files:
        if len(tokens) > _MAX_TOKENS:
            continue
        with suppress(NoPlace):
            whole = varied(Sample(restyled(tokens, random), random))
            for _ in range(min(1000, len(tokens) + 100) // tokens_each):
                with suppress(NoPlace):
                    yield _mutant(as_snippet(whole) if random.random() < 0.12 else whole, weights)


def _mutant(sample: Sample, weights: dict[Mistake, float]) -> Mutant:
    mistake = sample.weighted(weights)
    flaws = mistake(sample)
    if not flaws:
        raise NoPlace
    mutant = _seeded(sample, flaws)
    # Further mistakes come later in the text, because the search has repaired any earlier ones by then.
    if sample.chance(0.3):
        for _ in range(sample.random.randint(1, 4)):
            with suppress(NoPlace):
                more = (mistake if sample.chance(0.4) else sample.weighted(MISTAKES))(sample)
                if more and more[0].splice.start > flaws[-1].splice.stop + 1:
                    flaws += more
        mutant = _seeded(sample, flaws)
    if sample.chance(0.17 if mistake in BRACE_MISTAKES else 0.07):
        return Mutant(
            mutant.original, reformatted(mutant.tokens), mutant.failure, mutant.undo, sample.snippet
        )
    return mutant


def _seeded(sample: Sample, flaws: list[Flaw]) -> Mutant:
    tokens, undo = sample.tokens, []
    for flaw in flaws:
        shift = len(tokens) - len(sample.tokens)
        start, stop, text = flaw.splice
        changed = spliced(tokens, Splice(start + shift, stop + shift, text))
        if changed is None:
            raise NoPlace
        tokens = changed[0]
        undo.append((start + shift + flaw.offset, flaw.action))
    failure = parse(tokens, snippet=sample.snippet, memo=sample.memo.copy())
    if not isinstance(failure, Failure):
        raise NoPlace
    return Mutant(sample.tokens, tokens, failure, undo, sample.snippet)
