"""The token annotator: guesses each token's node kind and depth in code that no repair makes parse."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lenient_core.models.runtime import load
from lenient_core.syntax import kinds as k
from lenient_core.syntax.labels import Label, assemble
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.tree import Node

NAME = "annotator"
WINDOW = 64
# The tokens at a window's edges see too little, so their labels come from the next window.
MARGIN = 12
# A shorter run is a slip, with no structure to find.
SHORTEST_RUN = 4
_WINDOWS_AT_ONCE = 32
_CONTEXTUAL = k.words("var yield record sealed permits when")


def describe(tokens: Tokens, start: int, stop: int) -> list[tuple[str, str, str]]:
    """For each token: what it is, what stands before it, and how deep its line is indented."""
    described, indent = [], -1
    for kind, text, gap in zip(
        tokens.kinds[start:stop], tokens.texts[start:stop], tokens.gaps[start:stop], strict=True
    ):
        if kind == k.NAME:
            kind = text if text in _CONTEXTUAL else f"name {text[0].isupper():d}{text.isupper():d}"
        before = "space" if gap else "nothing"
        if (line := max(gap.rfind("\n"), gap.rfind("\r")) + 1) > 0:
            previous, indent = indent, len(gap[line:].expandtabs(4))
            before = f"line {(indent > previous) - (indent < previous)}" if previous >= 0 else "line"
        described.append((kind, f"after {before}", f"indent {min(indent // 2, 8)}"))
    return described


def encode(described: Iterable[tuple[str, str, str]], features: Sequence[str]) -> NDArray[np.int16]:
    """Id 0 is padding, and id 1 is any feature that training never saw."""
    ids = {feature: number for number, feature in enumerate(features, 2)}
    return np.array([[ids.get(feature, 1) for feature in token] for token in described], np.int16)


class Annotator:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.model = load(NAME, folder)
        self.labels = [Label(*label) for label in self.model.metadata["labels"]]

    def logits(self, tokens: Tokens, start: int, stop: int) -> Iterable[NDArray[np.float32]]:
        """The scores of all labels for the tokens `start..stop`, some hundreds of tokens at a time."""
        first, last = max(start - MARGIN, 0), min(stop + MARGIN, len(tokens) - 1)
        ids = encode(describe(tokens, first, last), self.model.metadata["features"])
        padded = np.pad(ids, ((MARGIN - (start - first), WINDOW), (0, 0)))
        step = WINDOW - 2 * MARGIN
        for batch in range(0, stop - start, step * _WINDOWS_AT_ONCE):
            count = min(step * _WINDOWS_AT_ONCE, stop - start - batch)
            windows = np.stack([padded[at : at + WINDOW] for at in range(batch, batch + count, step)])
            yield self.model(windows)[:, MARGIN:-MARGIN].reshape(-1, len(self.labels))[:count]

    def annotate(self, tokens: Tokens, start: int, stop: int) -> list[Label]:
        return [self.labels[best] for part in self.logits(tokens, start, stop) for best in part.argmax(1)]

    def structure(self, tokens: Tokens, start: int, run: list[Node]) -> list[Node]:
        """The dropped leaves `run`, which begin at `tokens[start]`, as one `ExtraCode` node."""
        if len(run) < SHORTEST_RUN:
            return run
        return [assemble(run, self.annotate(tokens, start, start + len(run)))]
