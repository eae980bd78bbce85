"""The annotator's examples: damaged tokens, with the tree of the file that they came from."""

import random
import re
from collections.abc import Iterator

from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.syntax.tree import Node
from training.corpus import Corpus

# Each file gets one of these chances that a token is damaged.
DAMAGE = (0.0, 0.02, 0.05, 0.1)
_UNINDENTED_SHARE = 0.15
# Longer files are mostly tables and generated code.
_LONGEST_FILE = 3000
_JUNK = lex("# ` \\ ... … the is Foo x 1 ; ; , . ( ) { } : = < > ? 'ab'")


def annotated_files(
    corpus: Corpus, budget: int, rng: random.Random, *, held_out: bool, damage: tuple[float, ...] = DAMAGE
) -> Iterator[tuple[Tokens, Node]]:
    """Random files up to `budget` tokens. Each tree has the damage as its missing and extra tokens."""
    indices = corpus.split(held_out=held_out)
    for index in rng.sample(indices, len(indices)):
        tokens = corpus[index]
        if len(tokens) > _LONGEST_FILE or isinstance(parsed := parse(tokens), Failure):
            continue
        if rng.random() < _UNINDENTED_SHARE:
            tokens.gaps[:] = [re.sub(r"\n[ \t]+", "\n", gap) for gap in tokens.gaps]
        written = _damaged(tokens, rng.choice(damage), rng)
        yield written, build_tree(parsed, tokens, written)
        if (budget := budget - len(written)) <= 0:
            return


def _damaged(tokens: Tokens, chance: float, rng: random.Random) -> Tokens:
    """Drops tokens, punctuation above all, and puts junk or the file's own tokens before others."""
    rows: list[tuple[str, str, str, int]] = []
    carried = ""
    for gap, text, kind, id_ in zip(tokens.gaps, tokens.texts, tokens.kinds, tokens.ids, strict=True):
        gap, carried = gap if "\n" in gap else carried or gap, ""
        if text and rng.random() < chance * (0.3 if text.isidentifier() else 0.9):
            carried = gap
            continue
        if rng.random() < chance * 0.4:
            source = rng.choice([_JUNK, tokens])
            at = rng.randrange(len(source) - 1)
            before, gap = rng.choice([(gap, " "), (" ", gap), ("", gap)])
            rows.append((before, source.texts[at], source.kinds[at], -1 - len(rows)))
        rows.append((gap, text, kind, id_))
    return Tokens(*map(list, zip(*rows, strict=True)))
