"""Two linear models over the shapes of lines: which language is a text, and is one of its lines no code?

They are so small that plain Python runs them in less time than numpy takes to import.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from lenient_core.syntax.kinds import KEYWORDS
from lenient_core.text.stored import read_stored

FORMAT = 1
SHIPPED = Path(__file__).with_name("data") / "languages.json"
# Weights are stored as whole numbers of this unit.
UNIT = 0.02
_PIECE = re.compile(r"""( ?)(""|''|\w+|\S)""")
# A long line shows what it is at its two ends, and so does a long text.
_FIRST_PIECES, _LAST_PIECES = 18, 6
_FIRST_LINES, _LAST_LINES = 60, 20
_CASES = [
    (re.compile(r"\d.*"), "0"),
    (re.compile(r"[a-z][a-z\d]*"), "a"),
    (re.compile(r"[a-z][A-Za-z\d]*"), "aA"),
    (re.compile(r"[A-Z][A-Z\d_]+"), "AA"),
    (re.compile(r"[A-Z][A-Za-z\d]*"), "Aa"),
    (re.compile(r"(?a)\w+"), "a_"),
    (re.compile(r"\w+"), "é"),
]


@lru_cache(maxsize=4096)
def _form(piece: str) -> str:
    """A keyword or a sign as it is, and any other word by its case."""
    return (
        piece if piece in KEYWORDS else next((form for case, form in _CASES if case.fullmatch(piece)), piece)
    )


@lru_cache(maxsize=1024)
def line_features(shape: str) -> frozenset[str]:
    """Runs of forms with the spaces between them, each word, and the first word with what follows it."""
    pieces = _PIECE.findall(shape)
    if len(pieces) > _FIRST_PIECES + _LAST_PIECES:
        pieces[_FIRST_PIECES:-_LAST_PIECES] = [(" ", "…")]
    forms = ["⟨", *(space + _form(piece) for space, piece in pieces), "⟩"]
    pairs = [first.lstrip() + second for first, second in pairwise(forms)]
    triples = [pair + third for pair, third in zip(pairs, forms[2:], strict=False)]
    words = [f"w:{piece.lower()}" for _, piece in pieces if piece[0].isalpha()]
    first = pieces[0][1].lower() if pieces else ""
    return frozenset((*pairs, *triples, *words, f"f:{first}", f"f:{first}|{forms[min(2, len(forms) - 1)]}"))


def text_features(shapes: Sequence[str], foreignness: Callable[[str], float]) -> set[str]:
    """Those of its lines, and how many are statements: a few of these make a long log a Java snippet."""
    if len(shapes) > _FIRST_LINES + _LAST_LINES:
        shapes = [*shapes[:_FIRST_LINES], *shapes[-_LAST_LINES:]]
    code = [shape for shape in shapes if foreignness(shape) < 0.5]
    statements = sum(shape.endswith(";") for shape in code)
    features = set[str]().union(*map(line_features, code if statements > 1 else shapes))
    if statements > 1:
        # The other lines are then mostly remarks and output, so they have weights of their own.
        features.update(f"x:{feature}" for shape in {*shapes} - {*code} for feature in line_features(shape))
    size = min(len(shapes).bit_length(), 4)
    features |= {f"n:{size}|code {4 * len(code) // len(shapes)}", f"n:{size}|statements {min(statements, 3)}"}
    return features


def scale(count: int) -> float:
    """Evidence grows with a text's features, but more slowly, since they say much the same."""
    return 1 / math.sqrt(count + 4)


class LanguageClassifier:
    """`languages` start with Java. A row of `texts` has a weight for each of them."""

    def __init__(
        self, languages: Sequence[str], lines: Mapping[str, int], texts: Mapping[str, Sequence[int]]
    ) -> None:
        self.languages, self._lines, self._texts = languages, lines, texts

    def foreignness(self, shape: str) -> float:
        """The probability that a line is markup, a command, output or prose, and not a line of Java."""
        features = line_features(shape)
        total = sum(self._lines.get(feature, 0) for feature in features) * scale(len(features))
        return 0.5 + math.tanh(UNIT * (total + self._lines[""]) / 2) / 2

    def probabilities(self, shapes: Sequence[str]) -> list[float]:
        """For each of the `languages`, that a text with these lines is in it."""
        features = text_features(shapes, self.foreignness)
        rows = filter(None, map(self._texts.get, features))
        sums, factor = [*map(sum, zip(*rows, strict=True))] or [0] * len(self.languages), scale(len(features))
        return _softmax(
            UNIT * (bias + total * factor) for bias, total in zip(self._texts[""], sums, strict=True)
        )


def _softmax(logits: Iterable[float]) -> list[float]:
    scores = list(logits)
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    return [weight / sum(weights) for weight in weights]


@cache
def read_classifier(path: Path = SHIPPED) -> LanguageClassifier:
    stored = read_stored(path, FORMAT)
    return LanguageClassifier(stored["languages"], stored["lines"], stored["texts"])
